"""Points of a picture that can be found again in another, at any angle and size."""

from collections.abc import Sequence
from typing import Self

import cv2
import numpy as np

from pi_companion.vision.pixels import Array, fit_within

_WORKING_SIZE = 820
"""Pixels. A space is still some twenty wide at this size."""
_SMALLEST_PICTURE = 40
_CORNERS, _BLOBS = 2500, 1800
"""The most that are kept of a whole view."""
_DISTINCT = 0.85
"""A match counts if it is nearer than this share of the distance to the runner-up."""


class Features:
    """ORB's corners, which are quick. With `blobs`, SIFT's, which bear a slant and poor light better."""

    def __init__(self, picture: Array, count: int, mask: Array | None = None, *, blobs: bool = False) -> None:
        grey = cv2.createCLAHE(2.0, (4, 4)).apply(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))
        self._blobs = blobs
        finder = (
            cv2.SIFT.create(count, contrastThreshold=0.02)
            if blobs
            else cv2.ORB.create(count, nlevels=6, edgeThreshold=16, fastThreshold=12)
        )
        self.descriptors: Array = np.zeros((0, 32), np.uint8)
        corners: Sequence[cv2.KeyPoint] = ()
        if min(grey.shape) > _SMALLEST_PICTURE:
            corners, self.descriptors = finder.detectAndCompute(grey, mask)
        self.points: Array = np.array([corner.pt for corner in corners], np.float32).reshape(-1, 2)

    @classmethod
    def of_view(cls, image: Array, *, blobs: bool) -> Self:
        """Of a whole picture of any size, in its own pixels."""
        small, scale = fit_within(image, _WORKING_SIZE)
        features = cls(small, _BLOBS if blobs else _CORNERS, blobs=blobs)
        features.points /= scale
        return features

    def matches(self, other: "Features") -> tuple[Array, Array]:
        """Our points that have a distinct likeness among the other's, and those likenesses."""
        pairs: Sequence[Sequence[cv2.DMatch]] = ()
        if min(len(self.points), len(other.points)) > 1:
            matcher = cv2.FlannBasedMatcher() if self._blobs else cv2.BFMatcher(cv2.NORM_HAMMING)
            cv2.setRNGSeed(0)  # So that a picture always reads the same.
            pairs = matcher.knnMatch(self.descriptors, other.descriptors, k=2)
        kept = [best for best, second in pairs if best.distance < _DISTINCT * second.distance]
        return self.points[[each.queryIdx for each in kept]], other.points[[each.trainIdx for each in kept]]
