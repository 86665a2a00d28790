"""The boards that the companion knows: the printed ones, and those that a family taught it."""

import logging
import secrets
import shutil
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from pi_companion.boards import BUNDLED, bundled_text
from pi_companion.errors import DamagedError, MistypedError, NewerFormatError, UnreadableError, UserError
from pi_companion.formats.models import Versioned, parse_versioned
from pi_companion.rules.board import Board
from pi_companion.rules.catalog import parse_board
from pi_companion.storage import read_or_recover, set_aside_damaged, try_twice, write_with_spare

if TYPE_CHECKING:
    from pi_companion.vision.calibration import Calibration

LABEL = "table.json"
LONGEST_NAME = 60
MOST_TAUGHT = 50

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Table:
    """A board's rules, and how it looks to the camera."""

    key: str
    name: str
    board: Board
    board_text: str
    printed: bool
    _load: Callable[[], "Calibration"] = field(repr=False, compare=False)

    def calibration(self) -> "Calibration":
        """Read the pictures afresh; keep the result for as long as it is needed."""
        return self._load()


class _Label(Versioned):
    name: str
    board: str


class Shelf:
    """Each taught table is a folder under `home/tables`, fit to give to `--table`. Any thread may use it."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "tables"
        self._lock = threading.RLock()

    def tables(self) -> list[Table]:
        """The printed tables, then the taught ones by name."""
        with self._lock:
            taught = [table for folder in self._taught_folders() if (table := self._read(folder))]
        return [*_printed_tables(), *sorted(taught, key=lambda table: (table.name.casefold(), table.key))]

    def get(self, key: str) -> Table | None:
        return next((table for table in self.tables() if table.key == key), None)

    def add(self, name: str, calibration: "Calibration", board_text: str) -> Table:
        """Keep a taught table. After a power cut it is on the shelf whole or not at all."""
        board = parse_board(board_text)
        if len(calibration.spaces) != board.length + 1:
            raise UserError(
                f"The board has {board.length + 1} spaces from start to finish, "
                f"but its picture has {len(calibration.spaces)} marked."
            )
        with self._lock:
            if len(self._taught_folders()) >= MOST_TAUGHT:
                raise UserError(f"The shelf holds {MOST_TAUGHT} taught boards. Remove one first.")
            label = _Label(name=self._unused(_tidy(name)), board=board_text)
            # Keys are never reused, so a saved game can't resume on some later board.
            folder = self._folder / f"taught-{secrets.token_hex(4)}"
            draft = folder.with_name(f".{folder.name}")
            try:
                draft.mkdir(parents=True)
                calibration.save(draft)
                write_with_spare(draft / LABEL, label.model_dump_json(indent=2).encode())
                draft.rename(folder)
            except OSError as refusal:
                shutil.rmtree(draft, ignore_errors=True)
                raise UserError(f"The board could not be saved: {refusal.strerror}.") from refusal
        return self._table(folder, label)

    def remove(self, key: str) -> None:
        with self._lock:
            folder = self._folder / self._taught(key).key
            try:
                shutil.rmtree(folder.rename(folder.with_name(f".{folder.name}")))
            except OSError as refusal:
                raise UserError(f"The board could not be removed: {refusal.strerror}.") from refusal

    def export(self, key: str) -> bytes:
        """A taught table as one file, for `import_file` on another shelf."""
        from pi_companion.store.board_archive import ExportedTable, pack

        table = self._taught(key)
        return pack(ExportedTable(table.name, table.calibration(), table.board_text))

    def import_file(self, data: bytes) -> Table:
        """Add the table in an exported file, trusting nothing about it."""
        from pi_companion.store.board_archive import unpack

        parcel = unpack(data)
        return self.add(parcel.name, parcel.calibration, parcel.board_text)

    def _taught_folders(self) -> list[Path]:
        def listing() -> list[Path]:
            return [path for path in self._folder.glob("taught-*") if path.is_dir() and not path.suffix]

        try:
            return try_twice(listing, self._folder) or []
        except UnreadableError as obstacle:
            log.warning("%s", obstacle)
            return []

    def _taught(self, key: str) -> Table:
        table = self.get(key)
        if table is None:
            raise UserError("That board is no longer on the shelf.")
        if table.printed:
            raise UserError(f"{table.name} is a printed board: every companion has it, and keeps it.")
        return table

    def _unused(self, name: str) -> str:
        """Boards are chosen by ear, so no two share a name."""
        taken = {table.name.casefold() for table in self.tables()}
        numbered = (f"{name[: LONGEST_NAME - 3]} {number}" for number in range(2, len(taken) + 2))
        return next(option for option in (name, *numbered) if option.casefold() not in taken)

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
        return Table(folder.name, label.name, parse_board(label.board), label.board, False, load)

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
                    f"The pictures of {name} are damaged. Teach or import it again."
                ) from damage


def _tidy(name: str) -> str:
    tidy = " ".join("".join(letter if letter >= " " else " " for letter in name).split())
    if not tidy:
        raise UserError("Give the board a name.")
    if len(tidy) > LONGEST_NAME:
        raise UserError(f"A board's name can have up to {LONGEST_NAME} letters.")
    return tidy


@cache
def _printed_tables() -> tuple[Table, ...]:
    def table(key: str) -> Table:
        text = bundled_text(key)
        board = parse_board(text)
        return Table(key, board.name or key, board, text, True, partial(_printed_calibration, key))

    return tuple(table(key) for key in BUNDLED)


def _printed_calibration(key: str) -> "Calibration":
    from pi_companion.kit.printed import printed_calibration

    return printed_calibration(key)
