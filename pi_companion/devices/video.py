"""A recording, played as if it were the camera."""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np

from pi_companion.devices.protocols import Frame
from pi_companion.errors import UserError

ASSUMED_FRAME_RATE = 10.0
ONE_THREAD = [cv2.CAP_PROP_N_THREADS, 1] if hasattr(cv2, "CAP_PROP_N_THREADS") else []
"""Each of a decoder's threads holds a frame back, and costs time. OpenCV 4.6 always has one for each core."""
MAX_PIXELS = 4096 * 3072


class VideoCamera:
    """Gives every frame as fast as it is asked, timed by the video's own clock."""

    fault: str | None = None

    def __init__(self, path: Path | str) -> None:
        self._capture = _open(Path(path))
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self._interval = 1 / (rate if 0 < rate < math.inf else ASSUMED_FRAME_RATE)
        self._last_at = -self._interval
        self._first = self._decode()
        if self._first is None:
            self.close()
            raise UserError("{path} is not a video that can be read.", path=path)

    def read(self, timeout: float = 0.0) -> Frame:
        frame, self._first = self._first or self._decode(), None
        if frame is None:
            raise EOFError
        return frame

    def frames(self) -> Iterator[Frame]:
        """Every frame that is left."""
        with suppress(EOFError):
            while True:
                yield self.read()

    def close(self) -> None:
        self._capture.release()

    def _decode(self) -> Frame | None:
        decoded, image = self._capture.read()
        if not decoded:
            return None
        # Phones vary their frame rate, so the stamp comes first. OpenCV 4.6 stamps the last frames 0.
        stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        self._last_at = stamp if stamp > self._last_at else self._last_at + self._interval
        return Frame(np.asarray(image, np.uint8), round(self._last_at, 6))


def _open(path: Path) -> cv2.VideoCapture:
    if not path.is_file():
        raise UserError(f"{path} is not a file." if path.exists() else f"{path} does not exist.")
    if not os.access(path, os.R_OK):
        raise UserError("{path} may not be read by this user.", path=path)
    silence_opencv()
    # OpenCV crashes on a name that isn't UTF-8, and takes some others for URLs or patterns. So it gets none,
    # except on Windows, whose full names are always plain enough.
    with path.open("rb") as file:
        name = str(path.resolve()) if sys.platform == "win32" else f"/dev/fd/{file.fileno()}"
        capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG, ONE_THREAD)
    width, height = capture.get(cv2.CAP_PROP_FRAME_WIDTH), capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
    if width * height > MAX_PIXELS:
        capture.release()
        raise UserError(
            "{path} is {width} by {height} pixels. Record at 4K or less.",
            path=path,
            width=f"{width:.0f}",
            height=f"{height:.0f}",
        )
    return capture


def silence_opencv() -> None:
    """FFmpeg and OpenCV would each print a complaint of their own beside ours."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    # OpenCV 4.6 has this function at the top level.
    getattr(cv2.utils, "logging", cv2).setLogLevel(0)
