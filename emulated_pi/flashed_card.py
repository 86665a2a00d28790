"""A card as Raspberry Pi Imager 2 writes it, and a laptop's card reader to put it in."""

import os
import re
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from emulated_pi import card, machine, pi_os
from emulated_pi.folders import BOOTFS, CARD, GUEST_FILES, IMAGERS_FILES, PI_OS_ROOT, STAGED, TOOLS, WORK
from emulated_pi.staging import TRIXIE_WHEELS
from emulated_pi.steps import remove, run
from emulated_pi.tools import tool

MIB = 2**20
BOOT_START, ROOT_START, END = 8 * MIB, 136 * MIB, 8192 * MIB
BOOT_PARTITION = f"{CARD}@@{BOOT_START}"


def flash(pictures: Mapping[str, bytes]) -> None:
    """The pictures go in /staged, for a phone to send."""
    machine.pull_the_plug()
    pi_os.make()
    root = WORK / "flashing"
    remove(root)
    run("cp", "--archive", "--link", PI_OS_ROOT, root)
    card.add_guest_files(root)
    shutil.copytree(STAGED / "apt", root / "staged/apt")
    shutil.copytree(TRIXIE_WHEELS, root / "staged/wheels", copy_function=os.link)
    shutil.copy(GUEST_FILES / "router.sh", root / "usr/local/lib")
    for name, picture in pictures.items():
        (root / "staged" / name).write_bytes(picture)
    CARD.unlink(missing_ok=True)
    with CARD.open("wb") as image:
        image.truncate(END)
    boot_sectors = (ROOT_START - BOOT_START) // 512
    table = f"{BOOT_START // 512},{boot_sectors},c\n{ROOT_START // 512},,83\n"
    run("sh", "-c", 'printf %s "$0" | "$@"', table, *tool("sfdisk"), "--no-tell-kernel", CARD)
    size = f"{(END - ROOT_START) // MIB}M"
    run(*tool("mke2fs"), "-q", "-t", "ext4", "-E", f"offset={ROOT_START}", "-d", root, CARD, size)
    remove(root)
    _mtools("mformat", "-F", "-T", str(boot_sectors), "-v", "bootfs", "::")
    _mtools("mcopy", *map(str, IMAGERS_FILES.iterdir()), "::")


def read(name: str) -> str:
    """A file of the boot partition as it is on the card itself, even while the machine runs."""
    return _mtools("mtype", f"::{name}")


@contextmanager
def in_a_laptop() -> Iterator[None]:
    """Meanwhile the boot partition is the folder `BOOTFS`."""
    machine.pull_the_plug()
    remove(BOOTFS)
    BOOTFS.mkdir()
    _mtools("mcopy", "-s", "::*", str(BOOTFS))
    yield
    _mtools("mcopy", "-s", "-o", *map(str, BOOTFS.iterdir()), "::")


def prepare(*options: str) -> str:
    """With the real command. Returns the pairing code that it printed."""
    command = [sys.executable, "-m", "pi_companion", "card", str(BOOTFS), *options]
    with in_a_laptop():
        printed = run(*command, env={"PI_COMPANION_HOME": str(STAGED / "home")})
    return str(re.findall(r"type (\d{6})", printed)[0])


def kernel_options() -> str:
    """Those of cmdline.txt that mean anything here. As on a Pi, the first start takes `resize` out."""
    with in_a_laptop():
        words = (BOOTFS / "cmdline.txt").read_text().split()
        (BOOTFS / "cmdline.txt").write_text(" ".join(word for word in words if word != "resize"))
    return " ".join(["partition=p2", *(word for word in words if not word.startswith(("console=", "root")))])


def _mtools(command: str, *arguments: str) -> str:
    code_pages = {"GCONV_PATH": str(next(TOOLS.glob("usr/lib/*/gconv")))}
    return run(*tool(command), "-i", BOOT_PARTITION, *arguments, env=code_pages)
