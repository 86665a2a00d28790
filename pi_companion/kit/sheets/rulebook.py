"""The page of rules. A star marks what this project settles where a game's own rules are silent."""

import math
from functools import partial
from typing import Any

from pi_companion.kit.design import Kit
from pi_companion.kit.palette import CREAM, HEATHER, PLUM
from pi_companion.kit.pen import Pen, box
from pi_companion.kit.sheets.sheet import HEIGHT, Sheet, short_name
from pi_companion.kit.sizes import BOARD_HEIGHT, BOARD_WIDTH
from pi_companion.rules.board import Board
from pi_companion.rules.catalog import GAMES

_MAKING = (
    "Print in colour, on one side, at actual size. Thin card is best, and matt paper gives the camera no "
    "glare. You will need {needs}.",
    "Lay the board under the camera, any way round, with room to throw beside it. The companion already "
    "knows this board and its pieces. The game also works with no companion.",
    "Dice and pieces are small. Keep them from children under three.",
)
_RIGHTS = (
    "pi-companion is an unofficial project. Every picture is our own invention, and copies no published game."
)
_SIDEBAR = 74
_COLUMN = 87


def _needs(board: Board) -> str:
    if not board.die.is_ordinary:
        return "scissors and glue"
    return "scissors, glue and " + ("two ordinary dice" if board.die.count > 1 else "an ordinary die")


def _rules(pen: Pen, kit: Kit[Any]) -> None:
    scale = _SIDEBAR / BOARD_WIDTH
    with pen.at(0, 1, scale), pen.inside(box(0, 0, BOARD_WIDTH, BOARD_HEIGHT, 14)):
        kit.draw(pen)
    pen.shape(box(0.2, 58, _SIDEBAR - 0.4, HEIGHT - 59, 3), CREAM, HEATHER, 0.3)
    pen.text("For the grown-up", 4, 66, 4.6, PLUM, align="left")
    baseline = 72.0
    for words in _MAKING:
        baseline = pen.paragraph(words.format(needs=_needs(kit.board)), 4, baseline, _SIDEBAR - 8, 3.2) + 2.5
    pen.paragraph(f"{_RIGHTS} {kit.notice}", 4, HEIGHT - 24, _SIDEBAR - 8, 2.7)

    rules = kit.rules()
    columns = 1 if len(rules) <= 6 else 2
    rows = math.ceil(len(rules) / columns)
    zoom = 1.3 if columns == 1 else 1
    for place, rule in enumerate(rules):
        column, row = divmod(place, rows)
        with pen.at(_SIDEBAR + 6 + _COLUMN * column, row * (HEIGHT - 4) / rows, zoom):
            pen.put(rule.figure, 10, 11, 19)
            pen.text(rule.heading, 22, 6, 4.6, PLUM, align="left")
            pen.paragraph(rule.words, 22, 11.5, 2 * _COLUMN / columns / zoom - 26, 3)
    if any("*" in rule.words for rule in rules):
        pen.paragraph(
            "* Our ruling, where the game's own rules leave a gap.", _SIDEBAR + 6, HEIGHT - 1.5, 150, 2.7
        )


def rules_sheet(kit: Kit[Any]) -> Sheet:
    fewest = ("one", "two", "three")[GAMES[kit.board.game].fewest_players - 1]
    return Sheet(
        f"How to play {short_name(kit.name)}", f"For {fewest} to four players.", partial(_rules, kit=kit)
    )
