"""What the voice makes of Harvest: it counts with the child, and grows excited as the raven nears."""

from collections.abc import Mapping, Sequence

from pi_companion.games.harvest.board import RAVEN, OrchardBoard
from pi_companion.rules.model import Event, Piece, Place, Remark

MOST_TO_COUNT = 4
"""Counting more than this at every turn would keep the next child waiting."""
_NEARNESS = {0: "arrives", 1: "at-the-gate", 2: "close", 3: "nearer"}


def retold(events: Sequence[Event]) -> list[Event]:
    # Of two fruit from the last tree, only what is left in the end is counted.
    counts = [event for event in events if event.kind == "left"]
    told = (event for event in events if event.kind != "left" or event is counts[-1])
    return [_worded(event) for event in told]


def _worded(event: Event) -> Event:
    if event.kind == "raven" and (nearness := _NEARNESS.get(int(event.facts["needed"]))):
        return event.with_facts(wording=nearness)
    if event.kind == "basket" and event.facts["count"] == 2:
        return event.with_facts(wording="of-two")
    if event.kind == "lose" and not event.facts["count"]:
        return event.with_facts(wording="with-none")
    if event.kind != "left":
        return event
    match int(event.facts["count"]):
        case 0:
            return event.with_facts(wording="none")
        case 1:
            return event.with_facts(wording="very-last" if event.facts["trees"] == 1 else "one")
        case few if few <= MOST_TO_COUNT:
            return event.with_facts(wording="few", counting=few)
    return event


def standing(fruit_left: Mapping[str, int], steps_to_go: int) -> list[Remark]:
    trees = [
        Remark("standing-tree" if left else "standing-bare", {"fruit": colour, "count": left}, about=colour)
        for colour, left in fruit_left.items()
    ]
    return [*trees, Remark("standing-raven", {"needed": steps_to_go}, about=RAVEN)] if steps_to_go else trees


def directions(
    board: OrchardBoard, player: str, piece: Piece, stands: Place | None, belongs: Place
) -> list[Remark]:
    if piece.name != RAVEN:
        where = "basket" if belongs == board.basket_place else "tree"
        return [Remark(f"fruit-to-the-{where}", {"fruit": piece.name})]
    if belongs in (0, board.raven):
        return [Remark("raven-to-the-start" if belongs == 0 else "raven-to-the-orchard")]
    if stands is None:
        return [Remark("raven-from-the-start", {"count": belongs})]
    return [Remark("raven-on" if belongs > stands else "raven-back", {"count": abs(belongs - stands)})]
