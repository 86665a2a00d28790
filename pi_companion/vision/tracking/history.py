"""When something last happened at each place in the view."""

import cv2
import numpy as np

from pi_companion.vision.patch import Patch
from pi_companion.vision.pixels import Array, Window, disc, window
from pi_companion.vision.sightings import Point
from pi_companion.vision.tracking.blobs import Blob

CELL = 4
"""Thumbnail pixels to a cell of the record."""
NEVER = -1e9


def cells_of(mask: Array) -> Array:
    """True for each cell in which a thumbnail's mask has more than a stray pixel."""
    totals = cv2.integral(mask)[::CELL, ::CELL]
    return np.asarray(totals[1:, 1:] - totals[:-1, 1:] - totals[1:, :-1] + totals[:-1, :-1] > 1)


class History:
    """It is told of thumbnails of this `size`, and asked about the frame's own pixels."""

    def __init__(self, size: tuple[int, int], view: Patch) -> None:
        self._times: Array = np.full((max(1, size[1] // CELL), max(1, size[0] // CELL)), NEVER)
        self._size, self._cell = size, CELL * view.right / size[0]
        self._drift: Array = np.zeros(2)
        """In cells: what is still too little to move the record by."""
        self._spread: dict[int, Array] = {}
        """The latest time within so many cells of each. A still table is asked the same at every frame."""

    @property
    def latest(self) -> float:
        return float(self._times.max())

    def note(self, mask: Array, at: float) -> None:
        if min(mask.shape) >= CELL and cv2.countNonZero(mask):
            self._times[cells_of(mask)] = at
            self._spread.clear()

    def note_everywhere(self, at: float) -> None:
        self._times[:] = at
        self._spread.clear()

    def near(self, point: Point, reach: float) -> float:
        return float(self._times[self._around(point, reach)].max(initial=NEVER))

    def near_each(self, points: Array, reach: float) -> Array:
        columns, rows = (
            np.clip(points // self._cell, 0, np.subtract(self._times.shape[::-1], 1)).astype(int).T
        )
        cells = max(1, round(reach / self._cell))
        if cells not in self._spread:
            self._spread[cells] = cv2.dilate(self._times, disc(cells))
        return np.asarray(self._spread[cells][rows, columns])

    def under(self, blob: Blob, share: float) -> float:
        """The latest time since which it has happened to this share of a blob."""
        places = (2 * np.argwhere(blob.mask[::2, ::2]) + (blob.rows.start, blob.columns.start)) // CELL
        rows, columns = np.minimum(places, np.subtract(self._times.shape, 1)).T
        times = np.sort(self._times[rows, columns])
        return float(times[-1 - int(share * len(times))])

    def not_since(self, at: float) -> Array:
        """A thumbnail's mask of the places where it hasn't happened since then, nor nearby."""
        quiet = (cv2.dilate(self._times, disc(2)) < at).astype(np.uint8)
        return cv2.resize(quiet, self._size, interpolation=cv2.INTER_NEAREST)

    def follow_camera(self, shift: Array) -> None:
        """`shift` is in thumbnail pixels."""
        self._drift += shift / CELL
        cells = self._drift.round()
        if cells.any():
            self._drift -= cells
            self._spread.clear()
            move, size = np.column_stack([np.eye(2), cells]), self._times.shape[::-1]
            self._times = cv2.warpAffine(
                self._times, move, size, flags=cv2.INTER_NEAREST, borderValue=(NEVER,)
            )

    def _around(self, point: Point, reach: float) -> Window:
        return window((point[0] / self._cell - 0.5, point[1] / self._cell - 0.5), reach / self._cell)
