"""What a piece looks like, and how far two looks are apart."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pi_companion.vision.pieces.colours import Colour, tint_and_tone

# How much two sights of one piece usually differ, on the log scales of `tint_and_tone`. Shade and shine
# wash a colour out more than they turn its hue, and the stronger the colour the less its brightness matters.
_HUE, _HUE_IF_VIVID = 0.05, 0.13
_VIVIDNESS, _VIVIDNESS_IF_VIVID = 0.06, 0.27
_TONE, _TONE_IF_VIVID = 0.19, 0.2
_SIZE = 0.3
"""The log of a ratio. A slanted view makes near pieces larger, and released boards measured roughly."""
_ALIKE = 1.3
"""The distance within which two pieces can't be told apart by one sight of them."""


@dataclass(frozen=True)
class Look:
    """A piece's colour in the reference's light, and its radius as a share of the step between spaces."""

    colour: Colour
    radius: float

    def distance(self, other: "Look") -> float:
        """About 1 between two sights of one piece, and 4 or more between plainly different pieces."""
        (ours, our_tone), (theirs, their_tone) = self._tint_and_tone, other._tint_and_tone
        vivid = (abs(ours) + abs(theirs)) / 2
        washed = abs(ours) - abs(theirs)
        turned = math.sqrt(max(abs(ours - theirs) ** 2 - washed**2, 0))
        return math.hypot(
            turned / (_HUE + _HUE_IF_VIVID * vivid),
            washed / (_VIVIDNESS + _VIVIDNESS_IF_VIVID * vivid),
            (our_tone - their_tone) / (_TONE + _TONE_IF_VIVID * vivid),
            math.log(self.radius / other.radius) / _SIZE,
        )

    def is_like(self, other: "Look") -> bool:
        return self.distance(other) < _ALIKE

    @cached_property
    def _tint_and_tone(self) -> tuple[complex, float]:
        tint, tone = tint_and_tone(np.array(self.colour, np.uint8))
        return complex(*tint.tolist()), float(tone)
