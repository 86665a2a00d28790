"""Edges by their direction, and how well an outline lies along them."""

from dataclasses import dataclass
from functools import cache, partial
from typing import Self

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from pi_companion.vision.pixels import Array, disc, strongest_channel
from pi_companion.vision.sightings import Image

_DIRECTIONS = 8
_POINTS = 48
_PLAIN_EDGE = 0.3
"""The share of the picture's strong edges at which an edge counts in full."""


def slopes(image: Image) -> tuple[Array, Array]:
    """How fast the colour changes across and down, in whichever of Lab's channels it changes most."""
    lab = cv2.GaussianBlur(cv2.cvtColor(image, cv2.COLOR_BGR2Lab).astype(np.float32), (0, 0), 0.8)
    across, down = (cv2.Sobel(lab, cv2.CV_32F, dx, 1 - dx, scale=1 / 8) for dx in (1, 0))
    steepness = across * across + down * down
    steepest = steepness == cv2.merge([strongest_channel(steepness)] * 3)
    add_up = np.ones((1, 3), np.float32)
    return cv2.transform(across * steepest, add_up), cv2.transform(down * steepest, add_up)


@dataclass(frozen=True, eq=False)
class Outline:
    """Points around a centre at (0, 0), and the direction in radians that is square to the line at each."""

    points: Array
    normals: Array

    @classmethod
    def around(cls, polygon: Array) -> Self:
        closed = np.vstack([polygon, polygon[:1]])
        travelled = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(closed, axis=0), axis=1))])
        stops = np.linspace(0, travelled[-1], _POINTS, endpoint=False)
        points = np.column_stack([np.interp(stops, travelled, axis) for axis in closed.T])
        along = np.roll(points, -1, axis=0) - np.roll(points, 1, axis=0)
        return cls(points, np.arctan2(along[:, 0], -along[:, 1]))

    def scaled(self, factor: float) -> Self:
        return type(self)(self.points * factor, self.normals)

    def turned(self, angle: float) -> Self:
        cos, sin = np.cos(angle), np.sin(angle)
        return type(self)(self.points @ np.array([[cos, sin], [-sin, cos]]), self.normals + angle)


class Edges:
    """For each direction, a picture of how plainly an edge runs that way within `slack` pixels."""

    def __init__(self, image: Image, slack: int, margin: int) -> None:
        across, down = slopes(image)
        steepness, angle = cv2.cartToPolar(across, down)
        plain = _PLAIN_EDGE * float(np.percentile(steepness[::3, ::3], 97)) + 1e-3
        strength = np.minimum(steepness / plain, 1) ** 2
        self._margin = margin
        layers = []
        for direction in np.arange(_DIRECTIONS) * np.pi / _DIRECTIONS:
            agreement = np.maximum(np.cos(2 * (angle - np.float32(direction))), 0) ** 2
            layer = cv2.dilate((255 * strength * agreement).astype(np.uint8), disc(slack))
            layers.append(np.pad(layer, margin))
        self._squares = cache(partial(_squares_of, np.array(layers)))

    def fit(self, outline: Outline, centre: Array, reach: int = 0) -> Array:
        """The share of the outline that is on an edge, for each place within reach of the centre."""
        squares = self._squares(2 * reach + 1)
        corners = np.rint(outline.points + centre).astype(int) - reach + self._margin
        x, y = np.clip(corners, 0, (squares.shape[2] - 1, squares.shape[1] - 1)).T
        directions = np.rint(outline.normals / np.pi * _DIRECTIONS).astype(int) % _DIRECTIONS
        return np.asarray(squares[directions, y, x].sum(axis=0, dtype=np.uint16) / np.float32(255 * _POINTS))


def _squares_of(layers: Array, side: int) -> Array:
    return sliding_window_view(layers, (side, side), axis=(1, 2))
