"""A second way to spot a brightly coloured piece: as a patch of its colour that the empty board lacks.

The spotter goes by shape, and can miss a piece in a crowd, or one of a make that it has never been shown.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.pieces.colours import name_of, vividness
from pi_companion.vision.pieces.looks import Look
from pi_companion.vision.pieces.tints import Tints
from pi_companion.vision.pixels import Array, paint_disc, window

_VIVID, _VIVID_IF_WARM = 0.45, 0.8
"""The least vividness by which a colour is known, and one of the hue of skin and wood."""
_ENOUGH = 0.5
"""The least share of a piece's base that must show its colour."""
_GOES_ON = 0.45
"""If the surroundings have this share of a patch's strength, it is a tree or a sleeve."""
_LEAST_OUTLINE = 0.02 * PITCH**2
"""Pixels of new edge. Glare changes a printed colour, but draws no outline."""
_MOST_PATCHES = 3
# In the piece's radii.
_BASE, _OUTLINE, _BODY, _SURROUNDINGS, _APART = 0.75, 1.5, 2.2, 2.4, 3.0
_SHADOW_ODDS, _ANYTHING_ELSE = 3.0, 0.05
"""How likely a changed pixel is to be shadow, or some other thing, against 1 for the piece."""
_PART_OF_IT = 0.4
"""The share of a patch's strongest evidence that a pixel needs to belong to it."""


def patches_of(tints: Tints, look: Look, under_camera: Array) -> Iterator[tuple[Array, float]]:
    """The foot and strength, from 0 to 1, of each piece-sized patch of this colour, strongest first."""
    if vividness(look.colour) < (_VIVID_IF_WARM if name_of(look.colour) in ("orange", "brown") else _VIVID):
        return
    likeness, shadow = tints.likeness(look.colour), np.exp(-tints.unlike_shadow / 3)
    evidence = tints.spread(tints.prominence * likeness / (likeness + _SHADOW_ODDS * shadow + _ANYTHING_ELSE))
    radius = look.radius * PITCH
    within = cv2.blur(evidence, (2 * round(_BASE * radius) + 1,) * 2)
    for _ in range(_MOST_PATCHES):
        _, strength, _, (x, y) = cv2.minMaxLoc(within)
        peak = np.array([x, y], float)
        if strength < _ENOUGH:
            return
        paint_disc(within, peak, _APART * radius, 0)
        piece_sized = evidence[window(peak, _SURROUNDINGS * radius)].mean() < _GOES_ON * strength
        if piece_sized and tints.redrawn(*window(peak, _OUTLINE * radius)) > _LEAST_OUTLINE:
            yield foot_of(evidence, peak, radius, under_camera), strength


def foot_of(evidence: Array, peak: Array, radius: float, under_camera: Array) -> Array:
    """The middle of a piece's base, which is the end of it nearest to the point under the camera."""
    rows, columns = window(peak, _BODY * radius)
    patch = evidence[rows, columns]
    down, across = np.nonzero(cv2.blur(patch, (3, 3)) > _PART_OF_IT * patch.max())
    if not len(down):
        return peak
    points = np.column_stack([across + columns.start, down + rows.start])
    middle = points.mean(axis=0)
    lean = (middle - under_camera) / (np.linalg.norm(middle - under_camera) + 1e-6)
    near_edge = np.percentile((points - middle) @ lean, 5)
    return np.asarray(middle + lean * min(0.0, near_edge + _BASE * radius))
