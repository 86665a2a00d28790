"""The first release's two half-taught boards, the voice's and the page's, in terms of `BoardDraft`."""

from dataclasses import dataclass, field
from typing import Any

from pi_companion.companion.board_draft import BoardDraft, DraftSpace
from pi_companion.vision.sightings import Point

LEADS_ELSEWHERE = ("jump", "burrow")


class Spot(DraftSpace):
    def __init__(self, *, fence: bool = False, sword: bool = False, **fields: Any) -> None:
        fields.update(fence=fence, sword=sword)
        super().__init__(**fields)


class Plan(BoardDraft):
    def __init__(self, *, finish: str = "overshoot", six_again: bool = False, **fields: Any) -> None:
        fields.update(finish=finish, six_again=six_again)
        super().__init__(**fields)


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
        return self._draft().nearest(point)

    def loose_end(self) -> int | None:
        return self._draft().loose_end()

    def board_text(self) -> str:
        return self._draft().board_text()

    def _draft(self) -> BoardDraft:
        draft = BoardDraft(game=self.game)
        for centre, kind in zip(self.centres, self.kinds, strict=True):
            draft.add(centre, kind)
        for entrance, end in self.exits.items():
            draft.link(entrance, end)
        return draft
