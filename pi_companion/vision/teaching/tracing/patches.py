"""Patches of one colour that the finger crossed. Most spaces are one, around a number or a picture."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from pi_companion.vision.pixels import Array
from pi_companion.vision.sightings import Image
from pi_companion.vision.teaching.tracing.finger import STEP, Trace
from pi_companion.vision.teaching.tracing.outlines import slopes

_EDGE_LEVELS = (1.2, 1.8, 2.7, 4, 6, 9, 13, 19)
"""In Lab levels a pixel. No one level both closes a faint outline and overlooks a fold or a grain."""
_SMALLEST = 10
"""Pixels across."""
_LEAST_FILLED = 0.25
"""The share of its hull that a patch covers, if it is only the rim around a picture."""
_LEAST_ROUND = 0.62
"""A hull's area, as a share of that of a circle with as long an edge. A square has 0.79."""
_EDGE_WIDTH = 1.5
"""Pixels from where a patch ends to the middle of the edge around it."""
WITHIN_REACH = 1.05
"""How far from its middle a finger may pass a space, in sizes of it."""
_ALIKE = 1.25
"""The ratio within which two sizes are the same."""


@dataclass(frozen=True, eq=False)
class Patch:
    """`rim` and `hull` are around `centre`. `size` is the root of the hull's area."""

    centre: Array
    size: float
    rim: Array
    hull: Array
    solidity: float
    """The share of the hull that is inside the rim."""


def patches_along(image: Image, trace: Trace) -> list[Patch]:
    """The same space is usually found several times, at different levels."""
    steepness = cv2.magnitude(*slopes(image))
    found = (_patch(rim) for level in _EDGE_LEVELS for rim in _rims(steepness < level, trace.length / 2))
    return [patch for patch in found if patch and trace.passes(patch.centre, WITHIN_REACH * patch.size)]


def usual_size(patches: Sequence[Patch], trace: Trace) -> float | None:
    """The size whose patches, between them, cover the most of the trace."""
    whole = [patch for patch in patches if patch.solidity > 0.85]
    if not whole:
        return None
    sizes = np.array([patch.size for patch in whole])
    centres = np.array([patch.centre for patch in whole])
    points = trace.points[:: max(1, round(_SMALLEST / 2 / STEP))]
    covers = np.array([np.linalg.norm(points - patch.centre, axis=1) < 0.55 * patch.size for patch in whole])
    best, most = None, 0.0
    for size in np.geomspace(sizes.min(), sizes.max(), 40):
        alike = (sizes > size / _ALIKE) & (sizes < size * _ALIKE)
        several = alike.any() and np.ptp(centres[alike], axis=0).max() > 0.7 * size
        if several and (covered := covers[alike].any(axis=0).mean()) > most:
            best, most = float(np.median(sizes[alike])), covered
    return best


def _rims(flat: Array, longest: float) -> Iterator[Array]:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(flat.astype(np.uint8), connectivity=4)
    width, height, area = stats[:, 2:].T
    fitting = (np.minimum(width, height) >= _SMALLEST) & (np.maximum(width, height) <= longest)
    for label in np.flatnonzero(fitting & (area > 0.6 * _LEAST_FILLED * width * height)):
        if label:
            x, y, wide, high = stats[label, :4].tolist()
            own = (labels[y : y + high, x : x + wide] == label).astype(np.uint8)
            yield cv2.findContours(own, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=(x, y))[0][0]


def _patch(rim: Array) -> Patch | None:
    hull = cv2.convexHull(rim)
    moments = cv2.moments(hull)
    area = moments["m00"]
    if 4 * np.pi * area <= _LEAST_ROUND * cv2.arcLength(hull, closed=True) ** 2:
        return None
    centre = np.array([moments["m10"], moments["m01"]]) / area
    grown = 1 + 2 * _EDGE_WIDTH / np.sqrt(area)
    rim_around, hull_around = (grown * (polygon[:, 0] - centre) for polygon in (rim, hull))
    return Patch(centre, float(grown * np.sqrt(area)), rim_around, hull_around, cv2.contourArea(rim) / area)
