"""The boards that the companion knows: the printed ones, and those that a family taught it."""

import logging
import secrets
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pi_companion.boards import BUNDLED
from pi_companion.boards.board_file import board_to_toml, parse_board
from pi_companion.errors import DamagedError, MistypedError, NewerFormatError, UnreadableError, UserError
from pi_companion.rules.board import Board
from pi_companion.shelf.drawn import printed_as, renamed, set_apart, unused_name, with_die_of
from pi_companion.shelf.tables import LONGEST_NAME, PrintedTables, Table, drawn_table
from pi_companion.store.files import move, read_or_recover, set_aside_damaged, try_twice, write_with_spare
from pi_companion.store.versioned_json import Versioned, parse_versioned

if TYPE_CHECKING:
    from pi_companion.vision.calibration import Calibration

LABEL = "table.json"
MOST_TAUGHT = 50

log = logging.getLogger(__name__)


class _Label(Versioned):
    name: str
    board: str
    edition: int = 1
    drawn: bool = False


class Shelf:
    """Each taught table is a folder under `home/tables`, fit to give to `--table`. Any thread may use it."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "tables"
        self._printed = PrintedTables(home)
        self._lock = threading.RLock()

    def tables(self) -> list[Table]:
        """The printed tables, then the taught ones by name."""
        with self._lock:
            taught = [table for folder in self._taught_folders() if (table := self._read(folder))]
        return [
            *self._printed.tables(),
            *sorted(taught, key=lambda table: (table.name.casefold(), table.key)),
        ]

    def get(self, key: str) -> Table | None:
        return next((table for table in self.tables() if table.key == key), None)

    def for_game(self, key: str, board_text: str) -> Table | None:
        """The table for a game that began on this board: the latest edition with as many spaces."""
        length = _length(parse_board(board_text))
        with self._lock:
            table = self.get(key)
            if table is None or table.printed or _length(table.board) == length:
                return table
            earlier = _earlier(self._folder / key, length)
            found = self._read(earlier) if earlier.is_dir() else None
        return found and replace(found, key=key)

    def add(self, name: str, calibration: "Calibration", board_text: str, *, drawn: bool = False) -> Table:
        """Keep a taught table. After a power cut it is on the shelf whole or not at all."""
        _check_they_agree(calibration, board_text)
        with self._lock:
            if len(self._taught_folders()) >= MOST_TAUGHT:
                raise UserError(
                    "The shelf holds {number} taught boards. Remove one first.", number=MOST_TAUGHT
                )
            label = _Label(name=unused_name(_tidy(name), self.tables()), board=board_text, drawn=drawn)
            # Keys are never reused, so a saved game can't resume on some later board.
            folder = self._folder / f"taught-{secrets.token_hex(4)}"
            with _written_beside(folder, label, calibration) as written:
                move(written, folder)
        return self._table(folder, label)

    def change(
        self, key: str, name: str, calibration: "Calibration", board_text: str, *, drawn: bool = False
    ) -> Table:
        """Replace a taught table, under the same key. After a power cut it is the old or the new, whole."""
        _check_they_agree(calibration, board_text)
        with self._lock:
            old, folder = self._taught(key), self._folder / key
            name = unused_name(_tidy(name), self._others(key))
            label = _Label(name=name, board=board_text, edition=old.edition + 1, drawn=drawn)
            earlier = _earlier(folder, _length(old.board))
            with _written_beside(folder, label, calibration) as written:
                shutil.rmtree(earlier, ignore_errors=True)
                move(folder, _while_changing(folder))
                move(written, folder)
                move(_while_changing(folder), earlier)
            shutil.rmtree(_earlier(folder, _length(parse_board(board_text))), ignore_errors=True)
        return self._table(folder, label)

    def as_drawn(self, board_text: str) -> Table:
        """How the kit draws a board file: as the table that it became, or as it would go on the shelf."""
        board, tables = parse_board(board_text), self.tables()
        return printed_as(board, tables) or drawn_table(board_to_toml(set_apart(board, tables)))

    def add_drawn(self, board_text: str, *, die_from: "Calibration | None" = None) -> Table:
        """Keep the kit's drawing of a board, unless it is here already. It replaces no other."""
        with self._lock:
            table = self.as_drawn(board_text)
            if self.get(table.key) is not None:
                return table
            calibration = with_die_of(die_from, table.calibration()) if die_from else table.calibration()
            return self.add(table.name[:LONGEST_NAME], calibration, table.board_text, drawn=True)

    def as_redrawn(self, key: str, board: Board) -> Board:
        """How a drawn table would be after a change to this board. Its printed sheet stays good."""
        others = self._others(key)
        edited = replace(board, scenery=self._taught(key).board.first_name)
        return set_apart(renamed(edited, unused_name(_tidy(board.name), others)), others)

    def redraw(self, key: str, board: Board) -> Table:
        with self._lock:
            old, fresh = self._taught(key), drawn_table(board_to_toml(self.as_redrawn(key, board)))
            calibration = fresh.calibration()
            if fresh.board.die == old.board.die:
                calibration = with_die_of(old.calibration(), calibration)
            return self.change(key, fresh.name, calibration, fresh.board_text, drawn=True)

    def with_die(self, key: str, calibration: "Calibration | None") -> Table:
        """Keep a table's calibration, now that it has been shown a die. None goes back to the kit's die."""
        with self._lock:
            if key in BUNDLED:
                self._printed.keep_die(key, calibration)
                return next(table for table in self._printed.tables() if table.key == key)
            table = self._taught(key)
            if calibration is None:
                calibration = _without_its_die(table)
            return self.change(key, table.name, calibration, table.board_text, drawn=table.drawn)

    def remove(self, key: str) -> None:
        with self._lock:
            folder = self._folder / self._taught(key).key
            try:
                for earlier in [*self._folder.glob(f"{key}.length-*"), *self._folder.glob(f"{key}.changing")]:
                    shutil.rmtree(earlier)
                shutil.rmtree(move(folder, folder.with_name(f".{folder.name}")))
            except OSError as refusal:
                raise UserError(
                    "The board could not be removed: {reason}.", reason=refusal.strerror
                ) from refusal

    def export(self, key: str) -> bytes:
        """A taught table as one file, for `import_file` on another shelf."""
        from pi_companion.shelf.archive import ExportedTable, pack

        table = self._taught(key)
        return pack(ExportedTable(table.name, table.calibration(), table.board_text))

    def import_file(self, data: bytes) -> Table:
        """Add the table in an exported file, trusting nothing about it."""
        from pi_companion.kit.printed import is_drawing
        from pi_companion.shelf.archive import unpack

        parcel = unpack(data)
        if is_drawing(parcel.calibration):
            return self.add_drawn(parcel.board_text, die_from=parcel.calibration)
        return self.add(parcel.name, parcel.calibration, parcel.board_text)

    def _taught_folders(self) -> list[Path]:
        def listing() -> list[Path]:
            for old in self._folder.glob("taught-*.changing"):
                self._finish_changing(old)
            return [path for path in self._folder.glob("taught-*") if path.is_dir() and not path.suffix]

        try:
            return try_twice(listing, self._folder) or []
        except UnreadableError as obstacle:
            log.warning("%s", obstacle)
            return []

    def _finish_changing(self, old: Path) -> None:
        """After a change that was cut short, the old edition comes back unless the new one is in place."""
        folder = old.with_suffix("")
        with suppress(OSError):
            if not folder.exists():
                old.rename(folder)
            elif table := self._read(old):
                old.rename(_earlier(folder, _length(table.board)))

    def _taught(self, key: str) -> Table:
        table = self.get(key)
        if table is None:
            raise UserError("That board is no longer on the shelf.")
        if table.printed:
            raise UserError(
                "{name} is a printed board: every companion has it, and keeps it.", name=table.name
            )
        return table

    def _others(self, key: str) -> list[Table]:
        return [table for table in self.tables() if table.key != key]

    def _lookalikes(self, board: Board) -> list[Table]:
        """Every drawn path runs in rows, and so is much like any other of about its length."""
        return [table for table in self.tables() if table.drawn and table.board.picture != board.picture]

    def _read(self, folder: Path) -> Table | None:
        def parse(data: bytes) -> Table:
            return self._table(folder, parse_versioned(_Label, "The board", data))

        try:
            table = read_or_recover(folder / LABEL, parse)
        except (NewerFormatError, UnreadableError, MistypedError) as obstacle:
            log.warning("%s is left off the list for now: %s", folder, obstacle)
            return None
        if table is None:
            set_aside_damaged(folder, "no good copy of its label is left")
        return table

    def _table(self, folder: Path, label: _Label) -> Table:
        load = partial(self._calibration, folder, label.name)
        board = parse_board(label.board)
        table = Table(folder.name, label.name, board, label.board, False, load, label.edition, label.drawn)
        return replace(table, lookalikes=partial(self._lookalikes, board)) if label.drawn else table

    def _calibration(self, folder: Path, name: str) -> "Calibration":
        from pi_companion.vision.calibration import Calibration

        with self._lock:
            try:
                return Calibration.load(folder)
            except (NewerFormatError, UnreadableError):
                raise
            except UserError as damage:
                set_aside_damaged(folder, damage)
                raise DamagedError(
                    "The pictures of {name} are damaged. Teach or import it again.", name=name
                ) from damage


