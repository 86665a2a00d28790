"""The printed kit of Harvest."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import ClassVar

from pi_companion.games.harvest.board import BASKET, RAVEN, OrchardBoard
from pi_companion.games.harvest.kit import art, cutouts, plan, scene
from pi_companion.kit.art import scenery, tale
from pi_companion.kit.design import Kit, PieceLook, Rule
from pi_companion.kit.faces import sign_of
from pi_companion.kit.painter import BoardPainter
from pi_companion.kit.palette import INKS, colour_called, stand_ins
from pi_companion.kit.pen import Figure, Pen
from pi_companion.kit.sheets.sheet import Sheet
from pi_companion.rules.model import Place
from pi_companion.vision.sightings import Point


class HarvestKit(Kit[OrchardBoard]):
    sprites: ClassVar[Mapping[str, Figure]] = {
        RAVEN: art.raven,
        BASKET: art.basket,
        **{f"fruit-{colour}": partial(art.fruit, colour=colour) for colour in INKS},
    }

    @cached_property
    def _colours(self) -> dict[str, str]:
        """What each tree's fruit is printed in. Black is the raven's."""
        return stand_ins(self.board.trees, taken=["black"])

    @property
    def places(self) -> Sequence[Point]:
        return [*plan.steps(self.board), *plan.tree_middles(self.board), plan.BASKET_MIDDLE]

    @property
    def spots(self) -> Mapping[Place, Sequence[Point]]:
        board = self.board
        trees = zip(board.tree_places.values(), plan.tree_middles(board), board.trees.values(), strict=True)
        on_trees = {place: plan.fruit_spots(middle, crop) for place, middle, crop in trees}
        return {**on_trees, board.basket_place: plan.basket_spots(board)}

    @property
    def pieces(self) -> Mapping[str, PieceLook]:
        fruit = {
            tree: PieceLook(f"fruit-{colour}", INKS[colour], plan.fruit_width(self.board))
            for tree, colour in self._colours.items()
        }
        return {**fruit, RAVEN: PieceLook(RAVEN, art.RAVEN_INK, plan.RAVEN_WIDTH)}

    @property
    def prize(self) -> Figure:
        return art.basket

    @staticmethod
    def sign(word: str) -> Figure:
        if colour := colour_called(word):
            return partial(art.fruit, colour=colour)
        return {RAVEN: art.raven, BASKET: art.basket}.get(word) or sign_of(word)

    def face(self, name: str) -> Figure:
        return super().face(self._colours.get(name, name))

    def paint(self, pen: Pen) -> None:
        scene.paint(BoardPainter(pen, self.key), self.board, self._colours, self.name)

    def cutouts(self) -> Sequence[Sheet]:
        crops = {self._colours[tree]: crop for tree, crop in self.board.trees.items()}
        return cutouts.tent_sheets(crops, plan.fruit_width(self.board))

    def rules(self) -> Sequence[Rule]:
        picks = "Pick any fruit you like." if self.board.basket == 1 else "Pick any two fruit, one at a time."
        return (
            Rule(
                scenery.tree,
                "Get ready",
                "Stand a fruit on each spot of its own tree, and the raven in its nest. You all play "
                "together. Take turns to throw the die once.",
            ),
            Rule(
                self.sign(next(iter(self._colours.values()))),
                "A fruit",
                "Pick one of that colour, and put it in the basket. If its tree is bare, nothing happens.",
            ),
            Rule(art.basket, "The basket", picks),
            Rule(art.raven, "The raven", "The cheeky raven hops one stone nearer to the gate."),
            Rule(
                tale.trophy,
                "Winning",
                "Pick the last fruit, and you all win. If the raven reaches the last stone first, it "
                "has the feast. Then try again!",
            ),
        )
