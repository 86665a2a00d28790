"""Turns what was measured of a die into the few facts that a verdict goes by."""

import math

from pi_companion.vision.throws.sights import NEAR
from pi_companion.vision.throws.track import Track
from pi_companion.vision.throws.verdict import Evidence, Journey, Origin
from pi_companion.vision.tracking.motion import Motion

_DETOUR = 1.2
"""Die sides. A die that slides keeps nearer than this to the straight way."""
_SLIDING = 20
"""Die sides in a second."""
# In seconds.
_LIFTED = 0.15  # A die whose place was empty so long before it flew had been picked up.
_TUMBLE = 0.25  # A die that is knocked over stops sooner.


def evidence_of(
    track: Track, earlier: Track | None, motion: Motion, *, ours: bool, alone: bool, none_in_view: bool
) -> Evidence:
    """`earlier` is the missing die that this one may be.

    `none_in_view` says that the whole table has been searched, and the game's die isn't lying on it.
    """
    die, arrival = track.die, track.arrival
    maybe_held = arrival.shade is not None and (alone or arrival.shade_has_lifted(die, motion))
    journey = Journey.UNSEEN if maybe_held else arrival.journey
    return Evidence(
        journey=journey,
        origin=_origin(track, earlier, journey, motion) if earlier else _first_origin(track, none_in_view),
        turned=not earlier or (None not in (die.value, earlier.die.value) and die.value != earlier.die.value),
        tumbled=arrival.at - arrival.began > _TUMBLE,
        ours=ours,
        plain=track.is_plain,
        alone=alone,
    )


def _first_origin(track: Track, none_in_view: bool) -> Origin:
    far = any(
        math.dist(sight.centre, track.die.centre) > NEAR * track.die.side for sight in track.arrival.flight
    )
    return Origin.AWAY if far or none_in_view else Origin.UNKNOWN


def _origin(track: Track, earlier: Track, journey: Journey, motion: Motion) -> Origin:
    sides = earlier.sides_to(track.die)
    lifted = earlier.gone_at is not None and earlier.gone_at < track.arrival.began - _LIFTED
    if (lifted and (journey is Journey.BY_ITSELF or sides > NEAR)) or _set_off_elsewhere(
        track, earlier, motion
    ):
        return Origin.AWAY
    return Origin.NEARBY if sides < NEAR else Origin.ACROSS


def _set_off_elsewhere(track: Track, earlier: Track, motion: Motion) -> bool:
    """A die that slides is first seen close to where it lay, and keeps to the straight way from there."""
    die, straight = track.die, earlier.sides_to(track.die)
    legs = [
        (
            math.dist(earlier.die.centre, sight.centre) / die.side,
            math.dist(sight.centre, die.centre) / die.side,
        )
        for sight in track.arrival.flight
        if sight.clear
    ]
    unseen_slide = NEAR + _SLIDING * (motion.looks[-1].at - motion.looks[-2].at)
    # Beside the hand that knocked it, one sight off the way may be of a fingertip.
    off_the_way = sum(before + after > straight + _DETOUR for before, after in legs) > (straight < NEAR)
    return off_the_way or min((before for before, _ in legs), default=0) > unseen_slide
