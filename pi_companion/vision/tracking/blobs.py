"""The separate things in a mask."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from pi_companion.vision.pixels import Array, Window

SPECK = 4
"""Pixels. Fewer than this are noise."""


@dataclass(frozen=True, eq=False)
class Blob:
    rows: slice
    columns: slice
    mask: Array
    area: int
    at_edge: bool

    @property
    def part(self) -> Window:
        return self.rows, self.columns

    def count(self, mask: Array) -> int:
        return cv2.countNonZero(cv2.bitwise_and(mask[self.part], self.mask))

    def paint(self, mask: Array) -> None:
        mask[self.part] |= self.mask

    def beside(self, mask: Array) -> bool:
        rows, columns = (slice(max(0, span.start - 1), span.stop + 1) for span in self.part)
        return bool(mask[rows, columns].any())


def blobs_in(mask: Array, gap: float) -> Iterator[Blob]:
    """Gaps narrower than `gap` are bridged, and specks left out."""
    bridge = 2 * max(1, round(gap / 2)) + 1
    joined = cv2.dilate(mask, np.ones((bridge, bridge), np.uint8))
    for outline in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(outline)
        rows, columns = slice(top, top + height), slice(left, left + width)
        if cv2.countNonZero(mask[rows, columns]) >= SPECK:
            filled = np.zeros((height, width), np.uint8)
            cv2.drawContours(filled, [outline], 0, (1,), cv2.FILLED, offset=(-left, -top))
            at_edge = not (left and top) or rows.stop == mask.shape[0] or columns.stop == mask.shape[1]
            yield Blob(rows, columns, filled, cv2.countNonZero(filled), at_edge)
