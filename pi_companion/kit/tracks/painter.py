"""Draws a path of spaces."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from pi_companion.kit.art import symbols
from pi_companion.kit.painter import BoardPainter
from pi_companion.kit.palette import BARK, BLUSH, CREAM, INK, MINT, PLUM, TEAL, WHITE, mix
from pi_companion.kit.pen import Figure, Pen, through
from pi_companion.kit.tracks.path import SPACE_WIDTH, Track
from pi_companion.vision.sightings import Point

_CORNER = 3.0
ONWARD, BACKWARD = MINT, mix(BLUSH, WHITE, 0.3)


class SpaceArt(NamedTuple):
    figure: Figure
    colour: str


def shift_art(steps: int, heading: float) -> SpaceArt:
    """For a space such as `+2`. `heading` is the way forward there."""
    return SpaceArt(
        partial(symbols.number_sign, steps=steps, turn=heading), ONWARD if steps > 0 else BACKWARD
    )


class TrackPainter(BoardPainter):
    def __init__(self, pen: Pen, seed: str, track: Track, zoom: float = 1) -> None:
        super().__init__(pen, seed, zoom)
        self.track = track
        self.reserve(track.middle[::6], SPACE_WIDTH / 2 + 1.5)

    def marked_space(self, space: int, art: SpaceArt | None) -> None:
        """With no picture, it has its number."""
        if art:
            self.space(space, art.colour)
            self.on_space(art.figure, space, 26)
            self.small_number(space, avoid=[self.track.point(space)])
        else:
            self.space(space)
            self.number(space, TEAL)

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
        self.pen.hollow_text(str(space), x, y + 6.4, 18, mix(colour, CREAM, 0.6), mix(colour, INK, 0.7))

    def small_number(self, space: int, avoid: Sequence[Point] = ()) -> None:
        """For a space whose middle has a picture: at its top left, or in the corner furthest from `avoid`."""
        x, y = self.track.point(space)
        crowded = avoid or [(x + 10, y + 10)]
        corners = [
            self.track.point(space + along, aside) for along in (-0.3, 0.22) for aside in (-12.5, 12.5)
        ]
        x, y = max(corners, key=lambda corner: min(math.dist(corner, spot) for spot in crowded))
        self.pen.text(str(space), x, y + 1.5, 4.8, INK)

    def start(self, figure: Figure, colour: str) -> None:
        self.space(0, colour)
        self.on_space(figure, -0.2, 26)
        self.along_path(symbols.arrow, 0.27, 17)

    def trail(self, space: int, end: int) -> None:
        """A dotted arrow that bows a little, from the edge of one space's picture to the other's."""
        colour = mix(TEAL, "#000000", 0.3) if end > space else PLUM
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
