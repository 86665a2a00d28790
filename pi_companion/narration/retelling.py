"""Events as a storyteller would have them, where the rules' own order sounds silly."""

from collections.abc import Sequence

from pi_companion.rules.game import Game
from pi_companion.rules.model import Event

MISSED_TURNS = ("skipped", "still-stuck")


def retold(game: Game, events: Sequence[Event], last_player: str | None) -> list[Event]:
    """The game's own retelling, less the missed turns of whoever is about to play: nobody waited for them."""
    events = game.retell(events)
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
    retold_turn = turn.with_facts(wording=wording) if wording else turn
    return [retold_turn if event is turn else event for event in events if event not in missed]
