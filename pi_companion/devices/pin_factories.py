"""Opens the GPIO library that the settings name, and never another in its place."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from pi_companion.errors import DeviceError

if TYPE_CHECKING:
    from gpiozero import Factory

DEVICES = Path("/dev")
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm")
"""How the header's chip is labelled on a Pi 5, and on the earlier ones."""


def open_pin_factory(name: str) -> "Factory":
    if name == "lgpio":
        return _open_lgpio()
    if name == "rpigpio":
        return _open_rpigpio()
    raise DeviceError(
        "There is no pin factory called {name}.", "Set pin_factory to lgpio or rpigpio.", name=repr(name)
    )


def _open_lgpio() -> "Factory":
    try:
        from gpiozero.pins.lgpio import LGPIOFactory
    except ImportError as error:
        raise DeviceError("lgpio is not installed.", "Run: sudo apt install python3-lgpio") from error
    except OSError as error:
        raise DeviceError(
            "lgpio could not make its pipe in the working directory ({error}).",
            "Start pi-companion from a folder that it may write in.",
            error=error,
        ) from error
    return LGPIOFactory(chip=_find_header_chip())


def _open_rpigpio() -> "Factory":
    try:
        from gpiozero.pins.rpigpio import RPiGPIOFactory
    except (ImportError, RuntimeError) as error:
        raise DeviceError(
            "RPi.GPIO can't be used ({error}).",
            "Set pin_factory to lgpio, or run: sudo apt install python3-rpi.gpio",
            error=error,
        ) from error
    return RPiGPIOFactory()


def _find_header_chip() -> int:
    """Kernel updates renumber the chips, but their labels stay."""
    chips = {
        int(match[1]): path
        for path in DEVICES.glob("gpiochip*")
        if (match := re.fullmatch(r"gpiochip(\d+)", path.name))
    }
    labels = {number: _label_of(number) for number in sorted(chips)}
    for wanted in HEADER_LABELS:
        for number, label in labels.items():
            if label.startswith(wanted):
                return number
    if any(not os.access(path, os.R_OK | os.W_OK) for path in chips.values()):
        raise DeviceError("This user may not use the pins.", "Add the user to the gpio group, then restart.")
    raise DeviceError(
        "No GPIO chip belongs to a Raspberry Pi's header.", "Use Raspberry Pi OS on a Pi 4 or 5."
    )


def _label_of(chip: int) -> str:
    import lgpio

    try:
        handle = lgpio.gpiochip_open(chip)
        try:
            _status, _lines, _name, label = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
    except lgpio.error:
        return ""
    return str(label)
