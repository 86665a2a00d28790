"""The boards that can be laid on the virtual table: every one that the kit has drawn."""

from dataclasses import dataclass

from pi_companion.boards import BUNDLED, bundled_board
from pi_companion.rules.board import Board
from pi_companion.shelf.library import Shelf


@dataclass(frozen=True)
class BoxedBoard:
    key: str
    name: str
    board: Board

    @property
    def is_bundled(self) -> bool:
        return self.key in BUNDLED


def boards_in_the_box(shelf: Shelf | None) -> dict[str, BoxedBoard]:
    """By key. With no shelf, only the bundled ones."""
    if shelf is None:
        return {key: BoxedBoard(key, bundled_board(key).name, bundled_board(key)) for key in BUNDLED}
    kits = (table for table in shelf.tables() if table.has_kit)
    return {table.key: BoxedBoard(table.key, table.name, table.board) for table in kits}
