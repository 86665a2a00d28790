"""The seam between the companion and its hardware."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from pi_companion.cues import Cue, Flourish

Button = Literal["left", "middle", "right", "go", "oops"]
BUTTONS: tuple[Button, ...] = ("left", "middle", "right", "go", "oops")
LIGHTS = ("left", "middle", "right", "go", "lamp1", "lamp2", "lamp3", "lamp4")

Samples = NDArray[np.int16]
"""Mono sound at SAMPLE_RATE."""
SAMPLE_RATE = 22_050

NO_PHONE_YET = "No phone is the camera yet. Scan the QR code with one."
"""The one fault of a camera that has not failed."""

Wake = Callable[[], None]
"""Called from any thread to tell the game loop that there is something to collect."""


@dataclass(frozen=True)
class Press:
    """One deliberate press. `at` is when the button went down. Only OOPS can be `held`."""

    button: Button
    at: float
    held: bool = False


@dataclass(frozen=True)
class Frame:
    """A BGR picture, and when it was taken in seconds."""

    image: NDArray[np.uint8]
    at: float


class Clock(Protocol):
    def now(self) -> float:
        """Seconds, never running backwards."""


class Part(Protocol):
    @property
    def fault(self) -> str | None:
        """What is wrong with it now, if anything. A part keeps trying to come back by itself."""

    def close(self) -> None: ...


class Camera(Part, Protocol):
    def read(self, timeout: float) -> Frame | None:
        """The next frame, or None if none came in time. A recording raises EOFError at its end."""


class Panel(Part, Protocol):
    def poll(self) -> list[Press]:
        """Collect the presses since the last call, chords and chatter removed, and animate the lights."""

    def light(self, buttons: Collection[Button], lamps: Collection[int]) -> None:
        """At once light exactly these buttons, and the lamps of these seats (from 0)."""

    def flourish(self, pattern: Flourish) -> None:
        """Run a brief pattern over the lamps, after any that is running. A lone lit lamp stays lit."""

    def pulse(self, button: str | None) -> None:
        """Pulse this button if it is lit, until another is named, or None."""

    def levels(self) -> Mapping[str, float]:
        """The brightness of each of LIGHTS, from 0 to 1."""

    @property
    def busy(self) -> bool:
        """Whether it needs frequent polling: a pattern is running or a button is down."""

    @property
    def jammed(self) -> Collection[Button]:
        """The buttons that have been down for so long that it is a fault. The others still work."""


class Speaker(Part, Protocol):
    def play(self, samples: Samples) -> None:
        """Start playing after whatever is already playing, without blocking."""

    def stop(self) -> None: ...

    @property
    def busy(self) -> bool: ...


class Voice(Part, Protocol):
    def perform(self, cue: Cue) -> None:
        """Start a sentence or a sound after whatever is already under way, without blocking."""

    def hush(self) -> None: ...

    def set_volume(self, level: int) -> None:
        """From 1, quiet but audible, to 5, loud but safe."""

    @property
    def busy(self) -> bool: ...
