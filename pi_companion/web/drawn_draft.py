"""The pictures of a board that is made up on the page, with no photo."""

import numpy as np

from pi_companion.kit.catalog import kit_for, plain_board
from pi_companion.kit.sizes import BOARD_HEIGHT, BOARD_WIDTH
from pi_companion.rules.board import Board
from pi_companion.vision.sightings import Image, Point

_PIXELS_PER_MM = 3


def drawing_of(board: Board) -> Image:
    # Imported here, so that the PDF library takes no memory from a family that never draws.
    from pi_companion.kit.raster import rasterise

    pixels = round(BOARD_WIDTH * _PIXELS_PER_MM)
    drawn = rasterise(kit_for(board).draw, BOARD_WIDTH, BOARD_HEIGHT, pixels)
    return np.ascontiguousarray(drawn[..., :3])


def plain_path(name: str, length: int) -> tuple[Image, list[Point]]:
    """A picture to put marks on, and the middle of each of its spaces."""
    board = plain_board(name, length)
    spaces = [(round(x * _PIXELS_PER_MM), round(y * _PIXELS_PER_MM)) for x, y in kit_for(board).places]
    return drawing_of(board), list(spaces)
