"""Who is playing, and choosing that by buttons alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pi_companion.companion.scenes.question import Question
from pi_companion.companion.stage import Stage
from pi_companion.errors import CompanionError
from pi_companion.store.board_library import Table
from pi_companion.store.settings import Child

LAMP_COLOURS = ("red", "blue", "green", "yellow")
MOST_PLAYERS = len(LAMP_COLOURS)


@dataclass(frozen=True)
class Seats:
    players: tuple[str, ...] = ()
    robot: str | None = None
    from_table: bool = False
    """The game starts with the pieces where the camera sees them."""

    @property
    def children(self) -> tuple[str, ...]:
        return tuple(player for player in self.players if player != self.robot)


def pieces_of(table: Table | None) -> tuple[str, ...]:
    if table is None or table.printed:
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


def set_younger(stage: Stage, piece: str, younger: bool) -> None:
    child = Child.model_validate({**stage.settings.child(piece).model_dump(), "younger": younger})
    stage.change_settings(children={**stage.settings.children, piece: child})


def ask_who_plays(stage: Stage, chosen: Callable[[Seats], None], leave: Callable[[], None]) -> None:
    """Ask about each piece in turn, and about the younger rules for each that plays."""

    def ask_about(pieces: Sequence[str], players: tuple[str, ...]) -> None:
        if not pieces or len(players) == MOST_PLAYERS:
            chosen(Seats(players))
            return
        piece, facts = pieces[0], {"player": pieces[0]}

        def plays(yes: bool) -> None:
            if yes:
                stage.go_to(Question(stage, "players.ask-younger", is_younger, leave, facts))
            else:
                ask_about(pieces[1:], players)

        def is_younger(yes: bool) -> None:
            set_younger(stage, piece, yes)
            ask_about(pieces[1:], (*players, piece))

        stage.go_to(Question(stage, "players.ask-playing", plays, leave, facts))

    stage.say("panel.no-or-yes")
    ask_about(pieces_of(stage.table), ())
