"""The printed kit of Witch's Castle."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import ClassVar

from pi_companion.games.witchs_castle.board import PRINTED_CARDS, CastleBoard
from pi_companion.games.witchs_castle.kit import art, cards, costumes, printed_rules, scene
from pi_companion.kit.art import tale
from pi_companion.kit.design import Rule
from pi_companion.kit.palette import CREAM, INK, SAND, SKY, WHITE
from pi_companion.kit.pen import BODY, Figure, Pen, box
from pi_companion.kit.sheets.sheet import Sheet
from pi_companion.kit.tracks.design import Scene, TrackKit
from pi_companion.kit.tracks.painter import SpaceArt, TrackPainter, shift_art
from pi_companion.rules.model import Place


class CastleKit(TrackKit[CastleBoard]):
    sprites: ClassVar[Mapping[str, Figure]] = {
        "sword": art.sword,
        **{f"form-{name}": figure for name, figure in art.FORMS.items()},
        **{f"card-{name}": partial(cards.card, name=name) for name in PRINTED_CARDS},
        **{f"icon-{icon.__name__}": icon for icon in (art.low, art.high, art.stay, art.change)},
    }
    scenes: ClassVar[Mapping[str, Scene[CastleBoard]]] = {"witchs-castle": Scene(scene.ROUTE, scene.paint)}

    @property
    def items(self) -> Mapping[str, Place]:
        return {"sword": self.board.sword}

    @property
    def hero(self) -> Figure:
        return art.human

    @property
    def prize(self) -> Figure:
        return tale.castle

    def rules(self) -> Sequence[Rule]:
        return printed_rules.RULES

    def cutouts(self) -> Sequence[Sheet]:
        return [*super().cutouts(), *cards.card_sheets(self.board.deck), costumes.costumes_sheet()]

    def beside_the_pieces(self, pen: Pen) -> None:
        # Long and thin, so that it lies beside a piece and is nothing like a die.
        for x in (0, 20):
            pen.shape(box(x - 8, -18, 16, 36, 7), CREAM, INK, 0.25)
            pen.put(art.sword, x, 0, 27, turn=-45)
        pen.text("The sword, and a spare", 0, -24, 3, font=BODY)

    @property
    def ends(self) -> tuple[Figure, Figure]:
        return self.hero, self.prize

    def paint_space(self, painter: TrackPainter, space: int) -> None:
        painter.marked_space(space, self._art_of(space))

    def paint_features(self, painter: TrackPainter) -> None:
        for entrance, way_out in self.board.burrows:
            painter.trail(entrance, way_out)
        scene.paint_fences(painter, self.board)

    def _art_of(self, space: int) -> SpaceArt | None:
        kind, burrows = self.board.spaces.get(space), dict(self.board.burrows)
        if kind in ("change", "card"):
            return SpaceArt(art.swirl if kind == "change" else art.card, WHITE)
        if kind:
            return shift_art(int(kind), self.track.heading(space))
        if space == self.board.sword:
            return SpaceArt(art.sword, SKY)
        if space in burrows or space in burrows.values():
            return SpaceArt(art.burrow_in if space in burrows else art.burrow_out, SAND)
        return None
