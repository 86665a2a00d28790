"""One board on the table, and where each thing on it stands."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pi_companion.errors import UserError
from pi_companion.kit.catalog import kit_for
from pi_companion.kit.palette import PIECE_INKS
from pi_companion.kit.sizes import PIECE_WIDTH
from pi_companion.rules.board import Board
from pi_companion.rules.catalog import GAMES, outset
from pi_companion.rules.model import Piece, Place
from pi_companion.virtual.layout import BESIDE_THE_BOARD, Layout
from pi_companion.vision.sightings import Point

_ITEM_WIDTH = 1.7 * PIECE_WIDTH
_STACK_LEAN = 0.07
"""How far each piece of a stack shows beyond the one beneath, as a share of its width."""


@dataclass(frozen=True)
class Thing:
    """Anything that a hand can move, as anyone at the table sees it."""

    name: str
    """Its own, such as `red#2`. The game's `red#2` may be any of the red ones."""
    kind: Literal["piece", "item", "cover"]
    """The camera doesn't follow an item. A cover stands on a picture, and hides it."""
    called: str
    """What it shares with all that look like it, such as `red`."""
    sprite: str
    size: int
    centre: Point
    place: Place | None
    """None beside the board. For a cover, its spot."""


class LaidBoard:
    def __init__(self, key: str, board: Board, playing: Sequence[str], chance: random.Random) -> None:
        """Set out for the lobby: each who is `playing` has one piece on its start, if players have pieces."""
        self.key, self.board, self.kit = key, board, kit_for(board)
        self.layout = Layout(self.kit)
        self._looks = self.kit.pieces
        at_first = outset(board, board.seats or tuple(PIECE_INKS))
        self._pieces = list(at_first)
        self.places: dict[str, Place | None] = {}
        """Of each piece and item."""
        for piece, place in at_first.items():
            entry = board.entry(piece.name)
            is_ready = piece.name in playing and piece.number == 1
            self.places[str(piece)] = (
                place if entry is None else entry if is_ready else board.aside(piece.name)
            )
        self.places |= self.kit.items

        question = next((each for each in GAMES[board.game].questions.values() if each.hidden_under), None)
        self._cover = question.hidden_under if question else ""
        answers = question.answers if question and self.layout.cover_spots else ()
        self.hidden = chance.sample(answers, len(answers))
        """The picture under the cover on each spot."""
        self._cover_names = [f"{self._cover}-{spot}" for spot in range(len(self.hidden))]
        self.turned: int | None = None

    @property
    def playing(self) -> tuple[str, ...] | None:
        """Those who have a piece in play. None where players have no pieces."""
        theirs = [piece for piece in self._pieces if self.board.entry(piece.name) is not None]
        in_play = (piece.name for piece in theirs if self.places[str(piece)] != self.board.aside(piece.name))
        return tuple(dict.fromkeys(in_play)) if theirs else None

    def route(self, name: str) -> Sequence[Place]:
        """Where a piece or an item can be put."""
        return self.board.route(name.partition("#")[0])

    def put(self, name: str, place: Place | None) -> None:
        """With None, a piece goes to its yard or basket, or beside the board if it has none."""
        if name not in self.places:
            raise UserError(
                "There is no {name} on this table. It has {listed}.",
                name=repr(name),
                listed=", ".join(self.places),
            )
        if place is not None and not 0 <= place < len(self.layout.spaces):
            raise UserError("This board's spaces run from 0 to {number}.", number=len(self.layout.spaces) - 1)
        if place is not None and place not in self.route(name):
            raise UserError("That piece never goes there.")
        self.places[name] = self.board.aside(name.partition("#")[0]) if place is None else place

    def turn_over(self, spot: int) -> None:
        self._check_spot(spot)
        self.turned = None if self.turned == spot else spot

    def swap(self, one: int, other: int) -> None:
        self._check_spot(one)
        self._check_spot(other)
        self.turned = None
        for row in (self.hidden, self._cover_names):
            row[one], row[other] = row[other], row[one]

    def things(self) -> tuple[Thing, ...]:
        """From the lowest to the highest."""
        return (*self._covers(), *self._items(), *map(self._piece, self._pieces))

    def beside(self, called: str) -> Point:
        """Where something lies while it is off the board."""
        loose = [name for name in (*self._looks, *self.kit.items) if self.board.aside(name) is None]
        return BESIDE_THE_BOARD[loose.index(called)]

    def _check_spot(self, spot: int) -> None:
        if not 0 <= spot < len(self.hidden):
            raise UserError("There is nothing to turn over on spot {spot} of this board.", spot=spot)

    def _covers(self) -> Iterator[Thing]:
        layout = self.layout
        for spot, (name, picture) in enumerate(zip(self._cover_names, self.hidden, strict=True)):
            sprite = f"picture-{picture}" if spot == self.turned else self._cover
            yield Thing(name, "cover", self._cover, sprite, layout.cover_size, layout.cover_spots[spot], spot)

    def _items(self) -> Iterator[Thing]:
        for name in self.kit.items:
            place = self.places[name]
            centre = self.beside(name) if place is None else self.layout.spaces[place]
            yield Thing(
                name, "item", name, name, round(_ITEM_WIDTH * self.layout.pixels_per_mm), centre, place
            )

    def _piece(self, piece: Piece) -> Thing:
        look, place = self._looks[piece.name], self.places[str(piece)]
        size = round(look.width * self.layout.pixels_per_mm)
        return Thing(
            str(piece), "piece", piece.name, look.sprite, size, self._centre(piece, place, size), place
        )

    def _centre(self, piece: Piece, place: Place | None, size: int) -> Point:
        """Where a place has spots, each piece keeps to its own. Elsewhere, those of one name are stacked."""
        if place is None:
            return self.beside(piece.name)
        if place in self.layout.spots:
            welcome = [other for other in self._pieces if place in self.board.route(other.name)]
            return self.layout.spots[place][welcome.index(piece)]
        here = [other for other in self._pieces if self.places[str(other)] == place]
        stacks = list(dict.fromkeys(other.name for other in here))
        x, y = self.layout.standing_room(place, len(stacks), size)[stacks.index(piece.name)]
        lean = [other for other in here if other.name == piece.name].index(piece) * _STACK_LEAN * size
        return x - lean, y - lean
