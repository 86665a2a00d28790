"""What a grown-up can put on a space, or choose for the whole board, while teaching it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

MarkType = Literal["kind", "counted", "link", "edge", "item", "words"]
"""`kind`: what the space does. `counted`: the same, with a number. `link`: it leads to another space.
`edge`: something between it and the next. `item`: where the one such thing lies. `words`: a line to say."""


@dataclass(frozen=True)
class Mark:
    """A board has at most one `link` mark and one `words` mark."""

    key: str
    type: MarkType
    hint: str
    label: str = ""
    """For the page, where the key won't do."""
    setting: str = ""
    """The board file's key for it. Without one, it goes under `[spaces]`."""
    written: str = ""
    """How it goes under `[spaces]`, with `{}` for its count or for the space that it leads to."""
    unit: str = ""
    most: int = 0
    """What its number counts, and up to how many."""


@dataclass(frozen=True)
class BoardOption:
    """A setting of the board file: one of `choices`, each with its words, or else yes or no."""

    setting: str
    label: str
    default: str | bool = False
    choices: Mapping[str, str] = field(default_factory=dict)


def _counted(written: str, label: str, unit: str, most: int) -> Mark:
    hint = f"Set the number of {unit.lower()}, then tap each space."
    return Mark(written.format(2), "counted", hint, label, written=written, unit=unit, most=most)


MOVE_ON = _counted("+{}", "Move on", "Spaces", most=20)
MOVE_BACK = _counted("-{}", "Move back", "Spaces", most=20)
MISS_TURNS = _counted("miss {}", "Miss turns", "Turns", most=9)
JUMP = Mark("jump", "link", "A snake, a ladder or a bridge. Tap where it begins.", written="to {}")

_BY_EXAMPLE = {"+2": MOVE_ON, "-2": MOVE_BACK, "miss 2": MISS_TURNS, "to 1": JUMP}


def mark_for(kind: str, meaning: str) -> Mark:
    """The mark for one of a board's `kinds`. Those that come with a number are the same in every game."""
    return _BY_EXAMPLE.get(kind) or Mark(kind, "kind", f"{meaning}. Tap each one.")
