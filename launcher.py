"""Sets the companion up in `.venv` if need be, and plays. `make play` and the play-on-* files all run this.

Its options go to `pi-companion play`, except `--set-up-only`. Whatever Python a computer has may start it,
so it keeps to the syntax of 3.6 and to the standard library.
"""

import hashlib
import os
import signal
import sqlite3
import subprocess
import sys
import sysconfig
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV, UV_VENV = ROOT / ".venv", ROOT / ".venv-uv"
STAMP = VENV / ".play-ready"

OLDEST = 11
NEWEST = {"darwin": 13, "linux": 14, "win32": 14}
"""The Pythons 3.x for which every library has a wheel. `make test-wheels` checks each."""
USUAL = 13
"""The one to ask for, as it suits every system."""

NO_VENV = (
    "This Python lacks its venv part, or this folder can't be written to. "
    "On Debian or Ubuntu, install the package python3-venv.",
    "Diesem Python fehlt venv, oder dieser Ordner ist schreibgeschützt. "
    "Installiere unter Debian oder Ubuntu das Paket python3-venv.",
)
NO_PYTHON = (
    f"The companion can't use this computer's Python, and could not download another. Check the internet "
    f"connection, or install Python 3.{USUAL} (64-bit) from https://www.python.org/downloads/ and try again.",
    f"Das Python dieses Computers passt nicht, und ein anderes ließ sich nicht laden. Prüfe die Verbindung, "
    f"oder installiere Python 3.{USUAL} (64 Bit) von https://www.python.org/downloads/ und starte noch mal.",
)
NO_LIBRARIES = (
    "The companion's parts could not be installed. The first start needs the internet, 1 GB of space, and "
    "Windows 10, macOS 13 or a 64-bit Linux from 2019, or newer. Check those, and try again.",
    "Die Teile des Begleiters ließen sich nicht installieren. Der erste Start braucht Internet, 1 GB Platz "
    "und mindestens Windows 10, macOS 13 oder ein 64-Bit-Linux von 2019. Prüfe das, und starte noch mal.",
)


class SetUpError(Exception):
    """Its arguments say what is missing, in each language."""


def this_python_suits() -> bool:
    return (
        (3, OLDEST) <= sys.version_info[:2] <= (3, NEWEST.get(sys.platform, USUAL))
        and sysconfig.get_platform() not in ("win32", "win-arm64")
        and not sysconfig.get_config_var("Py_GIL_DISABLED")
    )


def python_in(venv: Path) -> str:
    return str(venv / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python"))


def run(problem: "tuple[str, str]", *command: str) -> None:
    if subprocess.call(command, cwd=str(ROOT)):
        raise SetUpError(*problem)


def venv_works() -> bool:
    """It may be half made, or made by a Python that doesn't suit or has since been removed."""
    check = "import launcher, pip; raise SystemExit(not launcher.this_python_suits())"
    try:
        return not subprocess.call([python_in(VENV), "-c", check], cwd=str(ROOT), stderr=subprocess.DEVNULL)
    except OSError:
        return False


def make_venv() -> None:
    if this_python_suits():
        run(NO_VENV, sys.executable, "-m", "venv", "--clear", str(VENV))
        return
    say("Looking for a Python that suits.", "Ein passendes Python wird gesucht.")
    wanted = f">=3.{OLDEST},<3.{NEWEST.get(sys.platform, USUAL) + 1}"
    if sys.platform == "win32":  # Piper has no wheel for Windows on Arm, which can run Intel's.
        wanted = f"cpython-3.{USUAL}-windows-x86_64-none"
    helper = python_in(UV_VENV)
    run(NO_VENV, sys.executable, "-m", "venv", "--clear", str(UV_VENV))
    run(NO_PYTHON, helper, "-m", "pip", "install", "--quiet", "--only-binary", ":all:", "uv")
    # uv takes one that is installed already, and otherwise downloads one.
    run(
        NO_PYTHON,
        helper,
        "-m",
        "uv",
        "venv",
        "-q",
        "--no-project",
        "--clear",
        "--seed",
        "-p",
        wanted,
        str(VENV),
    )


def fingerprint() -> bytes:
    """It changes with the libraries that are wanted, and when this folder is moved."""
    wanted = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    return hashlib.sha256(b"\0".join([os.fsencode(ROOT), *wanted])).hexdigest().encode()


def set_up() -> None:
    # A second double click waits for the first. SQLite's is the one lock that every system's Python has.
    with closing(sqlite3.connect(str(ROOT / ".venv-lock"), timeout=3600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not venv_works():
            make_venv()
        if not STAMP.exists() or STAMP.read_bytes() != fingerprint():
            say(
                "Setting up. This takes a few minutes, once.",
                "Die Einrichtung dauert einmal ein paar Minuten.",
            )
            pinned = ("--only-binary", ":all:", "--constraint", "constraints.txt", "--editable", ".")
            run(NO_LIBRARIES, python_in(VENV), "-m", "pip", "install", "--quiet", *pinned)
            # Before 3.13, Windows' Python misreads this folder's name in the file if it isn't ASCII.
            for link in VENV.glob("Lib/site-packages/*pi_companion.pth"):
                link.write_text(os.path.relpath(ROOT, link.parent))
            STAMP.write_bytes(fingerprint())


def play(options: "list[str]") -> int:
    command = [python_in(VENV), "-P", "-m", "pi_companion", "play", *options]
    if sys.platform != "win32":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the game, which stops tidily.
    return subprocess.call(command)


def say(*languages: str) -> None:
    print(*languages, sep="\n", file=sys.stderr, flush=True)


def main(options: "list[str]") -> int:
    try:
        set_up()
    except SetUpError as problem:
        say("", *problem.args)
        return 2
    except (OSError, sqlite3.Error) as error:
        say(
            f"Nothing can be set up in {ROOT} ({error}). Unpack the whole download into your own folder.",
            f"In {ROOT} lässt sich nichts einrichten. Entpacke den ganzen Download in einen eigenen Ordner.",
        )
        return 2
    except KeyboardInterrupt:
        return 130
    return 0 if options == ["--set-up-only"] else play(options)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
