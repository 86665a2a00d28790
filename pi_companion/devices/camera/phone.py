"""A phone as the camera. Its page posts JPEG pictures, and only the newest is kept."""

import io
import math
import threading
from contextlib import suppress

import cv2
import numpy as np
from PIL.JpegImagePlugin import JpegImageFile

from pi_companion.devices.camera.slot import Picture
from pi_companion.devices.camera.steady_way_up import SteadyWayUp
from pi_companion.devices.protocols import NO_PHONE_YET, Clock, Frame
from pi_companion.errors import UserError

MOST_BYTES = 2 * 2**20
LONGEST_SIDE, SHORTEST_SIDE = 1920, 120
MOST_A_SECOND = 20
"""The page sends ten. The rest is room for a network that delivers them unevenly."""
STALL_SECONDS = 3.0
_END_OF_A_JPEG = b"\xff\xd9"

PHONE_GONE = "The phone has stopped sending pictures. Wake it, and check its Wi-Fi."


class CameraTakenError(UserError):
    """Another phone is sending pictures."""


class TooFastError(UserError):
    """The picture came too soon after the last."""


class PhoneCamera:
    """The phone that is sending keeps the camera until it stops, or until another one takes over."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._sender: str | None = None
        self._offered_at = self._received_at = -math.inf
        self._newest: Frame | None = None
        self._closed = False
        self._changed = threading.Condition()
        self._way_up = SteadyWayUp()

    @property
    def fault(self) -> str | None:
        if self._received_at == -math.inf:
            return NO_PHONE_YET
        return PHONE_GONE if self._clock.now() - self._received_at > STALL_SECONDS else None

    def offer(self, sender: str, jpeg: bytes, *, take_over: bool = False) -> None:
        """For any thread. It replaces a picture that vision has not yet read."""
        at = self._admit(sender, take_over)
        picture = _decode(jpeg)
        with self._changed:
            if at > self._received_at:  # Else a later picture was decoded sooner.
                self._newest, self._received_at = Frame(self._way_up.turn(picture), at), at
                self._changed.notify()

    def read(self, timeout: float) -> Frame | None:
        with self._changed:
            self._changed.wait_for(lambda: self._newest or self._closed, timeout)
            frame, self._newest = self._newest, None
            return frame

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()

    def _admit(self, sender: str, take_over: bool) -> float:
        with self._changed:
            now = self._clock.now()
            if sender != self._sender and self.fault is None and not take_over:
                raise CameraTakenError("Another phone is the camera.")
            self._sender = sender
            if now - self._offered_at < 1 / MOST_A_SECOND:
                raise TooFastError("The camera takes at most {most} pictures a second.", most=MOST_A_SECOND)
            self._offered_at = now
            return now


def _decode(jpeg: bytes) -> Picture:
    """Pillow tells the size before anything is decoded. OpenCV then needs a quarter of Pillow's memory."""
    with suppress(OSError, SyntaxError, ValueError), JpegImageFile(io.BytesIO(jpeg)) as photo:
        if min(photo.size) < SHORTEST_SIDE or max(photo.size) > LONGEST_SIDE:
            raise UserError(
                "That picture is {width} by {height} pixels. Each side must be from {least} to {most}.",
                width=photo.width,
                height=photo.height,
                least=SHORTEST_SIDE,
                most=LONGEST_SIDE,
            )
        # OpenCV would fill in the rest of one that was cut short.
        if jpeg.endswith(_END_OF_A_JPEG):
            picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
            if picture is not None:
                return np.asarray(picture, np.uint8)
    raise UserError("That is not a whole JPEG picture.")
