"""A webcam's controls, through V4L2 itself: OpenCV has no flicker control, and hides which ones failed."""

import os
import struct
import sys
from dataclasses import dataclass
from pathlib import Path

# From linux/videodev2.h and linux/v4l2-controls.h.
GET_CONTROL, SET_CONTROL = 0xC008561B, 0xC008561C
CONTROL = struct.Struct("Ii")
POWER_LINE_FREQUENCY = 0x980918
POWER_LINE_CHOICES = {50: 1, 60: 2}


@dataclass(frozen=True)
class Automatic:
    """Something that a webcam adjusts by itself, by the numbers of its two controls."""

    switch: int
    value: int
    on: tuple[int, ...] = (1,)
    """A camera takes one of these."""
    off: int = 0


FOCUS = Automatic(switch=0x9A090C, value=0x9A090A)
EXPOSURE = Automatic(switch=0x9A0901, value=0x9A0902, on=(3, 0), off=1)
GAIN = Automatic(switch=0x980912, value=0x980913)
WHITE_BALANCE = Automatic(switch=0x98090C, value=0x98091A)
AUTOMATICS = (FOCUS, EXPOSURE, GAIN, WHITE_BALANCE)


def device_path(source: str) -> Path:
    return Path(f"/dev/video{source}" if source.isdecimal() else source)


class Controls:
    """Every webcam lacks some, and off Linux all are missing, so a refusal is no error."""

    def __init__(self, device: Path) -> None:
        self._device = device

    def get(self, control: int) -> int | None:
        return self._ask(GET_CONTROL, control, 0)

    def set(self, control: int, value: int) -> bool:
        return self._ask(SET_CONTROL, control, value) is not None

    def set_mains(self, hertz: int) -> None:
        self.set(POWER_LINE_FREQUENCY, POWER_LINE_CHOICES[hertz])

    def switch_on(self, automatic: Automatic) -> None:
        for choice in automatic.on:
            if self.set(automatic.switch, choice):
                return

    def let_go(self) -> None:
        for automatic in AUTOMATICS:
            self.switch_on(automatic)

    def _ask(self, request: int, control: int, value: int) -> int | None:
        if sys.platform == "win32":
            return None
        import fcntl

        try:
            with os.fdopen(os.open(self._device, os.O_RDWR | os.O_NONBLOCK), "rb", 0) as device:
                return int(CONTROL.unpack(fcntl.ioctl(device, request, CONTROL.pack(control, value)))[1])
        except OSError:
            return None
