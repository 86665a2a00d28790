"""Turns what was measured of a die into the few facts that a verdict goes by."""

import math
from dataclasses import replace

from pi_companion.vision.dice import Die
from pi_companion.vision.dice.on_table import BEYOND_DOUBT
from pi_companion.vision.patch import Patch
from pi_companion.vision.sightings import Image
from pi_companion.vision.throws.earlier_frames import EarlierFrames
from pi_companion.vision.throws.journey import Arrival
from pi_companion.vision.throws.reader import DieReader
from pi_companion.vision.throws.sights import MIDDLE, NEAR, middle_of
from pi_companion.vision.throws.track import Track
from pi_companion.vision.throws.tracks import Tracks
from pi_companion.vision.throws.verdict import Evidence, Journey, Origin, Verdict, verdict_on
from pi_companion.vision.tracking.look import Look
from pi_companion.vision.tracking.motion import Motion

_NUDGE = 5.0
"""Die sides that a nudge may send it."""
_DETOUR = 1.2
"""Die sides. A die that slides keeps nearer than this to the straight way."""
_SLIDING = 20
"""Die sides in a second."""
# In seconds.
_LIFTED = 0.15  # A die whose place was empty so long before it flew had been picked up.
_TUMBLE = 0.25  # A die that is knocked over stops sooner.
_KNOCK = 0.2  # A die that is knocked is seen sliding within this time.


class EvidenceGatherer:
    def __init__(
        self, reader: DieReader, motion: Motion, tracks: Tracks, earlier_frames: EarlierFrames
    ) -> None:
        self._reader, self._motion, self._tracks = reader, motion, tracks
        self._earlier_frames = earlier_frames

    def evidence_of(self, track: Track, image: Image, *, searched: bool) -> Evidence:
        """`searched` says that the whole table has been searched for dice."""
        die, arrival, earlier = track.die, track.arrival, self._tracks.earlier(track)
        alone = sum(each.arrival.journey is not Journey.NONE for each in self._tracks.newcomers) < 2
        alike = self._reader.is_ours(die, image)
        a_die_is_away = self._none_in_view or any(map(self._tracks.may_have_gone, self._tracks))
        maybe_held = arrival.shade is not None and (alone or arrival.shade_has_lifted(die, self._motion))
        journey = Journey.UNSEEN if maybe_held else arrival.journey
        if earlier:
            origin = _origin(track, earlier, journey, self._motion)
            turned = None not in (die.value, earlier.die.value) and die.value != earlier.die.value
        else:
            from_away = (track.came_from_afar and a_die_is_away) or (searched and self._none_in_view)
            origin, turned = Origin.AWAY if from_away else Origin.UNKNOWN, True
        evidence = Evidence(
            journey=journey,
            origin=origin,
            turned=turned,
            tumbled=_tumbled(arrival),
            ours=alike and (track.is_plain or a_die_is_away),
            plain=track.is_plain and (alike or a_die_is_away),
            alone=alone,
        )
        # Looking back costs a search, so it is only done where it could change the verdict.
        seen_whole = arrival.began - _KNOCK > self._motion.began_at
        like_a_nudge = alone and not (seen_whole and track.came_from_afar and evidence.tumbled)
        if like_a_nudge and verdict_on(evidence) is Verdict.THROW and self._may_have_lain_nearby(track):
            return replace(evidence, origin=Origin.UNNOTICED)
        return evidence

    @property
    def _none_in_view(self) -> bool:
        return all(die.confidence <= BEYOND_DOUBT for die in self._tracks.lying)

    def _may_have_lain_nearby(self, track: Track) -> bool:
        die, set_off = track.die, track.arrival.began - _KNOCK
        nearby = Patch.around(die.centre, _NUDGE * die.side)
        return not self._earlier_frames.reach_back_to(set_off) or any(
            each.value == die.value
            and not self._tracks.knows_of(each, look.at)
            and self._lay_until_disturbed(each, look)
            for look, frame in self._earlier_frames.before(set_off, nearby.grown(2 * die.side))
            for each in self._reader.dice_like(die, frame, nearby)
        )

    def _lay_until_disturbed(self, die: Die, look: Look) -> bool:
        """Unlike one in the fingers or in the air, and unlike print."""
        was_moving = look.moving[middle_of(die, look, self._motion)].any()
        return not was_moving and self._motion.changed.near(die.centre, MIDDLE * die.side) > look.at


def _tumbled(arrival: Arrival) -> bool:
    return arrival.at - arrival.began > _TUMBLE


def _origin(track: Track, earlier: Track, journey: Journey, motion: Motion) -> Origin:
    if not (earlier.differs_from(track.die) or _tumbled(track.arrival)):
        return Origin.NEARBY  # On the very spot with the same face up, it was likelier only hidden.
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
    # What was seen while it still lay there was something else, such as the hand that came to knock it.
    sights = [
        each for each in track.arrival.flight if each.clear and not _still_lay(earlier, each.look, motion)
    ]
    gone = {each: math.dist(earlier.die.centre, each.centre) / die.side for each in sights}
    detours = (
        gone[each] + math.dist(each.centre, die.centre) / die.side - straight for each in sights if each.whole
    )
    unseen_slide = NEAR + _SLIDING * (motion.looks[-1].at - motion.looks[-2].at)
    # Beside the hand that knocked it, one sight off the way may be of a fingertip.
    off_the_way = sum(detour > _DETOUR for detour in detours) > (straight < NEAR)
    return off_the_way or min(gone.values(), default=0) > unseen_slide


def _still_lay(track: Track, look: Look, motion: Motion) -> bool:
    missed = track.gone_at is not None and track.gone_at <= look.at
    return not missed and not look.changed[middle_of(track.die, look, motion)].any()
