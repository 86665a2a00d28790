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
_COMPARED, _GRAIN = 0.42, 0.045  # The radius of what is compared, and the distance between its points.
_SHIFTS = np.linspace(-0.09, 0.09, 7)
_ZOOMS = (0.9, 1.0, 1.1)
_TURNS = np.linspace(0, 2 * np.pi, 40, endpoint=False)

# What light can do to a face: each is how much of it counts as a misfit of one pixel level.
_SHADE, _TINT, _SLOPE = 0.05, 0.02, 0.06  # Shares of its brightness.
_GLARE = 9.0  # Pixel levels.

_LIKE = 0.17
"""The misfit, as a share of the face's brightness, beyond which it is something else."""
_CLEAR_LEAD = 0.45
"""From 0, halfway between two faces, to 1, exactly like one of them."""
_ALIKE = 0.045
"""The misfit below which two taught faces can't be told apart."""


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


def _views(picture: Image, indices: Array) -> Array:
    """A row of levels for each way of looking at it. The blur forgives a different focus."""
    smooth = cv2.GaussianBlur(picture, (0, 0), 0.6 * _GRAIN * PICTURE / SPAN).reshape(-1, 3)
    return np.asarray(smooth.astype(np.float32).take(indices, axis=0).reshape(len(indices), -1))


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
        return _views(self.picture, _TURNED)

    @cached_property
    def turned_patterns(self) -> Array:
        return _standardised(self.turned)


@dataclass(frozen=True)
class _Fit:
    name: Face
    misfit: float
    expected: Array
    """The taught face, turned and lit to be as like the picture as it can."""


@dataclass(frozen=True)
class Naming:
    """`name` is None if two faces fit nearly as well as each other. `doubt` then says which."""

    name: Face | None
    doubt: str = ""


def name_face(picture: Image, faces: Sequence[TaughtFace]) -> Naming | None:
    """None if it is like none of them."""
    best, *others = _fits(picture, faces)
    if best.misfit > _LIKE:
        return None
    for rival in (fit for fit in others if fit.name != best.name):
        between = np.mean(np.square(best.expected - rival.expected))
        if rival.misfit**2 - best.misfit**2 < _CLEAR_LEAD * max(between, _ALIKE**2):
            return Naming(None, f"could be {best.name} or {rival.name}")
    return Naming(best.name)


def look_alike(face: TaughtFace, faces: Sequence[TaughtFace]) -> Face | None:
    """The name of another face that can't be told from this one."""
    others = [other for other in faces if other.name != face.name]
    return next((fit.name for fit in _fits(face.picture, others) if fit.misfit < _ALIKE), None)


def _fits(picture: Image, faces: Sequence[TaughtFace]) -> list[_Fit]:
    """The best first."""
    aimed = _views(picture, _AIMED)
    patterns, fits = _standardised(aimed), []
    for face in faces:
        likeness = patterns @ face.turned_patterns.T
        aim, turn = np.unravel_index(likeness.argmax(), likeness.shape)
        fits.append(_relit(face.name, face.turned[turn], aimed[aim]))
    return sorted(fits, key=lambda fit: fit.misfit)


def _relit(name: Face, taught: Array, seen: Array) -> _Fit:
    """Shade, glare and tint explain what they can, each at a price."""
    place = np.repeat(_POINTS, 3) / _COMPARED
    tints = np.tile(np.eye(3), len(_POINTS)) * taught * _TINT
    slopes = np.array([place.real, place.imag]) * taught * _SLOPE
    effects = np.vstack([taught * _SHADE, (1 - taught / 255) * _GLARE, tints, slopes])
    amounts = np.linalg.solve(
        effects @ effects.T / len(seen) + np.eye(len(effects)), effects @ (seen - taught) / len(seen)
    )
    expected = taught + amounts @ effects
    misfit = np.sqrt(np.mean(np.square(seen - expected)) + amounts @ amounts)
    brightness = np.percentile(seen, 90) + 20
    return _Fit(name, float(misfit / brightness), expected / brightness)
