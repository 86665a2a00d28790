"""Playing pieces of many makes: counters, pawns, chessmen, cards in stands, blocks and little animals."""

from dataclasses import dataclass

import cv2
import numpy as np

from training import paint
from training.paint import Array, Chance, blend, clouds, floats
from training.solids import SPRITE, Shape, Solid, box_shape, length, photograph, view_from
from training.sprites import Lamp, as_sprite, light

_TALLEST = 2.9


@dataclass(frozen=True)
class Piece:
    solid: Solid
    radius: float
    """Of its base, in the solid's units."""
    tilt: float
    """Radians off the vertical from which it is seen."""
    make: int
    """Pieces of one make stand together, as those of one game do."""
    card_above: float | None = None
    """The height at which a stand ends and its card begins."""


def _lathe(heights: list[float], radii: list[float]) -> Shape:
    def distance(points: Array) -> Array:
        height = points[2] + 1
        outward = 0.7 * (length(points[:2]) - np.interp(height, heights, radii).astype(np.float32))
        beyond = np.stack([outward, np.maximum(height - heights[-1], -height)]) + 0.05
        rounded: Array = length(np.maximum(beyond, 0)) + np.minimum(beyond.max(0), 0) - 0.05
        return rounded

    return distance


def _egg(centre: Array, half: Array) -> Shape:
    return lambda points: (length((points - centre[:, None]) / half[:, None]) - 1) * half.min()


def _joined(*shapes: Shape) -> Shape:
    return lambda points: np.minimum.reduce([shape(points) for shape in shapes])


def _counter(rng: Chance) -> tuple[Shape, float]:
    height = rng.uniform(0.15, 0.7) if rng.random() < 0.7 else rng.uniform(0.7, 2.4)
    if rng.random() < 0.3:
        return _egg(floats(0, 0, height / 2 - 1), floats(1, 1, max(0.4, height / 2))), 1
    return _lathe([0, height], [1, rng.choice([1, 1, rng.uniform(0.5, 1)])]), 1


def _pawn(rng: Chance) -> tuple[Shape, float]:
    """A cone with a round head, or a chessman with a collar."""
    base, height = rng.uniform(0.55, 1), rng.triangular(1.9, _TALLEST, _TALLEST)
    head, neck = base * rng.triangular(0.3, 0.66, 0.8), base * rng.uniform(0.18, 0.45)
    top = height - head
    waist = rng.uniform(neck, (base + neck) / 1.7)
    heights = [0, rng.uniform(0.05, 0.35), rng.uniform(0.3, 0.55) * top, top]
    parts = [
        _lathe(heights, [base, base, waist, neck]),
        _egg(floats(0, 0, top - 1), floats(head, head * rng.choice([1, 1, 1, 1.5]), head)),
    ]
    if rng.random() < 0.35:
        collar = base * rng.uniform(0.5, 0.8)
        parts.append(_egg(floats(0, 0, rng.uniform(0.5, 0.85) * top - 1), floats(collar, collar, 0.14)))
    return _joined(*parts), base


def _block(rng: Chance) -> tuple[Shape, float]:
    """A tile, a cube, a house or a wooden man."""
    depth = 1 if rng.random() < 0.6 else rng.uniform(0.4, 1)
    height = rng.uniform(0.06, 0.25) if rng.random() < 0.5 else rng.uniform(0.3, 1.1)
    return box_shape(floats(0.9, 0.9 * depth, height), min(height, rng.uniform(0.03, 0.2))), depth**0.5


def _animal(rng: Chance) -> tuple[Shape, float]:
    body = floats(rng.uniform(0.7, 1.2), rng.uniform(0.35, 0.75), rng.uniform(0.4, 1))
    parts = [_egg(floats(0, 0, body[2] - 1), body)]
    for _ in range(rng.integers(1, 6)):
        centre = floats(*rng.uniform(-0.9, 0.9, 2) * body[:2], rng.uniform(0.2, 2.2) * body[2] - 1)
        parts.append(_egg(centre, floats(*rng.uniform(0.15, 0.5, 3))))
    return _joined(*parts), float(np.sqrt(body[0] * body[1]))


_MAKES = _counter, _pawn, _block, _animal
COUNTER, PAWN = _MAKES.index(_counter), _MAKES.index(_pawn)


