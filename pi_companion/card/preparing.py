"""Puts the program on the card, with a hook that makes the Pi run `card.sh` whenever it starts.

The hook is cloud-init's `vendor-data`, which Imager doesn't write. So its own files stay as they are.
"""

import hashlib
import shutil
from collections.abc import Mapping
from pathlib import Path

from pi_companion.card import notes, order
from pi_companion.card.boot_partition import NOTE, OUR_FOLDER, BootPartition
from pi_companion.card.order import Order
from pi_companion.card.own_wheel import installer_files, own_wheel
from pi_companion.errors import UserError
from pi_companion.store.files import write_atomically

CHECKSUMS = "checksums.txt"
SPARE_BYTES = 2 * 10**6
"""For the log, and for what FAT rounds up."""

_ON_THE_PI = f"/boot/firmware/{OUR_FOLDER}"
# cloud-init keeps its first copy of a hook for good, so the script's path can never change.
_START = (
    f"[ ! -e {_ON_THE_PI}/card.sh ] || "
    f"systemd-run --no-block --unit=pi-companion-card --nice=10 /bin/bash {_ON_THE_PI}/card.sh"
)
_HOOK = f"#cloud-boothook\n#!/bin/sh\n{_START}\n"
_LATE_HOOK = f"#cloud-config\nbootcmd:\n  - '{_START} || true'\n"
_LATE_HOOK_OPTION = f"cloud-config-url=file://{_ON_THE_PI}/late-hook.cfg"


def address_of(card: BootPartition) -> str:
    return f"http://{card.hostname}.local:8080"


def prepare(card: BootPartition, wanted: Order, words: Mapping[str, str], home: Path) -> None:
    """`words` translates the notes, and the voice is that in `home`. A refusal changes nothing."""
    others_hook = card.text_of("vendor-data")
    if _ON_THE_PI not in others_hook and any(map(_says_something, others_hook.splitlines())):
        raise UserError("Another program has put a file called vendor-data on this card. Remove it first.")
    written = notes.written(words, address_of(card), wanted.code)
    files = {
        **installer_files(),
        **dict([own_wheel()]),
        **{f"{name}.txt": note for name, note in written.items()},
        **{f"{name}.wav": clip for name, clip in notes.spoken(home, wanted.language).items()},
        order.NAME: wanted.model_dump_json().encode(),
        "late-hook.cfg": _LATE_HOOK.encode(),
    }
    ours = card.folder / OUR_FOLDER
    outdated = [ours / CHECKSUMS, *ours.glob("pi_companion-*.whl"), *ours.glob("[!.]*.wav")]
    _check_room(card, files, outdated)
    for path in outdated:
        path.unlink(missing_ok=True)
    for name, data in files.items():
        write_atomically(ours / name, data)
    write_atomically(card.folder / "vendor-data", _HOOK.encode())
    if card.has_been_started and not card.has_run_our_script:
        _hook_in_late(card)
    # Last, so that the Pi installs nothing from a card that was pulled out too soon.
    sums = "".join(f"{hashlib.sha256(data).hexdigest()}  {name}\n" for name, data in files.items())
    write_atomically(ours / CHECKSUMS, sums.encode())
    write_atomically(card.folder / NOTE, written["waiting"])


def _says_something(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith("#")


def _check_room(card: BootPartition, files: Mapping[str, bytes], outdated: list[Path]) -> None:
    needed = sum(map(len, files.values())) + SPARE_BYTES
    freed = sum(path.stat().st_size for path in outdated if path.exists())
    if needed > shutil.disk_usage(card.folder).free + freed:
        raise UserError("The card needs {size} MB free. Delete something from it.", size=needed // 10**6 + 1)


def _hook_in_late(card: BootPartition) -> None:
    """After Imager's first start, cloud-init never reads `vendor-data` again, but still heeds the kernel."""
    path = card.folder / "cmdline.txt"
    options = path.read_bytes()
    if b"ds=nocloud;i=" in options and _LATE_HOOK_OPTION.encode() not in options:
        line = options.splitlines()[0]
        write_atomically(path, options.replace(line, line + f" {_LATE_HOOK_OPTION}".encode(), 1))
