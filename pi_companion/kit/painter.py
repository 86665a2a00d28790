"""What all the boards share: a ground, a name, and scenery wherever there is room."""

import itertools
import math
import random
import textwrap
from collections.abc import Iterable, Sequence

import numpy as np

from pi_companion.kit.palette import CREAM, INK, mix
from pi_companion.kit.pen import Figure, Pen, box, printable, scallops
from pi_companion.kit.sizes import BOARD_HEIGHT, BOARD_WIDTH
from pi_companion.vision.sightings import Point

_LONGEST_TITLE = 60
_RIBBON_ENDS = 12


class BoardPainter:
    """Draws one board. It remembers what is covered, so that scenery keeps clear."""

    def __init__(self, pen: Pen, seed: str, zoom: float = 1) -> None:
        """With a `zoom` under 1, the page is larger than the paper, and the caller shrinks it."""
        self.pen = pen
        width, height = self._size = BOARD_WIDTH / zoom, BOARD_HEIGHT / zoom
        self._chance = random.Random(seed)
        self._cleared: list[tuple[Point, float]] = []
        self._ys, self._xs = np.mgrid[0:height:1.5, 0:width:1.5]
        # How far each spot is from the edge of the board and from everything drawn so far.
        self._room = np.minimum.reduce([self._xs, self._ys, width - self._xs, height - self._ys])

    def reserve(self, centres: Iterable[Iterable[float]], radius: float) -> None:
        for x, y in centres:
            distance = np.sqrt((self._xs[:1] - x) ** 2 + (self._ys[:, :1] - y) ** 2)
            np.minimum(self._room, distance - radius, out=self._room)

    def ground(self, colour: str, patches: str) -> None:
        width, height = self._size
        with self.pen.scenery():
            self.pen.shape(box(0, 0, width, height), colour, None)
            for _ in range(34):
                x, y, size = self._between(0, width), self._between(0, height), self._between(14, 34)
                self.pen.shape(scallops(x, y, size, size * 0.55, 9), patches, None)

    def place(
        self, figure: Figure, x: float, y: float, size: float, turn: float = 0, flip: bool = False
    ) -> None:
        """Scenery that reserves no room."""
        with self.pen.scenery():
            self.pen.put(figure, x, y, size, turn, flip)

    def clear(self, x: float, y: float, radius: float) -> None:
        """Leave out whatever would be scattered here. Unlike `reserve`, this moves none of the rest.

        It makes room on a board that families have printed, whose scenery the camera must still know.
        """
        self._cleared.append(((x, y), radius))

    def feature(self, figure: Figure, x: float, y: float, size: float, flip: bool = False) -> None:
        self.place(figure, x, y, size, flip=flip)
        self.reserve([(x, y)], size * 0.5)

    def title(self, words: str, centre: Point, width: float, size: float, colour: str) -> None:
        """Words on a ribbon."""
        self._ribbon(centre, width, size, colour)
        self.pen.text(words, centre[0], centre[1] + size * 0.36, size, colour)
        self.keep_clear_for_ribbon(centre, width, size)

    def keep_clear_for_title(self, words: str, centre: Point, room: float, size: float) -> None:
        self.keep_clear_for_ribbon(centre, *self._fitted_ribbon(_shortened(words), room, size))

    def fitted_title(self, words: str, centre: Point, room: float, size: float, colour: str) -> None:
        """It lies over whatever is there."""
        words = _shortened(words)
        width, size = self._fitted_ribbon(words, room, size)
        self._ribbon(centre, width, size, colour)
        size = min(size, (width - _RIBBON_ENDS) / (self.pen.text_width(words, 1) or 1))
        self.pen.text(words, centre[0], centre[1] + size * 0.36, size, colour)

    def _fitted_ribbon(self, words: str, room: float, size: float) -> tuple[float, float]:
        """Its width and size. In another script these are fixed, as on the sheets that left it blank."""
        if not printable(words):
            return room / 2, size
        size = min(size, (room - _RIBBON_ENDS) / self.pen.text_width(words, 1))
        return self.pen.text_width(words, size) + _RIBBON_ENDS, size

    def _ribbon(self, centre: Point, width: float, size: float, colour: str) -> None:
        half, tall = width / 2, size * 0.8
        with self.pen.at(*centre):
            for _ in self.pen.both_sides():
                tail = f"M{half - 4} {3 - tall} l{tall + 4} 0 l-4 {tall} l4 {tall} l{-tall - 4} 0 Z"
                self.pen.shape(tail, mix(colour, CREAM, 0.35), INK, 0.7)
            self.pen.shape(box(-half, -tall, width, 2 * tall, 3), CREAM, INK, 0.7)

    def keep_clear_for_ribbon(self, centre: Point, width: float, size: float) -> None:
        along = np.linspace(-width / 2, width / 2, 25)
        self.reserve(((centre[0] + x, centre[1] + 1) for x in along), size * 0.8 + 3)

    def scatter(
        self, figures: Sequence[Figure], size: float, most: int, rows: tuple[float, float] = (0, math.inf)
    ) -> None:
        """Strew figures over the free ground. No two are posed alike, which helps the camera to align."""
        within = (rows[0] <= self._ys) & (self._ys <= rows[1])
        for figure in itertools.islice(itertools.cycle(figures), most):
            width = size * self._between(0.82, 1.1)
            free = np.flatnonzero((self._room > width * 0.47) & within)
            if free.size:
                spot = free[int(self._between(0, free.size))]
                x, y = float(self._xs.flat[spot]), float(self._ys.flat[spot])
                turn, flip = self._between(-9, 9), self._chance.random() < 0.5
                if all(math.dist((x, y), middle) > radius + width * 0.4 for middle, radius in self._cleared):
                    self.place(figure, x, y, width, turn, flip)
                self.reserve([(x, y)], width * 0.53)

    def _between(self, low: float, high: float) -> float:
        return self._chance.uniform(low, high)


def _shortened(words: str) -> str:
    """Another script may have no spaces to break at."""
    if not printable(words):
        return words[:_LONGEST_TITLE]
    return textwrap.shorten(words, _LONGEST_TITLE, placeholder="...")
