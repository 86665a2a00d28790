"""Packs the root into the image of an SD card, with the agent that the checks talk to."""

import shutil

from emulated_pi.folders import CARD, GUEST_FILES, ROOT
from emulated_pi.steps import run
from emulated_pi.tools import tool

SIZE = "4G"
"""QEMU takes only a power of two. The file is sparse."""


def write() -> None:
    units = ROOT / "etc/systemd/system"
    (ROOT / "usr/local/lib").mkdir(exist_ok=True)
    shutil.copy(GUEST_FILES / "agent.py", ROOT / "usr/local/lib")
    shutil.copy(GUEST_FILES / "agent.service", units)
    CARD.unlink(missing_ok=True)
    run(*tool("mke2fs"), "-q", "-t", "ext4", "-d", ROOT, CARD, SIZE)
