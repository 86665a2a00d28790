"""A tiny picture of each space as it was last read. One that still looks the same needs no new reading."""

import cv2
import numpy as np

from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.board.lighting import logarithm
from pi_companion.vision.board.pose import Pose
from pi_companion.vision.pixels import Array, shrink
from pi_companion.vision.sightings import Image

_CELLS, _SAMPLES = 8, 3
"""Across a space, and across each of those."""
_ACROSS = (np.arange(_CELLS * _SAMPLES) + 0.5) / (_CELLS * _SAMPLES) - 0.5
_OFFSETS = np.dstack(np.meshgrid(_ACROSS, _ACROSS)).reshape(-1, 2).astype(np.float32)
_SAME = 0.06
"""The log of the ratio by which any cell may change. The rim of a counter on its own colour is more."""
_EDGE_SHARE = 0.12
"""A slight shift changes a cell by this share of its difference from those around it."""
_SAME_LIGHT = 0.12
"""The log of the ratio by which a whole space may have dimmed or brightened."""


class Snapshots:
    def __init__(self, spaces: int) -> None:
        self._pictures = np.full((spaces, _CELLS, _CELLS, 3), np.nan, np.float32)

    def keep(self, image: Image, pose: Pose, spaces: Array) -> None:
        if len(spaces):
            self._pictures[spaces] = _pictures_of(image, pose, spaces)

    def unchanged(self, image: Image, pose: Pose, spaces: Array) -> Array:
        """Those of these spaces that look as they did."""
        if not len(spaces):
            return spaces
        before = self._pictures[spaces]
        change = _pictures_of(image, pose, spaces) - before
        light = change.mean(axis=(1, 2), keepdims=True)
        edges = np.hypot(*np.gradient(before, axis=(1, 2)))
        alike = (np.abs(change - light) < _SAME + 2 * _EDGE_SHARE * edges) & (np.abs(light) < _SAME_LIGHT)
        return np.asarray(spaces[alike.all(axis=(1, 2, 3))])


def _pictures_of(image: Image, pose: Pose, spaces: Array) -> Array:
    """On a log scale. So small a part of the board is seen with no perspective to speak of."""
    steps = pose.chart.spaces[spaces, None] + [(0, 0), (PITCH, 0), (0, PITCH)]
    seen = pose.to_picture(steps.reshape(-1, 2)).reshape(-1, 3, 2).astype(np.float32)
    where = seen[:, :1] + _OFFSETS @ (seen[:, 1:] - seen[:, :1])
    samples = cv2.remap(image, where.reshape(-1, len(_ACROSS), 2), None, cv2.INTER_LINEAR)
    return logarithm(shrink(samples, _SAMPLES)).reshape(-1, _CELLS, _CELLS, 3)
