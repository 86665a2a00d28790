"""Finds and reads a die whose faces were taught with the board: colours, shapes or pictures."""

from dataclasses import replace

import cv2
import numpy as np

from pi_companion.vision.dice import Die
from pi_companion.vision.dice.faces import PICTURE, SPAN, name_face
from pi_companion.vision.dice.judging import opinions_of
from pi_companion.vision.dice.networks import PICTURES
from pi_companion.vision.dice.on_table import Surroundings
from pi_companion.vision.patch import Patch
from pi_companion.vision.pixels import Array
from pi_companion.vision.sightings import Image

# Chances of being a die.
_MAYBE_A_DIE, _LIKELY_A_DIE, _PLAINLY_A_DIE = 0.25, 0.6, 0.9
# Confidences.
_SURE, _FAIRLY_SURE, _IN_DOUBT = 0.99, 0.9, 0.5
_SURROUND = 1.2
"""Die sides of the picture that are read around a patch."""


def taught_die(image: Image, board: Surroundings, patch: Patch | None = None) -> list[Die]:
    """The die whose middle lies in a patch, or anywhere. Such a game has one, so there is at most one."""
    unread = []
    for die in likely_dice(image, board.usual_side, board, patch):
        sure = die.confidence > _LIKELY_A_DIE
        if not sure and board.is_on_a_space(die):
            continue
        plain = die.confidence > _PLAINLY_A_DIE
        naming = name_face(face_of(die, image, board), board.calibration.faces, plainly_a_die=plain)
        if naming and naming.name is not None:
            return [replace(die, value=naming.name, confidence=_SURE if sure else _FAIRLY_SURE)]
        if naming:
            return [replace(die, confidence=_IN_DOUBT, doubt=naming.doubt)]
        # A block on a space is a piece, unless it has one of the faces.
        if plain and not board.is_on_a_space(die):
            unread.append(replace(die, confidence=_IN_DOUBT, doubt="like none of the taught faces"))
    return unread[:1]


def likely_dice(
    image: Image, side: float | None, board: Surroundings, patch: Patch | None = None
) -> list[Die]:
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


def face_of(die: Die, image: Image, board: Surroundings) -> Image:
    """Its top face as from straight above, in the light of the board's reference."""
    axes = board.pose.foreshortening(image, die.centre) * board.usual_side * SPAN / PICTURE
    to_picture = np.column_stack([axes, die.centre - axes.sum(axis=1) * (PICTURE - 1) / 2])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    face = cv2.warpAffine(image, to_picture, (PICTURE, PICTURE), None, flags, cv2.BORDER_REPLICATE)
    return np.asarray(np.clip(face / _light_near(die, image, board), 0, 255), np.uint8)


def _light_near(die: Die, image: Image, board: Surroundings) -> Array:
    """For each channel, how much brighter the nearer half of the board is now than in its reference."""
    chart, step = board.pose.chart, 16
    points = np.argwhere(chart.board[::step, ::step])[:, ::-1] * step
    distances = np.linalg.norm(points - board.pose.to_chart(np.array([die.centre])), axis=1)
    near = points[distances <= np.median(distances)]
    x, y = board.pose.to_picture(near).round().astype(int).clip(0, np.subtract(image.shape[1::-1], 1)).T
    return np.asarray(np.median((image[y, x] + 4.0) / (chart.picture[near[:, 1], near[:, 0]] + 4.0), axis=0))
