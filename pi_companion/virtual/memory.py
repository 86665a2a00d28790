"""Keeps the virtual table as it was left, as a real one would be, for a game that is carried on."""

import logging
import threading
from contextlib import suppress
from functools import partial
from pathlib import Path

from pi_companion.errors import UserError
from pi_companion.store.files import read_or_recover, write_with_spare
from pi_companion.store.pending_writes import PendingWrites
from pi_companion.store.versioned_json import parse_versioned
from pi_companion.virtual.table import AsLeft, VirtualTable

log = logging.getLogger(__name__)


class TableMemory:
    """Nothing that is wrong with its file stops play: the table is then set out afresh."""

    def __init__(self, home: Path, table: VirtualTable) -> None:
        self._path, self._table = home / "virtual-table.json", table
        self._writes = PendingWrites("The virtual table")
        self._lock = threading.Lock()
        self._may_write = True
        self._kept: AsLeft | None = None
        try:
            self._kept = read_or_recover(self._path, partial(parse_versioned, AsLeft, "The virtual table"))
        except UserError as obstacle:
            log.warning("%s", obstacle)
            self._may_write = False

    def restore(self, *, with_its_board: bool) -> None:
        """A board that was taught from this table's own camera is known only as whichever lay there."""
        if self._kept:
            with suppress(UserError):  # It is of another board, or of one that has changed since.
                if with_its_board:
                    self._table.lay_board(self._kept.board)
                self._table.restore(self._kept)

    def save(self) -> None:
        with self._lock:
            now = self._table.as_left()
            if self._may_write and (now != self._kept or self._writes.fault):
                self._kept = now
                data = now.model_dump_json(by_alias=True).encode()
                self._writes.write(self._path, partial(write_with_spare, self._path, data))
