"""The tracks of small things that move with no hand on them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from pi_companion.vision.patch import Patch, carried
from pi_companion.vision.pixels import Array
from pi_companion.vision.sightings import Point
from pi_companion.vision.tracking.motion import Motion

_FASTEST = 140
"""Die sides in a second."""
_BOUNCE = 3
"""How many times further than in its last step a die may go in the next."""
# In die sides: how far from any hand a thing is free of it, and how near one may hide its roll.
_CLEAR, _BESIDE = 0.7, 2.0
# In seconds.
_PAUSE = 0.35  # A thing that isn't seen to move for longer has ended its flight.
_MEMORY = 5.0
_POINTS_KEPT = 30


@dataclass(eq=False)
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

    @property
    def last_step(self) -> float:
        """How far it moved between its last two looks. Infinite if it has had only one."""
        return math.dist(*self.points[-2:]) if len(self.points) > 1 else math.inf

    def reach(self, side: float, at: float) -> float:
        """How far it can have gone by now. A die that has slowed doesn't leap across the table."""
        return min(_FASTEST * side * (at - self.ended), _BOUNCE * (self.last_step + side))

    def extend(self, point: Point, at: float) -> None:
        self.points.append(point)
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

    def carry(self, drift: Array) -> None:
        for flight in self._flights:
            flight.points = [carried(point, drift) for point in flight.points]

    def follow(self, flying: tuple[Patch, ...], motion: Motion, side: float, at: float) -> None:
        self._flights = [flight for flight in self._flights if at - flight.ended < _MEMORY]
        under_way = [flight for flight in self._flights if at - flight.ended < _PAUSE]
        waiting, inside = set(flying), motion.view.grown(-1)
        # The nearest pairs first, so that dice thrown together each keep their own track.
        pairs = [
            (math.dist(flight.points[-1], patch.centre), flight, patch)
            for flight in under_way
            for patch in flying
        ]
        pairs += [(math.inf, Flight(at, -math.inf), patch) for patch in flying]
        for distance, flight, patch in sorted(pairs, key=lambda pair: pair[0]):
            if patch in waiting and flight.ended < at and distance <= flight.reach(side, at):
                waiting.remove(patch)
                self._flights += [flight] * (not flight.points)
                flight.extend(patch.centre, at)
                whole = inside.holds((patch.left, patch.top)) and inside.holds((patch.right, patch.bottom))
                flight.free |= whole and not motion.hand_near(patch.centre, min(_CLEAR * side, patch.width))
        for flight in under_way:
            flight.met_a_hand |= motion.hand_near(flight.points[-1], _BESIDE * side)
