"""Packs the root into the image of an SD card, with the programs that the checks run there."""

import shutil
from pathlib import Path

from emulated_pi.folders import CARD, GUEST_FILES, ROOT
from emulated_pi.steps import run
from emulated_pi.tools import tool

SIZE = "4G"
"""QEMU takes only a power of two. The file is sparse."""


def write() -> None:
    add_guest_files(ROOT)
    units = ROOT / "etc/systemd/system"
    shutil.copy(units / "pi-companion.service", units / "take-pictures.service")
    (units / "take-pictures.service.d").mkdir(exist_ok=True)
    shutil.copy(GUEST_FILES / "take-pictures.conf", units / "take-pictures.service.d")
    CARD.unlink(missing_ok=True)
    run(*tool("mke2fs"), "-q", "-t", "ext4", "-d", ROOT, CARD, SIZE)


def add_guest_files(root: Path) -> None:
    for pattern, folder in {"*.py": root / "usr/local/lib", "*.service": root / "etc/systemd/system"}.items():
        folder.mkdir(parents=True, exist_ok=True)
        for file in GUEST_FILES.glob(pattern):
            shutil.copy(file, folder)
