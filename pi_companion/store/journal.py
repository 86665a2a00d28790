"""Games on disk. A game is how it was set up and its list of inputs."""

import logging
import secrets
import sqlite3
import zlib
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from pi_companion.storage import NewerFormatError, set_aside, spare_of

VERSION = 1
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
    SET won = excluded.won, record = excluded.record, checksum = excluded.checksum
"""
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)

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
    won: bool = False
    put_away: bool = False


class _Damaged(Exception):
    pass


class Journal:
    """Writes each input through to the disk, and to a spare copy in case the first is ever damaged.

    It never raises for a failing disk: it reports a `fault`, and catches up at the next save that works.
    With no home it remembers games only until it is closed.
    """

    def __init__(self, home: Path | None) -> None:
        self.fault: str | None = None
        self._path = home / "games.sqlite" if home else None
        self._main: sqlite3.Connection | None = None
        self._spare: sqlite3.Connection | None = None
        try:
            self._open()
        except (OSError, sqlite3.Error) as error:
            self._fail(error)
            self._main = self._main or self._open_to_read()

    def save(self, record: Record) -> None:
        data = record.model_dump_json().encode()
        row = (record.seed, record.game, record.won, data, zlib.crc32(data))
        try:
            if self.fault:
                self.close()
                self._open()
            for database in (self._main, self._spare):
                if database:
                    database.execute(_SAVE, row)
            self.fault = None
        except (OSError, sqlite3.Error) as error:
            self._fail(error)

    def unfinished(self) -> Record | None:
        """The last game, unless it was put away."""
        with suppress(sqlite3.Error, _Damaged):
            if self._main and (record := _latest(self._main)) and not record.put_away:
                return record
        return None

    def game(self, seed: str) -> Record | None:
        row = self._main and self._main.execute("SELECT record FROM games WHERE seed = ?", (seed,)).fetchone()
        return Record.model_validate_json(row[0]) if row else None

    def games_won(self, game: str) -> int:
        with suppress(sqlite3.Error):
            if self._main:
                query = "SELECT count(*) FROM games WHERE game = ? AND won = 1"
                return int(self._main.execute(query, (game,)).fetchone()[0])
        return 0

    def close(self) -> None:
        for database in (self._main, self._spare):
            if database:
                database.close()
        self._main = self._spare = None

    def _fail(self, error: Exception) -> None:
        if not self.fault:
            log.warning("Games can't be saved: %s", error)
        self.fault = f"Games can't be saved: {error}"

    def _open(self) -> None:
        if self._path is None:
            self._main = _connect(":memory:", "OFF")
            self._main.executescript(_SCHEMA)
            return
        self._path.parent.mkdir(parents=True, exist_ok=True)
        spare_path = spare_of(self._path)
        main_is_sound, spare_is_sound = _sound(self._path), _sound(spare_path)
        # FULL is what keeps a commit through a power cut. The spare can afford to lag.
        self._main = _connect(self._path, "FULL")
        self._spare = _connect(spare_path, "OFF")
        if not main_is_sound and spare_is_sound:
            self._spare.backup(self._main)
        elif not main_is_sound:
            self._main.executescript(_SCHEMA)
        if not spare_is_sound or _latest(self._main) != _latest(self._spare):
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


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, check_same_thread=False)


def _latest(database: sqlite3.Connection) -> Record | None:
    row = database.execute("SELECT record, checksum FROM games ORDER BY number DESC LIMIT 1").fetchone()
    if row is None:
        return None
    if not isinstance(row[0], bytes) or zlib.crc32(row[0]) != row[1]:
        raise _Damaged("the last game fails its checksum")
    return Record.model_validate_json(row[0])


def _sound(path: Path) -> bool:
    """Whether a journal is there and whole. A damaged one is set aside."""
    if not path.exists():
        return False
    try:
        with closing(sqlite3.connect(path, timeout=0.5)) as database:
            version = database.execute("PRAGMA user_version").fetchone()[0]
            if version < VERSION or database.execute("PRAGMA quick_check").fetchone()[0] != "ok":
                raise _Damaged("it is empty or incomplete")
            if version > VERSION:
                raise NewerFormatError("The games were saved by a later release of pi-companion. Upgrade it.")
            _latest(database)
    except (_Damaged, UnicodeDecodeError, sqlite3.DatabaseError) as damage:
        if getattr(damage, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF not in _DAMAGE:
            raise
        log.warning("%s is damaged (%s) and is now %s", path, damage, set_aside(path))
        return False
    return True
