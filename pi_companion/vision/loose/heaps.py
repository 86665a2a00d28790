"""Finds and counts things of one colour that lie together, such as the fruit on a tree."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

import cv2
import numpy as np

from pi_companion.vision.pieces.colours import Colour, tint_and_tone
from pi_companion.vision.pixels import Array, disc
from pi_companion.vision.sightings import Point
from pi_companion.vision.stages import Stages

DIE = 14
"""A die's width in the pictures that are counted in, which are scaled to make it so."""

_THINNEST, _THICKEST = 0.35 * DIE, 1.5 * DIE
"""A thing's radius. A die's spot is smaller, and whatever the things lie on is larger."""
_WIDEST = 40 * _THICKEST**2
_STRENGTHS = np.geomspace(0.28, 2.4, 14).tolist()
"""The vividness from which a pixel may be part of a thing. What they lie on may have their hue, but paler."""
_AS_THICK = 0.75
"""Of a thing's radius. A shadow is thinner."""
_FEWEST_AGREEING = 2
_WIDEST_HUE = math.radians(45)
_DARKEST = 35
# In widths of one thing.
_TOGETHER, _MARGIN = 2.0, 0.6  # The widest gap within a heap, and the room that it is given all round.
# In areas of one thing.
_ONE_THING, _CRUMB, _WHOLE = 1.6, 0.35, 0.33


class Hues:
    """A small picture, with each pixel given to the nearest of the colours, or to none.

    `cast` is the tint that the light gives to everything.
    """

    def __init__(self, picture: Array, colours: Mapping[str, Colour], cast: Array) -> None:
        tints = tint_and_tone(picture.reshape(-1, 3))[0] - cast
        known = tint_and_tone(np.array(list(colours.values()), np.uint8))[0]
        along = (known / (np.linalg.norm(known, axis=1, keepdims=True) + 1e-6)) @ tints.T
        best, strength = along.max(axis=0), np.sqrt(np.einsum("ij,ij->i", tints, tints))
        is_lit = np.maximum(np.maximum(picture[..., 0], picture[..., 1]), picture[..., 2]).ravel() > _DARKEST
        strength *= (best > math.cos(_WIDEST_HUE) * strength) & is_lit
        self._strengths = {
            name: (strength * (row == best)).reshape(picture.shape[:2])
            for name, row in zip(colours, along, strict=True)
        }

    def has_others(self, name: str, heap: "Heap") -> bool:
        """Whether things of other colours lie among these, as they do in a basket."""
        others = (
            lump for other in self._strengths if other != name for lump in self.lumps(other, heap.strength)
        )
        thinnest = _AS_THICK * math.sqrt(heap.each / math.pi)
        alike = (lump for lump in others if thinnest < lump.thickness < _THICKEST)
        return any(math.dist(lump.centre, heap.centre) < heap.reach for lump in alike)

    def lumps(self, name: str, strength: float) -> list["Lump"]:
        mask = cv2.morphologyEx((self._strengths[name] > strength).astype(np.uint8), cv2.MORPH_OPEN, disc(1))
        # Islands count too, as the whole table may have their hue.
        edges, family = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
        outlines = [edge for at, edge in enumerate(edges) if family[0, at, 3] < 0]
        lumps = (
            Lump.of(outline) for outline in outlines if 2 * _THINNEST**2 < cv2.contourArea(outline) < _WIDEST
        )
        return [lump for lump in lumps if lump.thickness > _THINNEST]


@dataclass(frozen=True)
class Lump:
    """One thing, or several that touch. A gleam on it is no hole."""

    centre: Point
    reach: float
    area: float
    thickness: float
    """The radius of the largest circle within it."""

    @classmethod
    def of(cls, outline: Array) -> "Lump":
        left, top, width, height = cv2.boundingRect(outline)
        filled = np.zeros((height + 2, width + 2), np.uint8)
        cv2.drawContours(filled, [outline], 0, (1,), cv2.FILLED, offset=(1 - left, 1 - top))
        (x, y), reach = cv2.minEnclosingCircle(outline)
        return cls(
            (x, y),
            reach,
            cv2.countNonZero(filled),
            float(cv2.distanceTransform(filled, cv2.DIST_L2, 3).max()),
        )

    def gap_to(self, other: "Lump") -> float:
        return math.dist(self.centre, other.centre) - self.reach - other.reach


@dataclass(frozen=True)
class Heap:
    """Where the things lie, how vivid they are, and the area of each."""

    centre: Point
    reach: float
    strength: float
    each: float

    def count(self, lumps: list[Lump]) -> int | None:
        """None unless every lump is plainly a whole number of things."""
        shares = [lump.area / self.each for lump in lumps if lump.area > _CRUMB * self.each]
        is_plain = all(
            abs(share - max(1, round(share))) < _WHOLE * math.sqrt(max(1, share)) for share in shares
        )
        is_thin = all(lump.thickness < _THICKEST for lump in lumps)
        return sum(max(1, round(share)) for share in shares) if is_plain and is_thin else None


def heaps_of(hues: Hues, name: str, number: int) -> Stages[list[Heap]]:
    """Those that hold just so many things, however strictly their colour is judged."""
    found: list[Heap] = []
    for strength in _STRENGTHS:
        lumps = [lump for lump in hues.lumps(name, strength) if lump.thickness < _THICKEST]
        for group in _groups(lumps):
            heap = _heap_of(group, strength)
            found += [heap] if heap.count(group) == number else []
        yield None

    def first_like(heap: Heap) -> int:
        return next(
            at for at, other in enumerate(found) if math.dist(heap.centre, other.centre) < other.reach / 2
        )

    runs = [list(run) for _, run in groupby(sorted(found, key=first_like), key=first_like)]
    return [run[len(run) // 2] for run in runs if len(run) >= _FEWEST_AGREEING]


def _groups(lumps: list[Lump]) -> list[list[Lump]]:
    groups: list[list[Lump]] = []
    for lump in lumps:
        widest = _TOGETHER * 2 * lump.thickness
        near = [group for group in groups if any(lump.gap_to(other) < widest for other in group)]
        groups = [
            *(group for group in groups if group not in near),
            [lump, *(each for g in near for each in g)],
        ]
    return groups


def _heap_of(lumps: list[Lump], strength: float) -> Heap:
    """One thing's area is that of the lumps that lie alone, or else of the circle within one."""
    radius = float(np.median([lump.thickness for lump in lumps]))
    alone = [lump.area for lump in lumps if lump.area < _ONE_THING * math.pi * lump.thickness**2]
    x, y = np.mean([lump.centre for lump in lumps], axis=0).tolist()
    reach = max(math.dist((x, y), lump.centre) + lump.reach for lump in lumps) + _MARGIN * 2 * radius
    return Heap((x, y), reach, strength, float(np.median(alone)) if alone else math.pi * radius**2)
