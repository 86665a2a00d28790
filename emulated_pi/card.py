"""Packs the root into the image of an SD card, with the programs that the checks run there."""

import shutil

from emulated_pi.folders import CARD, GUEST_FILES, ROOT
from emulated_pi.steps import run
from emulated_pi.tools import tool

SIZE = "4G"
"""QEMU takes only a power of two. The file is sparse."""


def write() -> None:
    units = ROOT / "etc/systemd/system"
    for pattern, folder in {
        "*.py": ROOT / "usr/local/lib",
        "*.service": units,
        "take-pictures.conf": units / "take-pictures.service.d",
    }.items():
        folder.mkdir(exist_ok=True)
        for file in GUEST_FILES.glob(pattern):
            shutil.copy(file, folder)
    shutil.copy(units / "pi-companion.service", units / "take-pictures.service")
    CARD.unlink(missing_ok=True)
    run(*tool("mke2fs"), "-q", "-t", "ext4", "-d", ROOT, CARD, SIZE)
