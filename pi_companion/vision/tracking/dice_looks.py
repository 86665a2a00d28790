"""Where to look for dice next. A frame has time for one or two places, and most changes are no die."""

import math
from collections import deque
from dataclasses import dataclass

from pi_companion.vision.patch import Patch
from pi_companion.vision.tracking.lying_dice import LyingDice
from pi_companion.vision.tracking.motion import AT_REST, Motion

# The worth of a look.
LANDING = 3.0  # Where something was seen to land.
COMPANY = 2.0  # Where the other dice of a throw may be.
_OWN_PLACE = 1.5  # Where a die lay.
_LIKELY = 1.0  # From this up, a throw waits for the look.
_WORTHLESS = 0.25
_DISAPPOINTMENT = 0.35  # What a place loses each time that no die is found there.
_FADING = 0.2  # What a look loses in each second that it waits.

# In die sides.
_WIDEST = 8.0  # Of the view that is read at once.
_BLOB = 2.5  # A die with its sides and its shadow.
# In seconds.
_HAND_GONE = 1.0
_SWEEP, _LATELY = 3.0, 5.0  # While no die is in view, all that has lately changed is read this often.

_STARK = 3.0
"""The contrast that a die has on most tables, and a shadow seldom."""
_MOST = 40


@dataclass(frozen=True)
class _Look:
    patch: Patch
    worth: float
    since: float

    def worth_at(self, at: float) -> float:
        return self.worth - _FADING * (at - self.since)


class DiceLooks:
    """`side` is a die's likely width. With none, a die could be as large as any tile, so nothing is tiled."""

    def __init__(self, lying: LyingDice) -> None:
        self._lying = lying
        self._looks: list[_Look] = []
        self._taken: deque[_Look] = deque(maxlen=_MOST)
        self._swept_at = -math.inf

    def __bool__(self) -> bool:
        return bool(self._looks)

    def any_likely(self, at: float) -> bool:
        return any(look.worth_at(at) >= _LIKELY for look in self._looks)

    def any_urgent(self) -> bool:
        return any(look.worth >= COMPANY for look in self._looks)

    def take(self) -> Patch:
        self._taken.append(self._looks.pop())
        return self._taken[-1].patch

    def note_empty(self, patch: Patch, side: float, at: float) -> None:
        """While a die is away, a promising place is tried again: it may have been blurred."""
        look = next((look for look in reversed(self._taken) if look.patch is patch), None)
        worth = min(look.worth, COMPANY) - _DISAPPOINTMENT if look and self._lying.gone else 0
        its_old_place = any(patch.holds(known.die.centre) for known in self._lying)
        if worth > _LIKELY / 2 and patch.width < _BLOB * side and not its_old_place:
            self.add(patch, worth, None, at)

    def add(self, patch: Patch, worth: float, side: float | None, at: float) -> None:
        for tile in patch.tiles(_WIDEST * side) if side else [patch]:
            self._looks = [look for look in self._looks if not _makes_needless(tile, look, worth, at)]
            self._looks.append(_Look(tile, worth, at))
        self._looks = sorted(self._looks, key=lambda look: look.worth_at(at))[-_MOST:]

    def consider(self, patch: Patch, motion: Motion, side: float | None, *, size_known: bool) -> None:
        """Something has changed here, and nothing was seen to land."""
        worth = self._worth(patch, motion, side if size_known else None)
        if worth > _WORTHLESS:
            self.add(patch, worth, side, motion.looked_at)

    def plan_second_looks(self, motion: Motion, side: float | None) -> None:
        """Thumbnails miss things, so wherever anything has happened is read again."""
        at = motion.looked_at
        for known in self._lying:
            place = Patch.around(known.die.centre, known.die.side / 2)
            disturbed_at = motion.disturbed.near(place.centre, place.width / 2)
            if known.gone_at is None and known.seen_at < disturbed_at < at - AT_REST:
                self.add(place, 0, side, at)
        since = max([self._swept_at, *(known.gone_at or at for known in self._lying)])
        if at - since > _SWEEP and self._swept_at < motion.disturbed.latest:
            self._swept_at = at
            for patch in motion.changed.patches_since(at - _LATELY):
                self.add(patch.grown((side or 0) / 2), 0, side, at)

    def _worth(self, patch: Patch, motion: Motion, side: float | None) -> float:
        """How likely it is that a die has come or gone here."""
        lying = self._lying
        if any(
            patch.holds(die.centre) and not motion.hand_near(die.centre, die.side / 3) for die in lying.dice
        ):
            return _OWN_PLACE
        if side and (patch.thickness < side or not motion.view.grown(-side).holds(patch.centre)):
            return 0.0
        restless, oversize = (
            motion.is_restless(patch.centre),
            max(1, patch.width / (_BLOB * side)) if side else 1,
        )
        if lying.dice and not lying.gone and (oversize > 2 or not lying.missing(motion)):
            # Every die lies undisturbed, so only another that came by itself would matter.
            by_hand = motion.touched.near(patch.centre, patch.thickness / 2) > motion.looked_at - _HAND_GONE
            if restless or (by_hand and side) or patch.contrast < _STARK or oversize > 2:
                return 0.0
        return _LIKELY * min(patch.contrast / _STARK, 2) / oversize / (4 if restless else 1)


def _makes_needless(tile: Patch, look: _Look, worth: float, at: float) -> bool:
    return look.worth_at(at) <= worth and look.patch.width <= tile.width and tile.holds(look.patch.centre)
