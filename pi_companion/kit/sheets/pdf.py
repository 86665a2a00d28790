"""The print-and-play PDF."""

from collections.abc import Mapping

from pi_companion.kit.catalog import kit_for
from pi_companion.kit.pen import Pen
from pi_companion.kit.sheets.dice import dice_sheets
from pi_companion.kit.sheets.rulebook import rules_sheet
from pi_companion.kit.sheets.sheet import print_sheet, short_name
from pi_companion.kit.sheets.stand import stand_sheet
from pi_companion.kit.sheets.tiles import board_sheets
from pi_companion.rules.board import Board

PAPERS: Mapping[str, tuple[float, float]] = {"a4": (297, 210), "letter": (279.4, 215.9)}
"""Width and height in millimetres, on its side."""


def make_kit(key: str | Board, paper: str, *, colour_in: bool = False) -> bytes:
    """The whole kit for a board, or for a bundled board's key. `colour_in` leaves its scenery blank."""
    kit = kit_for(key)
    pen = Pen(*PAPERS[paper], title=f"{kit.name}: print and play", colour_in=colour_in)
    sheets = [
        rules_sheet(kit),
        *board_sheets(kit, colour_in),
        *kit.cutouts(),
        *dice_sheets(kit),
        stand_sheet(),
    ]
    for number, sheet in enumerate(sheets, 1):
        print_sheet(pen, sheet, f"{short_name(kit.name)}, sheet {number} of {len(sheets)}")
    return pen.pdf()
