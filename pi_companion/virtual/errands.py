"""What the companion is asking to have moved, in terms of this table's own things."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from pi_companion.companion.remote import View
from pi_companion.virtual.table import Arrangement


@dataclass(frozen=True)
class Errand:
    reason: Literal["asked", "choice", "item"]
    """Only one of the choices is to be made. An item is mentioned once, and the game doesn't wait for it."""
    things: tuple[str, ...]
    """Any one of these will do."""
    place: int | None
    text: str = ""
    """A choice, as the panel offers it."""


def is_on_its_board(view: View, scene: Arrangement) -> bool:
    """The companion's board may be one that was taught from this very table."""
    return view.table == scene.board_key or bool(view.seen)


def errands(view: View, scene: Arrangement) -> list[Errand]:
    if not is_on_its_board(view, scene) or view.length != len(scene.board.watched) - 1:
        return []
    belongs = {**view.belongs, **view.places}
    names = dict.fromkeys(map(_called, view.places))
    asked = [errand for name in names for errand in _to_match(scene, name, belongs)]
    return [*asked, *([] if view.moves_due else [*_choices(view, scene), *_items(view, scene)])]


def _to_match(scene: Arrangement, called: str, belongs: Mapping[str, int]) -> Iterator[Errand]:
    """Pieces of one name are interchangeable, so only how many stand on each place matters."""
    wanted = Counter[int | None](place for piece, place in belongs.items() if _called(piece) == called)
    standing = Counter(thing.place for thing in scene.things if thing.called == called)
    wanted[scene.board.aside(called)] += standing.total() - wanted.total()  # This game may not use them all.
    for start, end in zip((standing - wanted).elements(), (wanted - standing).elements(), strict=False):
        yield Errand("asked", _standing_on(scene, called, start), end)


def _choices(view: View, scene: Arrangement) -> list[Errand]:
    """The panel may be offering just one. There are none once one is made, seen or not."""
    names = {_called(choice.piece) for choice in view.choices}
    starts = {choice.start for choice in view.choices}
    if any(errand.place in starts for name in names for errand in _to_match(scene, name, view.belongs)):
        return []
    offered = (
        Errand("choice", _standing_on(scene, _called(each.piece), each.start), each.end, each.text)
        for each in view.choices
        if view.entered in ((), (each.text,))
    )
    return [errand for errand in offered if errand.things]


def _items(view: View, scene: Arrangement) -> Iterator[Errand]:
    """The state has an item's place, or else who carries it, and then it goes off the board."""
    state = view.state if view.state and view.scene == "game" else {}
    for thing in scene.things:
        if thing.kind == "item" and thing.name in state:
            place = where if isinstance(where := state[thing.name], int) else None
            if thing.place != place:
                yield Errand("item", (thing.name,), place)


def _standing_on(scene: Arrangement, called: str, place: int | None) -> tuple[str, ...]:
    """The top one first."""
    return tuple(
        thing.name for thing in reversed(scene.things) if (thing.called, thing.place) == (called, place)
    )


def _called(piece: str) -> str:
    return piece.partition("#")[0]
