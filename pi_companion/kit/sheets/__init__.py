"""The print-and-play PDF.

`make_kit` lists its pages, and `sheet.py` is the paper that each is drawn on.
"""

from collections.abc import Mapping

from pi_companion.games.deep_dark_wood.rules import WoodBoard
from pi_companion.games.race.board import RaceBoard
from pi_companion.games.witchs_castle.board import CastleBoard
from pi_companion.kit.pen import Pen
from pi_companion.kit.plan import Plan, plan_for
from pi_companion.kit.sheets import cutouts, tiles
from pi_companion.kit.sheets.dice import dice_sheets
from pi_companion.kit.sheets.rulebook import rules_sheet
from pi_companion.kit.sheets.sheet import Sheet, print_sheet, short_name
from pi_companion.rules.board import Board

PAPERS: Mapping[str, tuple[float, float]] = {"a4": (297, 210), "letter": (279.4, 215.9)}
"""Width and height in millimetres, on its side."""


def _sheets(plan: Plan) -> list[Sheet]:
    board = plan.board
    sheets = [rules_sheet(board), *tiles.board_sheets(board), cutouts.pieces_sheet(board.game, plan.key)]
    if isinstance(board, WoodBoard):
        sheets.append(cutouts.trees_sheet())
    elif isinstance(board, CastleBoard):
        sheets += cutouts.card_sheets(board.deck)
    elif isinstance(board, RaceBoard):
        sheets += dice_sheets(board)
    return sheets


def make_kit(key: str | Board, paper: str) -> bytes:
    """The whole kit for a board, or for a bundled board's key."""
    plan = plan_for(key)
    pen = Pen(*PAPERS[paper], title=f"{plan.name}: print and play")
    sheets = _sheets(plan)
    for number, sheet in enumerate(sheets, 1):
        print_sheet(pen, sheet, f"{short_name(plan.name)}, sheet {number} of {len(sheets)}")
    return pen.pdf()
