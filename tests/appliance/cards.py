"""Cards as Raspberry Pi Imager leaves them."""

import shutil

from emulated_pi.flashed_card import IMAGERS_FILES


def flashed(folder):
    shutil.copytree(IMAGERS_FILES, folder)
    (folder / "kernel8.img").touch()
    return folder


def files_on(card):
    return {
        path.relative_to(card).as_posix(): path.read_bytes() for path in card.rglob("*") if path.is_file()
    }
