"""A die: how it tumbles across the mat, and how it looks, ray-cast, at any moment."""

import functools
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from pi_companion.virtual.cubes import FACE_PIXELS, IVORY, Cube
from pi_companion.virtual.layout import HEIGHT, MAT, WIDTH
from pi_companion.virtual.stamps import with_shadow
from pi_companion.vision.sightings import Image, Point

Array = NDArray[np.float32]

SIDE = 44
PICTURE_SIDE = 112
"""Of the ivory die, and of its picture, which has room for any die in mid-air, corner on, with its shadow."""
IN_THE_HAND = 0.3
TUMBLING = 0.8
"""Seconds that a throw spends out of sight, and then on the move."""

_CAMERA_HEIGHT = 2600
_IVORY = np.array([232, 244, 250], np.float32)
_PAPER = 0.94
"""The share of the light that white paper gives back."""
_INK = np.array([34, 28, 30], np.float32)
_LAMP = np.array([-0.33, -0.45, 0.83], np.float32)

# The die is a cube from -1 to 1 with its corners turned off on a sphere, as real ones are made.
_SPHERE, _BEVEL = 1.52, 0.16
_PAPER_SPHERE, _PAPER_BEVEL = 1.68, 0.07
_PIP_PITCH, _PIP_RADIUS = 0.5, 0.185
_FACES = ((4, 3), (5, 2), (6, 1))
"""The numbers at the low and high ends of each axis."""
_PIPS = np.array(
    [
        [mark == "o" for mark in face]
        for face in (
            "         ",
            "    o    ",
            "o       o",
            "o   o   o",
            "o o   o o",
            "o o o o o",
            "o oo oo o",
        )
    ]
)


@dataclass(frozen=True)
class DiePose:
    centre: Point
    height: float
    """Above the mat, in die widths."""
    value: int
    """The side that ends up on top."""
    spin: float
    """About the upright, in radians."""
    roll: tuple[float, float]
    """The turn that is still to come, as a level axis whose length is the angle."""
    cube: Cube = IVORY


@dataclass(frozen=True)
class Toss:
    """One throw, from the player's edge of the table to its place of rest."""

    value: int
    start: Point
    end: Point
    spin: float
    cube: Cube = IVORY

    @property
    def face(self) -> str:
        return self.cube.faces[self.value - 1]

    @classmethod
    def by_chance(
        cls,
        chance: random.Random,
        last: "Toss | None" = None,
        cube: Cube = IVORY,
        beside: Sequence["Toss"] = (),
    ) -> "Toss":
        """It lands away from where it `last` lay, and clear of the dice that are thrown `beside` it."""
        value = chance.randint(1, 6)
        while True:
            end = (
                chance.uniform(MAT.left + SIDE * 1.2, MAT.right - SIDE * 1.2),
                chance.uniform(MAT.top + SIDE * 1.3, MAT.bottom - SIDE * 3),
            )
            is_clear = all(math.dist(end, other.end) > SIDE * 1.7 for other in beside)
            if is_clear and (last is None or math.dist(end, last.end) > SIDE * 1.5):
                start = (chance.uniform(MAT.left, MAT.right), HEIGHT + SIDE)
                return cls(value, start, end, chance.uniform(0, math.tau), cube)

    def pose(self, progress: float) -> DiePose:
        """From 0, as it comes into view, to 1, at rest."""
        left = (1 - progress) ** 1.7
        across, down = self.start[0] - self.end[0], self.start[1] - self.end[1]
        turn = 10 * left / math.hypot(across, down)
        return DiePose(
            centre=(self.end[0] + across * left, self.end[1] + down * left),
            height=1.2 * left * abs(math.cos(progress * math.pi * 3.5)),
            value=self.value,
            spin=self.spin + 2.5 * left,
            roll=(-down * turn, across * turn),
            cube=self.cube,
        )


def draw_die(pose: DiePose, pixels: int = PICTURE_SIDE, samples: int = 2) -> Image:
    """A BGRA square that covers PICTURE_SIDE of the table, from `samples` rays each way to a pixel."""
    reach = PICTURE_SIDE / (SIDE * pose.cube.scale) / (1 + 0.14 * pose.height)
    sphere = _PAPER_SPHERE if pose.cube.is_paper else _SPHERE
    sight = np.array([pose.centre[0] - WIDTH / 2, pose.centre[1] - HEIGHT / 2, -_CAMERA_HEIGHT], np.float32)
    sight /= np.linalg.norm(sight)
    rays = pixels * samples
    grid = _grid(rays) * reach
    near = np.flatnonzero(grid[0] ** 2 + grid[1] ** 2 < (sphere * 1.05) ** 2)
    to_die = _attitude(pose).T
    hit, points = _strike(to_die @ grid[:, near], to_die @ sight, sphere)
    surface = _paper(points, pose.cube) if pose.cube.is_paper else _ivory(points)

    picture = np.zeros((rays * rays, 4), np.uint8)
    picture[:, :3] = _IVORY * 0.6
    picture[near[hit], :3] = _shade(*surface, to_die @ _LAMP, to_die @ sight)
    picture[near[hit], 3] = 255
    small = cv2.resize(picture.reshape(rays, rays, 4), (pixels, pixels), interpolation=cv2.INTER_AREA)
    scale = pixels / PICTURE_SIDE
    return with_shadow(np.asarray(small), (4 + 8 * pose.height) * scale, (2.5 + 2 * pose.height) * scale)


