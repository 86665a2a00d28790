"""The part of a Raspberry Pi OS card that a laptop can see, as Raspberry Pi Imager leaves it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import psutil

from pi_companion.errors import UserError

OUR_FOLDER = "pi-companion"
NOTE = "PI-COMPANION.txt"
LOG = "log.txt"

_ANY_PI = {"config.txt", "cmdline.txt"}
_CLOUD_INIT = {"user-data", "meta-data"}
_ONLY_32_BIT = {"kernel.img", "kernel7.img", "kernel7l.img"}
_ONLY_UBUNTU = {"vmlinuz", "current"}
_MOST_BYTES = 64 * 1024
_HOSTNAME = re.compile(r"""^hostname: *["']?([A-Za-z0-9-]{1,63})\b""", re.MULTILINE)
_WIFI = re.compile(r"^ *wifis:", re.MULTILINE)
_WRITE_AGAIN = "In Raspberry Pi Imager, choose Raspberry Pi OS Lite (64-bit), and write the card again."


@dataclass(frozen=True)
class BootPartition:
    folder: Path

    @classmethod
    def at(cls, folder: Path) -> Self:
        """Raises UserError unless the companion could install itself from here."""
        if not folder.is_dir():
            raise UserError("There is no folder called {folder}.", folder=folder)
        names = _names_in(folder)
        if names & _ONLY_UBUNTU and "config.txt" in names:
            raise UserError("This card is not Raspberry Pi OS. {fix}", fix=_WRITE_AGAIN)
        if not names >= _ANY_PI:
            raise UserError(
                "{folder} is not a Raspberry Pi's card. Look for a drive called bootfs.", folder=folder
            )
        if names & _ONLY_32_BIT:
            raise UserError("This card has the 32-bit system. {fix}", fix=_WRITE_AGAIN)
        if not names >= _CLOUD_INIT:
            raise UserError(
                "This card's Raspberry Pi OS is too old to install anything by itself. "
                "Writing it again with Raspberry Pi Imager 2 mends that, but erases all that is on it."
            )
        return cls(folder)

    @property
    def hostname(self) -> str:
        named = _HOSTNAME.search(self.text_of("user-data"))
        return named[1].lower() if named else "raspberrypi"

    @property
    def has_wifi(self) -> bool:
        return bool(_WIFI.search(self.text_of("network-config")))

    @property
    def has_been_started(self) -> bool:
        """The system takes this word out at its first start."""
        return "resize" not in self.text_of("cmdline.txt").split()

    @property
    def has_run_our_script(self) -> bool:
        return (self.folder / OUR_FOLDER / LOG).exists()

    def text_of(self, name: str) -> str:
        """Empty if there is no such file."""
        with suppress(FileNotFoundError), (self.folder / name).open("rb") as file:
            return file.read(_MOST_BYTES).decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
        return ""


def folders_of_cards() -> list[Path]:
    """The drives that look like any Pi's card. A Pi's own, which it is running from, is not among them."""
    found = []
    for drive in psutil.disk_partitions():
        is_fat = re.search("fat|msdos", drive.fstype, re.IGNORECASE)
        with suppress(OSError):
            if is_fat and not drive.mountpoint.startswith("/boot"):
                found += [Path(drive.mountpoint)] if "config.txt" in _names_in(Path(drive.mountpoint)) else []
    return found


def _names_in(folder: Path) -> set[str]:
    """FAT knows no case."""
    return {path.name.lower() for path in folder.iterdir()}
