"""Points of a picture that can be found again in another, at any angle and size."""

from dataclasses import dataclass

import cv2
import numpy as np

from pi_companion.vision.patch import Patch
from pi_companion.vision.pixels import Array, fit_within
from pi_companion.vision.stages import HEAVY, Stages

_WORKING_SIZE = 820
"""Pixels. A space is still some twenty wide at this size."""
_SMALLEST_PICTURE = 40
_CORNERS, _BLOBS = 2500, 1800
"""The most that are kept of a whole view."""
_TILE, _OVERLAP = 230, 24
"""Pixels. SIFT takes too long for one frame, so it is given a part at a time."""
_MATCHED_AT_ONCE = 500
_DISTINCT = 0.85
"""A match counts if it is nearer than this share of the distance to the runner-up."""


@dataclass(frozen=True)
class Features:
    """ORB's corners, which are quick, or SIFT's blobs, which bear a slant and poor light better."""

    points: Array
    descriptors: Array

    def blobs_in_a_mirror(self) -> "Features":
        """SIFT counts eight directions in four by four cells, and a mirror only reorders those."""
        cells = self.descriptors.reshape(-1, 4, 4, 8)
        return Features(self.points, cells[:, ::-1, :, -np.arange(8)].reshape(-1, 128))

    def matches(self, other: "Features") -> Stages[tuple[Array, Array]]:
        """Our points that have a distinct likeness among the other's, and those likenesses."""
        ours: list[int] = []
        theirs: list[int] = []
        matcher = cv2.BFMatcher(cv2.NORM_HAMMING if self.descriptors.dtype == np.uint8 else cv2.NORM_L2)
        for first in range(0, len(self.points) * (len(other.points) > 1), _MATCHED_AT_ONCE):
            some = self.descriptors[first : first + _MATCHED_AT_ONCE]
            for best, second in matcher.knnMatch(some, other.descriptors, k=2):
                if best.distance < _DISTINCT * second.distance:
                    ours.append(first + best.queryIdx)
                    theirs.append(best.trainIdx)
            yield None if self.descriptors.dtype == np.uint8 else HEAVY
        return self.points[ours], other.points[theirs]


@dataclass(frozen=True)
class Overview:
    """A whole picture of any size, made as small as its features allow."""

    small: Array
    scale: float

    @classmethod
    def of(cls, image: Array) -> "Overview":
        return cls(*fit_within(image, _WORKING_SIZE))

    def features(self, *, blobs: bool) -> Stages[Features]:
        """In the whole picture's pixels."""
        yield None
        found = yield from (_blobs_of(self.small) if blobs else corners_of(self.small, _CORNERS))
        return Features(found.points / self.scale, found.descriptors)


def corners_of(picture: Array, count: int, mask: Array | None = None) -> Stages[Features]:
    finder = cv2.ORB.create(count, nlevels=6, edgeThreshold=16, fastThreshold=12)
    found = _found_by(finder, _evened(picture), mask)
    yield HEAVY
    return Features(found[0][:, :2], found[1])


def _blobs_of(picture: Array) -> Stages[Features]:
    grey, finder, points, descriptors = (
        _evened(picture),
        cv2.SIFT.create(_BLOBS // 4, contrastThreshold=0.02),
        [],
        [],
    )
    for tile in Patch.of(grey).tiles(_TILE):
        wider = tile.grown(_OVERLAP)
        left, top = max(0, int(wider.left)), max(0, int(wider.top))
        places, described = _found_by(finder, grey[top : int(wider.bottom), left : int(wider.right)], None)
        places += (left, top, 0)
        inside = np.array([tile.holds((x, y)) for x, y, _ in places.tolist()], bool)
        points.append(places[inside])
        descriptors.append(described[inside].astype(np.float32))
        yield HEAVY
    strongest = np.argsort(-np.concatenate(points)[:, 2])[:_BLOBS]
    return Features(np.concatenate(points)[strongest, :2], np.concatenate(descriptors)[strongest])


def _evened(picture: Array) -> Array:
    return cv2.createCLAHE(2.0, (4, 4)).apply(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))


def _found_by(finder: cv2.Feature2D, grey: Array, mask: Array | None) -> tuple[Array, Array]:
    """A row of x, y and strength for each feature, and its descriptor."""
    found, descriptors = (
        finder.detectAndCompute(grey, mask) if min(grey.shape) > _SMALLEST_PICTURE else ((), None)
    )
    rows = np.array([(*each.pt, each.response) for each in found], np.float32).reshape(-1, 3)
    return rows, np.zeros((0, finder.descriptorSize()), np.uint8) if descriptors is None else descriptors
