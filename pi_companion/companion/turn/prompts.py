"""What each phase lights, and what its buttons mean."""

from collections.abc import Mapping
from typing import TypeVar, cast

from pi_companion.companion.remote import Choice
from pi_companion.companion.seating import lamp_of
from pi_companion.companion.services.scene import Prompt
from pi_companion.companion.turn.phase import ConfirmThrow
from pi_companion.companion.turn.turn import Turn
from pi_companion.devices.protocols import Button
from pi_companion.rules.inputs import AskMove
from pi_companion.rules.model import Piece

T = TypeVar("T")


def prompt_for(turn: Turn, asides: Mapping[Button, str]) -> Prompt:
    """`asides` are buttons that answer something else, and give way to the turn's own."""
    player = turn.move.player if turn.move else turn.state.turn
    lamps = (lamp_of(player, turn.game.players),) if player else ()
    answers = {} if turn.own_turn else cast(dict[Button, str], dict(turn.question.buttons))
    if turn.move:
        buttons: dict[Button, str] = {**(answers if may_answer_early(turn) else {}), "go": "done"}
        return Prompt("move", buttons, lamps, places=moves_due(turn))
    if isinstance(turn.phase, ConfirmThrow):
        return Prompt("go", {"left": "no-throw", "go": "threw"}, lamps)

    extras = dict(asides)
    if turn.pieces.hinted or turn.question_must_wait or (turn.wants_choice and turn.context.settings.confirm):
        extras["go"] = "done"
    if turn.takes_taps or turn.wants_choice:
        return _while_tapping(turn, extras, lamps)
    if turn.wants_roll and turn.throwing == "companion":
        return Prompt("go", {"go": "throw", **extras}, lamps)
    if turn.own_turn or turn.question_must_wait:
        return Prompt("nothing", extras, lamps)
    if turn.question.dealt:
        return Prompt("card", {**extras, "middle": "deal"}, lamps)
    return Prompt("throw" if turn.wants_roll else "choice", extras | answers, lamps)


def _while_tapping(turn: Turn, extras: dict[Button, str], lamps: tuple[int, ...]) -> Prompt:
    entry = turn.entry or turn.new_entry()
    buttons = extras | entry.buttons() if entry.current else entry.buttons() | extras
    entered, following = entry.entered, entry.after_a_tap().current
    if not isinstance(turn.ask, AskMove):
        return Prompt("number", buttons, lamps, entered, following, may_throw=not turn.only_by_tapping)
    places = turn.state.places
    choices = (Choice(str(move), str(move.piece), places[move.piece], move.end) for move in turn.ask.options)
    return Prompt("pick", buttons, lamps, entered, following, choices=tuple(choices))


def may_answer_early(turn: Turn) -> bool:
    """The question that follows a move, before that move has been seen."""
    return not turn.context.settings.confirm and not turn.miscounted


def moves_due(turn: Turn) -> dict[str, int]:
    return {str(turn.move.piece): turn.move.end} if turn.move else {}


def by_name(pieces: Mapping[Piece, T]) -> dict[str, T]:
    return {str(piece): value for piece, value in pieces.items()}
