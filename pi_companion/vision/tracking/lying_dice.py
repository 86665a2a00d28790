"""The dice that are known to lie on the table, or to have left it."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace

from pi_companion.vision.dice import Die
from pi_companion.vision.patch import Patch, carried
from pi_companion.vision.pixels import Array
from pi_companion.vision.tracking.motion import Motion

UNMOVED = 0.4
"""Die sides. Two readings so near are of a die that hasn't moved."""
_MOST = 12


@dataclass(eq=False)
class Known:
    """A die that has been seen at rest."""

    die: Die
    seen_at: float
    gone_at: float | None = None
    """When its place was first seen without it."""

    def is_at(self, die: Die, within: float = UNMOVED) -> bool:
        return math.dist(die.centre, self.die.centre) <= within * max(die.side, self.die.side)

    def place_has_changed(self, motion: Motion) -> bool:
        return motion.changed.near(self.die.centre, UNMOVED * self.die.side) > self.seen_at


class LyingDice:
    def __init__(self) -> None:
        self._known: deque[Known] = deque(maxlen=_MOST)

    def __iter__(self) -> Iterator[Known]:
        """The latest first."""
        return reversed(self._known)

    @property
    def dice(self) -> list[Die]:
        return [known.die for known in self if known.gone_at is None]

    @property
    def gone(self) -> list[Known]:
        return [known for known in self if known.gone_at is not None]

    def missing(self, motion: Motion) -> list[Known]:
        """Those that have gone, or may have."""
        return [known for known in self if known.gone_at is not None or known.place_has_changed(motion)]

    def add(self, die: Die, at: float, one_of: list[Known] | None = None) -> None:
        """`one_of` holds the missing dice that this may be. The likeliest is forgotten, and struck off."""
        if one_of:
            was = min(
                one_of, key=lambda known: (known.gone_at is None, math.dist(known.die.centre, die.centre))
            )
            one_of.remove(was)
            if was in self._known:
                self._known.remove(was)
        self._known.append(Known(die, at))

    def note_absent(self, patch: Patch, found: list[Die], motion: Motion, at: float) -> None:
        """A die that isn't read has gone only if its place has changed, and no hand is over it."""
        for known in self:
            die = known.die
            absent = known.gone_at is None and patch.holds(die.centre) and not any(map(known.is_at, found))
            if absent and not motion.hand_near(die.centre, UNMOVED * die.side):
                known.gone_at = at if known.place_has_changed(motion) else None
                known.seen_at = at

    def carry(self, drift: Array) -> None:
        for known in self:
            known.die = replace(known.die, centre=carried(known.die.centre, drift))
