"""One track for each die that is on the table or has left it."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from pi_companion.vision.dice import Die
from pi_companion.vision.dice.on_table import Surroundings
from pi_companion.vision.patch import Patch
from pi_companion.vision.sightings import Image
from pi_companion.vision.throws.journey import Arrival, last_moved
from pi_companion.vision.throws.sights import MIDDLE, lay_there
from pi_companion.vision.throws.track import LAST_LOOKS, Track
from pi_companion.vision.throws.verdict import Journey
from pi_companion.vision.tracking.history import History
from pi_companion.vision.tracking.motion import Motion

_SAME_PLACE = 0.7
"""Die sides, between two readings."""
FLICKER = 0.25
"""Seconds for which a faint die may go unseen."""
_MOST = 12


class Tracks:
    def __init__(self, motion: Motion, arrival_of: Callable[[Die, float], Arrival]) -> None:
        self._motion, self._arrival_of = motion, arrival_of
        self._tracks: list[Track] = []

    def __iter__(self) -> Iterator[Track]:
        """The latest first."""
        return reversed(self._tracks)

    @property
    def lying(self) -> list[Die]:
        return [track.die for track in self if track.judged and track.gone_at is None]

    @property
    def newcomers(self) -> list[Track]:
        return [track for track in self._tracks if not track.judged]

    def next_to_read(self) -> Track | None:
        """A newcomer, or else one that something has passed over. Each is read once in a look."""
        due = (
            track
            for track in self._tracks
            if track.looked_at < self._motion.looked_at
            and (
                not track.judged
                or (track.gone_at is None and self.may_have_gone(track) and not self.is_covered(track))
            )
        )
        return min(due, key=lambda track: track.judged, default=None)

    def may_have_gone(self, track: Track) -> bool:
        disturbed = _last(self._motion.disturbed, track) > track.looked_at
        return track.judged and (track.gone_at is not None or disturbed)

    def is_covered(self, track: Track) -> bool:
        return self._motion.hand_near(track.die.centre, MIDDLE * track.die.side)

    def take_in(self, found: list[Die], patch: Patch) -> None:
        """A die that isn't found has gone only if its place has changed, and no hand is over it."""
        at = self._motion.looked_at
        for die in found:
            self._note(die, at)
        for track in self._tracks:
            missed = track.seen_at < at and patch.holds(track.die.centre)
            if missed and not (track.judged and self.is_covered(track)):
                track.looked_at = at
                if track.judged and self._place_has_changed(track):
                    track.gone_at = track.gone_at or at
        self._tracks = [track for track in self._tracks if not self._has_vanished(track)]

    def earlier(self, track: Track) -> Track | None:
        """The missing die that a newcomer is likeliest to be. One with its face is the safest guess."""
        missing = (each for each in self if each.judged and (each.gone_at or self._place_has_changed(each)))
        return min(
            missing,
            key=lambda each: (each.die.value != track.die.value, each.sides_to(track.die)),
            default=None,
        )

    def knows_of(self, die: Die, at: float) -> bool:
        """Whether a die was known to lie there at that second."""
        lying = (track for track in self if track.judged and (track.gone_at is None or track.gone_at > at))
        return any(track.sides_to(die) < _SAME_PLACE for track in lying)

    def judged_since(self, at: float) -> int:
        """How many plain dice have arrived since then, and were judged without waiting for the rest."""
        arrived = (track for track in self if track.arrival.journey is not Journey.NONE)
        return sum(track.judged and track.is_plain and track.arrival.at >= at for track in arrived)

    def rule_out_bystanders(self, newcomers: list[Track]) -> None:
        """Some were only found late, or flown over, and lay there when the first of them took flight."""
        starts = (track.arrival.flight[-1].look for track in newcomers if track.arrival.flight)
        start = min(starts, key=lambda look: look.at, default=None)
        for track in newcomers:
            if start and (track.arrival.at < start.at or lay_there(track.die, start, self._motion)):
                track.arrival = Arrival(track.arrival.at, Journey.NONE)

    def settle(self, newcomers: list[Track]) -> None:
        """They have been judged, and each takes the place of the die that it was."""
        for track in newcomers:
            if earlier := self.earlier(track):
                self._tracks.remove(earlier)
        for track in newcomers:
            track.judged = True

    def forget_what_belongs_to(self, board: Surroundings, image: Image) -> None:
        """Seen with no board, its print may pass for a die, and so may a yard with pieces in it.

        The place of a die that may have been picked up shows only print too, so there the size must tell.
        """
        self._tracks = [
            track
            for track in self._tracks
            if board.could_hold(track.die, image)
            or (board.suits_the_size_of(track.die) and self.may_have_gone(track))
        ]

    def forget_the_gone(self) -> None:
        self._tracks = [track for track in self._tracks if track.gone_at is None]

    def _note(self, die: Die, at: float) -> None:
        here = (track for track in self if track.gone_at is None and track.sides_to(die) < _SAME_PLACE)
        track = min(here, key=lambda track: track.judged, default=None)
        if track is None or (
            track.judged and die.value and track.differs_from(die) and self._place_has_changed(track)
        ):
            arrival = Arrival(last_moved(die, self._motion), Journey.UNSEEN)
            track = Track([die], arrival, at, at, before=self._motion.looks[0])
            self._tracks = [*self._tracks[1 - _MOST :], track]
        elif not track.judged and track.seen_at < at:
            self._follow(track, die)
        track.seen_at = track.looked_at = at

    def _follow(self, track: Track, die: Die) -> None:
        """Take in another reading of a newcomer."""
        motion = self._motion
        rolled_on = track.differs_from(die) and _last(motion.moved, track) > track.seen_at
        if rolled_on or not track.traced:
            stopped_at = last_moved(die, motion) if rolled_on else track.arrival.at
            track.arrival = self._arrival_of(die, stopped_at).after(track.arrival)
        if track.arrival.journey is Journey.UNSEEN and lay_there(die, track.before, motion):
            track.arrival = Arrival(track.arrival.at, Journey.NONE)  # Something only passed over it.
        if not rolled_on and motion.moved.latest > track.arrival.at:  # Something else has moved since.
            track.arrival = replace(track.arrival, may_be_stuck=False)
        track.readings, track.traced = [die] if rolled_on else [*track.readings, die], True

    def _place_has_changed(self, track: Track) -> bool:
        return _last(self._motion.changed, track) > track.seen_at

    def _has_vanished(self, track: Track) -> bool:
        """It was rolling past, or in a hand, or no die."""
        undisturbed = track.is_plain and _last(self._motion.moved, track) <= track.seen_at
        return not track.judged and track.looked_at - track.seen_at > (LAST_LOOKS if undisturbed else FLICKER)


def _last(history: History, track: Track) -> float:
    die = track.readings[-1]
    return history.near(die.centre, MIDDLE * die.side)
