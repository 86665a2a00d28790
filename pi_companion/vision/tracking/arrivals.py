"""A die that has turned up somewhere new: what it shows, and whether it was thrown there."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from pi_companion.vision.dice import Die
from pi_companion.vision.dice.on_table import BEYOND_DOUBT
from pi_companion.vision.patch import carried
from pi_companion.vision.pixels import Array
from pi_companion.vision.tracking.flights import Flight
from pi_companion.vision.tracking.history import History
from pi_companion.vision.tracking.lying_dice import Known
from pi_companion.vision.tracking.motion import AT_REST, Motion

# In die sides.
_ROLLING = 0.15  # Between two looks. A camera that shakes over a plain table shifts it less.
_TREMBLE = 0.25  # A hand that holds a die wanders further.
_MIDDLE = 0.3
NUDGE = 2.5  # As far as a die slides when it is knocked.
# In seconds.
_SECOND_LOOKS = 0.35  # For a die that isn't plain at once.
_LAST_LOOKS = 0.9  # For one that can't be read. It may be rocking, or the focus hunting.
_STEADY = 0.55  # No hand holds a die so still for so long.
_FLICKER = 0.25  # A faint die may go unseen for this long.
_TUMBLE = 0.25  # A slide is over sooner.
_CARRIED_OFF = 0.3  # A die whose place was empty for so long was picked up, and not just pushed.
_LET_GO = 0.25  # A die that is set down stops sooner than this after a hand was in its place.
_LATELY = 1.5  # A jolt within this time may be what brought it.

_MAJORITY = 0.75
"""The share of readings that must agree on the number."""
_SAME_SIZE = 1.3


class Verdict(IntEnum):
    NO_THROW = 0
    UNSURE = 1
    THROWN = 2


@dataclass(eq=False)
class Arrival:
    readings: list[Die]
    since: float
    seen_at: float

    @property
    def die(self) -> Die:
        """The surest reading of the number that nearly all agree on, or of no number if they don't."""
        votes = Counter(die.value for die in self.readings if die.value)
        value = next((value for value in votes if votes[value] >= _MAJORITY * votes.total()), None)
        value = value if self.is_plain or votes.total() > 2 else None
        best = max(self.readings, key=lambda die: (die.value == value, die.confidence))
        doubt = "" if value else best.doubt or "reads differently from one moment to the next"
        return Die(self.readings[-1].centre, best.side, value, best.confidence, doubt)

    @property
    def is_plain(self) -> bool:
        return any(die.confidence > BEYOND_DOUBT for die in self.readings)

    def add(self, die: Die, motion: Motion) -> None:
        """A die that has shifted or turned since the last look was still rolling, so reading starts again."""
        last, at = self.readings[-1], motion.looked_at
        differs = math.dist(die.centre, last.centre) > _ROLLING * die.side or die.value != last.value
        if differs and self._last(motion.moved) == at:
            self.readings, self.since = [], at
        self.readings.append(die)
        self.seen_at = at

    def carry(self, drift: Array) -> None:
        self.readings = [replace(die, centre=carried(die.centre, drift)) for die in self.readings]

    def may_be_held(self, flight: Flight | None, motion: Motion) -> bool:
        return flight is None and motion.hand_near(self.die.centre, 2 * _MIDDLE * self.die.side)

    def has_vanished(self, flight: Flight | None, motion: Motion) -> bool:
        """It was in a hand, or rolling past, or no die. One that was plainly at rest counts all the same."""
        unseen_for = motion.looked_at - self.seen_at
        if self.may_be_held(flight, motion):
            return unseen_for > 0
        return unseen_for > _FLICKER and sum(die.confidence > BEYOND_DOUBT for die in self.readings) < 2

    def is_read(self, flight: Flight | None, motion: Motion) -> bool:
        """Whether more looks would add nothing."""
        waited, die = motion.looked_at - self.since, self.die
        if die.value is None or sum(reading.value == die.value for reading in self.readings) < 2:
            return waited >= _LAST_LOOKS
        if self.may_be_held(flight, motion):
            still = sum(math.dist(each.centre, die.centre) < _TREMBLE * die.side for each in self.readings)
            return waited * still / len(self.readings) >= _STEADY
        at_rest = self._last(motion.moved) < motion.looked_at - AT_REST
        return (at_rest and self.is_plain) or waited >= _SECOND_LOOKS

    def is_credible(self, flight: Flight | None, missing: Sequence[Known], *, awaited: bool) -> bool:
        """A faint likeness counts only where there is a die to be accounted for."""
        die = self.die
        same_size = any(1 / _SAME_SIZE < die.side / known.die.side < _SAME_SIZE for known in missing)
        # A piece or a button passes for a one far more easily than for any other number.
        steady = same_size and die.value not in (None, 1) and len(self.readings) > 2
        return self.is_plain or steady or (awaited and flight is not None)

    def verdict(self, flight: Flight | None, missing: Sequence[Known], motion: Motion) -> Verdict:
        """`flight` is what was seen to fly here, and `missing` the dice that this one may be."""
        die = self.die
        jolted = motion.upheaval_at > self.since - _LATELY
        by_itself = not jolted and self._last(motion.moved) - self._last(motion.touched) > _LET_GO
        unturned = [known for known in missing if known.die.value in (None, die.value or known.die.value)]

        if nearby := next((known for known in unturned if known.is_at(die, NUDGE)), None):
            if flight and flight.strays_from(nearby.die.centre, NUDGE * die.side):
                return Verdict.THROWN
            if jolted or nearby.gone_at is None or self.since - nearby.gone_at <= _CARRIED_OFF:
                return Verdict.NO_THROW
            tumbled = flight is not None and flight.ended - flight.began > _TUMBLE
            return Verdict.THROWN if by_itself or tumbled else Verdict.UNSURE
        if flight or by_itself:
            return Verdict.THROWN
        if missing and not unturned:
            # Turned over where it lay, it was probably only fiddled with.
            return Verdict.UNSURE if any(known.is_at(die) for known in missing) else Verdict.THROWN
        if not missing and self.may_be_held(flight, motion):
            return Verdict.THROWN  # What lies so still around it is its shadow or more dice, and no hand.
        return Verdict.NO_THROW if jolted else Verdict.UNSURE

    def _last(self, history: History) -> float:
        return history.near(self.readings[-1].centre, _MIDDLE * self.readings[-1].side)
