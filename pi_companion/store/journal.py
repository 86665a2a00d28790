"""Games on disk. A game is how it was set up and its list of inputs."""

import logging
import secrets
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from pi_companion.store.files import set_aside, spare_of
from pi_companion.store.pending_writes import PendingWrites
from pi_companion.store.versions import check_version

NAME = "games.sqlite"
VERSION = 2
"""Version 2 added inputs that version 1 can't replay. Its games are stored as they were."""
_SCHEMA = f"""
    BEGIN;
    CREATE TABLE games (
        number INTEGER PRIMARY KEY,
        seed TEXT NOT NULL UNIQUE,
        game TEXT NOT NULL,
        won INTEGER NOT NULL,
        record BLOB NOT NULL,
        checksum INTEGER NOT NULL
    );
    CREATE INDEX games_won ON games (game, won);
    PRAGMA user_version = {VERSION};
    COMMIT;
"""
_SAVE = """
    INSERT INTO games (seed, game, won, record, checksum) VALUES (?, ?, ?, ?, ?)
    ON CONFLICT (seed) DO UPDATE
    SET won = excluded.won, record = excluded.record, checksum = excluded.checksum,
        number = (SELECT max(number) FROM games) + (number < (SELECT max(number) FROM games))
"""
"""The game that was saved last has the highest number, even if it is an old one that was had back."""
RECENT_GAMES = 30
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_WRITE_FORMAT, _USER_VERSION = slice(18, 19), slice(60, 64)
"""Places in SQLite's header. It has no checksum, and `quick_check` passes whatever these hold."""

log = logging.getLogger(__name__)


def new_seed() -> str:
    return secrets.token_hex(8)


class Input(NamedTuple):
    text: str
    dealt: bool = False
    """The companion supplied it: a card from its deck, or its own throw or choice."""


class Record(BaseModel):
    """All that is needed to replay a game."""

    model_config = ConfigDict(frozen=True)

    seed: str = Field(default_factory=new_seed)
    """Names the game, and fixes the order of its deck and the companion's own throws."""
    game: str
    table: str
    board: str
    players: tuple[str, ...]
    younger: tuple[str, ...] = ()
    house: tuple[str, ...] = ()
    robot: str | None = None
    inputs: tuple[Input, ...] = ()
    undone: tuple[tuple[Input, ...], ...] = ()
    """What each OOPS since the last input took back, the latest last."""
    unwound: tuple[Input, ...] = ()
    """The longest list of inputs that OOPS has gone back from, with play then going another way."""
    won: bool = False
    put_away: bool = False

    @property
    def all_inputs(self) -> tuple[Input, ...]:
        """With every OOPS taken back."""
        return (*self.inputs, *(given for taken in reversed(self.undone) for given in taken))

    @property
    def is_under_way(self) -> bool:
        return bool(self.all_inputs) and not self.put_away


class _Damaged(Exception):
    pass


class Journal:
    """Writes each input through to the disk, and to a spare copy in case the first is ever damaged.

    It never raises for a failing disk: it reports a `fault`, and keeps the games until there is room.
    With no home it remembers games only until it is closed.
    """

    def __init__(self, home: Path | None) -> None:
        self._path = home / NAME if home else None
        self._main: sqlite3.Connection | None = None
        self._spare: sqlite3.Connection | None = None
        self._writable = False
        self._writes = PendingWrites("Games", (OSError, sqlite3.Error))
        self._writes.write("the files", self._open_to_write)

    @property
    def fault(self) -> str | None:
        return self._writes.fault

    def save(self, record: Record) -> None:
        self._writes.write(record.seed, partial(self._write, record))

    def catch_up(self, now: float) -> None:
        """Call this often. Every few seconds it tries again to save what the disk refused."""
        self._writes.retry(now)

    def unfinished(self) -> Record | None:
        """The last game, unless it was put away."""
        with suppress(sqlite3.Error, _Damaged):
            if self._main and (record := _latest(self._main)) and not record.put_away:
                return record
        return None

    def recent(self) -> Iterator[Record]:
        """The last few games that are whole, the latest first."""
        query, rows = "SELECT record, checksum FROM games ORDER BY number DESC LIMIT ?", []
        with suppress(sqlite3.Error):
            rows = self._main.execute(query, (RECENT_GAMES,)).fetchall() if self._main else []
        return (Record.model_validate_json(data) for data, checksum in rows if _is_whole(data, checksum))

    def game(self, seed: str) -> Record | None:
        row = self._main and self._main.execute("SELECT record FROM games WHERE seed = ?", (seed,)).fetchone()
        return Record.model_validate_json(row[0]) if row else None

    def close(self) -> None:
        self._writes.flush()
        self._disconnect()

    def _disconnect(self) -> None:
        for database in (self._main, self._spare):
            if database:
                database.close()
        self._main = self._spare = None

    def _write(self, record: Record) -> None:
        if not self._writable:
            self._open_to_write()
        data = record.model_dump_json().encode()
        self._writable = False  # If this fails, the files are opened and checked afresh.
        for database in (self._main, self._spare):
            if database:
                database.execute(_SAVE, (record.seed, record.game, record.won, data, zlib.crc32(data)))
        self._writable = True

    def _open_to_write(self) -> None:
        self._disconnect()
        try:
            self._open()
        except (OSError, sqlite3.Error):
            self._main = self._main or self._open_to_read()
            raise
        self._writable = True

    def _open(self) -> None:
        if self._path is None:
            self._main = _connect(":memory:", "OFF")
            self._main.executescript(_SCHEMA)
            return
        self._path.parent.mkdir(parents=True, exist_ok=True)
        spare_path = spare_of(self._path)
        if self.fault:
            _remove_if_empty(self._path, spare_path)
        main_is_sound, spare_is_sound = _sound(self._path, spare_path), _sound(spare_path, self._path)
        # FULL is what keeps a commit through a power cut. The spare can afford to lag.
        self._main = _connect(self._path, "FULL")
        self._spare = _connect(spare_path, "OFF")
        if not main_is_sound and spare_is_sound:
            self._spare.backup(self._main)
        elif not main_is_sound:
            self._main.executescript(_SCHEMA)
        upgraded = _upgrade(self._main)
        if upgraded or not spare_is_sound or _latest(self._main) != _latest(self._spare):
            self._main.backup(self._spare)

    def _open_to_read(self) -> sqlite3.Connection | None:
        """A read-only disk still holds the game that was being played."""
        with suppress(sqlite3.Error):
            if self._path:
                return _read_only(self._path)
        return None


