"""Measures how the camera has moved, so that a swaying arm or a hand-held phone isn't taken for play."""

import cv2
import numpy as np

from pi_companion.vision.pixels import Array, project

# In thumbnail pixels.
_NOTICEABLE = 0.35  # Less drift than this is allowed for when pictures are compared.
_AGREEMENT = 0.7
_BLUR = 9  # Anything broader than this is light, not pattern.

_FAINTEST_CORNER = 0.005
"""As a share of the strongest. Wood grain will do."""
_UNTIL = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03
_POINTS, _FEWEST_POINTS, _ENOUGH_FOR_PERSPECTIVE = 48, 8, 16
_MOST, _PLAINLY_MORE = 0.75, 1.25
"""Perspective is tried if under this share of points agree without it, and must gain this many times."""
_LEAST_SPREAD = 0.12
"""The share of the view that agreeing points must span. A die or a hand on a plain table spans less."""
_STALE, _STALE_IF_FEW = 3.0, 0.5
"""Seconds after which the points are chosen again, as the table has changed under them."""


class Steadier:
    """Follows well-spread points from a key frame, which is replaced whenever a drift is reported."""

    def __init__(self, thumbnail: Array, at: float) -> None:
        self._key = _pattern(thumbnail)
        self._points, self._chosen_at = _corners(self._key), at
        self._owed: Array = np.eye(3)
        """Drift from before the key frame that was too slight to report."""

    def drift(self, thumbnail: Array, at: float) -> Array | None:
        """The homography by which the picture has moved since the last one given, once that is noticeable."""
        pattern = _pattern(thumbnail)
        step, agreeing = self._measure(pattern)
        whole = step @ self._owed
        noticeable = len(agreeing) and np.abs(project(whole, agreeing) - agreeing).max() > _NOTICEABLE
        stale = at - self._chosen_at > (_STALE if 2 * len(agreeing) > _POINTS else _STALE_IF_FEW)
        if noticeable or stale:
            self._key, self._owed = pattern, np.eye(3) if noticeable else whole
            self._points = project(step, self._points).astype(np.float32)
        if stale:
            self._points, self._chosen_at = _corners(pattern), at
        return whole if noticeable else None

    def _measure(self, pattern: Array) -> tuple[Array, Array]:
        """The movement since the key frame and the points that agree on it, or no movement and no points."""
        unmoved = np.eye(3), self._points[:0]
        if len(self._points) < _FEWEST_POINTS:
            return unmoved
        moved, found, _ = cv2.calcOpticalFlowPyrLK(
            self._key, pattern, self._points, None, winSize=(9, 9), maxLevel=3, criteria=_UNTIL
        )
        source, target = self._points[found.ravel() == 1], moved[found.ravel() == 1]
        if len(source) < _FEWEST_POINTS:
            return unmoved
        # A plain shift and turn is steadier than a homography, which must explain plainly more.
        rigid, agrees = cv2.estimateAffinePartial2D(
            source, target, ransacReprojThreshold=_AGREEMENT / 2, maxIters=100
        )
        step = None if rigid is None else np.vstack([rigid, (0, 0, 1)])
        if len(source) >= _ENOUGH_FOR_PERSPECTIVE and agrees.sum() < _MOST * len(source):
            homography, more = cv2.findHomography(source, target, cv2.RANSAC, _AGREEMENT, maxIters=100)
            if homography is not None and more.sum() >= max(
                _ENOUGH_FOR_PERSPECTIVE, _PLAINLY_MORE * agrees.sum()
            ):
                step, agrees = homography, more
        agreeing = source[agrees.ravel() == 1]
        if step is None or len(agreeing) < _FEWEST_POINTS:
            return unmoved
        return (
            (step, agreeing)
            if cv2.contourArea(cv2.convexHull(agreeing)) > _LEAST_SPREAD * pattern.size
            else unmoved
        )


def _pattern(thumbnail: Array) -> Array:
    grey = cv2.cvtColor(thumbnail, cv2.COLOR_BGR2GRAY)
    return cv2.addWeighted(grey, 3, cv2.blur(grey, (_BLUR, _BLUR)), -3, 128)


def _corners(pattern: Array) -> Array:
    """Corners well apart, so that a busy board doesn't take them all."""
    half = cv2.resize(pattern, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    apart = 0.75 * np.sqrt(half.size / _POINTS)
    found = (
        cv2.goodFeaturesToTrack(half, _POINTS, _FAINTEST_CORNER, apart, blockSize=5)
        if min(half.shape) > 8
        else None
    )
    return np.zeros((0, 2), np.float32) if found is None else 2 * found.reshape(-1, 2) + 0.5
