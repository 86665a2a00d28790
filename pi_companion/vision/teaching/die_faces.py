"""From a photo of each face of a die with no pips, to what a calibration keeps of it."""

import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.board.pose import Pose
from pi_companion.vision.calibration import MAX_FACES, Calibration
from pi_companion.vision.dice import Die
from pi_companion.vision.dice.faces import TaughtFace, look_alike
from pi_companion.vision.dice.on_table import Surroundings
from pi_companion.vision.dice.taught import face_of, likely_dice
from pi_companion.vision.sightings import Face, Image
from pi_companion.vision.teaching.errors import TeachingError

_BY_A_PIECE = 0.45
"""In steps between spaces. What is so near a space with a piece on it is that piece."""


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
        return TaughtFace(self.name, face_of(die, image, Surroundings(board, self.pose)))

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
            raise TeachingError(
                f'The die can\'t be seen in the photo of its "{self.name}" face. '
                "Lay it flat on a plain part of the table, near the middle, and take your hand away.",
                kind="missing",
                faces=[self.name],
            )
        return max(dice, key=lambda die: die.confidence)


def with_faces(board: Calibration, shown: Sequence[ShownFace]) -> Calibration:
    """The board with this die in place of any that it knew. Raises TeachingError."""
    if len(shown) > MAX_FACES:
        raise TeachingError(f"At most {MAX_FACES} faces of a die can be taught.")
    board = replace(board, die_side=None, die_colour=None, faces=())
    board = replace(board, die_side=round(statistics.median(each.side(board) for each in shown), 3))
    faces = tuple(each.learn(board) for each in shown)
    for face in faces:
        if (other := look_alike(face, faces)) is not None:
            raise TeachingError(
                f'The faces "{face.name}" and "{other}" look the same. Show each again, out of any glare.',
                kind="alike",
                faces=[face.name, other],
            )
    return replace(board, faces=faces)
