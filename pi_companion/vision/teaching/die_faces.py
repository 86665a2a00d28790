"""From a photo of each face of a die with no pips, to what a calibration keeps of it."""

import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.board.pose import Pose
from pi_companion.vision.calibration import MAX_FACES, Calibration
from pi_companion.vision.dice import Die
from pi_companion.vision.dice.bare_table import BareTable, body_of, cut_face, in_the_light_of
from pi_companion.vision.dice.faces import TaughtFace, look_alike
from pi_companion.vision.dice.on_table import Surroundings
from pi_companion.vision.dice.taught import likely_dice
from pi_companion.vision.pixels import Array, window
from pi_companion.vision.sightings import Face, Image
from pi_companion.vision.teaching.errors import TeachingError

_BY_A_PIECE = 0.45
"""In steps between spaces. What is so near a space with a piece on it is that piece."""
_THUMBNAIL = (320, 240)
_ANOTHER_FACE = 40
"""Pixel levels."""


@dataclass(frozen=True)
class ShownFace:
    """A photo of the die with this face up, and the spaces that have pieces on them."""

    name: Face
    picture: Callable[[], Image]
    pose: Pose
    taken: Sequence[int] = ()

    def side(self, board: Calibration) -> float:
        """Of the die, in steps between spaces."""
        return self._find_die(self.picture(), board).side / self.pose.scale / PITCH

    def learn(self, board: Calibration) -> TaughtFace:
        image = self.picture()
        die = self._find_die(image, board)
        return TaughtFace(self.name, Surroundings(board, self.pose).face_of(die, image))

    def _find_die(self, image: Image, board: Calibration) -> Die:
        """The likeliest die of the board's own size, or of any size if the board knows none."""
        around, step = Surroundings(board, self.pose), PITCH * self.pose.scale
        sides = [around.usual_side] if board.die_side else [around.usual_side, None]
        dice = [
            die
            for side in sides
            for die in likely_dice(image, side, around)
            if all(
                math.dist(die.centre, self.pose.spaces[space]) > _BY_A_PIECE * step for space in self.taken
            )
        ]
        if not dice:
            raise _unseen(self.name)
        return max(dice, key=lambda die: die.confidence)


def with_faces(board: Calibration, shown: Sequence[ShownFace]) -> Calibration:
    """The board with this die in place of any that it knew. Raises TeachingError."""
    _check_the_number(shown)
    board = replace(board, die_side=None, die_colour=None, faces=())
    board = replace(board, die_side=round(statistics.median(each.side(board) for each in shown), 3))
    return replace(board, faces=_told_apart([each.learn(board) for each in shown]))


def die_alone(shown: Sequence[tuple[Face, Callable[[], Image]]]) -> Calibration:
    """From a photo of each face of a die with no board, whatever else lies about. Raises TeachingError."""
    _check_the_number(shown)
    if len({name for name, _ in shown}) < 2:
        raise TeachingError("With no spaces, only the die is taught. Give a photo of each of its faces.")
    views = [cv2.resize(picture(), _THUMBNAIL, interpolation=cv2.INTER_AREA) for _, picture in shown]
    dice = [_die_that_has_changed(name, picture(), views) for name, picture in shown]
    share = statistics.median(share for _, share in dice)
    pictures = []
    for (_, picture), (die, _) in zip(shown, dice, strict=True):
        image = picture()
        pictures.append(cut_face(image, die, share * max(image.shape[:2])))
    if (body := body_of(pictures)) is not None:
        pictures = [in_the_light_of(body, picture) for picture in pictures]
    faces = _told_apart(
        [TaughtFace(name, picture) for (name, _), picture in zip(shown, pictures, strict=True)]
    )
    return Calibration(np.hstack(pictures), (), {}, die_side=round(share, 5), faces=faces)


def _die_that_has_changed(name: Face, image: Image, views: Sequence[Array]) -> tuple[Die, float]:
    """With its share of the picture's longer side. What is the same in every photo is something else."""

    def has_changed(die: Die) -> bool:
        x, y = np.multiply(die.centre, _THUMBNAIL) / image.shape[1::-1]
        patches = np.array([view[window((x, y), 1)] for view in views], float)
        return bool(np.ptp(patches, axis=0).max(initial=0) > _ANOTHER_FACE)

    dice = [die for die in likely_dice(image, None, BareTable((), 0)) if has_changed(die)]
    if not dice:
        raise _unseen(name)
    return dice[0], dice[0].side / max(image.shape[:2])


def _unseen(name: Face) -> TeachingError:
    return TeachingError(
        'The die can\'t be seen in the photo of its "{face}" face. '
        "Lay it flat on a plain part of the table, near the middle, and take your hand away.",
        kind="missing",
        faces=[name],
        face=name,
    )


def _check_the_number(shown: Sequence[object]) -> None:
    if len(shown) > MAX_FACES:
        raise TeachingError("At most {number} faces of a die can be taught.", number=MAX_FACES)


def _told_apart(faces: Sequence[TaughtFace]) -> tuple[TaughtFace, ...]:
    for face in faces:
        if (other := look_alike(face, faces)) is not None:
            raise TeachingError(
                'The faces "{one}" and "{other}" look the same. Show each again, out of any glare.',
                kind="alike",
                faces=[face.name, other],
                one=face.name,
                other=other,
            )
    return tuple(faces)
