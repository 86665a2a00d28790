"""Where the trees, the fruit, the raven's path and the basket lie, in millimetres."""

import cmath
import math

from pi_companion.games.harvest.board import OrchardBoard
from pi_companion.kit.sizes import BOARD_WIDTH
from pi_companion.kit.tracks.path import rounded
from pi_companion.vision.sightings import Point

RAVEN_WIDTH = 23.0
BASKET_MIDDLE = (362.0, 250.0)
FENCE_LINE = 174.0
GATE = (270.0, FENCE_LINE)

_CROWN_LINE = 72.0
_ROWS = (
    (1,),
    (2,),
    (1, 2),
    (2, 2),
    (2, 1, 2),
    (2, 2, 2),
    (2, 3, 2),
    (1, 3, 3, 1),
    (1, 3, 3, 2),
    (2, 3, 3, 2),
)
"""By the number of fruit: how many hang in each row."""
_FEW = 4
_STRIDE = 44.0
_LAST_STEP, _LOWER_ROW, _LEFTMOST = (GATE[0], 211.0), 270.0, 26.0
_STEPS_IN_ONE_ROW = 6
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def tree_middles(board: OrchardBoard) -> list[Point]:
    """Of each crown."""
    return [((tree + 0.5) * BOARD_WIDTH / len(board.trees), _CROWN_LINE) for tree in range(len(board.trees))]


def fruit_width(board: OrchardBoard) -> float:
    """On a crowded tree they are smaller, so that no two touch however they are turned."""
    return RAVEN_WIDTH if max(board.trees.values()) <= _FEW else 20.0


def fruit_spots(middle: Point, crop: int) -> list[Point]:
    """A finger fits between any two fruit, and so does the camera's eye."""
    rows, apart = _ROWS[crop - 1], 38 if crop <= _FEW else 29
    return [
        (middle[0] + (column - (count - 1) / 2) * apart, middle[1] + (row - (len(rows) - 1) / 2) * apart)
        for row, count in enumerate(rows)
        for column in range(count)
    ]


def basket_spots(board: OrchardBoard) -> list[Point]:
    """A heap, in which the trees' fruit are mixed."""
    fruit = [(number, tree) for tree, crop in enumerate(board.trees.values()) for number in range(crop)]
    ranks = map(sorted(fruit).index, fruit)
    heap = (cmath.rect(math.sqrt((rank + 0.5) / len(fruit)), rank * _GOLDEN_ANGLE) for rank in ranks)
    return [(BASKET_MIDDLE[0] + 36 * spot.real, BASKET_MIDDLE[1] + 27 * spot.imag) for spot in heap]


def lane(board: OrchardBoard) -> list[Point]:
    """The raven's path to the gate, as a point every millimetre. A long one doubles back."""
    (right, top), length = _LAST_STEP, board.raven * _STRIDE
    if board.raven <= _STEPS_IN_ONE_ROW:
        left = max(_LEFTMOST + 6, right - length * 0.95)
        drop = (_LOWER_ROW - top) * board.raven / _STEPS_IN_ONE_ROW
        corners = [(left, top + drop), ((left + right) / 2 + length / 12, top + drop), _LAST_STEP]
        return [(x, y) for x, y in rounded(length, corners)]
    left = max(_LEFTMOST, right - (length - 34) / 2)
    corners = [(right, _LOWER_ROW), (left, _LOWER_ROW), (left, top), _LAST_STEP]
    return [(x, y) for x, y in rounded(_STRIDE, corners)]


def steps(board: OrchardBoard) -> list[Point]:
    """The raven's places, from its nest to the gate."""
    way = lane(board)
    return [way[round(step * (len(way) - 1) / board.raven)] for step in range(board.raven + 1)]
