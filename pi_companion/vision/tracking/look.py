"""One look at the table, kept for a moment so that a die can be traced back through it."""

from dataclasses import dataclass
from enum import Enum

import cv2
import numpy as np

from pi_companion.vision.pixels import Array, Window

_BLURRED, _SAME_COLOUR = 0.55, 12
"""A thing in flight may lack this share of its colour, and so many levels more."""
_MEAN = np.full(3, 1 / 3, np.float32)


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

    def solid(self, part: Window, shade: Shade = Shade.SOFT) -> Array:
        """True on what has changed otherwise than by such `shade`, which dims all colours alike."""
        depth, tint = shade.value
        change = self.now[part].astype(np.float32) - self.rest[part]
        dimming = np.clip(-(change @ _MEAN), 0, depth)
        left_over = _longest(change + dimming[..., None])
        return np.asarray((self.changed[part] > 0) & (left_over > self.noise + tint * dimming))

    def showing(self, part: Window, colour: Array) -> Array:
        """True on what is a good part of the way from the table's colour to this one."""
        lacking, whole_way = (_longest(colour - picture[part]) for picture in (self.now, self.rest))
        return np.asarray(lacking < _BLURRED * whole_way + _SAME_COLOUR)

    def colour_in(self, part: Window) -> Array:
        return np.array(cv2.mean(self.now[part])[:3], np.float32)


def _longest(differences: Array) -> Array:
    sizes = np.abs(differences)
    return np.asarray(np.maximum(np.maximum(sizes[..., 0], sizes[..., 1]), sizes[..., 2]))
