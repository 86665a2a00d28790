"""A board as it is being taught by voice: its spaces so far, and what each one does."""

import json
import math
from dataclasses import dataclass, field

from pi_companion.rules.board import Board
from pi_companion.vision.sightings import Point

PLAIN = "plain"
LONGEST_SHIFT = 6
LEADS_ELSEWHERE = ("jump", "burrow")
_MARKS = {"fences": "fence", "burrows": "burrow", "sword": "sword"}


def kinds_of(board_type: type[Board]) -> list[str]:
    """What a space may be, in an order that keeps the common ones near `plain` from either side."""
    named = ["jump" if kind.startswith("to ") else kind for kind in board_type.kinds if kind[0] not in "+-"]
    marks = [_MARKS[setting] for setting in board_type.settings if setting in _MARKS]
    shifts = range(1, LONGEST_SHIFT + 1) if "+2" in board_type.kinds else ()
    return [PLAIN, *named, *marks, *(f"+{n}" for n in shifts), *(f"-{n}" for n in reversed(shifts))]


@dataclass
class Sketch:
    game: str
    centres: list[Point] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)
    exits: dict[int, int] = field(default_factory=dict)

    def add(self, centre: Point, kind: str) -> None:
        self.centres.append(centre)
        self.kinds.append(kind)

    def remove_last(self) -> None:
        del self.centres[-1], self.kinds[-1]
        self.exits.clear()

    def nearest(self, point: Point) -> int:
        return min(range(len(self.centres)), key=lambda space: math.dist(self.centres[space], point))

    def loose_end(self) -> int | None:
        """The first space that leads elsewhere, without its exit being known yet."""
        return next((space for space in self._spaces_of(*LEADS_ELSEWHERE) if space not in self.exits), None)

    def board_text(self) -> str:
        settings = {
            "game": self.game,
            "length": len(self.centres) - 1,
            "sword": next(reversed(self._spaces_of("sword")), None),
            "fences": self._spaces_of("fence"),
            "burrows": [[space, self.exits[space]] for space in self._spaces_of("burrow")],
        }
        spaces = {
            space: f"to {self.exits[space]}" if kind == "jump" else kind
            for space, kind in enumerate(self.kinds)
            if kind not in (PLAIN, *_MARKS.values())
        }
        lines = [f"{key} = {json.dumps(value)}" for key, value in settings.items() if value]
        return "\n".join([*lines, "[spaces]", *(f'{space} = "{kind}"' for space, kind in spaces.items())])

    def _spaces_of(self, *kinds: str) -> list[int]:
        return [space for space, kind in enumerate(self.kinds) if kind in kinds]
