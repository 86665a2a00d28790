"""Starts the camera's process, collects its pictures, and starts it again when it fails."""

import json
import logging
import math
import os
import queue
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from typing import IO, cast

from pi_companion.devices.camera import slot
from pi_companion.devices.camera.discovery import find_camera
from pi_companion.devices.camera.stream_address import (
    CHECK_THE_STREAM,
    KEPT_STREAM,
    check_stream,
    has_password,
    is_stream,
    kept_stream,
)
from pi_companion.devices.camera.webcam_controls import Controls, device_path
from pi_companion.devices.protocols import Clock, Frame
from pi_companion.errors import DeviceError

START_SECONDS = 25.0
"""Importing picamera2 from a cold SD card is slow."""
STALL_SECONDS = 3.0
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 1.0, 16.0
SOURCE_VARIABLE = "PI_COMPANION_CAMERA_SOURCE"
_WORKER_SETTINGS = {"LIBCAMERA_LOG_LEVELS": "*:ERROR", "OPENBLAS_NUM_THREADS": "1"}

log = logging.getLogger(__name__)


def _what_to_check(source: str) -> str:
    if is_stream(source):
        return CHECK_THE_STREAM
    return "Check the camera's cable, and use the official power supply."


class _Worker:
    """One run of the camera's process."""

    def __init__(self, source: str, mains: str) -> None:
        self._last_came_at = -math.inf
        self._news: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.fix = _what_to_check(source)
        with ExitStack() as opened:
            self._slot, name = opened.enter_context(slot.new())
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.worker", name, mains],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**_WORKER_SETTINGS, **os.environ, SOURCE_VARIABLE: source},
                # Ctrl-C is for the parent alone.
                start_new_session=True,
            )
            opened.enter_context(cast(IO[bytes], self.process.stdin))
            self._opened = opened.pop_all()
        self._listener = threading.Thread(target=self._listen, name="camera news", daemon=True)
        self._listener.start()

    def _listen(self) -> None:
        """A thread, because Windows can't wait on a pipe for a limited time."""
        with cast(IO[bytes], self.process.stdout) as lines:
            for line in lines:
                self._news.put(line)
        self._news.put(b"")

    def newest(self, timeout: float) -> tuple[slot.Picture, float] | None:
        """The latest picture not yet taken, and its age. Raises DeviceError once the process has failed."""
        try:
            news = [self._news.get(timeout=max(timeout, 0))]
        except queue.Empty:
            return None
        news += [self._news.get() for _ in range(self._news.qsize())]
        for message in map(json.loads, filter(None, news)):
            if "problem" in message:
                raise DeviceError(message["problem"], message["fix"])
        if not news[-1]:
            raise DeviceError("The camera's driver crashed.", self.fix)
        # The slot can be ahead of the news, so this news may be of a picture that has been taken.
        if (taken := slot.take(self._slot, after=self._last_came_at)) is None:
            return None
        picture, self._last_came_at = taken
        return picture, time.monotonic() - self._last_came_at

    def kill(self) -> None:
        self.process.kill()
        self._opened.close()

    def wait(self, timeout: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(timeout)
            self._listener.join(timeout)


class LiveCamera:
    """A camera that never blocks for longer than it is told to, and never raises for its hardware."""

    def __init__(self, source: str, clock: Clock, mains: str = "auto") -> None:
        self.failure: DeviceError | None = None
        """The fault, with its fix. It stays until pictures come again."""
        self._source = source
        self._mains = mains
        self._clock = clock
        self._worker: _Worker | None = None
        self._dying: _Worker | None = None
        self._due = clock.now()
        """When a worker must have sent a picture or, if there is none, when to start one."""
        self._retry_seconds = FIRST_RETRY_SECONDS
        self._closed = threading.Event()
        self._reading = threading.Lock()
        self._start()

    @property
    def fault(self) -> str | None:
        return str(failure) if (failure := self.failure) else None

    def read(self, timeout: float) -> Frame | None:
        with self._reading:
            if not self._worker and not self._closed.is_set() and self._clock.now() >= self._due:
                self._start()
            if not self._worker or self._closed.is_set():
                self._closed.wait(timeout)
                return None
            try:
                return self._next_frame(self._worker, timeout)
            except DeviceError as failure:
                self._fail(failure)
                return None

    def close(self) -> None:
        self._closed.set()
        with self._reading:
            self._stop()
            if self._dying:
                self._dying.wait(STALL_SECONDS)
            self._give_the_webcam_back()

    def _give_the_webcam_back(self) -> None:
        """A webcam remembers being held, which would spoil the next video call."""
        source = find_camera() if self._source == "auto" else self._source
        if source and source != "pi" and not is_stream(source):
            Controls(device_path(source)).let_go()

    def _next_frame(self, worker: _Worker, timeout: float) -> Frame | None:
        newest = worker.newest(timeout)
        now = self._clock.now()
        if newest:
            picture, age = newest
            self.failure, self._due, self._retry_seconds = None, now + STALL_SECONDS, FIRST_RETRY_SECONDS
            return Frame(picture, now - age)
        if now >= self._due:
            raise DeviceError("The camera stopped sending pictures.", worker.fix)
        return None

    def _start(self) -> None:
        # A process that is stuck in the kernel still holds the camera.
        if self._dying and self._dying.process.poll() is None:
            return
        try:
            self._worker = _Worker(self._source, self._mains)
            self._due = self._clock.now() + START_SECONDS
        except OSError as error:
            self._fail(
                DeviceError("The camera's process could not start ({error}).", "Restart the Pi.", error=error)
            )

    def _fail(self, failure: DeviceError) -> None:
        if str(failure) != self.fault:
            log.warning("%s %s", failure, failure.fix)
        self._stop()
        self.failure = failure
        self._due = self._clock.now() + self._retry_seconds
        self._retry_seconds = min(2 * self._retry_seconds, LONGEST_RETRY_SECONDS)

    def _stop(self) -> None:
        if self._worker:
            self._worker.kill()
            self._dying, self._worker = self._worker, None


def open_camera(source: str, clock: Clock, mains: str = "auto") -> LiveCamera:
    """`pi`, a webcam's number or path, a stream's URL, or `auto` for whichever is plugged in at each try.

    `stream` is the URL that is kept in the data folder.
    `mains` is `50`, `60`, or `auto` for the frequency that is usual in this country.
    """
    if source == KEPT_STREAM:
        source = kept_stream()
    elif is_stream(source) and has_password(check_stream(source)):
        log.warning("Other users of this computer can read that password. Use --camera stream instead.")
    return LiveCamera(source, clock, mains)
