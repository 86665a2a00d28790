"""What the watcher reports."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]
"""A BGR picture."""
Point = tuple[float, float]
Face = int | str
"""What a die shows: a number of pips, or the name that a colour or a picture was taught by."""


@dataclass(frozen=True)
class Throw:
    """A throw has come to rest. `value` is None if it can't be read with confidence.

    Of several dice thrown together, `dice` holds each face, lowest first, and `value` their sum.
    """

    value: Face | None
    dice: tuple[Face | None, ...] = ()


@dataclass(frozen=True)
class MaybeThrow:
    """A die has come to rest, but may only have been set down. The family should be asked."""

    value: Face


@dataclass(frozen=True)
class DieLost:
    """The die was thrown out of view, or landed cocked."""


@dataclass(frozen=True)
class TokenSeen:
    """A piece was seen for the first time, or on a new space."""

    token: str
    space: int


Sighting = Throw | MaybeThrow | DieLost | TokenSeen


@dataclass(frozen=True)
class Occupancy:
    """What stands on each place of a board, and how sure that is."""

    pieces: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    """The name of every piece that is certainly there."""
    clear: frozenset[int] = frozenset()
    """The places that are seen so plainly that nothing else can be on them. Any other may hold more."""

    def on(self, place: int) -> tuple[str, ...]:
        return self.pieces.get(place, ())

    def places_of(self, name: str) -> list[int]:
        """A place for each piece of this name."""
        return sorted(place for place, names in self.pieces.items() for each in names if each == name)


@dataclass(frozen=True)
class Expected:
    """Where a piece in play last stood by the rules, and the spaces that it is being sent to or may choose.

    This only settles which piece is which. Nothing is reported that wasn't seen.
    """

    space: int
    due: tuple[int, ...] = ()


Expectations = Mapping[str, tuple[Expected, ...]]
"""One for each piece in play, by their names in order of play."""
