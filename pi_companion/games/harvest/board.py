"""The orchard: its trees, the basket and the raven's path."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from pi_companion.errors import Message
from pi_companion.rules.board import Board
from pi_companion.rules.board_sheet import BoardError, BoardSheet, read_colour, read_number
from pi_companion.rules.die import Die
from pi_companion.rules.model import Place
from pi_companion.rules.spelling import quoted

RAVEN, BASKET = "raven", "basket"
FEWEST_TREES, MOST_TREES = 2, 4
MOST_FRUIT, MOST_STEPS = 10, 20


@dataclass(frozen=True, kw_only=True)
class OrchardBoard(Board):
    """Its places are the raven's path from 0, then each tree, and last the basket, which is not watched.

    A fruit is named by its colour.
    """

    game = "harvest"
    settings = ("raven", "basket", "trees")
    tables = ("trees",)
    lies_loose = True

    raven: int
    """Its steps to the orchard."""
    basket: int
    """How many fruit that face gives."""
    trees: Mapping[str, int]

    @classmethod
    def read(cls, sheet: BoardSheet) -> Self:
        return cls(
            name=sheet.name,
            trees=_read_trees(sheet.values.get("trees")),
            raven=sheet.number("raven", 1, MOST_STEPS, example=6),
            basket=sheet.number("basket", 1, 2, example=1),
        )

    @cached_property
    def die(self) -> Die:
        return Die((*self.trees, BASKET, RAVEN))

    @cached_property
    def tree_places(self) -> dict[str, Place]:
        return {colour: place for place, colour in enumerate(self.trees, start=self.raven + 1)}

    @property
    def basket_place(self) -> Place:
        return self.watched.stop

    @property
    def watched(self) -> range:
        return range(self.raven + 1 + len(self.trees))

    def route(self, name: str) -> Sequence[Place]:
        if name == RAVEN:
            return range(self.raven + 1)
        return (self.tree_places[name], self.basket_place) if name in self.trees else ()

    def pieces_in_words(self, name: str) -> Message:
        return Message("the raven") if name == RAVEN else Message("{colour} fruit", colour=name)

    def place_in_words(self, name: str, place: Place) -> Message:
        if name != RAVEN:
            return Message("in the basket" if place == self.basket_place else "on the tree")
        steps = self.raven - place
        if steps > 1:
            return Message("{steps} steps from the orchard", steps=steps)
        return Message("one step from the orchard" if steps else "in the orchard")

    @property
    def picture(self) -> str:
        return f"{self.game} {self.raven} {dict(self.trees)} {self.first_name}"


def _read_trees(table: object) -> dict[str, int]:
    if not isinstance(table, Mapping):
        raise BoardError("write [trees] on a line of its own, then a line for each, such as red = 4.")
    trees: dict[str, int] = {}
    for written, value in table.items():
        colour = read_colour(written)
        if colour in (RAVEN, BASKET, "name", "game"):
            raise BoardError(
                "{written} is no tree. That setting goes above [trees].", written=quoted(written)
            )
        if colour in trees:
            raise BoardError("the {colour} tree is listed twice.", colour=colour)
        trees[colour] = read_number(value, f"the {colour} tree's fruit")
        if not 1 <= trees[colour] <= MOST_FRUIT:
            raise BoardError(
                "the {colour} tree must have 1 to {most} fruit, not {trees}.",
                colour=colour,
                most=MOST_FRUIT,
                trees=f"{trees[colour]:,}",
            )
    if not FEWEST_TREES <= len(trees) <= MOST_TREES:
        raise BoardError(
            "there must be {fewest} to {most} trees, not {number}.",
            fewest=FEWEST_TREES,
            most=MOST_TREES,
            number=f"{len(trees):,}",
        )
    return trees
