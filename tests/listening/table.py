"""All that a child can see and touch: the printed board, the pieces, the die, the trees and the buttons."""

import random
from collections.abc import Sequence
from typing import Protocol

from pi_companion.devices.protocols import Button
from pi_companion.rules.board import Board

SHAPES: dict[str, Button] = {"round": "left", "square": "middle", "triangle": "right", "go": "go"}
PICTURES = ("gruffalo", "claws", "eyes", "teeth", "animals")
DRAWN = {
    "Snakes and Ladders": {"ladder": (3, 8, 18, 27, 37), "snake": (16, 25, 34, 43, 47)},
    "Goose Chase": {
        "goose": (5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59),
        "bridge": (6,),
        "inn": (19,),
        "well": (31,),
        "maze": (42,),
        "tower": (52,),
        "whirlwind": (58,),
        "pond": (63,),
    },
    "Rainbow Trail": {"balloon": (4, 14), "rainbow": (25,)},
}


class Muddled(Exception):
    """The words didn't do: a child couldn't follow them, or did and was refused."""


class Room(Protocol):
    """Where a deed has its effect. Nothing comes back from it but sound and light."""

    def thrown(self, dice: Sequence[str], whole: str | None) -> None:
        """Some dice come to rest. `whole` is the throw, if they complete it."""

    def tapped(self, whole: str) -> None: ...

    def moved(self, piece: str, space: int) -> None: ...

    def pressed(self, button: Button) -> None: ...

    def set_out(self, pieces: dict[str, int]) -> None: ...

    def laid(self, stands: dict[str, list[int]]) -> None: ...

    def carried(self, name: str, start: int, end: int) -> None:
        """One of several pieces that look alike has been moved."""

    def hesitated(self) -> None: ...

    def settled(self) -> None:
        """A choice has been made by moving."""

    def forgotten(self) -> None:
        """What has just been said needs no acting on."""


class Table:
    def __init__(self, board: Board, room: Room, chance: random.Random) -> None:
        self._board, self._room, self._chance = board, room, chance
        self.finish = len(board.watched) - 1
        self.pieces: dict[str, int] = {}
        self.sword: int | str | None = None
        self.picture_showing = ""
        self.untapped: list[str] = []
        """The faces that lie on the table, and that the camera won't read."""
        self.was_just_on: dict[str, int] = {}
        self.came_from: dict[str, int] = {}
        self._throw, self._in_hand = "", ""

    def begin_a_throw(self) -> None:
        self.came_from = dict(self.pieces)

    def throw(self) -> None:
        """A small hand may manage only one of two dice."""
        self.begin_a_throw()
        self._throw = self._chance.choice(self._board.die.outcomes)
        dice = self._throw.split("+")
        if len(dice) > 1 and self._chance.random() < 0.3:
            self._in_hand = dice[1]
            self._room.thrown(dice[:1], None)
        else:
            self._room.thrown(dice, self._throw)

    def throw_the_other(self) -> None:
        if not self._in_hand:
            raise Muddled("there is no other die")
        self._room.thrown([self._in_hand], self._throw)
        self._in_hand = ""

    def spin(self) -> None:
        self.begin_a_throw()
        self._throw = self._chance.choice(self._board.die.outcomes)
        self.untapped = self._throw.split("+")

    def accept_the_taps(self) -> None:
        del self.untapped[0]
        self.press("go")
        if not self.untapped:
            self._room.tapped(self._throw)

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
        self.was_just_on[piece], self.pieces[piece] = self.pieces[piece], space
        self._room.moved(piece, space)

    def hop_to(self, piece: str, colour: str, times: int) -> None:
        ahead = range(self.pieces[piece] + 1, self.finish)
        alike = [space for space in ahead if colour in self._printed_at(space)]
        if len(alike) < times:
            raise Muddled(f"{piece} finds no {colour} ahead")
        self.move(piece, alike[times - 1])

    def go_through_tunnel(self, piece: str) -> None:
        """Or along a ladder, a snake or a dotted line."""
        jumps = {space: int(kind[3:]) for space, kind in self._board.spaces.items() if kind.startswith("to ")}
        exits = jumps | dict(getattr(self._board, "burrows", ()))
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
        colours, pictures = getattr(board, "colours", ()), DRAWN.get(board.name, {})
        printed = {
            colours[(space - 1) % len(colours)] if colours else "": True,
            **{picture: space in spaces for picture, spaces in pictures.items()},
            board.spaces.get(space, ""): True,
            "start": space == 0,
            "finish": space == board.length,
            "fence": space in getattr(board, "fences", ()),
            "burrow": space in dict(getattr(board, "burrows", ())),
        }
        return {thing for thing, is_there in printed.items() if is_there}
