"""Paints dice that have colours, shapes or pictures in place of pips."""

from collections.abc import Callable

import cv2
import numpy as np

from training import paint
from training.paint import Array, Chance, blend, floats
from training.solids import Solid
from training.sprites import PIPS, Lamp, Make, as_sprite, body_colours, light

_SIDE = 48
"""Of a face's artwork, in pixels."""
Ink = tuple[Array, Array]
"""One colour of a face, and how much of each pixel it covers."""


def _filled(outline: Array) -> Array:
    """A polygon of complex points, on a face that spans -1 to 1."""
    points = (np.column_stack([outline.real, outline.imag]) + 1) * _SIDE * 8 - 8
    return cv2.fillPoly(np.zeros((_SIDE, _SIDE), np.uint8), [points.astype(np.int32)], (255,), cv2.LINE_AA, 4)


def _ring_of(count: int, turn: float = 0.0) -> Array:
    return np.asarray(np.exp(1j * (np.arange(count) * 2 * np.pi / count + turn)))


def _dot(radius: float, centre: complex = 0) -> Array:
    return _filled(_ring_of(24) * radius + centre)


def _shape(rng: Chance, size: float, centre: complex = 0) -> Array:
    """A polygon, a star or a blob, perhaps hollow or with a bite out of it."""
    corners, turn = int(rng.integers(3, 7)), rng.choice([0, np.pi / 4, np.pi / 2])
    around = np.arange(36) * 2 * np.pi / 36
    outline = [
        _ring_of(corners, turn),
        _ring_of(2 * corners, turn) * np.tile([1, rng.uniform(0.25, 0.6)], corners),
        _ring_of(36) * (0.75 + sum(0.11 * np.sin(around * k + rng.uniform(0, 7)) for k in (1, 2, corners))),
        _ring_of(36, turn) * np.where(np.cos(around * corners) > 0, 1, 0.4),
        _ring_of(24),
    ][rng.integers(5)]
    cover = _filled(outline * size + centre)
    if (kind := rng.random()) < 0.3:
        bite = rng.uniform(0.3, 0.6) * size * (kind < 0.12)
        return cv2.subtract(cover, _filled(outline * size * rng.uniform(0.5, 0.8) + centre + bite))
    return cover


def _colour_dot(rng: Chance, make: Make, size: float) -> list[Ink]:
    return [(paint.vivid(rng) if rng.random() < 0.8 else paint.any_colour(rng), _dot(size))]


def _colour_all_over(rng: Chance, make: Make, size: float) -> list[Ink]:
    return [(paint.vivid(rng), _filled(_ring_of(4, np.pi / 4) * (0.4 + 1.6 * size)))]


def _symbol(rng: Chance, make: Make, size: float) -> list[Ink]:
    return [(make.ink, _shape(rng, size * 1.1))]


def _coloured_symbol(rng: Chance, make: Make, size: float) -> list[Ink]:
    return [(paint.vivid(rng), _shape(rng, size * 1.1))]


def _letter(rng: Chance, make: Make, size: float) -> list[Ink]:
    letter, scale = str(rng.choice(list("1234568ABEKRS?+"))), size * 2.1
    corner = round(_SIDE / 2 - 10 * scale), round(_SIDE / 2 + 10 * scale)
    blank = np.zeros((_SIDE, _SIDE), np.uint8)
    return [(make.ink, cv2.putText(blank, letter, corner, 0, scale, (255,), int(rng.integers(2, 6))))]


def _picture(rng: Chance, make: Make, size: float) -> list[Ink]:
    details = (
        (paint.any_colour(rng), _shape(rng, size * rng.uniform(0.15, 0.6), complex(*rng.normal(0, 0.25, 2))))
        for _ in range(rng.integers(1, 6))
    )
    return [(paint.any_colour(rng), _shape(rng, size * 1.15)), *details]


def _pips(rng: Chance, make: Make, size: float) -> list[Ink]:
    ink = make.ink if rng.random() < 0.5 else paint.vivid(rng)
    return [(ink, _dot(make.radius, complex(*at) * make.spread)) for at in PIPS[int(rng.integers(1, 7))]]


_STYLES: list[Callable[[Chance, Make, float], list[Ink]]] = [
    *[_colour_dot, _symbol, _picture] * 3,
    *[_colour_all_over, _coloured_symbol] * 2,
    _letter,
    _pips,
]


def paint_picture_die(rng: Chance, solid: Solid, make: Make, lamp: Lamp) -> Array:
    """Most faces of one die are in one style and of one size."""
    style, size = _STYLES[rng.integers(len(_STYLES))], rng.uniform(0.42, 0.8) * min(1, solid.flat + 0.15)
    colour, axes = body_colours(rng, solid, make), np.abs(solid.points).argmax(1)
    for axis in range(3):
        face = np.flatnonzero(axes == axis)
        across = np.delete(solid.points[face], axis, 1).T * rng.choice([-1, 1])
        columns, rows = ((across + 1) * _SIDE / 2).astype(int).clip(0, _SIDE - 1)
        this_style = style if rng.random() < 0.85 else _STYLES[rng.integers(len(_STYLES))]
        for ink, cover in this_style(rng, make, size):
            colour[face] = blend(colour[face], ink, cover[rows, columns].astype(np.float32) / 255)
    return as_sprite(solid, light(rng, solid, colour, solid.normals, lamp, floats(1)))
