"""What all the boards share: a path of spaces, a name, and scenery wherever there is room."""

import itertools
import math
import random
import textwrap
from collections.abc import Iterable, Sequence

import numpy as np

from pi_companion.kit.art.symbols import arrow
from pi_companion.kit.palette import BARK, CREAM, INK, SLATE, mix
from pi_companion.kit.pen import Figure, Pen, box, printable, scallops, through
from pi_companion.kit.plan import Plan
from pi_companion.kit.track import BOARD_HEIGHT, BOARD_WIDTH, SPACE_WIDTH, Track
from pi_companion.vision.sightings import Point

_CORNER = 3.0
_LONGEST_TITLE = 60
_RIBBON_ENDS = 12


class BoardPainter:
    """Draws one board. It remembers what is covered, so that scenery keeps clear."""

    def __init__(self, pen: Pen, key: str, length: int, plan: Plan | None = None) -> None:
        self.pen = pen
        self.key = key
        self.track = plan.track if plan else Track(key, length)
        zoom = plan.zoom if plan else 1
        width, height = self._size = BOARD_WIDTH / zoom, BOARD_HEIGHT / zoom
        self._chance = random.Random(key)
        self._ys, self._xs = np.mgrid[0:height:1.5, 0:width:1.5]
        # How far each spot is from the edge of the board and from everything drawn so far.
        self._room = np.minimum.reduce([self._xs, self._ys, width - self._xs, height - self._ys])
        self.reserve(self.track.middle[::6], SPACE_WIDTH / 2 + 1.5)

    def reserve(self, centres: Iterable[Iterable[float]], radius: float) -> None:
        for x, y in centres:
            distance = np.sqrt((self._xs[:1] - x) ** 2 + (self._ys[:, :1] - y) ** 2)
            np.minimum(self._room, distance - radius, out=self._room)

    def ground(self, colour: str, patches: str) -> None:
        width, height = self._size
        self.pen.shape(box(0, 0, width, height), colour, None)
        for _ in range(34):
            x, y, size = self._between(0, width), self._between(0, height), self._between(14, 34)
            self.pen.shape(scallops(x, y, size, size * 0.55, 9), patches, None)

    def road(self, colour: str) -> None:
        self.pen.line(through(self.track.middle[18:-18:3]), colour, SPACE_WIDTH + 3)

    def space(self, space: int, colour: str = CREAM, edge: str = BARK) -> None:
        outline = through(self.track.outline(space, _CORNER)) + " Z"
        self.pen.line(outline, edge, 2 * _CORNER + 0.6)
        self.pen.shape(outline, colour, colour, 2 * _CORNER - 0.8)

    def on_space(self, figure: Figure, space: float, size: float) -> None:
        self.pen.put(figure, *self.track.point(space), size)

    def along_path(self, figure: Figure, space: float, size: float, aside: float = 0) -> None:
        """Draw a figure that faces right so that it faces the way forward, and is never upside down."""
        heading = self.track.heading(space)
        leftwards = abs(heading) > 100
        self.pen.put(figure, *self.track.point(space, aside), size, heading + 180 * leftwards, leftwards)

    def number(self, space: int, colour: str) -> None:
        """Large and hollow, as a small dark number on a pale square looks like a die showing one."""
        x, y = self.track.point(space)
        self.pen.hollow_text(str(space), x, y + 6.4, 18, mix(colour, CREAM, 0.78), colour)

    def small_number(self, space: int, avoid: Sequence[Point] = ()) -> None:
        """For a space whose middle has a picture: at its top left, or in the corner furthest from `avoid`."""
        x, y = self.track.point(space)
        crowded = avoid or [(x + 10, y + 10)]
        corners = [
            self.track.point(space + along, aside) for along in (-0.3, 0.22) for aside in (-12.5, 12.5)
        ]
        x, y = max(corners, key=lambda corner: min(math.dist(corner, spot) for spot in crowded))
        self.pen.text(str(space), x, y + 1.5, 4.2, SLATE)

    def start(self, figure: Figure, colour: str) -> None:
        self.space(0, colour)
        self.on_space(figure, -0.2, 26)
        self.along_path(arrow, 0.27, 17)

    def feature(self, figure: Figure, x: float, y: float, size: float, flip: bool = False) -> None:
        self.pen.put(figure, x, y, size, flip=flip)
        self.reserve([(x, y)], size * 0.5)

    def title(self, words: str, centre: Point, width: float, size: float, colour: str) -> None:
        """Words on a ribbon."""
        self._ribbon(centre, width, size, colour)
        self.pen.text(words, centre[0], centre[1] + size * 0.36, size, colour)
        self._reserve_ribbon(centre, width, size)

    def keep_clear_for_title(self, words: str, centre: Point, room: float, size: float) -> None:
        self._reserve_ribbon(centre, *self._fitted_ribbon(_shortened(words), room, size))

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

    def _reserve_ribbon(self, centre: Point, width: float, size: float) -> None:
        along = np.linspace(-width / 2, width / 2, 25)
        self.reserve(((centre[0] + x, centre[1] + 1) for x in along), size * 0.8 + 3)

    def trail(self, space: int, end: int, colour: str) -> None:
        """A dotted arrow that bows a little, from the edge of one space's picture to the other's."""
        start, finish = (complex(*self.track.point(each)) for each in (space, end))
        shares = np.linspace(0, 1, 80)
        bow = 1j * (finish - start) / abs(finish - start) * 16 * np.sin(shares * math.pi)
        curve = start + (finish - start) * shares + bow
        clear = curve[(abs(curve - start) > 13) & (abs(curve - finish) > 11)]
        points = [(point.real, point.imag) for point in clear]
        self.pen.line(through(points), CREAM, 3.4)
        self.pen.dashes(through(points), colour, 1.8, 1.6)
        with self.pen.at(*points[-1], turn=float(np.angle(clear[-1] - clear[-2], deg=True))):
            self.pen.shape("M-4 -4 L3 0 L-4 4 Z", colour, CREAM, 0.8)
        self.reserve(points[::3], 2)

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
                self.pen.put(figure, x, y, width, self._between(-9, 9), self._chance.random() < 0.5)
                self.reserve([(x, y)], width * 0.53)

    def _between(self, low: float, high: float) -> float:
        return self._chance.uniform(low, high)


def _shortened(words: str) -> str:
    """Another script may have no spaces to break at."""
    if not printable(words):
        return words[:_LONGEST_TITLE]
    return textwrap.shorten(words, _LONGEST_TITLE, placeholder="...")
