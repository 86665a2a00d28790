"""Keeps count of the dice on the table, and tells a throw from a die left lying, covered or moved aside."""

import math
from collections.abc import Callable

from pi_companion.vision.dice import Die
from pi_companion.vision.dice.on_table import BEYOND_DOUBT
from pi_companion.vision.patch import Patch
from pi_companion.vision.sightings import DieLost, Face, MaybeThrow, Sighting, Throw
from pi_companion.vision.tracking.arrivals import NUDGE, Arrival, Verdict
from pi_companion.vision.tracking.dice_looks import COMPANY, LANDING, DiceLooks
from pi_companion.vision.tracking.flights import Flight, Flights
from pi_companion.vision.tracking.lying_dice import UNMOVED, LyingDice
from pi_companion.vision.tracking.motion import Activity, Motion

Reader = Callable[[Patch, bool], list[Die]]
"""Reads the dice in part of the present frame, told whether something was seen to land there."""

# In die sides.
_CREEP = 0.25  # Between two looks. A die that moves less is about to stop.
_SAME_DIE = 0.7  # Between two readings of a die that has just stopped.
_SIDE_FACE = 0.95  # No two dice are nearer.
_LANDING = 1.5  # From a flight's last point to where the die lies.
_UNSEEN_ROLL = 5.0  # The same, if a hand hid the end of it.
_NEIGHBOUR = 1.8  # Dice that are thrown together often stop side by side.
_JOURNEY = 3.0  # The least flight that is surely no fingertip's.
# In seconds.
_GIVE_UP = 1.0  # After a flight with no die at its end.
_COUNTING = 0.4  # Of several dice.
_STRAGGLERS = 1.1  # The longest that dice wait for others of their throw.
_LATE = 0.1  # A flight that begins so long after a die has stopped is no part of its throw.
_ONE_THROW = 0.8  # A die that stops so soon after a throw belongs to it.
_NEW = 5.0  # A die whose place hasn't changed for longer was there all along.

_LARGEST_DIE = 1 / 12
"""As a share of the view. With nothing to go by, it keeps a die close up from being taken for a hand."""
_ANOTHER_SIZE, _LEARNING = 1.4, 0.3
"""A die this many times wider or narrower is another one. Otherwise the size moves this far towards it."""


