"""All that a child can see and touch: the printed board, the pieces, the die, the trees and the buttons."""

import random
from collections.abc import Sequence
from typing import Protocol

from pi_companion.devices.protocols import Button
from pi_companion.rules.board import Board

SHAPES: dict[str, Button] = {"round": "left", "square": "middle", "triangle": "right", "go": "go"}
PICTURES = ("gruffalo", "claws", "eyes", "teeth", "animals")


class Muddled(Exception):
    """The words didn't do: a child couldn't follow them, or did and was refused."""


class Room(Protocol):
    """Where a deed has its effect. Nothing comes back from it but sound and light."""

    def thrown(self, value: int) -> None: ...

    def moved(self, piece: str, space: int) -> None: ...

    def pressed(self, button: Button) -> None: ...

    def set_out(self, pieces: dict[str, int]) -> None: ...


class Table:
    def __init__(self, board: Board, room: Room, chance: random.Random) -> None:
        self._board, self._room, self._chance = board, room, chance
        self.finish = board.length
        self.pieces: dict[str, int] = {}
        self.sword: int | str | None = None
        self.picture_showing = ""

    def throw(self) -> None:
        self._room.thrown(int(self._chance.choice(self._board.die.outcomes)))

    def press(self, shape: str) -> None:
        self._room.pressed(SHAPES[shape])

    def set_out(self, pieces: Sequence[str]) -> None:
        self.pieces, self.picture_showing = dict.fromkeys(pieces, 0), ""
        self._room.set_out(self.pieces)

    def add_piece(self, piece: str) -> None:
        self.pieces[piece] = 0
        self._room.set_out(self.pieces)

    def hop(self, piece: str, count: int) -> None:
        self.move(piece, self.pieces[piece] + count)

    def move(self, piece: str, space: int) -> None:
        self.pieces[piece] = space
        self._room.moved(piece, space)

    def go_through_tunnel(self, piece: str) -> None:
        exits = dict(getattr(self._board, "burrows", ()))
        if self.pieces[piece] not in exits:
            raise Muddled(f"{piece} is at no tunnel")
        self.move(piece, exits[self.pieces[piece]])

    def look_for(self, piece: str, things: Sequence[str]) -> None:
        if not self._printed_at(self.pieces[piece]).intersection(things):
            raise Muddled(f"{piece} finds no {things} on space {self.pieces[piece]}")

    def turn_over_tree(self) -> None:
        if self.picture_showing:
            raise Muddled("the last tree was never put back")
        self.picture_showing = self._chance.choice(PICTURES)

    def put_tree_back(self) -> None:
        self.picture_showing = ""

    def take_sword(self, piece: str) -> None:
        self.sword = piece

    def drop_sword(self, piece: str) -> None:
        self.sword = self.pieces[piece]

    def lay_sword_at_home(self) -> None:
        self.sword = getattr(self._board, "sword", None)

    def _printed_at(self, space: int) -> set[str]:
        board = self._board
        printed = {
            board.spaces.get(space, ""): True,
            "start": space == 0,
            "finish": space == board.length,
            "fence": space in getattr(board, "fences", ()),
            "burrow": space in dict(getattr(board, "burrows", ())),
        }
        return {thing for thing, is_there in printed.items() if is_there}
