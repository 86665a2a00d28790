"""Reads this game's die in a film, and learns what it is like."""

from collections.abc import Sequence

import numpy as np

from pi_companion.vision.calibration import Calibration
from pi_companion.vision.dice import Die
from pi_companion.vision.dice.finding import Effort
from pi_companion.vision.dice.networks import CHECKER, PICTURES, PIPS
from pi_companion.vision.dice.on_table import BEYOND_DOUBT, Search, Surroundings, colour_of
from pi_companion.vision.dice.taught import taught_die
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


class DieReader:
    def __init__(self, calibration: Calibration | None) -> None:
        self.has_taught_faces = bool(calibration and calibration.faces)
        self._colour: Colour | None = calibration.die_colour if calibration else None
        self._thrown_side: float | None = None
        self._seen_side: float | None = None
        self.number_last_thrown = 0
        self.board: Surroundings | None = None
        for network in PICTURES if self.has_taught_faces else (*PIPS, CHECKER):
            network.load()

    @property
    def side(self) -> float | None:
        """The die's width in pixels, if it was taught or has been thrown."""
        taught = self.board.calibration.die_pixels(self.board.pose) if self.board else None
        return self._thrown_side or taught

    @property
    def guess(self) -> float | None:
        return self.side or self._seen_side or (self.board.usual_side if self.board else None)

    def likely_side(self, view: Patch) -> float:
        return self.guess or _LARGEST_DIE * view.width

    def search(self, image: Image, place: Place) -> list[Die]:
        """Each attempt at one place goes about it in another way."""
        if self.has_taught_faces:
            return taught_die(image, self.board, place.patch) if self.board else []
        side = self.guess if place.attempt or place.reason is Reason.COMPANY else self.side
        narrow = side and not place.attempt and place.patch.width < _NARROW * side
        effort = _ONE_DIE if narrow else _SEVERAL if side else _ANY_SIZE
        search = Search(image, side, self.board, place.patch, place.reason >= Reason.COMPANY, effort)
        if place.reason is Reason.COMPANY:
            found = search.attempt(2) if place.attempt % 2 else search.read(side)
        else:
            found = search.attempt(place.attempt)
        self._seen_side = next((die.side for die in found if die.confidence > BEYOND_DOUBT), self._seen_side)
        return found

    def read_again(self, image: Image, die: Die, *, checked: bool) -> list[Die]:
        if self.has_taught_faces:
            return taught_die(image, self.board, Patch.around(die.centre, die.side / 2)) if self.board else []
        side = self.side if self.side and _is_near(die.side, self.side) else die.side
        return Search(image, side, self.board, Patch.of(image)).again(die, checked=checked)

    def is_ours(self, die: Die, image: Image) -> bool:
        if self.side and not _is_near(die.side, self.side):
            return False
        if self._colour is None or self.has_taught_faces:
            return True
        ours, its = tint_and_tone(np.array([self._colour, colour_of(die, image)], np.uint8))[0]
        return bool(np.hypot(*(ours - its)) < _LAMP_TINT + _WASHED * max(np.hypot(*ours), np.hypot(*its)))

    def note_thrown(self, dice: Sequence[Die], image: Image) -> None:
        """Dice get lost and replaced, so the one that was last thrown is the game's."""
        die, self.number_last_thrown = max(dice, key=lambda die: die.confidence), len(dice)
        side = self.side if self.side and _is_near(die.side, self.side) else die.side
        self._thrown_side, self._colour = side + _LEARNING * (die.side - side), colour_of(die, image)

    def rescale(self, ratio: float) -> None:
        """The picture has changed its size."""
        self._thrown_side = self._thrown_side and self._thrown_side * ratio
        self._seen_side = self._seen_side and self._seen_side * ratio


def _is_near(side: float, other: float) -> bool:
    return 1 / _ANOTHER_SIZE < side / other < _ANOTHER_SIZE
