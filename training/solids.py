"""Dice and other game pieces as solids, ray-marched once so that each can be painted many times.

A die spans -1 to 1 on each axis, and everything stands on the table at z = -1.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from training.paint import Array, Chance, floats, turn

SPRITE = 96
"""The width of a solid's picture, in pixels."""
UNIT = 23.0
"""Pixels to half a die's side."""
Shape = Callable[[Array], Array]
"""The distance from points (3 x n) to a surface."""


@dataclass(frozen=True)
class Solid:
    """The visible surface: for each pixel in `pixels`, a point and a normal."""

    pixels: Array
    points: Array
    normals: Array
    view: Array
    """Rows: the camera's right, its down, and the way to the camera."""
    outline: Array
    """A sample of points from all round, to cast a shadow with."""
    flat: float = 1.0
    """How far from a face's centre it is still flat."""

    def project(self, points: Array) -> Array:
        """Where points (n x 3) fall, in pixels from the picture's centre."""
        projected: Array = points @ self.view[:2].T * UNIT
        return projected


def length(vectors: Array) -> Array:
    lengths: Array = np.sqrt((vectors * vectors).sum(0))
    return lengths


def box_shape(half: Array, rounding: float, ball: float = 9.0) -> Shape:
    """A box with rounded edges, its corners cut off by a ball as a tumbled die's are."""
    centre = floats(0, 0, half[2] - 1)[:, None]

    def distance(points: Array) -> Array:
        beyond = np.abs(points - centre) - (half[:, None] - rounding)
        box = length(np.maximum(beyond, 0)) + np.minimum(beyond.max(0), 0) - rounding
        cut: Array = np.maximum(box, length(points - centre) - ball)
        return cut

    return distance


def _turned(rng: Chance) -> Shape:
    """Something off a lathe: a counter, a ring, a bead, a pawn or a chessman."""
    kind = rng.integers(5)
    wide, thick = rng.uniform(0.8, 1.25), rng.uniform(0.12, 0.4)
    # Each part: height of its middle, radius, half its thickness, rounding.
    parts = [(thick - 1, wide, thick, thick * rng.uniform(0.2, 1))]
    if kind == 1:
        parts = [(wide - 1, wide, wide, wide * rng.uniform(0.5, 1))]
    if kind >= 2:
        head = rng.uniform(0.3, 0.7)
        parts += [
            (0.0, head * 0.6, 0.9, 0.1),
            (rng.uniform(0.3, 1.1), head, head, head * rng.uniform(0.4, 1)),
        ]
    if kind == 4:
        parts += [(rng.uniform(-0.5, 0.3), rng.uniform(0.5, 0.8), 0.12, 0.1), (1.5, 0.2, 0.2, 0.2)]

    def distance(points: Array) -> Array:
        radius, nearest = length(points[:2]), np.full(points.shape[1], 9, np.float32)
        for middle, reach, half, rounding in parts:
            beyond = np.stack([radius - reach + rounding, np.abs(points[2] - middle) - half + rounding])
            part = length(np.maximum(beyond, 0)) + np.minimum(beyond.max(0), 0) - rounding
            nearest = np.minimum(nearest, part)
        return nearest

    return distance


def view_from(tilt: float, bearing: float) -> Array:
    cos, sin = np.cos(tilt), np.sin(tilt)
    spin = np.eye(3, dtype=np.float32)
    spin[:2, :2] = turn(bearing)
    view: Array = np.array([[1, 0, 0], [0, cos, -sin], [0, sin, cos]], np.float32) @ spin
    return view


def _march(shape: Shape, starts: Array, directions: Array, steps: int) -> Array:
    points = starts.copy()
    for _ in range(steps):
        points += directions * np.minimum(shape(points), 1)
    return points


def photograph(rng: Chance, shape: Shape, view: Array, flat: float = 1.0) -> Solid:
    grid = (np.indices((SPRITE, SPRITE), np.float32).reshape(2, -1)[::-1] - (SPRITE - 1) / 2) / UNIT
    points = _march(shape, view[:2].T @ grid + 2.2 * view[2][:, None], -view[2][:, None], 22)
    pixels = np.flatnonzero(shape(points) < 0.02)
    points = points[:, pixels]
    nudges = np.eye(3, dtype=np.float32)[:, :, None] * 0.03
    normals = np.stack([shape(points + nudge) - shape(points - nudge) for nudge in nudges])
    around = rng.standard_normal((3, 300), np.float32)
    around /= length(around)
    outline = _march(shape, around * 2.5 + floats(0, 0, -0.8)[:, None], -around, 6)
    return Solid(
        pixels, points.T.copy(), (normals / (length(normals) + 1e-6)).T.copy(), view, outline.T, flat
    )


def die_solid(rng: Chance, *, steep: bool = False) -> Solid:
    """A die, seen from anywhere that its top face is clearly the largest, or else from a `steep` slant."""
    while True:
        tilt = rng.uniform(0, 13) if rng.random() < 0.3 else rng.triangular(0, 30, 56)
        view = view_from(np.radians(rng.uniform(36, 60) if steep else tilt), rng.uniform(0, 2 * np.pi))
        if steep or view[2, 2] > 1.1 * np.abs(view[2, :2]).max():
            break
    rounding = rng.uniform(0.03, 0.44)
    ball = rng.uniform(1.32, 1.55) if rng.random() < 0.6 else 9.0
    return photograph(
        rng, box_shape(floats(1, 1, 1), rounding, ball), view, min(1 - rounding / 2, ball - 0.52)
    )


def piece_solid(rng: Chance) -> Solid:
    """Something that stands on a board and is no die."""
    block = box_shape(floats(rng.uniform(0.7, 1.4), rng.uniform(0.2, 1), rng.uniform(0.15, 0.9)), 0.1)
    if rng.random() < 0.25:
        block = box_shape(floats(1, 1, rng.uniform(0.3, 1)), rng.uniform(0.03, 0.25))
    shape = block if rng.random() < 0.35 else _turned(rng)
    return photograph(rng, shape, view_from(np.radians(rng.uniform(0, 55)), rng.uniform(0, 2 * np.pi)))
