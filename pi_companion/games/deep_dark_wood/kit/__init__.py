"""The printed kit of Deep Dark Wood."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from pi_companion.games.deep_dark_wood.kit import art, beast, printed_rules, scene, trees
from pi_companion.games.deep_dark_wood.rules import PICTURES, WoodBoard
from pi_companion.kit.art import animals
from pi_companion.kit.design import Rule
from pi_companion.kit.pen import Figure, Pen
from pi_companion.kit.sheets.pieces import medal
from pi_companion.kit.sheets.sheet import Sheet
from pi_companion.kit.sizes import BOARD_WIDTH
from pi_companion.kit.tracks.design import Scene, TrackKit
from pi_companion.kit.tracks.painter import SpaceArt, TrackPainter
from pi_companion.vision.sightings import Point

_TREE_PITCH = 55.0


class WoodKit(TrackKit[WoodBoard]):
    sprites: ClassVar[Mapping[str, Figure]] = {
        "tree": art.standing_tree,
        **{f"picture-{name}": figure for name, figure in art.PICTURES.items()},
        "icon-gruffalo": beast.beast,
        "icon-claws": art.beast_parts,
        "icon-animals": beast.frightened_animals,
    }
    notice = "The Gruffalo belongs to its authors and publishers, who have no part in this."
    scenes: ClassVar[Mapping[str, Scene[WoodBoard]]] = {"deep-dark-wood": Scene(scene.ROUTE, scene.paint)}
    title_band = 62.0

    @property
    def cover_spots(self) -> Sequence[Point]:
        if self.scene:
            return scene.STUMPS
        return [(BOARD_WIDTH - (n + 0.6) * _TREE_PITCH, self.title_band / 2) for n in range(len(PICTURES))]

    @property
    def hero(self) -> Figure:
        return animals.mouse

    @property
    def prize(self) -> Figure:
        return art.hazelnut

    def rules(self) -> Sequence[Rule]:
        return printed_rules.RULES

    def cutouts(self) -> Sequence[Sheet]:
        return [*super().cutouts(), trees.trees_sheet()]

    def beside_the_pieces(self, pen: Pen) -> None:
        medal(pen, self.prize, "The winner's hazelnut")

    @property
    def ends(self) -> tuple[Figure, Figure]:
        return self.hero, self.prize

    @property
    def title_room(self) -> float:
        return BOARD_WIDTH - len(PICTURES) * _TREE_PITCH

    def paint_space(self, painter: TrackPainter, space: int) -> None:
        kind = self.board.spaces.get(space)
        painter.marked_space(space, SpaceArt(*scene.SPACE_ART[kind]) if kind else None)

    def paint_features(self, painter: TrackPainter) -> None:
        for x, y in self.cover_spots:
            painter.feature(art.stump, x / self.zoom, y / self.zoom, 52 / self.zoom)
