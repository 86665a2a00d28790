"""A small trained network, run by OpenCV."""

import threading
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
_SMALLEST = 48
"""Pixels. Every network takes a picture of this width."""


class Network:
    """An ONNX file in one of vision's packages, loaded on first use and safe to share between threads."""

    def __init__(self, name: str, package: str = "dice", channels: int = 3) -> None:
        self.path = Path(__file__).parent / package / f"{name}.onnx"
        self._channels, self._lock = channels, threading.Lock()

    @cached_property
    def _net(self) -> "cv2.dnn.Net":
        # By its bytes, because OpenCV crashes on a path that isn't UTF-8.
        return cv2.dnn.readNetFromONNX(np.fromfile(self.path, np.uint8))

    def load(self) -> None:
        """Do that now, so that no frame has to. OpenCV only arranges the weights when they are first used."""
        self(np.zeros((1, self._channels, _SMALLEST, _SMALLEST), np.float32))

    def __call__(self, batch: Floats) -> Floats:
        with self._lock:
            self._net.setInput(batch)
            return np.array(self._net.forward(), np.float32)
