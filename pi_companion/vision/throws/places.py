"""Where a die may have come or gone, in the order in which those places are worth searching."""

from dataclasses import dataclass, replace
from enum import IntEnum

from pi_companion.vision.patch import Patch, carried
from pi_companion.vision.pixels import Array

_STALE = 2.0
"""Seconds after which a change that has waited is no longer worth a look."""


class Reason(IntEnum):
    """The least pressing first."""

    LARGE_CHANGE = 0
    STOCKTAKING = 1
    """The picture has just begun, and any die in it must be known for one that was lying there."""
    SLOWING = 2
    SMALL_CHANGE = 3
    COMPANY = 4
    """Other dice of the same throw may be there."""
    LANDING = 5


@dataclass(frozen=True)
class Place:
    patch: Patch
    reason: Reason
    since: float
    attempt: int = 0
    """How many searches there have found nothing."""
    tried_at: float = -1.0


class Places:
    def __init__(self) -> None:
        self._waiting: list[Place] = []

    def add(self, place: Place) -> None:
        """It stands in for any that it covers, unless they are more pressing."""
        self._waiting = [each for each in self._waiting if not _covers(place, each)] + [place]

    def promote(self, reason: Reason, to: Reason) -> None:
        self._waiting = [
            replace(each, reason=to) if each.reason is reason else each for each in self._waiting
        ]

    def any_for(self, reason: Reason) -> bool:
        return any(place.reason is reason for place in self._waiting)

    def any_untried(self, least: Reason) -> bool:
        return any(place.reason >= least and not place.attempt for place in self._waiting)

    def next(self, at: float) -> Place | None:
        """A place is tried only once in a look."""
        self._waiting = [
            each for each in self._waiting if at - each.since < _STALE or each.reason is Reason.STOCKTAKING
        ]
        untried = (each for each in self._waiting if each.tried_at < at)
        return max(untried, key=lambda each: (each.reason, -each.attempt, each.patch.contrast), default=None)

    def remove(self, place: Place) -> None:
        self._waiting.remove(place)

    def carry(self, drift: Array) -> None:
        self._waiting = [
            replace(each, patch=each.patch.centred_on(carried(each.patch.centre, drift)))
            for each in self._waiting
        ]


def _covers(new: Place, old: Place) -> bool:
    as_wide = 1.5 * new.patch.width >= old.patch.width
    return new.reason >= old.reason and as_wide and new.patch.holds(old.patch.centre)