def _length(board: Board) -> int:
    return len(board.watched) - 1


def _earlier(folder: Path, length: int) -> Path:
    """Where an edition of another length is kept, for any game that is under way on it."""
    return folder.with_suffix(f".length-{length}")


def _while_changing(folder: Path) -> Path:
    return folder.with_suffix(".changing")


def _without_its_die(table: Table) -> "Calibration":
    if table.drawn:
        return drawn_table(table.board_text).calibration()
    if (calibration := table.calibration()).is_loose:
        raise UserError("That game is known by its die alone. Show it another die, or remove it.")
    return replace(calibration, faces=(), die_side=None)


def _check_they_agree(calibration: "Calibration", board_text: str) -> None:
    board = parse_board(board_text)
    spaces = len(board.watched)
    if calibration.place_count != spaces and not (calibration.is_loose and board.lies_loose):
        raise UserError(
            "The board has {spaces} spaces from start to finish, but its picture has {marked} marked.",
            spaces=spaces,
            marked=calibration.place_count,
        )


@contextmanager
def _written_beside(folder: Path, label: _Label, calibration: "Calibration") -> Iterator[Path]:
    """A hidden folder with the whole table in it, to be moved into place."""
    written = folder.with_name(f".{folder.name}")
    try:
        written.mkdir(parents=True, exist_ok=True)
        calibration.save(written)
        write_with_spare(written / LABEL, label.model_dump_json(indent=2).encode())
        yield written
    except OSError as refusal:
        shutil.rmtree(written, ignore_errors=True)
        raise UserError("The board could not be saved: {reason}.", reason=refusal.strerror) from refusal


def _tidy(name: str) -> str:
    tidy = " ".join("".join(letter if letter >= " " else " " for letter in name).split())
    if not tidy:
        raise UserError("Give the board a name.")
    if len(tidy) > LONGEST_NAME:
        raise UserError("A board's name can have up to {number} letters.", number=LONGEST_NAME)
    return tidy
