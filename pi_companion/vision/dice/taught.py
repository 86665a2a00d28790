"""Finds and reads a die whose faces were taught with the board: colours, shapes or pictures."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from pi_companion.vision.dice import Die
from pi_companion.vision.dice.faces import Naming, TaughtFace, name_face
from pi_companion.vision.dice.judging import opinions_of
from pi_companion.vision.dice.networks import PICTURES
from pi_companion.vision.patch import Patch
from pi_companion.vision.sightings import Image

# Chances of being a die.
_MAYBE_A_DIE, _LIKELY_A_DIE, _PLAINLY_A_DIE = 0.25, 0.6, 0.9
# Confidences.
_SURE, _FAIRLY_SURE, _IN_DOUBT = 0.99, 0.9, 0.5
_SURROUND = 1.2
"""Die sides of the picture that are read around a patch."""


class Ground(Protocol):
    """What a taught die lies on: a board, or a bare table."""

    @property
    def faces(self) -> Sequence[TaughtFace]: ...

    @property
    def usual_side(self) -> float: ...

    @property
    def knows_the_size(self) -> bool: ...

    def could_hold(self, die: Die, image: Image) -> bool: ...

    def is_on_a_space(self, die: Die) -> bool: ...

    def face_of(self, die: Die, image: Image) -> Image:
        """Its top face as from straight above, in the light that the faces were taught in."""


def taught_die(image: Image, board: Ground, patch: Patch | None = None) -> list[Die]:
    """The die whose middle lies in a patch, or anywhere. Such a game has one, so there is at most one."""
    dice = _of_this_size(image, board.usual_side, board, patch)
    if board.knows_the_size or any(die.value is not None for die in dice):
        return dice
    return [die for die in _of_this_size(image, None, board, patch) if die.value is not None] or dice


def _of_this_size(image: Image, side: float | None, board: Ground, patch: Patch | None) -> list[Die]:
    named: list[tuple[Die, Naming]] = []
    unread: list[Die] = []
    for die in likely_dice(image, side, board, patch):
        sure, plain = die.confidence > _LIKELY_A_DIE, die.confidence > _PLAINLY_A_DIE
        if not sure and (named or board.is_on_a_space(die)):
            continue
        if naming := name_face(board.face_of(die, image), board.faces, plainly_a_die=plain):
            confidence = _IN_DOUBT if naming.name is None else _SURE if sure else _FAIRLY_SURE
            named.append((replace(die, value=naming.name, confidence=confidence, doubt=naming.doubt), naming))
        elif plain and not board.is_on_a_space(die):  # A block on a space is a piece, unless it has a face.
            unread.append(replace(die, confidence=_IN_DOUBT, doubt="like none of the taught faces"))
    return [_best_fitting(named)] if named else unread[:1]


def _best_fitting(named: Sequence[tuple[Die, Naming]]) -> Die:
    """A spare die may lie about, and so may a picture that is like a face."""
    die, best = min(named, key=lambda each: each[1].misfit)
    for other, naming in named:
        is_elsewhere = math.dist(die.centre, other.centre) > die.side
        if is_elsewhere and other.value != die.value and not best.has_a_clear_lead_over(naming):
            return replace(die, value=None, confidence=_IN_DOUBT, doubt="two things look like the die")
    return die


def likely_dice(image: Image, side: float | None, board: Ground, patch: Patch | None = None) -> list[Die]:
    """What has the shape of a die and isn't printed there, the likeliest first. None has a value yet."""
    patch = patch or Patch.of(image)
    around = patch.grown(_SURROUND * board.usual_side)
    left, top = max(0, int(around.left)), max(0, int(around.top))
    crop = image[top : max(0, int(around.bottom)), left : max(0, int(around.right))]
    dice = [
        Die((left + each.place.x, top + each.place.y), each.place.side, None, each.is_die)
        for each in opinions_of(crop, side, PICTURES)
        if each.is_die > _MAYBE_A_DIE
    ]
    real = [die for die in dice if patch.holds(die.centre) and board.could_hold(die, image)]
    return sorted(real, key=lambda die: -die.confidence)
