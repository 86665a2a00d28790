"""Looks for dice in a patch, and tries other ways where the first is in doubt."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from pi_companion.vision.dice import Die
from pi_companion.vision.dice.finding import THOROUGH, Effort
from pi_companion.vision.dice.on_table import BEYOND_DOUBT, SIDE_FACE, Surroundings
from pi_companion.vision.dice.reading import SAME_FACE, face_again, find_faces, whole_dice
from pi_companion.vision.patch import Patch
from pi_companion.vision.sightings import Image

# A die's confidence.
_NEARLY_PLAIN = 0.85
_FAR_MORE_DOUBTFUL = 10

# In die sides.
_SURROUND = 1.2  # Of the picture that is read around a patch.
_SMALLER, _LARGER = 0.85, 1.1  # The sizes at which a die is tried again.
_SIZE_LEEWAY = 1.45

_LEAST_CROP = 120
"""Pixels. A smaller patch is enlarged."""


def dice_on_table(
    image: Image, side: float | None, board: Surroundings | None, patch: Patch | None = None
) -> list[Die]:
    """The dice whose middles lie in a patch, or anywhere. `side` is the usual die's width, if known."""
    search = Search(image, side, board, patch or Patch.of(image))
    return _likeliest(search.read(side) or search.other_sizes())


def dice_in_photo(image: Image, side: float | None, board: Surroundings) -> list[Die]:
    """Like `dice_on_table`, with time to spare and no other frame to come."""
    dice = dice_on_table(image, side, board)
    if _any_plain(dice):
        return dice
    if dice:
        best = max(dice, key=lambda die: die.confidence)
        again = Search(image, side, board, Patch.around(best.centre, best.side / 2)).other_ways()
        return _agreed([best, *again])
    # So many tries would find a faint likeness somewhere, so only a plain one counts.
    found = Search(image, side, board, Patch.of(image)).other_ways()
    return [die for die in _agreed(found) if die.confidence > BEYOND_DOUBT and die.value != 1]


@dataclass(frozen=True)
class Search:
    image: Image
    side: float | None
    board: Surroundings | None
    patch: Patch
    landed: bool = False
    """Something was seen to land there, so it is no piece."""
    effort: Effort = THOROUGH

    def attempt(self, number: int) -> list[Die]:
        """One quick way to search. A film has another frame for the next."""
        if not self.side:
            return _likeliest(self.read(None, mirrored=bool(number % 2)))
        match number:
            case 0:
                return _likeliest(self.read(self.side))
            case 1:
                return self.other_sizes()
            case 2 if self.board and self.board.is_under(self.patch):
                return _likeliest(self.read(self.side, self.board.without_the_print(self.image, self.patch)))
        return _likeliest(self.read(self.side * (_LARGER, _SMALLER)[number % 2], mirrored=True))

    def again(self, die: Die, *, checked: bool) -> list[Die]:
        faces = face_again(self.image, die, self.side)
        return faces if checked else self._checked(faces)

    def read(self, side: float | None, picture: Image | None = None, mirrored: bool = False) -> list[Die]:
        """Faces may be looked for in another `picture`, but they are checked in the true one."""
        around = self.patch.grown(_SURROUND * (self.side or self.patch.width / 4))
        faces = [
            face
            for face in self._read_around(self.image if picture is None else picture, around, side, mirrored)
            if self.patch.holds(face.centre)
            and (not side or 1 / _SIZE_LEEWAY < face.side / (self.side or side) < _SIZE_LEEWAY)
            and (not self.board or self.board.could_hold(face, self.image))
        ]
        return [
            die
            for die in self._checked(faces)
            if self.landed or not (self.board and self.board.has_a_piece_like(die, self.image))
        ]

    def _read_around(self, image: Image, patch: Patch, side: float | None, mirrored: bool) -> list[Die]:
        left, top = max(0, int(patch.left)), max(0, int(patch.top))
        crop = image[top : max(0, int(patch.bottom)), left : max(0, int(patch.right))]
        if not crop.size:
            return []
        # A search of every size skips the very smallest, but in so small a patch a die could be nothing else.
        zoom = 1 if side else max(1, _LEAST_CROP // max(crop.shape))
        crop = (
            np.asarray(cv2.resize(crop, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC))
            if zoom > 1
            else crop
        )
        dice = []
        for die in find_faces(np.ascontiguousarray(crop[:, ::-1]) if mirrored else crop, side, self.effort):
            x, y = crop.shape[1] - 1 - die.centre[0] if mirrored else die.centre[0], die.centre[1]
            centre = left + (x + 0.5) / zoom - 0.5, top + (y + 0.5) / zoom - 0.5
            dice.append(replace(die, centre=centre, side=die.side / zoom))
        return dice

    def _checked(self, faces: list[Die]) -> list[Die]:
        dice = whole_dice(self.image, faces)
        return [self.board.seen_from_here(die, self.image) for die in dice] if self.board else dice

    def other_sizes(self) -> list[Die]:
        """Dice get lost and replaced, so one of another size is believed if it is plain enough."""
        dice = self.read(None) if self.side else []
        return [die for die in dice if die.confidence > BEYOND_DOUBT and (self.landed or die.value != 1)]

    def other_ways(self) -> list[Die]:
        side = self.side or (self.board and self.board.usual_side)
        if not side:
            return self.read(None, mirrored=True)
        dice = [*self.read(_SMALLER * side), *self.read(_LARGER * side, mirrored=True)]
        if self.board and not _any_plain(dice) and self.board.is_under(self.patch):
            dice += self.read(side, self.board.without_the_print(self.image, self.patch))
        return dice


def _any_plain(dice: list[Die]) -> bool:
    return any(die.confidence > BEYOND_DOUBT for die in dice)


def _likeliest(dice: list[Die]) -> list[Die]:
    """Beside a plain die, anything ten times as doubtful is something else, unless it is nearly plain too."""
    least_doubt = min((1 - die.confidence for die in dice), default=0)
    return [
        die for die in dice if 1 - die.confidence <= max(_FAR_MORE_DOUBTFUL * least_doubt, 1 - _NEARLY_PLAIN)
    ]


def _agreed(readings: list[Die]) -> list[Die]:
    """The surest of the readings of each place, put in doubt by any other that speaks against it."""
    dice: list[Die] = []
    for best in sorted(readings, key=lambda die: -die.confidence):
        if all(math.dist(best.centre, die.centre) > die.side for die in dice):
            doubt = _doubt_about(best, readings)
            dice.append(replace(best, value=None, confidence=0.5, doubt=doubt) if doubt else best)
    return dice


def _doubt_about(best: Die, readings: list[Die]) -> str:
    """A try that didn't notice the face above it doesn't outvote one that did."""

    def within(sides: float) -> list[Die]:
        return [die for die in readings if math.dist(die.centre, best.centre) < sides * best.side]

    values = sorted({str(die.value) for die in within(0.5) if die.value})
    if len(values) > 1:
        return f"could be {' or '.join(values)}"
    return SIDE_FACE if any(die.doubt == SIDE_FACE for die in within(SAME_FACE)) else ""
