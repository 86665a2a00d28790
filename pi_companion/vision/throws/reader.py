"""Reads this game's die in a film, and learns what it is like."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Sequence
from typing import ClassVar

import numpy as np

from pi_companion.vision.calibration import Calibration
from pi_companion.vision.dice import Die
from pi_companion.vision.dice.bare_table import BareTable
from pi_companion.vision.dice.finding import Effort
from pi_companion.vision.dice.networks import CHECKER, PICTURES, PIPS
from pi_companion.vision.dice.on_table import BEYOND_DOUBT, Surroundings, colour_of
from pi_companion.vision.dice.search import Search
from pi_companion.vision.dice.taught import taught_die
from pi_companion.vision.network import Network
from pi_companion.vision.patch import Patch
from pi_companion.vision.pieces.colours import Colour, tint_and_tone
from pi_companion.vision.sightings import Image
from pi_companion.vision.throws.places import Place, Reason

_LARGEST_DIE = 1 / 12
"""As a share of the view. With nothing to go by, it keeps a die close up from being taken for a hand."""
_ANOTHER_SIZE, _LEARNING = 1.4, 0.3
"""A die this many times wider or narrower is another one. Otherwise the size moves this far towards it."""
_NARROW = 4
"""Die sides."""
_ONE_DIE, _SEVERAL, _ANY_SIZE = Effort(20_000, 3), Effort(80_000, 8), Effort(80_000, 12)
_LAMP_TINT, _WASHED = 0.3, 0.6
"""How far a lamp shifts a tint, as `tint_and_tone` has it, and the share of it that pale pips wash out."""


def reader_for(calibration: Calibration | None) -> "DieReader":
    if calibration and calibration.faces:
        return TaughtFaceReader()
    return PipReader(calibration.die_colour if calibration else None)


class DieReader(ABC):
    """Knows the size of the game's die. Each kind of die has its own way to be found and read."""

    networks: ClassVar[Sequence[Network]]
    one_colour: ClassVar[bool]
    """Whether the die shows the same colour however it tumbles."""

    def __init__(self) -> None:
        self._thrown_side: float | None = None
        self._seen_side: float | None = None
        self._numbers_thrown = deque([0], maxlen=2)
        self.board: Surroundings | BareTable | None = None
        for network in self.networks:
            network.load()

    @abstractmethod
    def search(self, image: Image, place: Place) -> list[Die]:
        """The dice whose middles lie there."""

    @abstractmethod
    def read_again(self, image: Image, die: Die, *, checked: bool) -> list[Die]:
        """The die that is where this one was, if any. A `checked` one is known to be a whole die."""

    @abstractmethod
    def dice_like(self, die: Die, image: Image, patch: Patch) -> list[Die]:
        """Those of this one's size whose middles lie there."""

    @property
    def side(self) -> float | None:
        """The die's width in pixels, if it was taught or has been thrown."""
        board = self._taught_board
        return self._thrown_side or (board.calibration.die_pixels(board.pose) if board else None)

    @property
    def _taught_board(self) -> Surroundings | None:
        return self.board if isinstance(self.board, Surroundings) else None

    @property
    def guess(self) -> float | None:
        return self.side or self._seen_side or (self.board.usual_side if self.board else None)

    @property
    def usual_number(self) -> int:
        """Of dice in a throw, or 0 before the first. One throw that comes up short doesn't lower it."""
        return max(self._numbers_thrown)

    def likely_side(self, view: Patch) -> float:
        return self.guess or _LARGEST_DIE * view.width

    def is_ours(self, die: Die, image: Image) -> bool:
        return not self.side or _is_near(die.side, self.side)

    def note_thrown(self, dice: Sequence[Die], image: Image) -> None:
        """Dice get lost and replaced, so the one that was last thrown is the game's."""
        self._numbers_thrown.append(len(dice))
        die = _surest(dice)
        side = self._side_for(die)
        self._thrown_side = side + _LEARNING * (die.side - side)

    def note_seen(self, dice: Iterable[Die], *, afresh: bool = False) -> None:
        """Until a die is thrown, a plain one's size is the best guess."""
        before = None if afresh else self._seen_side
        self._seen_side = next((die.side for die in dice if die.confidence > BEYOND_DOUBT), before)

    def rescale(self, ratio: float) -> None:
        """The picture has changed its size."""
        self._thrown_side = self._thrown_side and self._thrown_side * ratio
        self._seen_side = self._seen_side and self._seen_side * ratio

    def _side_for(self, die: Die) -> float:
        """The game's die's width, unless this is plainly another die."""
        return self.side if self.side and _is_near(die.side, self.side) else die.side


class PipReader(DieReader):
    networks, one_colour = (*PIPS, CHECKER), True

    def __init__(self, colour: Colour | None) -> None:
        super().__init__()
        self._colour = colour

    def search(self, image: Image, place: Place) -> list[Die]:
        """Each attempt at one place goes about it in another way."""
        side = self.guess if place.attempt or place.reason is Reason.COMPANY else self.side
        narrow = side and not place.attempt and place.patch.width < _NARROW * side
        effort = _ONE_DIE if narrow else _SEVERAL if side else _ANY_SIZE
        search = Search(image, side, self._taught_board, place.patch, place.reason >= Reason.COMPANY, effort)
        if place.reason is Reason.COMPANY:
            found = search.attempt(2) if place.attempt % 2 else search.read(side)
        else:
            found = search.attempt(place.attempt)
        self.note_seen(found)
        return found

    def read_again(self, image: Image, die: Die, *, checked: bool) -> list[Die]:
        return Search(image, self._side_for(die), self._taught_board, Patch.of(image)).again(
            die, checked=checked
        )

    def dice_like(self, die: Die, image: Image, patch: Patch) -> list[Die]:
        """A thorough search, because a quick one has already missed it."""
        return Search(image, die.side, None, patch).read(die.side)

    def is_ours(self, die: Die, image: Image) -> bool:
        return super().is_ours(die, image) and (
            self._colour is None or _is_alike(colour_of(die, image), self._colour)
        )

    def note_thrown(self, dice: Sequence[Die], image: Image) -> None:
        super().note_thrown(dice, image)
        self._colour = colour_of(_surest(dice), image)


class TaughtFaceReader(DieReader):
    """For a die of colours, shapes or pictures. If it has a board, it is read only while that is in view."""

    networks, one_colour = PICTURES, False

    def search(self, image: Image, place: Place) -> list[Die]:
        return self._read(image, place.patch)

    def read_again(self, image: Image, die: Die, *, checked: bool) -> list[Die]:
        return self._read(image, Patch.around(die.centre, die.side / 2))

    def dice_like(self, die: Die, image: Image, patch: Patch) -> list[Die]:
        return self._read(image, patch)

    def _read(self, image: Image, patch: Patch) -> list[Die]:
        return taught_die(image, self.board, patch) if self.board else []


def _surest(dice: Sequence[Die]) -> Die:
    return max(dice, key=lambda die: die.confidence)


def _is_near(side: float, other: float) -> bool:
    return 1 / _ANOTHER_SIZE < side / other < _ANOTHER_SIZE


def _is_alike(colour: Colour, other: Colour) -> bool:
    first, second = tint_and_tone(np.array([colour, other], np.uint8))[0]
    strongest = max(np.hypot(*first), np.hypot(*second))
    return bool(np.hypot(*(first - second)) < _LAMP_TINT + _WASHED * strongest)
