"""Where the family's data lives, how a file survives a pulled plug, and what becomes of a bad one."""

import itertools
import logging
import os
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import platformdirs
from filelock import lock_descriptor

from pi_companion.errors import MistypedError, NewerFormatError, UnreadableError, UserError
from pi_companion.store.typed_text import plain_text

_OPEN_TO_OTHERS = stat.S_IRWXG | stat.S_IRWXO
_PAUSES_BEFORE_MOVING = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5) if sys.platform == "win32" else ()

T = TypeVar("T")
log = logging.getLogger(__name__)


def default_home() -> Path:
    """The folder for games, boards, settings and voices. It is made, and closed to other users."""
    home = Path(os.environ.get("PI_COMPANION_HOME") or platformdirs.user_data_dir("pi-companion"))
    with suppress(OSError):  # Whatever then fails to write there says so.
        home.mkdir(mode=stat.S_IRWXU, parents=True, exist_ok=True)
        mode = home.stat().st_mode
        # A sticky folder, such as /tmp, is everybody's, and not ours to close.
        if mode & _OPEN_TO_OTHERS and not mode & stat.S_ISVTX:
            home.chmod(stat.S_IMODE(mode) & ~_OPEN_TO_OTHERS)
    return home


def write_atomically(path: Path, data: bytes) -> None:
    """After a power cut the file holds the old bytes or the new, never a mixture."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        with draft.open("wb") as file:
            with suppress(OSError):  # Tells `clear_leftovers` that it is in use.
                lock_descriptor(file.fileno())
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        move(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    if sys.platform != "win32":  # Which can't open a folder.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def move(source: Path, target: Path) -> Path:
    """Rename, replacing any file. Windows refuses while anybody reads either, as its virus scanner does."""
    for pause in _PAUSES_BEFORE_MOVING:
        with suppress(PermissionError):
            return source.replace(target)
        time.sleep(pause)
    return source.replace(target)


def spare_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.good")


def write_with_spare(path: Path, data: bytes) -> None:
    """Write the file and the copy that `read_or_recover` falls back on."""
    write_atomically(path, data)
    write_atomically(spare_of(path), data)


def set_aside(path: Path, why: str = "damaged") -> Path:
    """Move a file out of the way, under a name that nothing else has."""
    return path.rename(unused_name(path, why))


def unused_name(path: Path, why: str) -> Path:
    names = (path.with_name(f"{path.name}.{why}-{n}") for n in itertools.count(1))
    return next(name for name in names if not name.exists())


def try_twice(read: Callable[[], T], path: Path) -> T | None:
    """None if there is no such path. One error from a card says little, and two raise UnreadableError."""
    with suppress(OSError):
        return read()
    try:
        return read()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise UnreadableError(
            "{path} can't be read just now: {reason}.", path=path, reason=error.strerror or error
        ) from error


def read_if_there(path: Path) -> bytes | None:
    return try_twice(path.read_bytes, path)


def read_typed(path: Path, most_bytes: int) -> str:
    """The text of a file that somebody typed."""
    with path.open("rb") as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        limit = f"{most_bytes // 10**6} MB" if most_bytes >= 10**6 else f"{most_bytes // 1024} kB"
        raise MistypedError("{path}: it is too large. It can be at most {limit}.", path=path, limit=limit)
    try:
        return plain_text(data)
    except ValueError as mistake:
        raise MistypedError("{path}: {mistake}.", path=path, mistake=mistake) from None


def read_or_recover(path: Path, parse: Callable[[bytes], T]) -> T | None:
    """Parse the file, or else its spare. Gives None if each is missing or damaged.

    `parse` raises ValueError or UserError for damage, and only a damaged copy is ever set aside.
    NewerFormatError passes through. So do UnreadableError and MistypedError, unless the spare will do.
    """
    spare = spare_of(path)
    obstacle: UserError | None = None
    for copy in (path, spare):
        try:
            if (data := read_if_there(copy)) is None:
                continue
            value = _parse_copy(data, parse, spare)
        except NewerFormatError:
            raise
        except (UnreadableError, MistypedError) as error:
            log.warning("%s is left as it is: %s", copy, error)
            obstacle = obstacle or error
        except (OSError, ValueError, UserError) as damage:
            set_aside_damaged(copy, damage)
        else:
            if copy == spare and obstacle is None:
                _restore(path, data)
            return value
    if obstacle:
        raise obstacle
    return None


def set_aside_damaged(path: Path, damage: object) -> None:
    try:
        log.warning("%s is damaged (%s) and is now %s", path, damage, set_aside(path).name)
    except OSError as refusal:
        log.warning("%s is damaged (%s) and could not be set aside: %s", path, damage, refusal)


def one_bit_apart(first: bytes, second: bytes) -> bool:
    return len(first) == len(second) and (int.from_bytes(first) ^ int.from_bytes(second)).bit_count() == 1


def _parse_copy(data: bytes, parse: Callable[[bytes], T], spare: Path) -> T:
    try:
        return parse(data)
    except NewerFormatError:
        with suppress(UnreadableError):
            if one_bit_apart(data, read_if_there(spare) or b""):
                raise ValueError("a bit of its version has flipped") from None
        raise


def _restore(path: Path, data: bytes) -> None:
    """So that there are two copies again, if the disk allows."""
    with suppress(OSError):
        if not path.exists():
            write_atomically(path, data)
