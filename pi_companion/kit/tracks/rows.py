"""How a family's own track is laid out: in rows that wind up the page."""

import math

from pi_companion.errors import UserError
from pi_companion.kit.sizes import BOARD_HEIGHT, BOARD_WIDTH
from pi_companion.kit.tracks.path import Route

LONGEST = 100
"""The finish of the longest board that can be drawn. Its spaces just hold two pieces side by side."""

# Millimetres before any shrinking.
_MARGIN, _CLOSEST_ROWS, _FURTHEST_ROWS = 24.0, 42.0, 84.0
_SHORTEST_STEP, _LONGEST_STEP = 37.0, 46.0
_SHRINKING = 0.98


def in_rows(length: int, top: float) -> tuple[Route, float]:
    """A route below `top`, and a zoom. A long one lies on a larger page, which the zoom shrinks."""
    if length > LONGEST:
        raise UserError(
            "A board of up to {longest} spaces can be drawn, and this has {length}.",
            longest=LONGEST,
            length=length,
        )
    zoom = 1.0
    while not (route := _rows(length, BOARD_WIDTH / zoom, top / zoom, BOARD_HEIGHT / zoom)):
        zoom *= _SHRINKING
    return route, zoom


def _rows(length: int, width: float, top: float, bottom: float) -> Route | None:
    """A path that winds to and fro up the page, unless it can't be made long enough."""
    steps, widest, tallest = length + 2, width - 2 * _MARGIN, bottom - top - 2 * _MARGIN
    for rows in range(max(1, round(math.sqrt(steps / 3))), int(tallest / _CLOSEST_ROWS) + 2):
        apart = min(_FURTHEST_ROWS, tallest / max(1, rows - 1))
        # What the half circles add to the rows that they join.
        turns = (rows - 1) * apart * (math.pi / 2 - 1)
        across = min(widest, (steps * _LONGEST_STEP - turns) / rows)
        if (rows * across + turns) / steps >= _SHORTEST_STEP:
            ends = (width - across) / 2, (width + across) / 2
            lowest = (top + bottom + (rows - 1) * apart) / 2
            return apart / 2, [(x, lowest - row * apart) for row in range(rows) for x in ends[:: (-1) ** row]]
    return None
