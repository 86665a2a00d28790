"""Events as a storyteller would have them, where the rules' own order sounds silly."""

from collections.abc import Sequence
from dataclasses import replace

from pi_companion.rules.model import Event

MISSED_TURNS = ("skipped", "still-stuck")
COLOUR_MOVES = ("next-colour", "second-colour")


def retold(events: Sequence[Event], last_player: str | None) -> list[Event]:
    """Leaves out the missed turns of whoever is about to play, since nobody has waited for them.

    An event that needs other words than usual gains the fact `wording`, which ends its phrase's name.
    """
    events = _with_repeats_marked(events)
    turn = next((event for event in events if event.kind == "turn"), None)
    if turn is None:
        return list(events)
    missed = [event for event in events if event.kind in MISSED_TURNS and event.player == turn.player]
    if turn is not events[-1]:
        wording = "with-news"  # The call to throw must wait, or the throw would cut the news off.
    elif any(event.kind == "skipped" for event in missed):
        wording = "after-rest"
    elif turn.player == last_player:
        wording = "again"
    else:
        wording = ""
    retold_turn = replace(turn, facts={**turn.facts, "wording": wording}) if wording else turn
    return [retold_turn if event is turn else event for event in events if event not in missed]


def _with_repeats_marked(events: Sequence[Event]) -> list[Event]:
    """A colour that a space gives again would sound like the companion repeating itself."""
    first_move = next((event for event in events if event.end is not None), None)
    return [
        replace(event, facts={**event.facts, "wording": "again"})
        if event.kind in COLOUR_MOVES and event is not first_move
        else event
        for event in events
    ]
