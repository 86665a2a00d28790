"""The board, on four sheets that are glued together."""

from functools import partial
from typing import Any

from pi_companion.kit.design import Kit
from pi_companion.kit.palette import INK, LILAC, MIST, PLUM, SLATE, WHITE
from pi_companion.kit.pen import BODY, Pen, box
from pi_companion.kit.sheets.sheet import Sheet, cut
from pi_companion.kit.sizes import BOARD_HEIGHT, BOARD_WIDTH

TILE_WIDTH = BOARD_WIDTH / 2
TILE_HEIGHT = BOARD_HEIGHT / 2
TILES = {"A": (0, 0), "B": (1, 0), "C": (0, 1), "D": (1, 1)}

_TAB = 12
_BLEED = 2  # the picture runs this far onto a tab, so that a join that is a little off shows no white
_DIAMONDS = (
    *((TILE_WIDTH, y) for y in (3, TILE_HEIGHT, BOARD_HEIGHT - 3)),
    *((x, TILE_HEIGHT) for x in (3, BOARD_WIDTH - 3)),
)


def _map(pen: Pen, letter: str) -> None:
    for other, (column, row) in TILES.items():
        pen.shape(box(14 * column, 10 * row, 14, 10), LILAC if other == letter else WHITE, PLUM, 0.3)
        pen.text(other, 14 * column + 7, 10 * row + 7, 5.5, PLUM)


def _tile(pen: Pen, kit: Kit[Any], letter: str) -> None:
    column, row = TILES[letter]
    has_right_tab, has_bottom_tab = column == 0, row == 0
    whole = box(0, 0, TILE_WIDTH + _TAB * has_right_tab, TILE_HEIGHT + _TAB * has_bottom_tab)
    pen.shape(whole, MIST, None)
    picture = box(0, 0, TILE_WIDTH + _BLEED * has_right_tab, TILE_HEIGHT + _BLEED * has_bottom_tab)
    with pen.inside(picture), pen.at(-column * TILE_WIDTH, -row * TILE_HEIGHT):
        kit.draw(pen)
        for x, y in _DIAMONDS:
            pen.shape(f"M{x - 2} {y} l2 -2 l2 2 l-2 2 Z", INK, None)
    if pen.colour_in:  # Its ground is as white as the paper.
        cut(pen, whole)
    letters = {place: other for other, place in TILES.items()}
    if has_right_tab:
        with pen.at(TILE_WIDTH + 8.5, TILE_HEIGHT / 2, turn=-90):
            pen.text(f"glue {letters[1, row]} on top of this tab", 0, 0, 3.6, SLATE)
    if has_bottom_tab:
        pen.text(
            f"glue {letters[column, 1]} on top of this tab", TILE_WIDTH / 2, TILE_HEIGHT + 8.5, 3.6, SLATE
        )
    with pen.at(226, 8):
        _map(pen, letter)
    pen.line("M238 50 l4 0 m-2 0 l0 50 m-2 0 l4 0", SLATE, 0.3)
    for baseline, words in ((105, "50 mm when"), (109, "printed at 100%")):
        pen.text(words, 240, baseline, 2.8, SLATE, BODY)


def board_sheets(kit: Kit[Any], colour_in: bool) -> list[Sheet]:
    advice = (
        "Cut round the picture, keeping any grey tabs. Lay down A, then glue on B, C and D "
        "so that the path joins up and the black diamonds are whole."
    )
    if colour_in:
        advice = (
            "Colour the white pictures, but keep crayons off the spaces, where the camera looks for pieces. "
            "Then cut it out with its grey tabs, and glue B, C and D on to A."
        )
    return [Sheet(f"The board: {letter}", advice, partial(_tile, kit=kit, letter=letter)) for letter in TILES]
