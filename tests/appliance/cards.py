"""Cards as Raspberry Pi Imager leaves them."""

import shutil

from emulated_pi.folders import IMAGERS_FILES
from pi_companion.card import notes, preparing


def flashed(folder):
    shutil.copytree(IMAGERS_FILES, folder)
    (folder / "kernel8.img").touch()
    return folder


def files_on(card):
    return {
        path.relative_to(card).as_posix(): path.read_bytes() for path in card.rglob("*") if path.is_file()
    }


def prepare_quickly(monkeypatch):
    """The wheel and the recordings are slow to make, and have tests of their own."""
    monkeypatch.setattr(preparing, "own_wheel", lambda: ("pi_companion-1-py3-none-any.whl", b"a wheel"))
    monkeypatch.setattr(notes, "spoken", lambda *_: dict.fromkeys(notes.SPOKEN, b"a sound"))
