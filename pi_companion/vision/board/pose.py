"""How a board lies in a picture."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Self

import cv2
import numpy as np

from pi_companion.vision.board.chart import Chart
from pi_companion.vision.board.viewpoint import Viewpoint
from pi_companion.vision.pixels import Array, Window, project, shift_by, shrink
from pi_companion.vision.sightings import Image, Point

_MESH = 8
"""Chart pixels between the points that are mapped exactly. Those in between are interpolated."""
_POWERS = np.array([(i, j) for i in range(4) for j in range(4 - i)])
_STEEPEST_LEAN = 1.4
"""The tangent of 54 degrees, which is the most that the piece spotter has been shown."""


def bend_terms(points: Array, chart: Chart) -> Array:
    powers = np.vander((2 * points / chart.size - 1).ravel(), 4, increasing=True)
    return np.asarray(powers[::2, _POWERS[:, 0]] * powers[1::2, _POWERS[:, 1]])


@dataclass(frozen=True, eq=False)
class Pose:
    """Takes chart points to picture points: a gentle bend for the lens and the fold, then a homography."""

    chart: Chart
    homography: Array
    bend: Array = field(default_factory=lambda: np.zeros((len(_POWERS), 2)))

    def to_picture(self, points: Array) -> Array:
        return project(self.homography, points + bend_terms(points, self.chart) @ self.bend)

    def to_chart(self, points: Array) -> Array:
        bent = project(self._inverse, points)
        within = np.clip(bent, 0, self.chart.size)
        return np.asarray(bent - bend_terms(within, self.chart) @ self.bend)

    @cached_property
    def _inverse(self) -> Array:
        return np.linalg.inv(self.homography)

    @cached_property
    def scale(self) -> float:
        """Picture pixels to a chart pixel, in the middle of the board."""
        corner = project(self.homography, np.array(self.chart.size) / 2 + [(0, 0), (1, 0), (0, 1)])
        return float(np.sqrt(abs(np.linalg.det(corner[1:] - corner[0]))))

    @cached_property
    def mirrored(self) -> bool:
        """Some camera apps show the table as a mirror would."""
        corner = project(self.homography, np.array(self.chart.size) / 2 + [(0, 0), (1, 0), (0, 1)])
        return bool(np.linalg.det(corner[1:] - corner[0]) < 0)

    @cached_property
    def spaces(self) -> Array:
        """The middle of each space in the picture."""
        return self.to_picture(self.chart.spaces)

    def carried(self, drift: Array) -> Self:
        """The pose after the picture has moved by this homography."""
        return replace(self, homography=drift @ self.homography)

    def after(self, slide: Array) -> Self:
        """The pose that takes a chart point through this homography of the chart first."""
        return replace(self, homography=self.homography @ slide)

    def shifted(self, by: Array) -> Self:
        return self.after(shift_by(by))

    def under_camera(self, image: Image) -> Array:
        """The chart point that is straight below the camera."""
        return _camera_over(self, image.shape)[1]

    def lean(self, image: Image, points: Array) -> Array:
        """At each chart point, how far an upright thing leans for each unit of its height."""
        viewpoint, beneath = _camera_over(self, image.shape)
        outward = points - beneath
        slope = np.minimum(viewpoint.slope(self.to_picture(points)), _STEEPEST_LEAN)
        return np.asarray(outward * (slope / (np.linalg.norm(outward, axis=1) + 1e-6))[:, None])

    def foreshortening(self, image: Image, at: Point) -> Array:
        """The 2 by 2 matrix by which something flat is seen at this point. In mid-board it keeps its area."""
        to_overhead, step = _camera_over(self, image.shape)[0].to_overhead, np.array([(0, 0), (1, 0), (0, 1)])
        corners = (project(to_overhead, step + point) for point in (at, self.spaces.mean(axis=0)))
        here, middle = (np.linalg.inv((corner[1:] - corner[0]).T) for corner in corners)
        return np.asarray(here / np.sqrt(abs(np.linalg.det(middle))) * (-1 if self.mirrored else 1, 1))

    def flatten(self, image: Image, part: Window | None = None) -> Array:
        """The picture redrawn on the chart, or on part of it. What is out of view comes out black."""
        where, reduction = self._map(part), max(1, int(self.scale + 0.4))
        if reduction > 1:
            sampled = where[::_MESH, ::_MESH].reshape(-1, 2)
            slack, size = 2 * _MESH * self.scale, image.shape[1::-1]
            left, top = np.clip(sampled.min(axis=0) - slack, 0, np.subtract(size, reduction)).astype(int)
            right, bottom = np.clip(sampled.max(axis=0) + slack, reduction, size).astype(int)
            image = shrink(image[top:bottom, left:right], reduction)
            where = cv2.transform(
                where,
                np.array([[1, 0, 0.5 - left - reduction / 2], [0, 1, 0.5 - top - reduction / 2]]) / reduction,
            )
        return cv2.GaussianBlur(cv2.remap(image, where, None, cv2.INTER_LINEAR), (3, 3), 0)

    def in_view(self, image: Image, part: Window | None = None) -> Array:
        """1 on each chart pixel that the picture shows."""
        rim = np.full(2, max(1.0, self.scale))
        return np.asarray(cv2.inRange(self._map(part), rim, image.shape[1::-1] - rim - 1), np.uint8) & 1

    def _map(self, part: Window | None) -> Array:
        rows, columns = part or (slice(0, self.chart.size[1]), slice(0, self.chart.size[0]))
        return _map_of(self, rows.start, rows.stop, columns.start, columns.stop)


@lru_cache(maxsize=1)
def _camera_over(pose: Pose, shape: tuple[int, ...]) -> tuple[Viewpoint, Array]:
    """With the chart point that is straight below it."""
    viewpoint = Viewpoint(np.linalg.inv(pose.homography).T @ pose.chart.horizon, shape)
    return viewpoint, pose.to_chart(viewpoint.beneath[None])[0]


@lru_cache(maxsize=1)
def _map_of(pose: Pose, top: int, bottom: int, left: int, right: int) -> Array:
    """Where in the picture each of these chart pixels is."""
    # The mesh overhangs by one cell, because resizing doesn't extrapolate.
    across, down = (
        np.arange(start - _MESH, stop + _MESH, _MESH) + (_MESH - 1) / 2
        for start, stop in ((left, right), (top, bottom))
    )
    mesh = np.stack(np.meshgrid(across, down), axis=-1)
    coarse = pose.to_picture(mesh.reshape(-1, 2)).reshape(mesh.shape).astype(np.float32)
    return np.ascontiguousarray(cv2.resize(coarse, None, fx=_MESH, fy=_MESH)[_MESH:-_MESH, _MESH:-_MESH])
