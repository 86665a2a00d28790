"""A board's reference picture, cut down and scaled so that every board looks the same size."""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from pi_companion.vision.pixels import Array, paint_disc
from pi_companion.vision.sightings import Image, Point

PITCH = 48
"""Chart pixels from one space to the next."""
_MARGIN = 1.1 * PITCH


def pitch_of(spaces: Sequence[Point]) -> float:
    """The usual distance from one space to the next."""
    return float(np.median(np.linalg.norm(np.diff(np.array(spaces, float), axis=0), axis=1)))


def relief_of(picture: Array) -> Array:
    """Edges and marks at an even contrast, which a change of light hardly alters."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32)
    detail = cv2.GaussianBlur(grey, (3, 3), 0) - cv2.blur(grey, (11, 11))
    contrast = cv2.blur(np.abs(detail), (21, 21)) + 2
    return np.asarray(np.clip(128 + 40 * detail / contrast, 0, 255), np.uint8)


class Features:
    """Corners that can be found again at any angle and size."""

    def __init__(self, picture: Array, count: int, mask: Array | None = None) -> None:
        grey = cv2.createCLAHE(2.0, (4, 4)).apply(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))
        finder = cv2.ORB.create(count, nlevels=6, edgeThreshold=16, fastThreshold=12)
        self.descriptors: Array = np.zeros((0, 32), np.uint8)
        corners: Sequence[cv2.KeyPoint] = ()
        if min(grey.shape) > 40:
            corners, self.descriptors = finder.detectAndCompute(grey, mask)
        self.points: Array = np.array([corner.pt for corner in corners], np.float32).reshape(-1, 2)


class Chart:
    """The part of the reference around the path, at PITCH pixels a space."""

    def __init__(self, reference: Image, spaces: Sequence[Point]) -> None:
        scale = PITCH / pitch_of(spaces)
        scaled = (np.array(spaces, float) + 0.5) * scale - 0.5
        corner = np.floor(scaled.min(axis=0) - _MARGIN)
        width, height = (np.ceil((scaled.max(axis=0) + _MARGIN - corner) / 8) * 8).astype(int)
        self.size = int(width), int(height)
        self.spaces: Array = scaled - corner
        left, top = (corner + 0.5) / scale - 0.5
        self.to_reference: Array = np.array([[1 / scale, 0, left], [0, 1 / scale, top], [0, 0, 1]])

        source = reference if scale >= 1 else cv2.GaussianBlur(reference, (0, 0), 0.4 / scale)
        backward = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        cut = cv2.warpAffine(
            source, self.to_reference[:2], self.size, flags=backward, borderMode=cv2.BORDER_REPLICATE
        )
        self.picture: Array = cv2.GaussianBlur(cut, (3, 3), 0)
        known = cv2.warpAffine(
            np.ones(reference.shape[:2], np.uint8), self.to_reference[:2], self.size, flags=backward
        )

        self.path: Array = np.zeros((height, width), np.uint8)
        """1 wherever part of a piece that stands on a space may show."""
        for space in self.spaces:
            paint_disc(self.path, space, 0.85 * PITCH, 1)
        self.path &= known

        self.board: Array = np.zeros_like(self.path)
        """1 on what is surely board. The table around it stays put when the board is pushed."""
        outline = cv2.convexHull(self.spaces.round().astype(np.int32))
        cv2.fillConvexPoly(self.board, outline, (1,))
        cv2.polylines(self.board, [outline], True, (1,), round(1.1 * PITCH))
        self.board &= known

    @cached_property
    def relief(self) -> Array:
        return relief_of(self.picture)

    @cached_property
    def landmarks(self) -> Array:
        """Well-spread points that are easy to follow over a short distance."""
        found = cv2.goodFeaturesToTrack(self.relief, 220, 0.08, 0.4 * PITCH, mask=self.board, blockSize=7)
        return np.zeros((0, 2), np.float32) if found is None else found.reshape(-1, 2)

    @cached_property
    def features(self) -> Features:
        return Features(self.picture, 1000, self.board * 255)
