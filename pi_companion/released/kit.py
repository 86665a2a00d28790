"""The first release's functions for the printed boards, which called their painter `stage`."""

from pi_companion.kit.scenes.board_painter import BoardPainter
from pi_companion.kit.scenes.castle import paint_castle_board
from pi_companion.kit.scenes.ladders import paint_ladders_board
from pi_companion.kit.scenes.wood import paint_wood_board
from pi_companion.rules.board import Board
from pi_companion.rules.race_board import RaceBoard
from pi_companion.rules.witchs_castle_board import CastleBoard


def draw_castle_board(stage: BoardPainter, board: CastleBoard) -> None:
    paint_castle_board(stage, board)


def draw_ladders_board(stage: BoardPainter, board: RaceBoard) -> None:
    paint_ladders_board(stage, board)


def draw_wood_board(stage: BoardPainter, board: Board) -> None:
    paint_wood_board(stage, board)
