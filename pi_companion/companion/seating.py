"""Who is playing, and which lamp is theirs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pi_companion.errors import CompanionError
from pi_companion.shelf.tables import Table
from pi_companion.store.settings import Settings

LAMP_COLOURS = ("red", "blue", "green", "yellow")
MOST_PLAYERS = len(LAMP_COLOURS)


@dataclass(frozen=True)
class Seats:
    players: tuple[str, ...] = ()
    robot: str | None = None
    from_table: bool = False
    """The game starts with the pieces where the camera sees them."""
    younger: Mapping[str, bool] = field(default_factory=dict)
    """Answers that differ from the saved profiles. They hold for this game and its rematches."""

    def is_younger(self, piece: str, settings: Settings) -> bool:
        return self.younger.get(piece, settings.child(piece).younger)

    @property
    def children(self) -> tuple[str, ...]:
        return tuple(player for player in self.players if player != self.robot)


def pieces_of(table: Table | None) -> tuple[str, ...]:
    if table and table.board.seats:
        return table.board.seats
    if table is None or table.printed or table.board.entry(LAMP_COLOURS[0]) is None:
        return LAMP_COLOURS
    try:
        return tuple(table.calibration().tokens) or LAMP_COLOURS
    except (CompanionError, OSError):
        return LAMP_COLOURS


def lamp_of(player: str, players: Sequence[str]) -> int:
    """A piece has the lamp of its own colour. Other colours take the lamps that are left."""
    if player in LAMP_COLOURS:
        return LAMP_COLOURS.index(player)
    spare = [lamp for lamp, colour in enumerate(LAMP_COLOURS) if colour not in players]
    return spare[[other for other in players if other not in LAMP_COLOURS].index(player)]
