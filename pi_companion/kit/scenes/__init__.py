"""The printed boards, each drawn from its board file.

`board_painter.py` has what they share, and `wood.py` is the shortest.
"""

from functools import partial

from pi_companion.boards import bundled_board
from pi_companion.kit.pen import Pen
from pi_companion.kit.scenes.board_painter import BoardPainter
from pi_companion.kit.scenes.castle import paint_castle_board
from pi_companion.kit.scenes.ladders import paint_ladders_board
from pi_companion.kit.scenes.wood import paint_wood_board
from pi_companion.kit.track import BOARD_HEIGHT, BOARD_WIDTH
from pi_companion.rules.race_board import RaceBoard
from pi_companion.rules.witchs_castle_board import CastleBoard


def draw_board(pen: Pen, key: str) -> None:
    """Draw a bundled board with its top left corner at the origin."""
    pen.stamp(key, partial(_draw, key=key), BOARD_WIDTH, BOARD_HEIGHT)


def _draw(pen: Pen, key: str) -> None:
    board = bundled_board(key)
    painter = BoardPainter(pen, key, board.length)
    if isinstance(board, CastleBoard):
        paint_castle_board(painter, board)
    elif isinstance(board, RaceBoard):
        paint_ladders_board(painter, board)
    else:
        paint_wood_board(painter, board)
