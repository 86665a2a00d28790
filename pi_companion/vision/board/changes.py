"""A picture of a board beside its reference, on the same pixels and in the same light."""

from functools import cached_property

import cv2
import numpy as np

from pi_companion.vision.board.lighting import compare
from pi_companion.vision.board.pose import Pose
from pi_companion.vision.pixels import Array, Window, disc, edges_of, strongest_channel
from pi_companion.vision.sightings import Image

_PLAIN = 17
"""Pixel levels. The light alone seldom leaves so large a difference."""
_EDGE_SHARE = 4
"""Blur or a slight shift changes the pixels along an edge by about one in so many of its height."""


class Changes:
    """Of the whole chart, or of `part` of it, whose sides must be multiples of the chart's GRAIN."""

    def __init__(self, image: Image, pose: Pose, part: Window | None = None) -> None:
        self.pose, self.chart, self._image = pose, pose.chart, image
        self._part = part or (slice(0, None), slice(0, None))
        self.corner: Array = np.array([self._part[1].start, self._part[0].start])
        """The chart point at the top left of these pictures."""
        self.in_view, self.known = pose.in_view(image, part), self.chart.known[self._part]
        trusted = self.chart.board[self._part] & self.in_view
        comparison = compare(pose.flatten(image, part), self.chart.picture[self._part], trusted)
        self.seen, self.expected, self.rendering = comparison.seen, comparison.expected, comparison.rendering
        self.unlike_light = comparison.unlike_light

    @cached_property
    def under_camera(self) -> Array:
        return self.pose.under_camera(self._image)

    @cached_property
    def leans(self) -> Array:
        """`Pose.lean` at four by four points, to be stretched over the pictures."""
        shares = (np.indices((4, 4))[::-1].reshape(2, -1).T + 0.5) / 4
        points = self.corner + shares * self.seen.shape[1::-1]
        return self.pose.lean(self._image, points).reshape(4, 4, 2).astype(np.float32)

    def lean_at(self, point: Array) -> Array:
        """The nearest of `leans` to a chart point."""
        column, row = np.clip(4 * (point - self.corner) // self.seen.shape[1::-1], 0, 3).astype(int)
        return np.asarray(self.leans[row, column])

    @cached_property
    def excess(self) -> Array:
        """How much each pixel differs. Along a printed edge a little blur is allowed for."""
        return cv2.subtract(
            strongest_channel(cv2.absdiff(self.seen, self.expected)), edges_of(self.expected) // _EDGE_SHARE
        )

    @cached_property
    def altered(self) -> Array:
        """True wherever the difference is more than the light's."""
        return np.asarray(self.excess > _PLAIN)

    @cached_property
    def stretches(self) -> Array:
        """A number above 0 for each joined-up stretch of plain change: a thing together with its shadow."""
        plain = self.altered & self.in_view & (self.chart.board | self.chart.path)[self._part]
        return cv2.connectedComponents(cv2.morphologyEx(plain.astype(np.uint8), cv2.MORPH_CLOSE, disc(2)))[1]
