"""What the voice makes of Witch's Castle, beyond its events as they come."""

from collections.abc import Sequence

from pi_companion.games.witchs_castle.magic import CastleState
from pi_companion.rules.model import Event, Movement, Remark

_CHANGES_TO_A_THROW = ("faster", "slower")
_ASIDES = (*_CHANGES_TO_A_THROW, "climb-over", "fly-over")


def retold(events: Sequence[Event]) -> Sequence[Event]:
    move = next((event for event in events if isinstance(event, Movement)), None)
    if move is None or events[0].kind not in _ASIDES:
        return events
    # After "Two extra!", "Move seven!" is enough. A fence sets the count, whatever was thrown.
    untold = _CHANGES_TO_A_THROW if move.kind == "walk-to-fence" else ()
    return [
        event.with_facts(briefly=1) if event is move else event
        for event in events
        if event.kind not in untold
    ]


def sword_of(state: CastleState, ending: str = "") -> Remark:
    if isinstance(state.sword, str):
        return Remark(f"sword-with{ending}", {"player": state.sword})
    return Remark(f"sword-at{ending}", {"space": state.sword})


def changes(before: CastleState, after: CastleState) -> list[Remark]:
    remarks = [
        Remark("forms-again", {"player": player, "forms": form})
        for player, form in after.forms.items()
        if before.forms.get(player, form) != form
    ]
    return remarks if after.sword == before.sword else [*remarks, sword_of(after, "-again")]
