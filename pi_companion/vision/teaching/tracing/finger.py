"""The line that a finger drew."""

from typing import Self

import cv2
import numpy as np

from pi_companion.vision.pixels import Array

STEP = 2.0
"""Pixels between the points of a trace."""
_STEADYING_ROUNDS = 4


class Trace:
    """Evenly spaced points, whatever the finger's speed. A place on it is an index into `points`."""

    def __init__(self, drawn: Array) -> None:
        travelled = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(drawn, axis=0), axis=1))])
        self.length = float(travelled[-1])
        stops = np.linspace(0, self.length, max(2, round(self.length / STEP) + 1))
        self._x, self._y = (np.interp(stops, travelled, axis) for axis in drawn.T)
        self.points = np.column_stack([self._x, self._y])

    def steadied(self, pixels: float) -> Self:
        """Tremble makes a line longer, so each round of smoothing takes more of it out than the last."""
        trace = self
        for _ in range(_STEADYING_ROUNDS):
            smooth = cv2.GaussianBlur(
                trace.points, (1, 0), 0, sigmaY=pixels / STEP, borderType=cv2.BORDER_REPLICATE
            )
            trace = type(self)(np.vstack([self.points[:1], smooth, self.points[-1:]]))
        return trace

    def passes(self, point: Array, reach: float) -> list[int]:
        """Where it is nearest to the point, each time that it comes within reach."""
        gaps = cv2.magnitude(self._x - point[0], self._y - point[1]).ravel()
        if gaps.min() >= reach:
            return []
        least_nearby = cv2.erode(gaps[None], np.ones((1, 2 * round(reach / 2 / STEP) + 1), np.uint8))[0]
        return [int(place) for place in np.flatnonzero((gaps < reach) & (gaps == least_nearby))]

    def heading(self, place: int, reach: float) -> float:
        """Its direction in radians, from `reach` pixels before the place to as many after."""
        span = max(1, round(reach / STEP))
        right, down = self.points[min(place + span, len(self.points) - 1)] - self.points[max(place - span, 0)]
        return float(np.arctan2(down, right))
