"""What is thrown on each board: an ordinary ivory die, or the kit's paper one."""

import functools
import random
from dataclasses import dataclass, replace

import numpy as np

from pi_companion.kit.sprites import die_face_sprite
from pi_companion.kit.track import DIE_WIDTH
from pi_companion.rules.board import Board
from pi_companion.rules.die import PIPS
from pi_companion.vision.sightings import Image

IVORY_WIDTH = 18
"""In millimetres."""
FACE_PIXELS = 96


@dataclass(frozen=True)
class Cube:
    faces: tuple[str, ...] = PIPS
    """On its sides 1 to 6."""
    is_paper: bool = False
    colours: tuple[str, ...] = ()
    """The board's, which its faces may name."""

    @classmethod
    def for_throw(cls, board: Board, chance: random.Random) -> "Cube":
        """Faces that don't fill a cube evenly are dealt on to it for each throw, so each keeps its odds."""
        if board.die.is_ordinary:
            return IVORY
        faces, blank = board.die.faces, cls(is_paper=True, colours=getattr(board, "colours", ()))
        first = chance.randrange(len(faces)) if len(PIPS) % len(faces) else 0
        return replace(blank, faces=tuple(faces[(first + side) % len(faces)] for side in range(len(PIPS))))

    @property
    def scale(self) -> float:
        """Its width, where the ivory die's is 1."""
        return DIE_WIDTH / IVORY_WIDTH if self.is_paper else 1

    def prints(self) -> Image:
        """A BGR picture of each side."""
        return np.stack([_print_of(face, self.colours) for face in self.faces])


IVORY = Cube()


@functools.lru_cache(maxsize=64)
def _print_of(face: str, colours: tuple[str, ...]) -> Image:
    return die_face_sprite(face, colours, FACE_PIXELS)[..., :3]
