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
PERMISSION_SECONDS = 15
"""Within the time that a camera has to start."""


def pictures(
    source: str, frame_rate: int, now: Callable[[], float] = time.monotonic, mains_hertz: int = 50
) -> Iterator[Picture]:
    capture = _open(source, now)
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


def _open(source: str, now: Callable[[], float]) -> cv2.VideoCapture:
    silence_opencv()
    if sys.platform == "win32":
        return _open_on_windows(source)
    return _open_on_linux(source) if sys.platform == "linux" else _open_on_a_mac(source, now)


def _open_on_linux(source: str) -> cv2.VideoCapture:
    path = device_path(source)
    if not path.exists():
        raise DeviceError("There is no webcam at {path}.", "Plug it in.", path=path)
    if not os.access(path, os.R_OK | os.W_OK):
        raise DeviceError("This user may not use {path}.", "Add the user to the video group.", path=path)
    # Whatever a link to it is called, the device's own name is plain enough for OpenCV.
    capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_V4L2)
    if not capture.isOpened():
        raise DeviceError(
            "Webcam {source} is busy.", "Stop the other program that is using it.", source=source
        )
    return capture


def _open_on_windows(source: str) -> cv2.VideoCapture:
    """Through DirectShow: Media Foundation, which OpenCV would choose, can take a minute to open a webcam."""
    capture = cv2.VideoCapture(int(source), cv2.CAP_DSHOW)
    if not capture.isOpened():
        raise DeviceError(
            "Webcam {source} can't be opened.",
            "Allow desktop apps under Settings, Privacy & security, Camera. "
            "If they are allowed, plug the webcam in, and stop any other program that is using it.",
            source=source,
        )
    return capture


def _open_on_a_mac(source: str, now: Callable[[], float]) -> cv2.VideoCapture:
    """While macOS asks whether the camera may be used, OpenCV fails as if it had said no."""
    give_up = now() + PERMISSION_SECONDS
    while not (capture := cv2.VideoCapture(int(source))).isOpened():
        if now() >= give_up:
            raise DeviceError(
                "Webcam {source} can't be opened.",
                "Allow your terminal under System Settings, Privacy & Security, Camera. "
                "If it is allowed, plug the webcam in.",
                source=source,
            )
        time.sleep(1)
    return capture
