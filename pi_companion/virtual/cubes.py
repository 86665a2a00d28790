"""What is thrown on each board: an ordinary ivory die, or the kit's paper one."""

import functools
import random
from dataclasses import dataclass

import numpy as np

from pi_companion.boards.board_file import board_to_toml, parse_board
from pi_companion.kit.catalog import kit_for
from pi_companion.kit.raster import picture_of
from pi_companion.kit.sizes import DIE_WIDTH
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
    board_text: str = ""
    """The board whose kit it is folded from, if it is."""

    @classmethod
    def for_throw(cls, board: Board, chance: random.Random) -> "Cube":
        """Faces that don't fill a cube evenly are dealt on to it for each throw, so each keeps its odds."""
        if board.die.is_ordinary:
            return IVORY
        faces = board.die.faces
        first = chance.randrange(len(faces)) if len(PIPS) % len(faces) else 0
        return cls(
            tuple(faces[(first + side) % len(faces)] for side in range(len(PIPS))), board_to_toml(board)
        )

    @property
    def is_paper(self) -> bool:
        return bool(self.board_text)

    @property
    def scale(self) -> float:
        """Its width, where the ivory die's is 1."""
        return DIE_WIDTH / IVORY_WIDTH if self.is_paper else 1

    def prints(self) -> Image:
        """A BGR picture of each side."""
        return np.stack([_print_of(face, self.board_text) for face in self.faces])


IVORY = Cube()


@functools.lru_cache(maxsize=64)
def _print_of(face: str, board_text: str) -> Image:
    return picture_of(kit_for(parse_board(board_text)).face(face), FACE_PIXELS)[..., :3]
