"""Tells a throw from a die that is left lying, covered, nudged or moved aside."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from pi_companion.vision.dice import Die
from pi_companion.vision.dice.on_table import BEYOND_DOUBT
from pi_companion.vision.sightings import DieLost, Sighting, Throw
from pi_companion.vision.tracking.flights import Flight, Flights
from pi_companion.vision.tracking.motion import Activity, Motion, Patch

Reader = Callable[[Patch, bool], list[Die]]
"""Reads the dice in part of the present frame, told whether something was seen to land there."""

# In die sides.
_UNMOVED, _LANDING, _NUDGE, _UNSEEN_ROLL = 0.4, 1.5, 2.5, 6.0
# In seconds.
_TUMBLE, _SECOND_LOOKS, _GIVE_UP = 0.25, 0.4, 1.0


@dataclass(frozen=True)
class _Moment:
    motion: Motion
    reader: Reader
    at: float

    def dice_at_rest(self, patch: Patch, landed: bool = False) -> list[Die]:
        dice = self.reader(patch, landed)
        return [die for die in dice if not self.motion.busy_near(die.centre, 0.3 * die.side)]


class Throws:
    """Follows the one die. `side` is its width in pixels, if that is known yet."""

    def __init__(self, side: float | None = None) -> None:
        self.side = side
        self._last: Die | None = None
        self._lifted = False
        """Whether the place where it last lay has since been seen empty."""
        self._carried_off = False
        """Whether the table has since been still without it."""
        self._flights = Flights()
        self._doubt: tuple[Die, float] | None = None

    @property
    def lying(self) -> Die | None:
        return None if self._lifted else self._last

    def likely_side(self, view: Patch) -> float:
        return self.side or view.width / 42

    def note_lying(self, dice: list[Die]) -> None:
        """Take in what lies on the table before anyone has thrown."""
        if dice:
            self._remember(max(dice, key=lambda die: die.confidence))

    def follow(self, activity: Activity, motion: Motion, reader: Reader, at: float) -> list[Sighting]:
        now, side = _Moment(motion, reader, at), self.likely_side(motion.view)
        self._flights.follow(activity.flying, motion, side, at)
        sighting = self._look_again(now)
        for patch in activity.settled:
            sighting = sighting or self._inspect(patch.grown(0.3 * side), now, side)
        sighting = sighting or self._give_up(now, side)
        self._carried_off |= self._lifted and motion.calm
        return [sighting] if sighting else []

    def _inspect(self, patch: Patch, now: _Moment, side: float) -> Sighting | None:
        """Something has changed here and come to rest. Has the die left, or arrived?"""
        lying = self.lying
        was_here = lying is not None and patch.holds(lying.centre)
        lies_elsewhere = lying and not (was_here or now.motion.busy_near(lying.centre, side))
        landed = any(flight.ends_near(patch.centre, patch.width / 2 + side) for flight in self._flights)
        if lies_elsewhere and not landed:
            return None
        dice = now.dice_at_rest(patch, landed and patch.width < _UNSEEN_ROLL * side)
        if lying and was_here:
            self._lifted = all(math.dist(die.centre, lying.centre) > _NUDGE * side for die in dice)
        dice = [die for die in dice if not lies_elsewhere or self._flight_to(die)]
        if not dice:
            return None
        die = max(dice, key=lambda die: (self._flight_to(die) is not None, die.confidence))
        if not self._was_thrown(die):
            self._follow_a_push(die)
        elif die.value is None:
            self._doubt = self._doubt or (die, now.at)
        else:
            return self._accept(die)
        return None

    def _flight_to(self, die: Die) -> Flight | None:
        for flight in self._flights:
            if flight.ends_near(die.centre, (_UNSEEN_ROLL if flight.met_a_hand else _NUDGE) * die.side):
                return flight
        return None

    def _was_thrown(self, die: Die) -> bool:
        last, flight = self._last, self._flight_to(die)
        landed = flight is not None and flight.ends_near(die.centre, _LANDING * die.side)
        # With no landing in sight, it was dropped from beneath a hand, pushed about, or is no die at all.
        if not (landed or die.confidence > BEYOND_DOUBT or (flight and self._carried_off)):
            return False
        if last is None:
            return flight is not None or self._carried_off
        moved = math.dist(die.centre, last.centre) / die.side
        turned = None not in (die.value, last.value) and die.value != last.value
        if turned and moved > _UNMOVED:
            return True
        if self._carried_off and (turned or moved > _NUDGE):
            return True
        # The same number, or the same place: only a plain flight tells that from a nudge.
        if flight is None or not landed:
            return False
        tumbled = self._carried_off and flight.ended - flight.began > _TUMBLE
        return tumbled or flight.strays_from(last.centre, _NUDGE * die.side)

    def _follow_a_push(self, die: Die) -> None:
        last = self._last
        if die.confidence > BEYOND_DOUBT:
            self._remember(die)
        elif last and math.dist(die.centre, last.centre) <= _NUDGE * die.side:
            self._remember(replace(last, centre=die.centre))

    def _look_again(self, now: _Moment) -> Sighting | None:
        """An unreadable die gets a few more frames, in case it was rocking or the focus was hunting."""
        if self._doubt is None:
            return None
        die, since = self._doubt
        if now.motion.hand_near(die.centre, die.side):
            return self._accept(die)
        if now.motion.busy_near(die.centre, 0.5 * die.side):
            self._doubt = None
            return None
        again = now.dice_at_rest(Patch.around(die.centre, 0.5 * die.side), landed=True)
        die = next((each for each in again if each.value), die)
        return self._accept(die) if die.value or now.at - since >= _SECOND_LOOKS else None

    def _give_up(self, now: _Moment, side: float) -> Sighting | None:
        """Something crossed the table, and no die has turned up where it stopped."""
        flight = next((flight for flight in self._flights if flight.free), None)
        if flight is None or self._doubt or now.at - flight.ended < _GIVE_UP:
            return None
        if now.motion.busy_near(flight.points[-1], 2 * side):
            return None
        self._flights.forget(flight)
        if self.lying or flight.met_a_hand or not flight.strays_from(flight.points[0], _LANDING * side):
            return None
        for die in now.dice_at_rest(now.motion.view):
            if die.confidence > BEYOND_DOUBT:
                return self._accept(die)
        if not self._lifted and now.motion.view.grown(-4 * side).holds(flight.points[-1]):
            return None
        self._carried_off = True
        self._flights.forget()
        return DieLost()

    def _accept(self, die: Die) -> Sighting:
        self._remember(die)
        self._flights.forget()
        return Throw(die.value)

    def _remember(self, die: Die) -> None:
        self._last, self._lifted, self._carried_off, self._doubt = die, False, False, None
        if die.confidence > BEYOND_DOUBT:
            same_die = self.side and 0.7 < die.side / self.side < 1.4
            self.side = 0.7 * self.side + 0.3 * die.side if self.side and same_die else die.side
