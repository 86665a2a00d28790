"""Where a taught die lies when there is no board to give its size and the light."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import cv2
import numpy as np

from pi_companion.vision.calibration import Calibration
from pi_companion.vision.dice import Die
from pi_companion.vision.dice.faces import PICTURE, SPAN, TaughtFace
from pi_companion.vision.pieces.colours import Colour, tint_and_tone
from pi_companion.vision.pixels import Array
from pi_companion.vision.sightings import Image

_FROM_THE_MIDDLE = np.hypot(*(np.indices((PICTURE, PICTURE)) - (PICTURE - 1) / 2)) * SPAN / PICTURE
_RIM, _MIDDLE = (_FROM_THE_MIDDLE > 0.37) & (_FROM_THE_MIDDLE < 0.43), _FROM_THE_MIDDLE < 0.2
_ONE_BODY = 0.2
"""How far apart the tints of its rims may be, for a die to be of one colour with a mark on each face."""
_LAMP_TINT = 1.35
"""The most that another lamp does to one channel, as a ratio to the others."""
_AS_TAUGHT = 1.12
"""A die within this ratio of the taught size is of that size, and only measured roughly."""


@dataclass(frozen=True)
class BareTable:
    """`usual_side` is the die's width if the camera is where it was. It may have been moved."""

    faces: Sequence[TaughtFace]
    usual_side: float
    knows_the_size = False

    @classmethod
    def under(cls, image: Image, calibration: Calibration) -> Self:
        return cls(calibration.faces, (calibration.die_side or 0) * max(image.shape[:2]))

    def could_hold(self, die: Die, image: Image) -> bool:
        return True

    def is_on_a_space(self, die: Die) -> bool:
        return False

    def face_of(self, die: Die, image: Image) -> Image:
        is_as_taught = 1 / _AS_TAUGHT < die.side / self.usual_side < _AS_TAUGHT
        face = cut_face(image, die, self.usual_side if is_as_taught else die.side)
        return face if self._body is None else in_the_light_of(self._body, face)

    def cast_on(self, die: Die, image: Image) -> Array:
        """The tint that the light now gives, beside that in which the faces were taught."""
        if self._body is None:
            return np.zeros(2, np.float32)
        rim = np.median(cut_face(image, die, die.side)[_RIM], axis=0)
        now, taught = tint_and_tone(np.array([rim, self._body], np.uint8))[0]
        return np.asarray(now - taught)

    @cached_property
    def _body(self) -> Array | None:
        return body_of([face.picture for face in self.faces])


def cut_face(image: Image, die: Die, side: float) -> Image:
    step = side * SPAN / PICTURE
    to_picture = np.column_stack([np.eye(2) * step, np.subtract(die.centre, step * (PICTURE - 1) / 2)])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(
        cv2.warpAffine(image, to_picture, (PICTURE, PICTURE), None, flags, cv2.BORDER_REPLICATE)
    )


def body_of(faces: Sequence[Image]) -> Array | None:
    """The colour round every face's mark, which then tells the light. None if whole faces are coloured."""
    rims = np.array([np.median(face[_RIM], axis=0) for face in faces], np.uint8)
    tints = tint_and_tone(rims)[0]
    is_one = np.linalg.norm(tints - np.median(tints, axis=0), axis=1).max() < _ONE_BODY
    return np.median(rims, axis=0) if is_one else None


def in_the_light_of(body: Array, face: Image) -> Image:
    gain = (body + 4) / (np.median(face[_RIM], axis=0) + 4)
    gain = np.clip(gain, gain.mean() / _LAMP_TINT, gain.mean() * _LAMP_TINT)
    return np.asarray(np.clip(face * gain, 0, 255), np.uint8)


def mark_of(face: TaughtFace) -> Colour:
    blue, green, red = np.median(face.picture[_MIDDLE], axis=0)
    return int(blue), int(green), int(red)