@functools.cache
def _grid(rays: int) -> Array:
    steps = (np.arange(rays, dtype=np.float32) + 0.5) * 2 / rays - 1
    across, down = np.meshgrid(steps, steps)
    return np.stack([across.ravel(), down.ravel(), np.zeros(rays * rays, np.float32)])


def _attitude(pose: DiePose) -> Array:
    """The rotation from the die's own axes to the table's."""
    quarter = math.pi / 2
    face_up = {
        1: (0, 0, 0),
        2: (quarter, 0, 0),
        3: (0, -quarter, 0),
        4: (0, quarter, 0),
        5: (-quarter, 0, 0),
        6: (math.pi, 0, 0),
    }[pose.value]
    roll, spin, upright = (
        cv2.Rodrigues(np.array(turn, float))[0] for turn in ((*pose.roll, 0), (0, 0, pose.spin), face_up)
    )
    return np.asarray(roll @ spin @ upright, np.float32)


def _strike(origins: Array, direction: Array, sphere: float) -> tuple[NDArray[np.bool_], Array]:
    """Which of some parallel rays meet the die, and where."""
    step = np.where(np.abs(direction) < 1e-6, np.float32(1e-6), direction)[:, None]
    middle, half = -origins / step, 1 / np.abs(step)
    along = direction @ origins
    chord = np.sqrt(np.maximum(along**2 - (origins**2).sum(axis=0) + sphere**2, 0))
    enters = np.maximum((middle - half).max(axis=0), -along - chord)
    leaves = np.minimum((middle + half).min(axis=0), -along + chord)
    hit = enters < leaves
    return hit, origins[:, hit] + step * enters[hit]


def _rounded(points: Array, sphere: float, bevel: float) -> Array:
    """Which way the surface faces at each point."""
    radius = np.linalg.norm(points, axis=0)
    corner = np.clip((radius - sphere + bevel) / bevel, 0, 1) ** 2
    edge = (points - np.clip(points, bevel - 1, 1 - bevel)) / bevel
    normals = edge * (1 - corner) + points / radius * corner
    return np.asarray(normals / np.linalg.norm(normals, axis=0), np.float32)


def _sides(points: Array) -> tuple[NDArray[np.intp], NDArray[np.intp], Array]:
    """For each point, the axis that its side faces along, that side's number, and its place on it."""
    each = np.arange(points.shape[1])
    axis = np.abs(points).argmax(axis=0)
    number = np.array(_FACES)[axis, (points[axis, each] > 0).astype(int)]
    return axis, number, np.stack([points[(axis + 1) % 3, each], points[(axis + 2) % 3, each]])


def _ivory(points: Array) -> tuple[Array, Array]:
    """The colour of each point of the surface, and its normal."""
    normals, each = _rounded(points, _SPHERE, _BEVEL), np.arange(points.shape[1])
    axis, number, on_face = _sides(points)
    cell = np.clip(np.rint(on_face / _PIP_PITCH), -1, 1)
    in_pip = _PIPS[number, (cell[0] * 3 + cell[1] + 4).astype(int)]
    in_pip &= np.hypot(*(on_face - cell * _PIP_PITCH)) < _PIP_RADIUS

    # A pip is a hollow, so its surface leans towards its own middle.
    hollow = (on_face - cell * _PIP_PITCH) * in_pip * 3
    normals[(axis + 1) % 3, each] -= hollow[0]
    normals[(axis + 2) % 3, each] -= hollow[1]
    normals /= np.linalg.norm(normals, axis=0)
    return np.where(in_pip[:, None], _INK, _IVORY), normals


def _paper(points: Array, cube: Cube) -> tuple[Array, Array]:
    axis, number, on_face = _sides(points)
    # The low end of an axis is seen from the other side, where a print would be mirrored.
    on_face[0] *= np.sign(points[axis, np.arange(points.shape[1])])
    across, down = np.clip((on_face + 1) / 2 * FACE_PIXELS, 0, FACE_PIXELS - 1).astype(int)
    colours = cube.prints()[number - 1, down, across] * np.float32(_PAPER)
    return colours, _rounded(points, _PAPER_SPHERE, _PAPER_BEVEL)


def _shade(colours: Array, normals: Array, lamp: Array, sight: Array) -> Array:
    halfway = (lamp - sight) / np.linalg.norm(lamp - sight)
    light = 0.56 + 0.48 * np.maximum(lamp @ normals, 0)
    gleam = 45 * np.maximum(halfway @ normals, 0) ** 90
    return np.asarray(np.minimum(colours * light[:, None] + gleam[:, None], 255), np.float32)
