"""A USB webcam, through OpenCV."""

import os
import sys
import time
from collections.abc import Callable, Iterator

import cv2
import numpy as np

from pi_companion.devices.camera.slot import Picture
from pi_companion.devices.camera.webcam_controls import Controls, device_path
from pi_companion.devices.camera.webcam_hold import WebcamHold
from pi_companion.devices.video import silence_opencv
from pi_companion.errors import DeviceError

WIDTH, HEIGHT = 1920, 1080
"""The driver picks the nearest size that the webcam has."""


def pictures(
    source: str, frame_rate: int, now: Callable[[], float] = time.monotonic, mains_hertz: int = 50
) -> Iterator[Picture]:
    capture = _open(source)
    # USB 2 can't carry frames of this size fast enough unless they are compressed.
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, WIDTH)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, HEIGHT)
    capture.set(cv2.CAP_PROP_FPS, frame_rate)
    controls = Controls(device_path(source))
    controls.set_mains(mains_hertz)
    hold = WebcamHold(controls)
    for picture in newest_pictures(capture, frame_rate, now):
        yield picture
        hold.watch(picture)
    raise DeviceError("The webcam stopped sending pictures.", "Plug it in again, straight into the Pi.")


def newest_pictures(
    capture: cv2.VideoCapture, frame_rate: int, now: Callable[[], float]
) -> Iterator[Picture]:
    """At most `frame_rate` a second, until the capture fails."""
    interval = 1 / frame_rate
    due = now()
    # Many cameras ignore the rate. Every frame is taken, so that none grows stale, but few are decoded.
    while capture.grab():
        if now() < due - interval / 4:
            continue
        due = max(due + interval, now() + interval / 2)
        decoded, picture = capture.retrieve()
        if decoded:
            yield np.asarray(picture, np.uint8)


def _open(source: str) -> cv2.VideoCapture:
    silence_opencv()
    if sys.platform == "linux":
        path = device_path(source)
        if not path.exists():
            raise DeviceError(f"There is no webcam at {path}.", "Plug it in.")
        if not os.access(path, os.R_OK | os.W_OK):
            raise DeviceError(f"This user may not use {path}.", "Add the user to the video group.")
        capture = cv2.VideoCapture(str(path), cv2.CAP_V4L2)
    else:
        capture = cv2.VideoCapture(int(source))
    if not capture.isOpened():
        raise DeviceError(f"Webcam {source} is busy.", "Stop the other program that is using it.")
    return capture
