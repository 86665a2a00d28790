"""Small things that are seen to move with no hand on them, before it is known whether they are dice."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

from pi_companion.vision.patch import Patch, carried
from pi_companion.vision.pixels import Array
from pi_companion.vision.sightings import Point
from pi_companion.vision.throws.sights import FASTEST, OUT_OF_SIGHT
from pi_companion.vision.tracking.motion import Glimpse

_BLOB = 1.5
"""Die sides from a die's middle to that of its blob, which takes in its shadow and its blur."""
_LEAST_AREA, _MOST_AREA = 0.2, 10.0
"""In squares of a die's side."""
_MEMORY = 3.0
"""Seconds."""


class Flights:
    def __init__(self) -> None:
        self._glimpses: list[Glimpse] = []
        self.noted_at = -math.inf

    def note(self, glimpses: Sequence[Glimpse], at: float) -> None:
        self._glimpses = [*(each for each in self._glimpses if at - each.at < _MEMORY), *glimpses]
        self.noted_at = at

    def carry(self, drift: Array) -> None:
        self._glimpses = [replace(each, centre=carried(each.centre, drift)) for each in self._glimpses]

    def forget(self) -> None:
        self._glimpses = []

    def since(self, at: float, side: float) -> list[Glimpse]:
        """Those of about a die's size."""
        return [
            each
            for each in self._glimpses
            if each.at >= at and _LEAST_AREA < each.area / side**2 < _MOST_AREA
        ]

    def was_in(self, patch: Patch, since: float, side: float) -> bool:
        return any(patch.holds(each.centre) for each in self.since(since, side))

    def distance_flown(self, point: Point, at: float, side: float) -> float:
        """In die sides, by whatever was at this point then."""
        end, furthest = point, 0.0
        earlier = (each for each in reversed(self.since(-math.inf, side)) if each.at <= at)
        for then, glimpses in itertools.groupby(earlier, key=lambda each: each.at):
            nearest = min((each.centre for each in glimpses), key=lambda centre: math.dist(centre, point))
            if at - then > OUT_OF_SIGHT:
                break
            if math.dist(nearest, point) < side * (_BLOB + FASTEST * (at - then)):
                point, at, furthest = nearest, then, max(furthest, math.dist(nearest, end))
        return furthest / side
