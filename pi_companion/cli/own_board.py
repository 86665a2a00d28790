"""A family's own board file, as the commands that draw it take it."""

from pathlib import Path

from pi_companion.boards import BUNDLED, game_text
from pi_companion.errors import UserError
from pi_companion.rules.catalog import GAMES
from pi_companion.shelf.library import Shelf
from pi_companion.shelf.tables import Table, drawn_table

GAME_HELP = f"{', '.join(BUNDLED)}, or a board file"


def playable_kit(game: str) -> Table:
    """The kit's drawing of the board that `--game` names. A family's own is first proved to be winnable."""
    from pi_companion.boards.check import check_board

    text = game_text(game)
    try:
        table = drawn_table(text)
        if table.key not in BUNDLED:
            check_board(table.board, GAMES[table.board.game].default_house(False), games=1)
    except UserError as obstacle:
        raise UserError("{game}: {obstacle}", game=game, obstacle=obstacle) from None
    return table


class LentShelf(Shelf):
    """The shelf with one more board, which isn't stored: a file that is tried out has no printed kit."""

    def __init__(self, home: Path, loan: Table) -> None:
        super().__init__(home)
        self._loan = loan

    def tables(self) -> list[Table]:
        return [*super().tables(), self._loan]

    def _taught(self, key: str) -> Table:
        if key == self._loan.key:
            raise UserError("This board is played from its file. `pi-companion kit` puts it on the shelf.")
        return super()._taught(key)


class ShelfWatch:
    """Notices that another program, such as `kit`, has changed the shelf."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "tables"
        self._stamp = self._last_changed()

    def has_changed(self) -> bool:
        before, self._stamp = self._stamp, self._last_changed()
        return self._stamp != before

    def _last_changed(self) -> int | None:
        try:
            return self._folder.stat().st_mtime_ns
        except OSError:
            return None
