"""The printed boards, each drawn from its board file.

`board_painter.py` has what they share, `wood.py` is the shortest, and `own.py` draws any board at all.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from pi_companion.kit.pen import Pen
from pi_companion.kit.plan import Plan, plan_for
from pi_companion.kit.scenes.board_painter import BoardPainter
from pi_companion.kit.scenes.castle import paint_castle_board
from pi_companion.kit.scenes.goose import paint_goose_board
from pi_companion.kit.scenes.ladders import paint_ladders_board
from pi_companion.kit.scenes.own import paint_own_board
from pi_companion.kit.scenes.rainbow import paint_rainbow_board
from pi_companion.kit.scenes.wood import paint_wood_board
from pi_companion.kit.track import BOARD_HEIGHT, BOARD_WIDTH
from pi_companion.rules.board import Board

_SCENES: dict[str, Callable[[BoardPainter, Any], None]] = {
    "deep-dark-wood": paint_wood_board,
    "witchs-castle": paint_castle_board,
    "snakes-and-ladders": paint_ladders_board,
    "goose-chase": paint_goose_board,
    "rainbow-trail": paint_rainbow_board,
}


def draw_board(pen: Pen, key: str | Board) -> None:
    """Draw a board, or a bundled board by its key, with its top left corner at the origin."""
    plan = plan_for(key)
    pen.stamp(plan.key, partial(_draw, plan=plan), BOARD_WIDTH, BOARD_HEIGHT)


def _draw(pen: Pen, plan: Plan) -> None:
    painter = BoardPainter(pen, plan.key, plan.board.length, plan)
    if plan.key in _SCENES:
        _SCENES[plan.key](painter, plan.board)
        return
    with pen.at(0, 0, plan.zoom):
        paint_own_board(painter, plan)
