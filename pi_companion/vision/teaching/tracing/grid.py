"""The spaces of a grid, from its corners."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from pi_companion.errors import UserError
from pi_companion.vision.pixels import Array, project
from pi_companion.vision.sightings import Image, Point
from pi_companion.vision.teaching.tracing.outlines import slopes

MOST_IN_A_ROW = 20
_SIDE = 600
"""Pixels, of the grid as it would look from straight above."""
_SLIP = 0.035
"""By how much the taps may make the grid too large or too small."""
_NEARLY_AS_GOOD = 0.7
_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)


@dataclass(frozen=True, eq=False)
class Grid:
    """`view` takes the unit square to the photo, with the first row along its x axis."""

    view: Array
    columns: int
    rows: int

    def spaces(self, *, winding: bool = True, start_beside: bool = False) -> list[Point]:
        """Winding rows go back and forth. With `start_beside`, the start is just outside the first square."""
        cells = [(-1, 0)] if start_beside else []
        for row in range(self.rows):
            columns = range(self.columns)
            cells += [(column, row) for column in (reversed(columns) if winding and row % 2 else columns)]
        middles = (np.array(cells) + 0.5) / (self.columns, self.rows)
        return [(round(x, 1), round(y, 1)) for x, y in project(self.view, middles).tolist()]


def find_grid(image: Image, corners: Sequence[Point]) -> Grid:
    """The first two corners begin and end the first row. The others come in either order."""
    first, second, third, fourth = corners
    ways_round = (np.array([first, second, *far], np.float32) for far in ((third, fourth), (fourth, third)))
    outline = next(
        (way for way in ways_round if cv2.isContourConvex(way) and cv2.contourArea(way) > 100), None
    )
    if outline is None:
        raise UserError("Those corners make no grid. The first two must be the ends of the first row.")
    view = cv2.getPerspectiveTransform(_SQUARE, outline)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    flat = cv2.warpPerspective(image, view @ np.diag([1 / _SIDE, 1 / _SIDE, 1]), (_SIDE, _SIDE), flags=flags)
    across, down = slopes(np.asarray(flat, np.uint8))
    return Grid(view, _count(np.abs(across)), _count(np.abs(down).T))


def _count(steepness: Array) -> int:
    """How many times the upright lines of a picture repeat. A corner that was missed only shifts them."""
    upright = cv2.erode(cv2.dilate(np.sqrt(steepness), np.ones((1, 3))), np.ones((_SIDE // 25, 1)))
    rows = cv2.GaussianBlur(upright[::4], (0, 1), 2)
    spectrum = np.abs(np.fft.rfft(rows - rows.mean(axis=1, keepdims=True), 2 * _SIDE)) ** 2
    likeness = np.fft.irfft(spectrum.mean(axis=0))[:_SIDE]  # Of the rows to themselves, at each shift.

    def fit(count: int) -> float:
        shifts = np.arange(1, count // 2 + 1)
        steps = _SIDE / count * np.linspace(1 - _SLIP, 1 + _SLIP, 21)[:, None]
        on, between = (likeness[np.rint(steps * at).astype(int)] for at in (shifts, shifts - 0.5))
        return float((on - between).mean(axis=1).max())

    fits = {count: fit(count) for count in range(2, MOST_IN_A_ROW + 1)}
    best = max(fits, key=fits.__getitem__)
    # A third of the true count fits as well as it does.
    multiples = [
        count
        for count in range(3 * best, MOST_IN_A_ROW + 1, best)
        if fits[count] > _NEARLY_AS_GOOD * fits[best]
    ]
    return max([best, *multiples])