def _connect(path: Path | str, synchronous: str) -> sqlite3.Connection:
    database = sqlite3.connect(path, isolation_level=None, timeout=0.5, check_same_thread=False)
    try:
        # A rollback journal leaves the whole history in one file, which a read-only disk can still serve.
        database.execute("PRAGMA journal_mode = TRUNCATE")
        database.execute(f"PRAGMA synchronous = {synchronous}")
    except sqlite3.Error:
        database.close()
        raise
    return database


def _upgrade(database: sqlite3.Connection) -> bool:
    """Whether it was of an earlier version."""
    earlier: bool = database.execute("PRAGMA user_version").fetchone()[0] < VERSION
    if earlier:
        database.execute(f"PRAGMA user_version = {VERSION}")
    return earlier


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, check_same_thread=False)


def _is_whole(data: object, checksum: object) -> bool:
    return isinstance(data, bytes) and zlib.crc32(data) == checksum


def _latest(database: sqlite3.Connection) -> Record | None:
    row = database.execute("SELECT record, checksum FROM games ORDER BY number DESC LIMIT 1").fetchone()
    if row is None:
        return None
    if not _is_whole(*row):
        raise _Damaged("the last game fails its checksum")
    return Record.model_validate_json(row[0])


def _remove_if_empty(*paths: Path) -> None:
    """Each try on a full disk leaves an empty file, which is no damage worth keeping."""
    for path in paths:
        if path.exists() and not path.stat().st_size:
            path.unlink()


def _header(path: Path) -> bytes:
    with suppress(FileNotFoundError), path.open("rb") as file:
        return file.read(100)
    return b""


def _check_header(path: Path, twin: Path) -> None:
    header = _header(path)
    version = int.from_bytes(header[_USER_VERSION])
    if not version or header[_WRITE_FORMAT] not in (b"\1", b"\2"):
        raise _Damaged("it is empty, or its header is garbled")
    # A later release upgrades both copies. Alone, it is believed only if chance is unlikely to have made it.
    twins = int.from_bytes(_header(twin)[_USER_VERSION])
    if 0 < twins <= VERSION < version and (version > 255 or (version ^ twins).bit_count() == 1):
        raise _Damaged("its version is garbled")
    check_version(version, VERSION, "The file of saved games")


def _sound(path: Path, twin: Path) -> bool:
    """Whether a journal is there and whole. A damaged one is set aside."""
    if not path.exists():
        return False
    try:
        with closing(sqlite3.connect(path, timeout=0.5)) as database:
            database.execute("PRAGMA user_version")  # Reading rolls back a write that was cut short.
            _check_header(path, twin)
            if database.execute("PRAGMA quick_check").fetchone()[0] != "ok":
                raise _Damaged("it is incomplete")
            _latest(database)
    except (_Damaged, UnicodeDecodeError, sqlite3.DatabaseError) as damage:
        if getattr(damage, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF not in _DAMAGE:
            raise
        log.warning("%s is damaged (%s) and is now %s", path, damage, set_aside(path))
        return False
    return True
