"""Finds the spaces that show the same picture as one that a grown-up has marked.

Spaces are compared by how much they hold of each colour, which no turn, mirroring or slant changes.
So it tells a creature from another, but not a 2 from a 3.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from pi_companion.vision.board.chart import pitch_of
from pi_companion.vision.pixels import Array
from pi_companion.vision.sightings import Image, Point

_STEP = 40
"""Pixels from one space to the next, at the size at which they are compared."""
_RADII, _SLACK = (10, 12, 14), 6
"""Of the discs that are compared, and how far a space's marked middle may be from its picture's."""
_MOST_GAIN = 1.6
"""How much brighter one end of a board may be lit than the other."""
_QUANTILES = np.linspace(0.02, 0.98, 16)
_LIGHT, _RED, _BLUE = np.array([[1, 1, 1], [0, -4, 4], [4, -2, -2]]) / 3
_AXES = np.array([_LIGHT, _RED, _BLUE, _RED + _BLUE, _RED - _BLUE, _LIGHT + _RED, _LIGHT + _BLUE], np.float32)
"""Directions through BGR. Along each, a disc's pixels are sorted."""
_ALIKE = 0.4
"""A space is alike if it differs from the example by less than this share of what most spaces do."""


_PLAIN, _MOST_ALIKE = 0.06, 0.4
"""An example is plain if most spaces differ from it by less than the one, or the other share are like it."""


def spaces_like(
    image: Image, centres: Sequence[Point], example: int, rivals: Sequence[int] = ()
) -> list[int]:
    """The numbers of the other spaces with the example's picture. A plain space has none.

    `rivals` are known to show other pictures. A space that is more like one of them is left out.
    """
    others = [number for number in range(len(centres)) if number != example]
    if len(others) < 2:
        return []
    own, *to_rivals = _differences(image, centres, [example, *rivals])
    usual = np.median(own[others])
    if usual < _PLAIN or np.mean(own[others] < _ALIKE * usual) > _MOST_ALIKE:
        return []
    most = np.min([np.full_like(own, _ALIKE * usual), *to_rivals], axis=0)
    return [number for number in others if own[number] < most[number]]


def _differences(image: Image, centres: Sequence[Point], examples: Sequence[int]) -> Array:
    """For each example, the share by which each space is unlike it at the best shift, size and light."""
    scale = min(_STEP / max(pitch_of(centres), 1), 2)
    resized = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    small = cv2.GaussianBlur(resized.astype(np.float32), (0, 0), 0.7)
    middles = scale * np.array(centres)
    wanted = _palettes(small, middles[list(examples)], _RADII[1])[:, None]
    shifts = _disc(_SLACK, every=2)

    def differences(middle: Array) -> Array:
        found = np.vstack([_palettes(small, middle + shifts, radius) for radius in _RADII])
        gain = (found * wanted).sum(axis=2) / ((found**2).sum(axis=1) + 1)
        misfits = np.clip(gain, 1 / _MOST_GAIN, _MOST_GAIN)[..., None] * found - wanted
        return np.asarray(np.linalg.norm(misfits, axis=2).min(axis=1))

    sizes = np.linalg.norm(wanted, axis=2) + 1
    return np.asarray(np.column_stack([differences(middle) for middle in middles]) / sizes)


def _palettes(image: Array, middles: Array, radius: int) -> Array:
    """A row for the disc round each of these points."""
    points = (middles[:, None] + _disc(radius)).astype(np.float32)
    pixels = cv2.remap(
        image, points[..., 0], points[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )
    ordered = np.sort(_AXES @ pixels.transpose(0, 2, 1), axis=2)
    return np.asarray(ordered[..., (_QUANTILES * ordered.shape[2]).astype(int)].reshape(len(middles), -1))


def _disc(radius: int, every: int = 1) -> Array:
    offsets = np.mgrid[-radius : radius + 1 : every, -radius : radius + 1 : every].reshape(2, -1).T
    return np.asarray(offsets[np.hypot(*offsets.T) <= radius], float)
