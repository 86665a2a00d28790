"""What the print and the light around a spot say of how far it can be believed."""

import math
from functools import cached_property

import cv2
import numpy as np

from pi_companion.vision.board.changes import Changes
from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.board.lighting import logarithm
from pi_companion.vision.pieces.colours import Colour
from pi_companion.vision.pieces.looks import Look
from pi_companion.vision.pixels import Array, paint_disc, window

_IF_ALL_HAS_CHANGED = 5.0
"""The log-odds that a spot loses."""
_PLAIN_PRINT = 0.05
"""The contrast of print that has none to lose."""
_PALEST_PRINT = 0.35
"""The share of its colour that a board must keep for that fading to be undone."""
# In steps between spaces.
_AROUND = 0.05, 0.55  # From a piece's rim.
_USUAL_REACH = 0.35  # Of a piece, from its foot.


class Backdrop:
    """`feet` are where pieces probably stand. Points are in the pixels of the compared pictures."""

    def __init__(self, changes: Changes, feet: Array) -> None:
        self._changes, self._feet = changes, feet

    def discounted(self, chance: float, foot: Array, radius: float) -> float:
        """A change says little where all around it has changed too, as under glare, now or when taught."""
        inner, outer = (self._altered_ground[window(foot, (radius + reach) * PITCH)] for reach in _AROUND)
        share = (np.count_nonzero(outer) - np.count_nonzero(inner)) / max(1, outer.size - inner.size)
        kept = chance * math.exp(-_IF_ALL_HAS_CHANGED * share**2)
        return kept / (kept + 1 - chance)

    def colour_doubt(self, foot: Array) -> float:
        """From 1 up, in another light than the teaching's, or where glare has washed out the print nearby."""
        around = window(foot, PITCH)
        now, before = (
            cv2.meanStdDev(logarithm(picture[around][::3, ::3]).ravel())[1].item() + _PLAIN_PRINT
            for picture in (self._changes.seen, self._changes.expected)
        )
        return max(1.0, float(before / now)) ** 2 * max(1.0, self._changes.unlike_light)

    def print_under(self, foot: Array, radius: float) -> Look:
        """The empty board there, as if it were a piece of that size."""
        blue, green, red = map(round, cv2.mean(self._changes.expected[window(foot, radius * PITCH / 2)])[:3])
        return Look((blue, green, red), radius)

    def unfaded(self, colour: Colour) -> Colour:
        """As the reference would show it."""
        blue, green, red = (self._unfading @ (*colour, 1)).clip(0, 255).astype(int).tolist()
        return blue, green, red

    @cached_property
    def _altered_ground(self) -> Array:
        """Other pieces explain their own share of the change."""
        altered = self._changes.altered.astype(np.uint8)
        for foot in self._feet:
            paint_disc(altered, foot, _USUAL_REACH * PITCH, 0)
        return altered

    @cached_property
    def _unfading(self) -> Array:
        rendering = self._changes.rendering
        if np.linalg.svd(rendering[:, :3], compute_uv=False).min() < _PALEST_PRINT:
            return np.eye(3, 4)
        return np.linalg.inv(np.vstack([rendering, (0, 0, 0, 1)]))[:3]
