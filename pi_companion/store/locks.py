"""Which program is using a folder. A lock takes no room on the disk, and goes when its process does."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import lock_descriptor

from pi_companion.errors import UserError

_LEFTOVERS = (".*.draft", "*/.*.draft", "tables/*/.*.draft", "tables/.taught-*", "voices/.fetching-*")


@contextmanager
def sole_use_of(home: Path) -> Iterator[None]:
    """Raises UserError if another companion is playing from this data folder."""
    with ExitStack() as held:
        try:
            home.mkdir(parents=True, exist_ok=True)
            held.enter_context(_locked(home))
        except BlockingIOError:
            raise UserError(
                "Another companion is already playing from {home}. "
                "Stop it first, or set PI_COMPANION_HOME to another folder.",
                home=home,
            ) from None
        except OSError:
            pass  # A folder that can't be made or locked is no reason not to play.
        yield


@contextmanager
def scratch_folder(parent: Path, prefix: str) -> Iterator[Path]:
    """Removed afterwards or, if the plug is pulled, by the next `clear_leftovers`."""
    parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=prefix, dir=parent) as name, ExitStack() as held:
        with suppress(OSError):
            held.enter_context(_locked(Path(name)))
        yield Path(name)


def clear_leftovers(home: Path) -> None:
    """Remove the half-written files and downloads of programs that are gone."""
    for pattern in _LEFTOVERS:
        with suppress(OSError):
            for path in list(home.glob(pattern)):
                with suppress(OSError):
                    with _locked(path):  # Raises if it is in use. Windows can't remove what is held.
                        pass
                    shutil.rmtree(path) if path.is_dir() else path.unlink()


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Raises BlockingIOError if somebody else holds it."""
    if sys.platform == "win32" and path.is_dir():  # Only a file can be locked there.
        handle = os.open(path / ".lock", os.O_RDWR | os.O_CREAT | os.O_TEMPORARY)
    else:
        handle = os.open(path, os.O_RDONLY)
    try:
        if not lock_descriptor(handle, blocking=False):
            raise BlockingIOError
        yield
    finally:
        os.close(handle)
