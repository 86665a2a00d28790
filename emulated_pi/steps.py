"""Running programs on the host, and keeping what is slow to make."""

import hashlib
import os
import shlex
import shutil
import subprocess
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

PATIENCE_SECONDS = 1800.0
"""On the host's clock, which may be shared with anything. It is there only so that a failure ends."""

Found = TypeVar("Found")


class Failure(Exception):
    """A check that did not hold, or a step that could not be taken. The message is for the report."""


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failure(otherwise)


def wait_for(
    look: Callable[[], Found | None],
    what: str,
    rest: Callable[[float], None] = time.sleep,
    patience: float = PATIENCE_SECONDS,
) -> Found:
    give_up = time.monotonic() + patience
    while not (found := look()):
        expect(time.monotonic() < give_up, f"Waited in vain for {what}.")
        rest(0.5)
    return found


def last_lines(text: str, count: int = 25) -> str:
    return "\n".join(text.splitlines()[-count:])


def run(*command: str | Path, cwd: Path | None = None, env: Mapping[str, str] = {}) -> str:
    """Returns the standard output."""
    words = [str(word) for word in command]
    done = subprocess.run(
        words, cwd=cwd, env={**os.environ, **env}, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    expect(done.returncode == 0, f"{shlex.join(words)} failed:\n{last_lines(done.stdout + done.stderr)}")
    return done.stdout


def remove(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)


def fingerprint(*sources: Path) -> str:
    """Changes when any of these files does, or any file in these folders."""
    files = [file for source in sources for file in (source, *sorted(source.rglob("*"))) if file.is_file()]
    kept = [file.read_bytes() for file in files if "__pycache__" not in file.parts]
    return hashlib.sha256(b"\0".join(kept)).hexdigest()


def make_once(folder: Path, recipe: str, make: Callable[[], None]) -> None:
    """Makes the folder afresh, unless it was finished before from the same recipe."""
    stamp = folder.with_name(f"{folder.name}.recipe")
    if folder.exists() and stamp.exists() and stamp.read_text() == recipe:
        return
    print(f"Making {folder.name}...", flush=True)
    stamp.unlink(missing_ok=True)
    remove(folder)
    folder.mkdir(parents=True)
    make()
    stamp.write_text(recipe)