def random_piece(rng: Chance) -> Piece:
    tilt = np.radians(rng.triangular(0, 20, 55))
    view = view_from(tilt, rng.uniform(0, 2 * np.pi))
    if rng.random() < 0.27:
        base, stand = rng.uniform(0.55, 0.8), rng.uniform(0.12, 0.35)
        card = box_shape(floats(base * rng.uniform(0.9, 1.8), 0.06, rng.uniform(0.9, _TALLEST / 2)), 0.03)
        solid = photograph(rng, _joined(_lathe([0, stand], [base, base]), card), view)
        return Piece(solid, base, tilt, len(_MAKES), stand)
    make = int(rng.choice(len(_MAKES), p=(0.25, 0.45, 0.16, 0.14)))
    shape, radius = _MAKES[make](rng)
    return Piece(photograph(rng, shape, view), radius, tilt, make)


def paint_as(rng: Chance, piece: Piece, colour: Array, lamp: Lamp) -> Array:
    """A sprite of the piece, to be known by this colour whatever else is on it."""
    solid, finish = piece.solid, rng.random()
    painted = np.tile(colour, (len(solid.pixels), 1))

    def blotches(across: float) -> Array:
        chosen: Array = clouds(rng, SPRITE, across).ravel()[solid.pixels]
        return chosen

    if piece.card_above is not None:
        paper = paint.pale(rng) if rng.random() < 0.7 else paint.any_colour(rng)
        card = np.tile(paper, (len(solid.pixels), 1))
        for ink in (paint.wooden(rng) * 0.5, colour if rng.random() < 0.5 else paint.any_colour(rng)):
            face = np.abs(solid.normals[:, 2]) < 0.5
            card = blend(
                card, ink, np.clip(3 * blotches(rng.uniform(7, 16)) - rng.uniform(0, 3), 0, 1) * face
            )
        above = (solid.points[:, 2] > piece.card_above - 0.95) | (
            length(solid.points.T[:2]) > piece.radius + 0.06
        )
        painted[above] = card[above]
        painted[above & face] *= rng.uniform(0.35, 1)
        behind = ~above & (solid.points[:, 1] * lamp.towards[1] < 0)
        painted[behind] *= max(lamp.ambient, 0.35) ** rng.uniform(0.3, 1.2)
    elif finish < 0.15:
        rings = np.sin(np.hypot(*solid.points[:, :2].T) * rng.uniform(5, 22))
        painted *= 1 + rings[:, None] * rng.uniform(0.05, 0.3)
    elif finish < 0.25:  # Metal, which mirrors the room.
        painted *= np.exp(blotches(rng.uniform(10, 30)) * rng.uniform(0.2, 0.6))[:, None]
    elif finish < 0.32:
        painted = blend(painted, paint.any_colour(rng), np.clip(3 * blotches(12) - 2, 0, 1))
    elif finish < 0.55:
        ink = (paint.pale(rng), paint.dark(rng), colour * 0.5, (colour + 1) / 2)[rng.integers(4)]
        painted = blend(painted, ink, _emblem(rng, piece))
    if rng.random() < 0.2:  # In a neighbour's shadow.
        painted *= 1 - np.clip(4 * blotches(3), 0, 1)[:, None] * rng.uniform(0.15, 0.5)
    sprite = as_sprite(solid, light(rng, solid, painted, solid.normals, lamp, floats(1)))
    return sprite * rng.uniform(0.7, 0.95) if rng.random() < 0.04 else sprite


def _emblem(rng: Chance, piece: Piece) -> Array:
    """From 0 to 1 for each point: a sticker or a symbol on the top."""
    solid, corners = piece.solid, int(rng.choice([3, 4, 5, 10, 16]))
    angles = rng.uniform(0, 7) + np.arange(corners) * 2 * np.pi / corners
    reach = piece.radius * rng.uniform(0.3, 0.65) * (1 - 0.5 * (corners == 10) * (np.arange(corners) % 2))
    height = np.full(corners, solid.points[:, 2].max())
    outline = solid.project(np.column_stack([reach * np.cos(angles), reach * np.sin(angles), height]))
    mark, shape = np.zeros((SPRITE, SPRITE), np.uint8), [(outline + SPRITE / 2).astype(np.int32)]
    if rng.random() < 0.5:
        cv2.fillPoly(mark, shape, (1,))
    else:
        cv2.polylines(mark, shape, True, (1,), int(rng.integers(1, 4)))
    return mark.ravel()[solid.pixels].astype(np.float32)
