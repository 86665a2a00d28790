"""Switching the Pi off."""

import subprocess

from pi_companion.devices.pins import is_raspberry_pi
from pi_companion.errors import DeviceError

COMMAND = ("systemctl", "--no-ask-password", "--no-block", "poweroff")
"""The installer's polkit rule lets the service's user do this."""
PATIENCE_SECONDS = 10


def shut_down() -> None:
    """Ask systemd to power off. Any other computer is left on: it may be showing the virtual table."""
    if not is_raspberry_pi():
        raise DeviceError("Only a Raspberry Pi is shut down from the menu.", "Press Ctrl-C to stop playing.")
    try:
        subprocess.run(COMMAND, check=True, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
    except (OSError, subprocess.SubprocessError) as error:
        reason = str(getattr(error, "stderr", None) or error).strip()
        raise DeviceError(
            "The Pi would not shut down ({reason}).", "Run the installer again.", reason=reason
        ) from error
