"""Where the camera is, from the perspective. Upright things lean away from the point beneath it."""

import numpy as np

from pi_companion.vision.pixels import Array

_FOCAL_LENGTH = 0.85
"""As a share of the picture's longer side: 61 degrees, which Pi cameras, webcams and phones roughly see."""
_SLOPES = np.linspace(-1.1, 1.1, 23)
"""The tangents of the slants that are tried each way, which reach 48 degrees."""
_ODD_STEP = 0.12
"""The log of a ratio. A step further than this from the usual is a corner or a gap, and no guide."""
_DOUBT_OF_A_SLANT = 2.5
"""How many odd steps a slant of 45 degrees must explain. It keeps an uneven path from suggesting one."""


def _lens(shape: tuple[int, ...]) -> Array:
    height, width = shape[:2]
    focal = _FOCAL_LENGTH * max(width, height)
    return np.array([[focal, 0, width / 2], [0, focal, height / 2], [0, 0, 1]])


def _rays(points: Array, shape: tuple[int, ...]) -> Array:
    lens = _lens(shape)
    return np.column_stack([(points - lens[:2, 2]) / lens[0, 0], np.ones(len(points))])


def horizon_from_steps(spaces: Array, shape: tuple[int, ...]) -> Array:
    """The horizon of the plane on which the steps between these points of a picture would be most even."""
    across, down = (axis.ravel() for axis in np.meshgrid(_SLOPES, _SLOPES))
    normals, rays = np.column_stack([across, down, np.ones_like(down)]), _rays(spaces, shape)
    on_plane = rays / np.maximum(normals @ rays.T, 0.05)[..., None]
    steps = np.log(np.linalg.norm(np.diff(on_plane, axis=1), axis=2) + 1e-9)
    uneven = np.minimum(np.abs(steps - np.median(steps, axis=1, keepdims=True)) / _ODD_STEP, 1).sum(axis=1)
    best = np.argmin(uneven + _DOUBT_OF_A_SLANT * (across**2 + down**2))
    return np.asarray(np.linalg.inv(_lens(shape)).T @ normals[best])


class Viewpoint:
    """A camera, from the horizon of the table in its picture."""

    def __init__(self, horizon: Array, shape: tuple[int, ...]) -> None:
        normal = _lens(shape).T @ horizon
        self._down, self._shape = normal / np.linalg.norm(normal), shape
        x, y, depth = _lens(shape) @ self._down
        self.beneath: Array = np.array([x, y]) / depth
        """The point of the picture, or beyond its edge, that is straight below the camera."""

    @property
    def to_overhead(self) -> Array:
        """The homography from the picture to the table as seen from straight above, at some scale."""
        right = np.cross((0, 1, 0), self._down)
        right /= np.linalg.norm(right)
        return np.asarray(
            np.array([right, np.cross(self._down, right), self._down]) @ np.linalg.inv(_lens(self._shape))
        )

    def slope(self, points: Array) -> Array:
        """The tangent of the angle off the vertical at which each point of the picture is seen."""
        rays = _rays(points, self._shape)
        level = rays / (rays @ self._down)[:, None] - self._down
        return np.asarray(np.linalg.norm(level, axis=1))
