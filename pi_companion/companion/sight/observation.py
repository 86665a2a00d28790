"""What the game loop knows of the table. Free of OpenCV, so that the first words needn't wait for it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from pi_companion.devices.protocols import Part
from pi_companion.rules.catalog import outset
from pi_companion.shelf.tables import Table
from pi_companion.vision.sightings import Expectations, Expected, Image, Occupancy, Sighting


@dataclass(frozen=True)
class Focus:
    """What the companion wants looked at."""

    table: Table | None = None
    among: tuple[Table, ...] = ()
    """Boards to look for, whenever `table` is not the one in view."""
    cards: bool = False
    expected: Expectations = field(default_factory=dict)
    """The pieces in play, in order of play. Those that look alike are told apart only by this."""


def at_the_outset(table: Table | None, players: Iterable[str]) -> Expectations:
    places = outset(table.board, tuple(dict.fromkeys(players))) if table else {}
    names = dict.fromkeys(piece.name for piece in places)
    return {name: tuple(Expected(at) for piece, at in places.items() if piece.name == name) for name in names}


@dataclass(frozen=True)
class Glance:
    """The table in one frame."""

    at: float = 0.0
    table: str | None = None
    """The board that is in view, if it is the one in focus."""
    is_loose: bool = False
    """That game has no board, so any table will do for it."""
    sightings: tuple[Sighting, ...] = ()
    occupancy: Occupancy = field(default_factory=Occupancy)
    still_since: float | None = 0.0
    """None while something moves."""
    recognised: str | None = None
    """Another board that has just been found."""
    card: str | None = None
    """An answer that has just been held up."""
    strange_die: str | None = None
    """The board in focus, if its die has faces that the camera has never been shown."""
    blind: bool = False
    """The picture shows nothing of the table now: it is dark, covered, or has been stuck for seconds."""


class Sight(Part, Protocol):
    @property
    def has_searched(self) -> bool:
        """Whether the board in focus has been looked for yet. On a slow computer that takes seconds."""

    def focus(self, focus: Focus) -> None: ...

    def glances(self) -> list[Glance]:
        """Those since the last call."""

    def frame(self, annotated: bool = False) -> Image | None: ...

    def doubts(self) -> Sequence[tuple[str, Image]]: ...
