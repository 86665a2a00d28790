"""One look at the table, kept for a moment so that a die can be traced back through it."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property

import cv2
import numpy as np

from pi_companion.vision.pixels import Array, Window, strongest_channel

_BLURRED, _SAME_COLOUR = 0.55, 12
"""A thing in flight may lack this share of its colour, and so many levels more."""
_LEVELS = np.arange(256, dtype=np.float32)[:, None, None]


class Shade(Enum):
    """How deep a shadow may be in thumbnail levels, and the share of that by which it may be tinted."""

    SOFT = 45, 0.15
    """A hand's, from above the table."""
    NONE = 0, 0.0
    DEEP = 255, 0.3
    """A die's own, in low sun."""


@dataclass(frozen=True, eq=False)
class Look:
    at: float
    now: Array
    rest: Array
    """Thumbnails in one light: of the frame, and of the table at rest."""
    changed: Array
    moving: Array
    """1 on what differs from the table at rest, and from the look before."""
    hands: Array
    """1 on whatever is large and new, shadow and all. It is filled in once that has been worked out."""
    noise: float
    """The least change that counts."""
    from_first: Array
    """The homography by which the camera has drifted since the first look."""

    @cached_property
    def to_first(self) -> Array:
        return np.linalg.inv(self.from_first)

    def solid(self, part: Window, shade: Shade = Shade.SOFT) -> Array:
        """True on what has changed otherwise than by such `shade`, which dims all colours alike."""
        depth, tint = shade.value
        blue, green, red = cv2.split(cv2.subtract(self.rest[part], self.now[part], dtype=cv2.CV_32F))
        dimming = ((blue + green + red) / 3).clip(0, depth)
        most, least = cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red)
        left_over = cv2.max(most - dimming, dimming - least)
        return np.asarray((self.changed[part] > 0) & (left_over > self.noise + tint * dimming))

    def showing(self, part: Window, colour: Array) -> Array:
        """True on what is a good part of the way from the table's colour to this one."""
        distances = np.abs(_LEVELS - colour).round().astype(np.uint8)
        lacking, whole_way = (
            strongest_channel(cv2.LUT(picture[part], distances)) for picture in (self.now, self.rest)
        )
        return np.asarray(lacking < cv2.convertScaleAbs(whole_way, alpha=_BLURRED, beta=_SAME_COLOUR))

    def colour_in(self, part: Window) -> Array:
        return np.array(cv2.mean(self.now[part])[:3], np.float32)
