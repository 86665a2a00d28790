"""Where things lie on the virtual table, in the camera's pixels."""

import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from pi_companion.kit.design import Kit
from pi_companion.kit.printed import printed_board
from pi_companion.kit.sizes import BOARD_HEIGHT, BOARD_WIDTH
from pi_companion.vision.sightings import Point

WIDTH, HEIGHT = 1280, 800


@dataclass(frozen=True)
class Box:
    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def overlap(self, other: "Box") -> "Box | None":
        left, top = max(self.left, other.left), max(self.top, other.top)
        width, height = min(self.right, other.right) - left, min(self.bottom, other.bottom) - top
        return Box(left, top, width, height) if width > 0 and height > 0 else None

    def within(self, outer: "Box") -> "Box":
        """The same box, measured from the other's corner."""
        return Box(self.left - outer.left, self.top - outer.top, self.width, self.height)

    def scaled(self, scale: float) -> "Box":
        return Box(*(round(side * scale) for side in (self.left, self.top, self.width, self.height)))


FRAME = Box(0, 0, WIDTH, HEIGHT)
MAT = Box(1072, 280, 184, 488)
"""The felt that the die is thrown on."""
_ROOM_FOR_BOARD = Box(28, 28, 1020, 744)


BESIDE_THE_BOARD: tuple[Point, ...] = ((1122, 76), (1206, 76), (1122, 152), (1206, 152), (1164, 226))
"""Where things lie that are on no place."""

# By the size of the crowd: where each piece stands, in piece widths from the middle of the space.
_CROWDS: dict[int, tuple[Point, ...]] = {
    1: ((0, 0),),
    2: ((-0.53, 0), (0.53, 0)),
    3: ((-0.53, 0.53), (0.53, 0.53), (0, -0.53)),
    4: ((-0.53, -0.53), (0.53, -0.53), (-0.53, 0.53), (0.53, 0.53)),
}


class Layout:
    """One printed board, laid as large as it fits beside the mat."""

    def __init__(self, kit: Kit[Any]) -> None:
        self.artwork, room = printed_board(kit.board).image, _ROOM_FOR_BOARD
        self.pixels_per_mm = min(room.width / BOARD_WIDTH, room.height / BOARD_HEIGHT)
        width, height = round(BOARD_WIDTH * self.pixels_per_mm), round(BOARD_HEIGHT * self.pixels_per_mm)
        left, top = room.left + (room.width - width) // 2, room.top + (room.height - height) // 2
        self.board = Box(left, top, width, height)
        self.spaces = self._in_pixels(kit.places)
        """The middle of every place, watched or not."""
        self.spots = {place: self._in_pixels(points) for place, points in kit.spots.items()}
        self.cover_spots = self._in_pixels(kit.cover_spots)
        self.pitch = _closest(self.spaces)
        """The distance between the two nearest places."""
        self.cover_size = min(104, round(_closest(self.cover_spots) * 0.92)) if self.cover_spots else 0

    def standing_room(self, space: int, crowd: int, size: float) -> list[Point]:
        """Where so many pieces of that size stand side by side on a space."""
        x, y = self.spaces[space]
        return [(x + across * size, y + down * size) for across, down in _CROWDS[crowd]]

    def _in_pixels(self, points: Iterable[Point]) -> list[Point]:
        scale = self.pixels_per_mm
        return [(self.board.left + x * scale, self.board.top + y * scale) for x, y in points]


def _closest(points: list[Point]) -> float:
    return min(itertools.starmap(math.dist, itertools.combinations(points, 2)))
