"""Where the board lies in a picture."""

from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np

from pi_companion.vision.board.chart import Chart, Features, relief_of
from pi_companion.vision.pixels import Array, fit_within, shrink
from pi_companion.vision.sightings import Image

_SEARCH_SIZE = 820
_FEWEST_POINTS = 12
_PLAUSIBLE = 0.45
_CERTAIN = 0.8
_MESH = 8
_POWERS = [(i, j) for i in range(4) for j in range(4 - i)]


@dataclass(frozen=True, eq=False)
class Pose:
    """Takes chart points to picture points: a gentle bend for the lens and the fold, then a homography."""

    chart: Chart
    homography: Array
    bend: Array = field(default_factory=lambda: np.zeros((len(_POWERS), 2)))

    def to_picture(self, points: Array) -> Array:
        return _project(self.homography, points + _cubic_terms(points, self.chart) @ self.bend)

    def to_chart(self, points: Array) -> Array:
        bent = _project(np.linalg.inv(self.homography), points)
        within = np.clip(bent, 0, self.chart.size)
        return np.asarray(bent - _cubic_terms(within, self.chart) @ self.bend)

    @cached_property
    def scale(self) -> float:
        """Picture pixels to a chart pixel, in the middle of the board."""
        corner = _project(self.homography, np.array(self.chart.size) / 2 + [(0, 0), (1, 0), (0, 1)])
        return float(np.sqrt(abs(np.linalg.det(corner[1:] - corner[0]))))

    def flatten(self, image: Image) -> Array:
        """The picture redrawn on the chart's pixels. What is out of view comes out black."""
        flat = cv2.remap(shrink(image, self._reduction), self._map, None, cv2.INTER_LINEAR)
        return cv2.GaussianBlur(flat, (3, 3), 0)

    def in_view(self, image: Image) -> Array:
        """1 on each chart pixel that the picture shows."""
        height, width = (side // self._reduction for side in image.shape[:2])
        return np.asarray(cv2.inRange(self._map, np.ones(2), np.array([width - 2.0, height - 2.0])) // 255)

    @property
    def _reduction(self) -> int:
        return max(1, int(self.scale + 0.4))

    @cached_property
    def _map(self) -> Array:
        # The mesh overhangs by one cell, because resizing doesn't extrapolate.
        columns, rows = (
            np.arange(-1, side // _MESH + 1) * _MESH + (_MESH - 1) / 2 for side in self.chart.size
        )
        mesh = np.stack(np.meshgrid(columns, rows), axis=-1)
        coarse = (self.to_picture(mesh.reshape(-1, 2)).reshape(mesh.shape) + 0.5) / self._reduction - 0.5
        fine = cv2.resize(coarse.astype(np.float32), None, fx=_MESH, fy=_MESH)
        return np.ascontiguousarray(fine[_MESH:-_MESH, _MESH:-_MESH])


class Search:
    """Looks for boards in one picture, describing the picture only once."""

    def __init__(self, image: Image) -> None:
        self._image = image

    def find(self, chart: Chart, guess: Pose | None = None) -> tuple[Pose, float] | None:
        """The board's pose and how well the picture then matches it, from 0 to 1. `guess` is tried first."""
        found = [self._refine(guess)] if guess else []
        if not any(match >= _CERTAIN for _, match in found) and (rough := self._match_features(chart)):
            found.append(self._refine(rough))
        return max((pair for pair in found if pair[1] >= _PLAUSIBLE), key=lambda pair: pair[1], default=None)

    @cached_property
    def _features(self) -> Features:
        small, scale = fit_within(self._image, _SEARCH_SIZE)
        features = Features(small, 2500)
        features.points /= scale
        return features

    def _match_features(self, chart: Chart) -> Pose | None:
        ours, theirs = chart.features, self._features
        if min(len(ours.points), len(theirs.points)) < _FEWEST_POINTS:
            return None
        pairs = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(ours.descriptors, theirs.descriptors, k=2)
        matches = [best for best, second in pairs if best.distance < 0.85 * second.distance]
        source = ours.points[[match.queryIdx for match in matches]]
        target = theirs.points[[match.trainIdx for match in matches]]
        homography = _fit_homography(chart, source, target, max(self._image.shape) / 200)
        return None if homography is None else Pose(chart, homography)

    def _refine(self, pose: Pose) -> tuple[Pose, float]:
        """Follow the chart's landmarks into the flattened picture, and fit the pose to where they are."""
        chart = pose.chart
        relief = relief_of(pose.flatten(self._image))
        for _ in range(5):
            if len(chart.landmarks) < _FEWEST_POINTS:
                break
            moved, followed, _ = cv2.calcOpticalFlowPyrLK(
                chart.relief, relief, chart.landmarks, None, winSize=(15, 15), maxLevel=2
            )
            kept = followed.ravel() == 1
            source, moved = chart.landmarks[kept], moved[kept]
            if kept.any() and np.percentile(np.linalg.norm(moved - source, axis=1), 85) < 0.4:
                break
            if (better := _fit_pose(pose, source, pose.to_picture(moved))) is None:
                return pose, 0.0
            pose, relief = better, relief_of(better.flatten(self._image))
        return pose, _correlation(chart, relief, pose.in_view(self._image))


def align(image: Image, chart: Chart, guess: Pose | None = None) -> Pose | None:
    """Where the board is, or None if it isn't in the picture."""
    found = Search(image).find(chart, guess)
    return found[0] if found else None


def _project(homography: Array, points: Array) -> Array:
    mapped = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(mapped[:, :2] / mapped[:, 2:])


def _cubic_terms(points: Array, chart: Chart) -> Array:
    x, y = (2 * points / chart.size - 1).T
    across, down = (1, x, x * x, x * x * x), (np.ones_like(y), y, y * y, y * y * y)
    return np.stack([across[i] * down[j] for i, j in _POWERS], axis=1)


def _fit_homography(chart: Chart, source: Array, target: Array, tolerance: float) -> Array | None:
    """None unless enough points agree on a view that a camera above a table could have."""
    if len(source) < _FEWEST_POINTS:
        return None
    homography, agreeing = cv2.findHomography(source, target, cv2.RANSAC, tolerance)
    if homography is None or agreeing.sum() < _FEWEST_POINTS:
        return None
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * chart.size
    depths = corners @ homography[2, :2] + homography[2, 2]
    if depths.min() < 0.3 * depths.max():
        return None
    area = cv2.contourArea(_project(homography, corners).astype(np.float32), oriented=True)
    return homography if 0.03 < area / np.prod(chart.size) < 400 else None


def _fit_pose(near: Pose, source: Array, target: Array) -> Pose | None:
    homography = _fit_homography(near.chart, source, target, 3 * near.scale)
    if homography is None:
        return None
    terms = _cubic_terms(source, near.chart)
    offsets = _project(np.linalg.inv(homography), target) - source
    bend = np.zeros_like(near.bend)
    for tolerance in (4.0, 2.0, 1.0, 0.7):
        weights = 1 / (1 + (np.linalg.norm(offsets - terms @ bend, axis=1) / tolerance) ** 4)
        weighted = terms.T * weights
        bend = np.linalg.solve(weighted @ terms + 0.02 * np.eye(len(_POWERS)), weighted @ offsets)
    return Pose(near.chart, homography, bend)


def _correlation(chart: Chart, relief: Array, in_view: Array) -> float:
    shown = (chart.board & in_view)[::2, ::2] > 0
    if shown.sum() < 0.4 * chart.board[::2, ::2].sum():
        return 0.0
    ours, theirs = (picture[::2, ::2][shown].astype(np.float32) - 128 for picture in (chart.relief, relief))
    return float(ours @ theirs / (np.linalg.norm(ours) * np.linalg.norm(theirs) + 1))
