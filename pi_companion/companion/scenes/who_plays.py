"""Choosing the players by buttons alone."""

from collections.abc import Callable, Sequence

from pi_companion.companion.scenes.yes_or_no import YesOrNo
from pi_companion.companion.seating import MOST_PLAYERS, Seats
from pi_companion.companion.services.context import Context


def choose_seats(
    context: Context, pieces: Sequence[str], chosen: Callable[[Seats], None], leave: Callable[[], None]
) -> None:
    """Ask about each piece in turn, and about the younger rules for each that plays."""
    younger: dict[str, bool] = {}

    def ask_about(unasked: Sequence[str], players: tuple[str, ...]) -> None:
        if not unasked or len(players) == MOST_PLAYERS:
            chosen(Seats(players, younger=younger))
            return
        piece, *others = unasked

        def ask(phrase: str, answered: Callable[[bool], None]) -> None:
            context.scenes.open(YesOrNo(context, phrase, answered, leave, {"player": piece}))

        def plays(yes: bool) -> None:
            if yes:
                ask("players.ask-younger", is_younger)
            else:
                ask_about(others, players)

        def is_younger(yes: bool) -> None:
            if yes != context.settings.child(piece).younger:
                younger[piece] = yes
            ask_about(others, (*players, piece))

        ask("players.ask-playing", plays)

    context.say("panel.no-or-yes")
    ask_about(pieces, ())
