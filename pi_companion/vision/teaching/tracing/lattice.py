"""Lays a known pattern of spaces on a photo, from rough taps on four of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from pi_companion.vision.pixels import Array, project
from pi_companion.vision.sightings import Image, Point

_CELL = 32
"""Pixels to a step between spaces, on the board as it would look from straight above."""
# In steps between spaces.
_MARGIN = 1.5
_RADII = 0.34, 0.4, 0.46  # Of round spaces.
_RULE = 0.05  # How far to either side of its outline a space's edge is sought.
_INSIDE = 0.25  # So far from its middle, a space is usually plain.
_NUDGES = 0.1, 0.05, 0.02  # By which each tap is moved, in each round.
_TRIES = np.array([(x, y) for x in range(-3, 4) for y in range(-3, 4)])


@dataclass(frozen=True, eq=False)
class Lattice:
    view: Array
    """The homography from the pattern to the photo."""
    fit: float
    """How much more edge there is around its spaces than inside them, with the board's average as 1."""


def snap(image: Image, cells: Array, tapped: Array, taps: Sequence[Point]) -> Lattice:
    """`cells` are the spaces' middles, a step apart and around 0. `taps` mark the four that are `tapped`."""
    reach = float(np.abs(cells).max()) + _MARGIN
    to_flat = np.array([[_CELL, 0, reach * _CELL], [0, _CELL, reach * _CELL], [0, 0, 1]])
    rough = _view(tapped, np.array(taps))
    side, backward = round(2 * reach * _CELL), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    flat = cv2.warpPerspective(
        image, rough @ np.linalg.inv(to_flat), (side, side), flags=backward, borderMode=cv2.BORDER_REPLICATE
    )
    likeness = _likeness_to_a_space(flat)

    def fit(anchors: Array) -> float:
        x, y = project(to_flat @ _view(tapped, anchors), cells).round().astype(int).clip(0, side - 1).T
        return float(likeness[y, x].mean())

    anchors = tapped.astype(float)
    for nudge in _NUDGES:
        for moved in [*np.eye(4)] * 2:
            anchors = max((anchors + np.outer(moved, nudge * way) for way in _TRIES), key=fit)
    return Lattice(rough @ _view(tapped, anchors), fit(anchors))


def _view(points: Array, seen: Array) -> Array:
    return cv2.getPerspectiveTransform(points.astype(np.float32), seen.astype(np.float32))


def _likeness_to_a_space(flat: Array) -> Array:
    """At each pixel, to the middle of a round or a square one."""
    smooth = cv2.GaussianBlur(flat.astype(np.float32), (0, 0), 0.8)
    edges = np.sqrt(cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, np.ones((3, 3))).max(axis=2))
    edges /= edges.mean() + 1e-6
    across, down = np.abs(np.indices((2 * _CELL + 1,) * 2) / _CELL - 1)
    round_, square = np.hypot(across, down), np.maximum(across, down)
    inside = round_ < _INSIDE
    outlines = [np.abs(round_ - radius) < _RULE for radius in _RADII] + [np.abs(square - 0.5) < _RULE]
    kernels = (outline / outline.sum() - inside / inside.sum() for outline in outlines)
    return np.asarray(np.max([cv2.filter2D(edges, -1, kernel) for kernel in kernels], axis=0))
