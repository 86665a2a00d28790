"""A rectangle of a picture."""

import itertools
import math
from dataclasses import dataclass, field

import numpy as np

from pi_companion.vision.pixels import Array
from pi_companion.vision.sightings import Image, Point


def carried(point: Point, drift: Array) -> Point:
    """Where a point is after the picture has moved by this homography."""
    x, y, depth = (drift @ (*point, 1)).tolist()
    return x / depth, y / depth


@dataclass(frozen=True)
class Patch:
    """A rectangle in the picture's pixels."""

    left: float
    top: float
    right: float
    bottom: float
    contrast: float = field(default=0.0, compare=False)
    """For a change on the table: how many times the least that would be noticed."""

    @classmethod
    def of(cls, image: Image) -> "Patch":
        return cls(0, 0, image.shape[1], image.shape[0])

    @classmethod
    def around(cls, point: Point, reach: float) -> "Patch":
        return cls(*point, *point).grown(reach)

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def width(self) -> float:
        """Of the longer side."""
        return max(self.right - self.left, self.bottom - self.top)

    @property
    def thickness(self) -> float:
        """Of the shorter side."""
        return min(self.right - self.left, self.bottom - self.top)

    def grown(self, margin: float) -> "Patch":
        return Patch(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def centred_on(self, point: Point) -> "Patch":
        across, down = point[0] - self.centre[0], point[1] - self.centre[1]
        return Patch(
            self.left + across, self.top + down, self.right + across, self.bottom + down, self.contrast
        )

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def tiles(self, widest: float) -> list["Patch"]:
        """Equal parts, none wider than `widest`."""
        across, down = (
            np.linspace(low, high, max(1, math.ceil((high - low) / widest)) + 1).tolist()
            for low, high in ((self.left, self.right), (self.top, self.bottom))
        )
        return [
            Patch(left, top, right, bottom)
            for top, bottom in itertools.pairwise(down)
            for left, right in itertools.pairwise(across)
        ]
