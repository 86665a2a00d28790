"""The print-and-play PDF.

`make_kit` lists its pages, and `sheet.py` is the paper that each is drawn on.
"""

from collections.abc import Mapping

from pi_companion.boards import bundled_board
from pi_companion.kit.pen import Pen
from pi_companion.kit.sheets import cutouts, tiles
from pi_companion.kit.sheets.rulebook import rules_sheet
from pi_companion.kit.sheets.sheet import Sheet, print_sheet
from pi_companion.rules.board import Board
from pi_companion.rules.deep_dark_wood import WoodBoard
from pi_companion.rules.witchs_castle_board import CastleBoard

PAPERS: Mapping[str, tuple[float, float]] = {"a4": (297, 210), "letter": (279.4, 215.9)}
"""Width and height in millimetres, on its side."""


def _sheets(key: str, board: Board) -> list[Sheet]:
    sheets = [rules_sheet(key), *tiles.board_sheets(key), cutouts.pieces_sheet(board.game)]
    if isinstance(board, WoodBoard):
        sheets.append(cutouts.trees_sheet())
    elif isinstance(board, CastleBoard):
        sheets += [cutouts.badges_sheet(), *cutouts.card_sheets(board.deck)]
    return sheets


def make_kit(key: str, paper: str) -> bytes:
    """The whole kit for a bundled board."""
    board = bundled_board(key)
    pen = Pen(*PAPERS[paper], title=f"{board.name}: print and play")
    sheets = _sheets(key, board)
    for number, sheet in enumerate(sheets, 1):
        print_sheet(pen, sheet, f"{board.name}, sheet {number} of {len(sheets)}")
    return pen.pdf()
