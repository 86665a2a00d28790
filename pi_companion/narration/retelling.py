"""Events as a storyteller would have them, where the rules' own order sounds silly."""

from collections.abc import Sequence
from dataclasses import replace

from pi_companion.rules.model import Event

MISSED_TURNS = ("skipped", "still-stuck")
COLOUR_MOVES = ("next-colour", "second-colour")
CHANGES_TO_A_THROW = ("faster", "slower")
ASIDES = (*CHANGES_TO_A_THROW, "climb-over", "fly-over")


def retold(events: Sequence[Event], last_player: str | None) -> list[Event]:
    """Leaves out the missed turns of whoever is about to play, since nobody has waited for them.

    An event that needs other words than usual gains the fact `wording`, which ends its phrase's name.
    A throw's move gains `after_an_aside` if something was said about it first.
    """
    events = _with_moves_retold(events)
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
    retold_turn = _with_facts(turn, wording=wording) if wording else turn
    return [retold_turn if event is turn else event for event in events if event not in missed]


def _with_moves_retold(events: Sequence[Event]) -> list[Event]:
    first_move = next((event for event in events if event.end is not None), None)

    def marked(event: Event) -> Event:
        if event is first_move and events[0].kind in ASIDES:
            return _with_facts(event, after_an_aside=1)
        if event is not first_move and event.kind in COLOUR_MOVES:
            # A colour that a space gives again would sound like the companion repeating itself.
            return _with_facts(event, wording="again")
        return event

    # A fence sets the count, whatever was thrown.
    is_held_up = first_move is not None and first_move.kind == "walk-to-fence"
    return [marked(event) for event in events if not (is_held_up and event.kind in CHANGES_TO_A_THROW)]


def _with_facts(event: Event, **facts: int | str) -> Event:
    return replace(event, facts={**event.facts, **facts})
