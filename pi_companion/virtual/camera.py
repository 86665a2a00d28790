"""The camera over the virtual table."""

import threading
from collections.abc import Callable
from functools import cache

import cv2
import numpy as np

from pi_companion.devices.clock import ManualClock
from pi_companion.devices.protocols import Clock, Frame
from pi_companion.vision.sightings import Image

FRAME_TIME = 0.1
_ROUNDING = 1e-6
_GRAINS = 7


class VirtualCamera:
    """Takes ten pictures in each second of its clock. On a ManualClock it never waits."""

    fault = None

    def __init__(self, clock: Clock, picture_at: Callable[[float], Image]) -> None:
        self._clock = clock
        self._picture_at = picture_at
        self._due, self._taken = clock.now(), 0
        self._closed = threading.Event()

    def read(self, timeout: float) -> Frame | None:
        early = self._due - self._clock.now()
        if early > 0 and not isinstance(self._clock, ManualClock):
            self._closed.wait(min(early, timeout))
        now = self._clock.now()
        if now < self._due - _ROUNDING:
            return None
        self._due = now + FRAME_TIME
        return None if self._closed.is_set() else Frame(self._with_noise(self._picture_at(now)), now)

    def _with_noise(self, picture: Image) -> Image:
        """As with a real sensor, that is how a still table is told from a picture that has stuck."""
        self._taken = (self._taken + 1) % _GRAINS
        grain = _grain(*picture.shape)[self._taken :][: len(picture)]
        return np.asarray(cv2.add(picture, grain))

    def close(self) -> None:
        self._closed.set()


@cache
def _grain(height: int, width: int, channels: int) -> Image:
    levels = np.random.default_rng(0).integers(3, size=(height + _GRAINS, width, 1), dtype=np.uint8)
    return levels.repeat(channels, axis=2)
