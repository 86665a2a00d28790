"""What a grown-up has tapped on the picture of their board, and the board file that it amounts to."""

from collections.abc import Mapping
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from pi_companion.errors import UserError
from pi_companion.rules import toml_text
from pi_companion.rules.board import MAX_LENGTH, MAX_TEXT, Board
from pi_companion.rules.catalog import GAMES, parse_board
from pi_companion.store.board_library import LONGEST_NAME
from pi_companion.vision.sightings import Point
from pi_companion.web.replies import Form


class Spot(Form):
    """A space. Others refer to it by `id`, because its number changes when one is inserted before it."""

    id: int
    x: float
    y: float
    kind: str = Field(default="", max_length=20)
    """As in a board file."""
    to: int | None = None
    """Where its burrow or jump comes out."""
    fence: bool = False
    sword: bool = False
    say: str = Field(default="", max_length=MAX_TEXT)


class Plan(Form):
    """Saved at every tap, so it may be unfinished. Only `board` insists that it makes sense."""

    step: Literal["game", "photo", "path", "marks", "pieces", "try"] = "game"
    name: str = Field(default="", max_length=LONGEST_NAME)
    game: str = next(iter(GAMES))
    spots: list[Spot] = Field(default=[], max_length=MAX_LENGTH + 1)
    finish: str = Field(default="overshoot", max_length=20)
    six_again: bool = False

    @field_validator("game")
    @classmethod
    def _is_a_game(cls, game: str) -> str:
        if game not in GAMES:
            raise ValueError("there is no such game")
        return game

    @model_validator(mode="after")
    def _ids_are_sound(self) -> Self:
        numbers = self.numbers()
        if len(numbers) < len(self.spots) or any(
            s.to is not None and s.to not in numbers for s in self.spots
        ):
            raise ValueError("each space needs an id of its own, and may lead only to another")
        return self

    def numbers(self) -> dict[int, int]:
        """Each space's number, by its id."""
        return {spot.id: number for number, spot in enumerate(self.spots)}

    def points(self) -> list[Point]:
        return [(spot.x, spot.y) for spot in self.spots]

    def board(self) -> Board:
        """Goes through the board file's own reader, so that both refuse the same things in the same words."""
        if len(self.spots) < 3:
            raise UserError("Tap the spaces first: the start, the finish, and every one between.")
        numbers, spots = self.numbers(), list(enumerate(self.spots))
        links = {number: numbers[spot.to] for number, spot in spots if spot.to is not None}
        possible = {
            "sword": next((number for number, spot in spots if spot.sword), None),
            "fences": [number for number, spot in spots if spot.fence],
            "burrows": list(links.items()),
            "finish": self.finish,
            "six_again": self.six_again,
        }
        wanted = GAMES[self.game].board_type.settings
        own = {key: value for key, value in possible.items() if key in wanted}
        if own.get("sword", 0) is None:
            raise UserError("Mark the space where the sword lies.")
        jumps = {} if "burrows" in own else {number: f"to {end}" for number, end in links.items()}
        spaces = {number: _space(jumps.get(number, spot.kind), spot.say) for number, spot in spots}
        settings = {"game": self.game, "name": self.name, "length": len(spots) - 1, **own}
        return parse_board("\n".join([*_lines(settings), "[spaces]", *_lines(spaces)]), "Check the marks")


def _space(kind: str, say: str) -> object:
    if not say.strip():
        return kind
    return {"do": kind, "say": say} if kind else {"say": say}


def _lines(values: Mapping[str, object] | Mapping[int, object]) -> list[str]:
    return [f"{key} = {toml_text.dump(value)}" for key, value in values.items()]
