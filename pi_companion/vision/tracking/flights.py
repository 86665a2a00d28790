"""The tracks of small things that move with no hand on them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from pi_companion.vision.sightings import Point
from pi_companion.vision.tracking.motion import Motion, Patch

_LEAP = 14
"""Die sides that a die may cover between two frames."""
_PAUSE = 0.35
_MEMORY = 5.0
_POINTS_KEPT = 30


@dataclass
class Flight:
    """`free` once it has been clear of hands and of the view's edge, which a stray fingertip never is."""

    began: float
    ended: float
    points: list[Point] = field(default_factory=list)
    free: bool = False
    met_a_hand: bool = False
    """Whether it was last seen beside a hand, so that it may have rolled on unseen."""

    def ends_near(self, point: Point, distance: float) -> bool:
        return self.free and self.ended > self.began and math.dist(self.points[-1], point) <= distance

    def strays_from(self, point: Point, distance: float) -> bool:
        return any(math.dist(point, each) > distance for each in self.points)

    def extend(self, point: Point, at: float) -> None:
        # A fast die shows twice in one difference, where it was and where it is. The new place goes last.
        twice = at == self.ended and len(self.points) > 1
        behind = twice and math.dist(self.points[0], point) < math.dist(self.points[0], self.points[-1])
        self.points.insert(len(self.points) - behind, point)
        del self.points[1:-_POINTS_KEPT]
        self.ended, self.met_a_hand = at, False


class Flights:
    """The flights of the last few seconds."""

    def __init__(self) -> None:
        self._flights: list[Flight] = []

    def __iter__(self) -> Iterator[Flight]:
        """The latest first."""
        return iter(sorted(self._flights, key=lambda flight: -flight.ended))

    def forget(self, flight: Flight | None = None) -> None:
        """Forget one, or all."""
        self._flights = [each for each in self._flights if flight and each is not flight]

    def follow(self, flying: tuple[Patch, ...], motion: Motion, side: float, at: float) -> None:
        self._flights = [flight for flight in self._flights if at - flight.ended < _MEMORY]
        inside = motion.view.grown(-1)
        for patch in flying:
            flight = self._continued_by(patch.centre, side, at)
            flight.extend(patch.centre, at)
            whole = inside.holds((patch.left, patch.top)) and inside.holds((patch.right, patch.bottom))
            flight.free |= whole and len(flying) <= 2 and not motion.hand_near(patch.centre, 1.2 * side)
        for flight in self._under_way(at):
            flight.met_a_hand |= motion.hand_near(flight.points[-1], 2 * side)

    def _under_way(self, at: float) -> list[Flight]:
        return [flight for flight in self._flights if at - flight.ended < _PAUSE]

    def _continued_by(self, point: Point, side: float, at: float) -> Flight:
        nearest = min(self._under_way(at), key=lambda each: math.dist(each.points[-1], point), default=None)
        if nearest and math.dist(nearest.points[-1], point) < _LEAP * side:
            return nearest
        self._flights.append(Flight(at, at))
        return self._flights[-1]
