"""Checks the computer itself: its disk, its power and its page."""

import shutil
import subprocess
from pathlib import Path

from pi_companion.cli.diagnosis import Finding
from pi_companion.devices.clock import SystemClock
from pi_companion.store.files import write_atomically
from pi_companion.web.auth.addresses import home_network_address
from pi_companion.web.auth.pairing import Pairing
from pi_companion.web.auth.roles import CAMERA, GROWN_UP, PANEL

MEGABYTE = 1_000_000
LEAST_FREE_BYTES = 100 * MEGABYTE
PAGE_PORT = 8080
UNDER_VOLTAGE_NOW_OR_SINCE_BOOT = 0x10001
"""Bits of `vcgencmd get_throttled`."""


def check_storage(home: Path) -> Finding:
    probe = home / ".doctor"
    try:
        write_atomically(probe, b"probe")
        probe.unlink()
        free = shutil.disk_usage(home).free
    except OSError as error:
        fix = "Free some space, and check who owns the folder. Replace a card that has turned read-only."
        return Finding("storage", f"Nothing can be saved in {home}: {error.strerror}.", fix)
    detail = f"{home} has {free // MEGABYTE:,} MB free."
    if set_aside := sorted(str(path.relative_to(home)) for path in home.rglob("*.damaged-*")):
        detail += f" Damaged files were set aside: {', '.join(set_aside)}."
    return Finding("storage", detail, "Free some space." if free < LEAST_FREE_BYTES else "")


def check_power() -> Finding | None:
    """None where the firmware can't be asked."""
    try:
        flags = int(_output_of("vcgencmd", "get_throttled").removeprefix("throttled="), 16)
    except ValueError:
        return None
    if flags & UNDER_VOLTAGE_NOW_OR_SINCE_BOOT:
        problem = "The voltage has dipped since the Pi started, which can stall the camera."
        return Finding("power", problem, "Use the official power supply.")
    return Finding("power", "The voltage has held since the Pi started.")


def check_page(home: Path, on_a_pi: bool) -> Finding:
    pairing = Pairing(home, SystemClock())
    address = f"Open http://{home_network_address()}:{PAGE_PORT}, which leads on to https."
    return Finding(
        "page",
        f"{address if on_a_pi else '`pi-companion play` prints its address.'} "
        f"The code for a grown-up's phone is {pairing.code(GROWN_UP)}, "
        f"for the child's panel {pairing.code(PANEL)}, and for the camera {pairing.code(CAMERA)}.",
    )


def service_is_running() -> bool:
    return _output_of("systemctl", "is-active", "pi-companion") in ("active", "activating")


def _output_of(*command: str) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True, timeout=10).stdout.strip()
    except (OSError, subprocess.SubprocessError):
        return ""
