"""One die on the table: where it lies, what it shows, and whether it has stopped."""

import math
from collections import Counter
from dataclasses import dataclass, replace

from pi_companion.vision.dice import Die
from pi_companion.vision.dice.on_table import BEYOND_DOUBT
from pi_companion.vision.patch import carried
from pi_companion.vision.pixels import Array
from pi_companion.vision.throws.journey import Arrival
from pi_companion.vision.throws.sights import NEAR
from pi_companion.vision.tracking.look import Look
from pi_companion.vision.tracking.motion import AT_REST

_ROLLING = 0.15
"""Die sides, between two readings. A camera that shakes over a plain table shifts it less."""
LAST_LOOKS = 0.9
"""Seconds, for a die that can't be read. It may be rocking, or the focus hunting."""
_LATEST = 4
_MAJORITY = 0.75
"""The share of readings that must agree on the face."""


@dataclass(eq=False)
class Track:
    readings: list[Die]
    """Since it last moved."""
    arrival: Arrival
    seen_at: float
    looked_at: float
    before: Look
    """The earliest that there was when it was found."""
    traced: bool = False
    """Whether its `arrival` has been worked out. That is left to the look after the one that found it."""
    judged: bool = False
    gone_at: float | None = None
    """When its place was first seen without it."""

    @property
    def die(self) -> Die:
        """The surest reading of the face that nearly all agree on, or of no face if they don't."""
        votes = Counter(die.value for die in self.readings if die.value)
        value = next((value for value in votes if votes[value] >= _MAJORITY * votes.total()), None)
        value = value if self._is_mostly_legible and (self.is_plain or votes.total() > 2) else None
        best = max(self.readings, key=lambda die: (die.value == value, die.confidence))
        doubt = "" if value else best.doubt or "reads differently from one moment to the next"
        return Die(self.readings[-1].centre, best.side, value, best.confidence, doubt)

    @property
    def is_plain(self) -> bool:
        return any(die.confidence > BEYOND_DOUBT for die in self.readings)

    @property
    def is_checked(self) -> bool:
        """Whether it has been taken for the top of a whole die so often that no more checks are needed."""
        return self.judged or (len(self.readings) >= _LATEST and self._is_mostly_legible)

    @property
    def _is_mostly_legible(self) -> bool:
        """Half a domino, or the side of a die, passes for a top face now and then."""
        latest = self.readings[-_LATEST:]
        return 2 * sum(die.value is not None for die in latest) > len(latest)

    @property
    def is_read(self) -> bool:
        """Whether it has kept still for long enough, and more looks would add nothing."""
        waited = self.seen_at - self.arrival.at
        if not self.traced or waited < max(AT_REST, self.arrival.patience):
            return False
        return self.die.value is not None or waited >= LAST_LOOKS

    @property
    def came_from_afar(self) -> bool:
        """Whether it was seen further off than a knock would send it."""
        die = self.die
        return any(math.dist(sight.centre, die.centre) > NEAR * die.side for sight in self.arrival.flight)

    def sides_to(self, die: Die) -> float:
        last = self.readings[-1]
        return math.dist(die.centre, last.centre) / max(die.side, last.side)

    def differs_from(self, die: Die) -> bool:
        return self.sides_to(die) > _ROLLING or die.value != self.readings[-1].value

    def carry(self, drift: Array) -> None:
        self.readings[-1] = replace(self.readings[-1], centre=carried(self.readings[-1].centre, drift))