class Throws:
    """`side` is a die's width in pixels, if that is known yet."""

    def __init__(self, side: float | None = None) -> None:
        self.side = side
        self.guess: float | None = None
        """The width that the board or a first sight suggests, until a die has been thrown."""
        self.spare_looks = 1
        """How many places the next frame has time for, besides those that can't wait."""
        self._lying, self._flights = LyingDice(), Flights()
        self._looks = DiceLooks(self._lying)
        self._arrivals: list[Arrival] = []
        self._counting_since = math.inf
        self._thrown_at = -math.inf

    @property
    def dice(self) -> list[Die]:
        """Those that lie on the table, the latest first."""
        return self._lying.dice

    @property
    def lying(self) -> Die | None:
        return next(iter(self.dice), None)

    @property
    def under_way(self) -> bool:
        """Whether a die has turned up and is still being read."""
        return bool(self._arrivals)

    def likely_side(self, view: Patch) -> float:
        return self.side or self.guess or _LARGEST_DIE * view.width

    def note_lying(self, dice: list[Die]) -> None:
        """Take in what lies on the table before anyone has thrown."""
        for die in sorted(dice, key=lambda die: die.confidence):
            self._lying.add(die, -math.inf)

    def follow(self, activity: Activity, motion: Motion, reader: Reader, at: float) -> list[Sighting]:
        if activity.skipped:
            return []
        if activity.drift is not None:
            self._lying.carry(activity.drift)
            self._flights.carry(activity.drift)
            for arrival in self._arrivals:
                arrival.carry(activity.drift)
        side = self.likely_side(motion.view)
        self._flights.follow(activity.flying, motion, side, at)
        self._plan_looks(activity, motion, side, at)
        for patch in self._next_looks(at):
            found = reader(patch, len(self._arrivals) > 1 or self._landed_in(patch, side))
            self._lying.note_absent(patch, found, motion, at)
            if not (found or self._arrivals):
                self._looks.note_empty(patch, side, at)
            for die in found:
                self._note(die, motion, at)
        sighting = self._conclude(motion, side, at) if self._arrivals else self._give_up(motion, side, at)
        return [sighting] if sighting else []

    # Where to look

    def _plan_looks(self, activity: Activity, motion: Motion, side: float, at: float) -> None:
        width = self.side or self.guess
        slowing = [
            each.points[-1] for each in self._flights if each.ended == at and each.last_step < _CREEP * side
        ]
        for patch in [*activity.settled, *(patch for patch in activity.flying if patch.centre in slowing)]:
            if patch.width < _JOURNEY * side and any(patch.holds(each.die.centre) for each in self._arrivals):
                continue
            if self._landed_in(patch, side):
                self._looks.add(patch, LANDING, width, at)
            else:
                self._looks.consider(patch, motion, width, size_known=self.side is not None)
        if not (self._arrivals or self._looks):
            self._looks.plan_second_looks(motion, width)

    def _next_looks(self, at: float) -> list[Patch]:
        """Wherever a die is being read, and the likeliest of the other places."""
        reach = _NEIGHBOUR if len(self._arrivals) > 1 else _SAME_DIE
        patches = [Patch.around(each.die.centre, reach * each.die.side) for each in self._arrivals]
        being_read = bool(patches)
        for _ in range(max(self.spare_looks, self._looks.any_urgent())):
            if self._looks.any_likely(at) if being_read else self._looks:
                patches.append(self._looks.take())
        return patches

    def _landed_in(self, patch: Patch, side: float) -> bool:
        return patch.width < _UNSEEN_ROLL * side and any(
            flight.ends_near(patch.centre, (patch.width + side) / 2)
            and flight.strays_from(patch.centre, side)
            for flight in self._flights
        )

    # What is there

    def _note(self, die: Die, motion: Motion, at: float) -> None:
        for arrival in self._arrivals:
            if math.dist(arrival.die.centre, die.centre) <= _SAME_DIE * die.side:
                if arrival.seen_at < at:
                    arrival.add(die, motion)
                return
        if any(math.dist(each.die.centre, die.centre) < _SIDE_FACE * die.side for each in self._arrivals):
            return
        if known := next((known for known in self._lying if known.is_at(die)), None):
            turned = die.value != known.die.value and min(die.confidence, known.die.confidence) > BEYOND_DOUBT
            if not (known.place_has_changed(motion) and (turned or self._flight_to(die))):
                known.seen_at, known.gone_at = at, None
                return
            known.gone_at = known.gone_at or at
        if motion.changed.near(die.centre, UNMOVED * die.side) > at - _NEW:
            self._arrivals.append(Arrival([die], at, at))
            if self.side is None and die.confidence > BEYOND_DOUBT:
                # The rest of the throw may lie in a huddle that was taken for a hand.
                self.guess = die.side
                for hand in motion.hands:
                    self._looks.add(hand, COMPANY, die.side, at)
        elif die.confidence > BEYOND_DOUBT:
            self._lying.add(die, at)

    def _flight_to(self, die: Die) -> Flight | None:
        for flight in self._flights:
            reach = (_UNSEEN_ROLL if flight.met_a_hand else _LANDING) * die.side
            if flight.ends_near(die.centre, reach) and flight.strays_from(die.centre, UNMOVED * die.side):
                return flight
        return None

    # What it amounts to

    def _conclude(self, motion: Motion, side: float, at: float) -> Sighting | None:
        """Once all of a throw's dice have stopped and been read, they are one event."""
        several = sum(each.is_plain for each in self._arrivals) > 1
        flights = {each: self._flight_to(each.die) for each in self._arrivals}
        staying = [each for each, flight in flights.items() if not each.has_vanished(flight, motion)]
        stopped_at = min((each.since for each in staying), default=at)
        # Among the dice of a throw even a glimpse counts, if only to put the throw in doubt.
        # But one that was gone before any die had stopped was of a die on its way.
        self._arrivals = [
            each
            for each in flights
            if each in staying
            or (
                several
                and each.seen_at >= stopped_at
                and (each.is_plain or each.since > self._counting_since)
            )
        ]
        if not self._arrivals:
            self._counting_since = math.inf
            return None
        if several and not self._all_counted(motion, side, at):
            return None
        since = self._arrivals[0].since
        others = (each for each in self._flights if each.free and each.began < since + _LATE)
        rolling = any(each.ended == at and each.last_step > _CREEP * side for each in others)
        unread = not several and self._looks.any_likely(at)
        awaiting_others = (rolling or unread) and at - since < _STRAGGLERS
        if awaiting_others or not all(each.is_read(flights[each], motion) for each in self._arrivals):
            return None
        arrivals, self._arrivals, self._counting_since = (
            {each: flights[each] for each in self._arrivals},
            [],
            math.inf,
        )
        return self._judge(arrivals, motion, several=several)

    def _all_counted(self, motion: Motion, side: float, at: float) -> bool:
        """All that has changed is searched again and again, as the last die may roll on or be faint."""
        self._counting_since = min(self._counting_since, at)
        if self._looks.any_likely(at):
            return at - self._counting_since > _STRAGGLERS
        if at - self._counting_since >= _COUNTING:
            return True
        for patch in motion.changed.patches_since(at - _NEW / 2):
            if patch.thickness > side:
                self._looks.add(patch, COMPANY, side, at)
        return False

    def _judge(
        self, arrivals: dict[Arrival, Flight | None], motion: Motion, *, several: bool
    ) -> Sighting | None:
        at, missing = motion.looked_at, self._lying.missing(motion)
        awaited = bool(missing) or (self.side is not None and not self.dice)
        credible = [
            each for each in arrivals if several or each.is_credible(arrivals[each], missing, awaited=awaited)
        ]
        verdicts = {each: each.verdict(arrivals[each], missing, motion) for each in credible}
        for each in credible:
            self._lying.add(each.die, at, missing)
        thrown = [each.die for each in credible if verdicts[each]]
        if not thrown or min(each.since for each in credible) - self._thrown_at < _ONE_THROW:
            return None
        if Verdict.THROWN not in verdicts.values():
            return MaybeThrow(thrown[0].value) if len(thrown) == 1 and thrown[0].value else None
        self._thrown_at = at
        self._flights.forget()
        self._learn_the_size(max(thrown, key=lambda die: die.confidence))
        return _throw_of([die.value for die in thrown])

    def _give_up(self, motion: Motion, side: float, at: float) -> Sighting | None:
        """A die has gone, something has crossed the table, and no die has turned up where it stopped."""
        journeys = (
            each for each in self._flights if each.free and each.strays_from(each.points[0], _JOURNEY * side)
        )
        flight = next(journeys, None)
        if flight is None or at - flight.ended < _GIVE_UP or self._looks.any_likely(at):
            return None
        self._flights.forget(flight)
        end = flight.points[-1]
        accounted_for = any(math.dist(die.centre, end) < NUDGE * side for die in self.dice)
        if not self._lying.gone or flight.met_a_hand or accounted_for:
            return None
        self._flights.forget()
        something_lies_there = motion.changed.near(end, UNMOVED * side) > flight.ended
        return Throw(None) if something_lies_there else DieLost()

    def _learn_the_size(self, die: Die) -> None:
        if self.side and 1 / _ANOTHER_SIZE < die.side / self.side < _ANOTHER_SIZE:
            self.side += _LEARNING * (die.side - self.side)
        elif die.confidence > BEYOND_DOUBT:
            self.side = die.side


def _throw_of(faces: list[Face | None]) -> Throw:
    if len(faces) == 1:
        return Throw(faces[0])
    read = sorted(face for face in faces if isinstance(face, int))
    unread = [None] * (len(faces) - len(read))
    return Throw(None if unread else sum(read), (*read, *unread))
