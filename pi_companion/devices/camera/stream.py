"""An MJPEG or RTSP stream, through OpenCV's FFmpeg."""

import os
import time
from collections.abc import Iterator

import cv2
import numpy as np

from pi_companion.devices.camera.slot import Picture
from pi_companion.devices.camera.stream_address import CHECK_THE_STREAM, check_stream, is_at_home, name_stream
from pi_companion.devices.camera.webcam import WIDTH, newest_pictures
from pi_companion.devices.video import MAX_PIXELS, ONE_THREAD, silence_opencv
from pi_companion.errors import DeviceError

OPEN_SECONDS, READ_SECONDS = 10, 5


def pictures(source: str, frame_rate: int) -> Iterator[Picture]:
    url = check_stream(source)
    name = name_stream(url)
    capture = _open(url)
    if not capture.isOpened():
        raise DeviceError("{name} can't be opened.", CHECK_THE_STREAM, name=name)
    for picture in newest_pictures(capture, frame_rate, time.monotonic):
        height, width = picture.shape[:2]
        if width * height > MAX_PIXELS:
            raise DeviceError(
                "{name} is {width} by {height} pixels.",
                "Set it to 1920 by 1080 or less.",
                name=name,
                width=width,
                height=height,
            )
        if (scale := WIDTH / max(width, height)) < 1:
            yield np.asarray(cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
        else:
            yield picture
    raise DeviceError("{name} has stopped.", CHECK_THE_STREAM, name=name)


def _open(url: str) -> cv2.VideoCapture:
    # FFmpeg's log would repeat the password, and a proxy would take it and the pictures out of the home.
    for variable in ("OPENCV_FFMPEG_LOGLEVEL", "OPENCV_FFMPEG_DEBUG", "http_proxy"):
        os.environ.pop(variable, None)
    silence_opencv()
    if is_at_home(url):
        # No authority signs for such a host, so its certificate can only be its own.
        # Any option ends OpenCV's own preference for TCP, so that is given again.
        os.environ.setdefault("OPENCV_FFMPEG_CAPTURE_OPTIONS", "tls_verify;0|rtsp_flags;prefer_tcp")
    # These count only when they are given at opening.
    settings = [
        *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, OPEN_SECONDS * 1000),
        *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, READ_SECONDS * 1000),
        *ONE_THREAD,
    ]
    return cv2.VideoCapture(url, cv2.CAP_FFMPEG, settings)
