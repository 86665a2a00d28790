"""Keeps a family's made-up boards apart, on paper as on the shelf.

The camera knows a sheet by its scenery, which follows from the board's game, its length and the name that it
was first drawn under. So no two boards on a shelf share all three, and a board that is renamed keeps them.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pi_companion.rules.board import Board
from pi_companion.shelf.tables import LONGEST_NAME, Table

if TYPE_CHECKING:
    from pi_companion.vision.calibration import Calibration


def numbered(name: str) -> Iterator[str]:
    """The name, then "name 2", "name 3" and so on."""
    yield name
    for number in itertools.count(2):
        yield f"{name[: LONGEST_NAME - 3]} {number}".strip()


def unused_name(name: str, tables: Sequence[Table]) -> str:
    """Boards are chosen by ear, so no two share a name."""
    taken = {table.name.casefold() for table in tables}
    return next(option for option in numbered(name) if option.casefold() not in taken)


def printed_as(board: Board, tables: Sequence[Table]) -> Table | None:
    """The table that this board became when it was drawn, whatever that has been called since."""
    names = list(itertools.islice(numbered(board.first_name), len(tables) + 1))
    if not _is_taken(board, tables):
        del names[1:]
    same_rules = [each for each in tables if each.has_kit and replace(each.board, name=board.name) == board]
    exact = (table for table in same_rules if table.board == board)
    return next(exact, None) or next((table for table in same_rules if table.board.first_name in names), None)


def set_apart(board: Board, tables: Sequence[Table]) -> Board:
    """The board with scenery that none of these has, and then a title that tells people the same."""
    if not _is_taken(board, tables):
        return board
    options = (replace(board, scenery=name) for name in numbered(board.first_name))
    apart = next(option for option in options if not _is_taken(option, tables))
    return renamed(apart, unused_name(board.name, tables))


def renamed(board: Board, name: str) -> Board:
    """With the scenery that it has now."""
    return replace(board, name=name, scenery=None if name == board.first_name else board.first_name)


def with_die_of(earlier: "Calibration", fresh: "Calibration") -> "Calibration":
    """A new drawing of a board, which still reads the die that the family has shown it."""
    from pi_companion.vision.board.chart import pitch_of

    side = earlier.die_side and earlier.die_side * pitch_of(earlier.spaces) / pitch_of(fresh.spaces)
    return replace(fresh, faces=earlier.faces, die_side=side)


def _is_taken(board: Board, tables: Sequence[Table]) -> bool:
    return any(table.drawn and table.board.picture == board.picture for table in tables)
