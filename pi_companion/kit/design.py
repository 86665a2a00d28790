"""What a game declares of its printed kit. Lengths are millimetres from the board's top left corner."""

import hashlib
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Generic, TypeVar

from pi_companion.boards import key_of
from pi_companion.errors import Message
from pi_companion.kit.art import tale
from pi_companion.kit.faces import face, sign_of
from pi_companion.kit.pen import Figure, Pen
from pi_companion.kit.sheets.sheet import Sheet
from pi_companion.kit.sizes import BOARD_HEIGHT, BOARD_WIDTH, PIECE_WIDTH
from pi_companion.rules.board import Board
from pi_companion.rules.catalog import GAMES
from pi_companion.rules.die import read_face
from pi_companion.rules.inputs import Side
from pi_companion.rules.model import Place
from pi_companion.vision.sightings import Point

B = TypeVar("B", bound=Board)


@dataclass(frozen=True)
class Rule:
    """One entry on the page of rules. A star in its words marks a ruling of ours."""

    figure: Figure
    heading: str
    words: str

    @property
    def sentences(self) -> list[Message]:
        """For a page to translate. It has no footnote for a star to point to."""
        if isinstance(self.words, Message):
            return [self.words]
        return [Message(sentence) for sentence in re.split(r"(?<=\.) ", self.words.replace("*", ""))]


@dataclass(frozen=True)
class PieceLook:
    """A piece from above."""

    sprite: str
    ink: str
    width: float = PIECE_WIDTH


class Kit(ABC, Generic[B]):
    """One board of one game, for print, the camera and the virtual table.

    A game's subclass goes in its folder's `kit.py` or `kit/`, where `catalog.kit_for` finds it.
    """

    sprites: ClassVar[Mapping[str, Figure]] = {}
    """Its own loose parts and icons, by the names that `pieces`, `items` and `Game.pictures` give."""
    notice: ClassVar[str] = ""
    """Whose rights the page of rules acknowledges."""

    def __init__(self, board: B) -> None:
        """Raises UserError for a board that can't be drawn."""
        self.board = board
        self.name = board.name or GAMES[board.game].title
        # The scenery follows from the key, so changing one space leaves the rest of the picture alone.
        self.key = key_of(board) or "own-" + hashlib.sha256(board.picture.encode()).hexdigest()[:12]

    @property
    @abstractmethod
    def places(self) -> Sequence[Point]:
        """The middle of each of the board's places, by its number, so the watched ones come first."""

    @property
    def spots(self) -> Mapping[Place, Sequence[Point]]:
        """Where each piece stands, in those places that are laid out for several."""
        return {}

    @property
    def cover_spots(self) -> Sequence[Point]:
        """Where the things stand that a question's answer is `hidden_under`."""
        return ()

    @property
    @abstractmethod
    def pieces(self) -> Mapping[str, PieceLook]:
        """By their name in the rules."""

    @property
    def items(self) -> Mapping[str, Place]:
        """The sprite of each thing that the camera doesn't follow, and where it lies at the outset."""
        return {}

    @property
    def prize(self) -> Figure:
        return tale.trophy

    @property
    def strip(self) -> Mapping[Side, Figure]:
        """The panel's pictures, for the game's first question. The voice names the buttons for others."""
        game = GAMES[self.board.game]
        first = next((asked.buttons for asked in game.questions.values() if asked.buttons), {})
        pictured = {side: game.pictures.get(answer, "") for side, answer in first.items()}
        return {side: self.sprites[name] for side, name in pictured.items() if name in self.sprites}

    @staticmethod
    def sign(word: str) -> Figure:
        """What stands for a colour or a picture on its die."""
        return sign_of(word)

    def face(self, name: str) -> Figure:
        return partial(face, shown=read_face(name), figure_of=self.sign)

    @abstractmethod
    def paint(self, pen: Pen) -> None:
        """The whole board."""

    @abstractmethod
    def rules(self) -> Sequence[Rule]:
        """Up to ten fit on the page."""

    @abstractmethod
    def cutouts(self) -> Sequence[Sheet]:
        """Every sheet but those of the rules, the board and the die."""

    def draw(self, pen: Pen) -> None:
        """The board at the origin. A PDF holds it once, however often it is drawn."""
        pen.stamp(self.key, self.paint, BOARD_WIDTH, BOARD_HEIGHT)
