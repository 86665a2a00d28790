"""How a die got to where it has just been found."""

import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from pi_companion.vision.dice import Die
from pi_companion.vision.pixels import Array, window
from pi_companion.vision.throws.sights import AFIELD, NEAR, OUT_OF_SIGHT, Hindsight, Sight
from pi_companion.vision.throws.verdict import Journey
from pi_companion.vision.tracking.look import Look, Shade
from pi_companion.vision.tracking.motion import Motion

# In die sides.
_OWN_PLACE, _AROUND = 0.4, 1.8
_CREEPING = 6.0
"""Die sides in a second. A die that is slower than this is about to stop."""
# In seconds.
_STEADY = 0.55  # No hand keeps quite still for so long.
_LONGEST_STICK = 1.2  # A die that stops dead may be only a picture that has stuck, for as long as this.
_LATELY = 4.0
_SIGHTS_IN_SHADE = 3


@dataclass(frozen=True)
class Arrival:
    at: float
    journey: Journey
    flight: tuple[Sight, ...] = ()
    """The latest first."""
    company: int = 1
    """How many such dice were in the air together."""
    may_be_stuck: bool = False
    """It stopped dead, in a picture that can't be told from one that has stuck."""
    shade: Array | None = None
    """The colour of its surroundings, if it was only free by taking what is dark there for shadow.

    That is believed only of several dice, in a huddle of their own shadows, and only if the dark stays.
    """

    @property
    def began(self) -> float:
        return self.flight[-1].look.at if self.flight else self.at

    @property
    def patience(self) -> float:
        """The seconds for which it must then keep still, if that is longer than usual."""
        maybe_held = self.journey is Journey.UNSEEN or self.shade is not None
        return _LONGEST_STICK if self.may_be_stuck else _STEADY if maybe_held else 0

    def after(self, earlier: "Arrival") -> "Arrival":
        """A die that came by itself, and has rolled on a little, still did."""
        keeps = earlier.journey is Journey.BY_ITSELF and (
            self.journey is not Journey.BY_ITSELF or self.shade is not None
        )
        return replace(earlier, at=self.at) if keeps else self

    def shade_has_lifted(self, die: Die, motion: Motion) -> bool:
        now = _around(die, motion.looks[-1], motion)
        return self.shade is not None and bool((now - self.shade).mean() > motion.looks[-1].noise / 2)


def last_moved(die: Die, motion: Motion) -> float:
    return motion.moved.near(die.centre, _OWN_PLACE * die.side)


def arrival_of(
    die: Die, at: float, motion: Motion, since: float, *, one_colour: bool, tells_repeats: bool
) -> Arrival:
    """It `last_moved` at that second. What flew before `since` is no evidence."""
    changed_at = motion.changed.near(die.centre, _OWN_PLACE * die.side)
    if min(at, changed_at) <= max(motion.began_at, motion.looked_at - _LATELY):
        return Arrival(motion.looked_at - _LATELY, Journey.NONE)
    for shade in Shade:
        hindsight = Hindsight(die, motion, shade, one_colour=one_colour)
        flight = tuple(hindsight.flight(since, at))
        if flight and (_flew(die, flight, hindsight) or _dropped_in(die, flight, hindsight, motion, since)):
            if _was_carried(die, flight, hindsight):
                break
            first_there = max(
                0, sum(math.dist(each.centre, die.centre) <= AFIELD * die.side for each in flight) - 1
            )
            approach = flight[max(0, first_there - 1) : first_there + 3]
            unshaded = Hindsight(die, motion, Shade.NONE, one_colour=one_colour).flight(since, at)
            clear = shade is not Shade.DEEP and _was_clear(approach, unshaded)
            if not clear and len(flight) < _SIGHTS_IN_SHADE:
                continue
            return Arrival(
                at,
                Journey.BY_ITSELF,
                flight,
                company=sorted([1, 1, *map(hindsight.company, flight[-4:])])[-2],
                may_be_stuck=not (tells_repeats or _slowed(die, flight)),
                shade=None if clear else _around(die, flight[first_there].look, motion),
            )
    return Arrival(at, Journey.UNSEEN)


def _around(die: Die, look: Look, motion: Motion) -> Array:
    return look.colour_in(window(motion.in_look(look, die.centre), _AROUND * die.side / motion.factor))


def _was_clear(approach: tuple[Sight, ...], unshaded: Iterable[Sight]) -> bool:
    """Whether it was clear of every hand as it neared its place.

    One clear sight proves nothing, because a die that is set down is clear too once the hand has gone. The
    next must be clear as well, or be among those that are `unshaded`: free with nothing taken for shadow.
    """
    pairs = list(itertools.pairwise(approach)) or [(approach[0], approach[0])]
    if any(later.clear and earlier.clear for later, earlier in pairs):
        return True
    free = {sight.look for sight in unshaded}
    return any(
        (later.clear or earlier.clear) and {later.look, earlier.look} <= free for later, earlier in pairs
    )


def _flew(die: Die, flight: tuple[Sight, ...], hindsight: Hindsight) -> bool:
    """It was free near where it lies, and before that somewhere else, while that spot was bare."""
    sides = {sight: math.dist(sight.centre, die.centre) / die.side for sight in flight}
    # If something was on the spot when the die was last well away from it, that was not the die.
    well_away = next((sight for sight in flight if sides[sight] > _AROUND), None)
    if sides[flight[0]] >= NEAR or (well_away and not hindsight.was_bare(well_away.look)):
        return False
    # So close to its spot, what the edge of the view cuts may be the die with the fingers still on it.
    return any(
        hindsight.was_bare(sight.look)
        if sides[sight] >= 1
        else sides[sight] > AFIELD and sight.whole and not hindsight.was_lying(sight.look)
        for sight in flight[1:]
    )


def _was_carried(die: Die, flight: tuple[Sight, ...], hindsight: Hindsight) -> bool:
    """By a hand so like the table that it passed for no change at all."""
    on_its_way = [sight for sight in flight if math.dist(sight.centre, die.centre) > AFIELD * die.side]
    return all(map(hindsight.is_beside_a_faint_hand, on_its_way or flight[-1:]))


def _dropped_in(
    die: Die, flight: tuple[Sight, ...], hindsight: Hindsight, motion: Motion, since: float
) -> bool:
    """All at once it was free, on a spot that had been bare, where no hand had been but something stirred.

    Between two looks that are so close, no hand could set a die down and get clear.
    """
    first = flight[-1].look
    before = next((look for look in reversed(motion.looks) if look.at < first.at), None)
    if before is None or before.at <= since or first.at - before.at > OUT_OF_SIGHT:
        return False
    settling = len(flight) > 1 and all(
        sight.clear and math.dist(sight.centre, die.centre) < NEAR * die.side for sight in flight
    )
    untouched = motion.touched.near(die.centre, _OWN_PLACE * die.side) < before.at
    return (
        (settling or untouched)
        and hindsight.was_bare(before)
        and not hindsight.was_lying(before)  # A lamp that is switched makes a vivid die look new.
        and hindsight.stirred_nearby(before)
    )


def _slowed(die: Die, flight: tuple[Sight, ...]) -> bool:
    if len(flight) < 2:
        return False
    last, before = flight[:2]
    return math.dist(last.centre, before.centre) < _CREEPING * die.side * (last.look.at - before.look.at)
