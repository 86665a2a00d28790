"""Tells which of a die's taught faces a picture shows, however it is turned and lit."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from pi_companion.vision.pixels import Array
from pi_companion.vision.sightings import Face, Image

PICTURE = 56
"""The width of a face's picture, in pixels."""
SPAN = 1.2
"""The same in die sides. The margin lets a badly aimed picture be shifted."""

# In die sides.
_COMPARED, _GRAIN = 0.4, 0.045  # The radius of what is compared, and the distance between its points.
_SHIFTS = np.linspace(-0.12, 0.12, 7)
_ZOOMS = (0.88, 1.0, 1.13)
_TURNS = np.linspace(0, 2 * np.pi, 40, endpoint=False)

# What light can do to a face: each is how much of it counts as a misfit of one pixel level.
_SHADE, _TINT, _SLOPE = 0.05, 0.02, 0.06  # Shares of its brightness.
_GLARE = 9.0  # Pixel levels.
_WARP = 0.5  # Pixels of the picture, by which a slant or a poor aim may move a part of it.

# Misfits, as shares of the face's brightness.
_LIKE = 0.09  # Beyond this it is something else,
_BLURRED = 0.14  # unless it is plainly a die, whose fine picture may be out of focus.
_NO_WORSE = 0.04  # A face that fits so well is never ruled out.
_THE_SAME = 0.028  # Two taught faces so alike are one face, shown twice.
_CLEAR_LEAD = 1.5
"""How many times worse any other face must fit."""


def _indices(points: Array) -> Array:
    """Where in a flattened picture these points lie. They are complex, in die sides from its middle."""
    scaled = points * PICTURE / SPAN + (PICTURE - 1) / 2 * (1 + 1j)
    return np.asarray(scaled.imag.round() * PICTURE + scaled.real.round(), int)


def _grid(steps: Array) -> Array:
    return np.asarray(np.add.outer(1j * steps, steps).ravel())


_SQUARE = _grid(np.arange(-_COMPARED, _COMPARED + _GRAIN / 2, _GRAIN))
_POINTS = _SQUARE[np.abs(_SQUARE) <= _COMPARED]
_TURNED = _indices(np.outer(np.exp(1j * _TURNS), _POINTS))
_AIMED = _indices(np.array([_POINTS * zoom + shift for zoom in _ZOOMS for shift in _grid(_SHIFTS)]))


def _smoothed(picture: Image) -> Array:
    """The blur forgives a different focus."""
    return cv2.GaussianBlur(picture.astype(np.float32), (0, 0), 0.6 * _GRAIN * PICTURE / SPAN)


def _views(picture: Array, indices: Array) -> Array:
    """A row of levels for each way of looking at it."""
    return np.asarray(picture.reshape(-1, 3).take(indices, axis=0).reshape(len(indices), -1))


def _standardised(rows: Array) -> Array:
    centred = rows - rows.mean(axis=1, keepdims=True)
    return np.asarray(centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 1))


@dataclass(frozen=True, eq=False)
class TaughtFace:
    """`picture` shows it from straight above, in the light of the board's reference."""

    name: Face
    picture: Image

    @cached_property
    def turned(self) -> Array:
        return _views(_smoothed(self.picture), _TURNED)

    @cached_property
    def turned_patterns(self) -> Array:
        return _standardised(self.turned)


@dataclass(frozen=True)
class Naming:
    """`name` is None if two faces fit nearly as well as each other. `doubt` then says which."""

    name: Face | None
    misfit: float
    doubt: str = ""

    def has_a_clear_lead_over(self, other: "Naming") -> bool:
        return other.misfit >= max(_CLEAR_LEAD * self.misfit, _NO_WORSE)


def name_face(picture: Image, faces: Sequence[TaughtFace], *, plainly_a_die: bool) -> Naming | None:
    """None if it is like none of them."""
    best, *others = _fits(picture, faces)
    if best.misfit > (_BLURRED if plainly_a_die else _LIKE):
        return None
    for rival in (fit for fit in others if fit.name != best.name):
        if not best.has_a_clear_lead_over(rival):
            return Naming(None, best.misfit, f"could be {best.name} or {rival.name}")
    return best


def look_alike(face: TaughtFace, faces: Sequence[TaughtFace]) -> Face | None:
    """The name of another face that can't be told from this one."""
    others = [other for other in faces if other.name != face.name]
    return next((fit.name for fit in _fits(face.picture, others) if fit.misfit < _THE_SAME), None)


def _fits(picture: Image, faces: Sequence[TaughtFace]) -> list[Naming]:
    """The best first."""
    aimed = _views(_smoothed(picture), _AIMED)
    patterns, fits = _standardised(aimed), []
    slopes = [cv2.Sobel(_smoothed(picture), cv2.CV_32F, *order, scale=1 / 8) for order in ((1, 0), (0, 1))]
    for face in faces:
        likeness = patterns @ face.turned_patterns.T
        aim, turn = np.unravel_index(likeness.argmax(), likeness.shape)
        edges = np.vstack([_views(slope, _AIMED[[aim]]) for slope in slopes])
        fits.append(_fitted(face.name, face.turned[turn], aimed[aim], edges))
    return sorted(fits, key=lambda fit: fit.misfit)


def _fitted(name: Face, taught: Array, seen: Array, edges: Array) -> Naming:
    """Shade, glare, tint and a slight warp explain what they can, each at a price.

    `edges` is how `seen` changes with a shift across, and with a shift down.
    """
    place = np.repeat(_POINTS, 3) / _COMPARED
    tints = np.tile(np.eye(3), len(_POINTS)) * taught * _TINT
    slopes = np.array([place.real, place.imag]) * taught * _SLOPE
    warps = np.vstack([edges, edges * place.real, edges * place.imag]) * _WARP
    effects = np.vstack([taught * _SHADE, (1 - taught / 255) * _GLARE, tints, slopes, warps])
    amounts = np.linalg.solve(
        effects @ effects.T / len(seen) + np.eye(len(effects)), effects @ (seen - taught) / len(seen)
    )
    expected = taught + amounts @ effects
    misfit = np.sqrt(np.mean(np.square(seen - expected)) + amounts @ amounts)
    brightness = np.percentile(seen, 90) + 20
    return Naming(name, float(misfit / brightness))
