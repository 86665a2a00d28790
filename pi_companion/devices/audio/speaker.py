"""The real speaker: one stream, fed silence between lines so that it never dozes off."""

import atexit
import logging
import threading
import time
from collections import deque
from collections.abc import Callable

from pi_companion.devices.audio.outputs import BLOCK, Output, open_output
from pi_companion.devices.audio.sound_cards import cards_plugged_in
from pi_companion.devices.protocols import SAMPLE_RATE, Samples, Speaker, Wake
from pi_companion.errors import DeviceError

log = logging.getLogger(__name__)

LOOK_EVERY = 1.0
"""Seconds between looks for a card that has come or gone."""
MOST_LOOKS_BETWEEN_TRIES = 30
STUCK = 3.0
"""Seconds that a card may take over a write before the game stops waiting for it."""

_BLOCK_SECONDS = BLOCK / SAMPLE_RATE
_QUIET = bytes(2 * BLOCK)


class CardSpeaker:
    """Plays on whatever `connect` opens, and opens it again when it fails. With a fault it is never busy."""

    def __init__(self, connect: Callable[[], Output], lead_in: float, wake: Wake) -> None:
        self._connect, self._wake = connect, wake
        self._lead_in = round(lead_in / _BLOCK_SECONDS)
        self._blocks: deque[bytes] = deque()
        self._fault: str | None = "The speaker is still starting."
        self._last_write = self._next_write = 0.0
        self._tried, self._closed = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)
        self._thread.start()
        self._tried.wait(STUCK)
        # PortAudio shuts itself down at exit, which would crash a thread that was still writing.
        atexit.register(self.close)

    def play(self, samples: Samples) -> None:
        if self.fault is None:
            sound, size = samples.tobytes(), len(_QUIET)
            self._blocks.extend(
                [sound[at : at + size].ljust(size, b"\0") for at in range(0, len(sound), size)]
            )

    def stop(self) -> None:
        self._blocks.clear()

    @property
    def busy(self) -> bool:
        return bool(self._blocks) and self.fault is None

    @property
    def fault(self) -> str | None:
        if self._fault is None and time.monotonic() - self._last_write > STUCK:
            return "The speaker has stopped responding."
        return self._fault

    def close(self) -> None:
        atexit.unregister(self.close)
        self._closed.set()
        self._thread.join(STUCK)
        self._blocks.clear()

    def _run(self) -> None:
        looks = 1
        while not self._closed.is_set():
            plugged_in = cards_plugged_in()
            try:
                output = self._connect()
                try:
                    looks = 1
                    self._feed(output, plugged_in)
                finally:
                    output.close()
            except DeviceError as error:
                self._report(str(error))
                for _ in range(looks):
                    if self._closed.wait(LOOK_EVERY) or cards_plugged_in() != plugged_in:
                        break
                looks = min(looks * 2, MOST_LOOKS_BETWEEN_TRIES)

    def _report(self, fault: str | None) -> None:
        self._last_write = time.monotonic()
        if fault != self._fault:
            self._blocks.clear()
            self._fault = fault
            log.info("%s", fault or "The speaker is ready.")
            self._wake()
        self._tried.set()

    def _feed(self, output: Output, plugged_in: bytes) -> None:
        """Until closed, or until the cards change: a better one may have come."""
        self._write(output, _QUIET)
        self._report(None)
        for _ in range(self._lead_in):
            self._write(output, _QUIET)
        next_look = self._last_write + LOOK_EVERY
        while not self._closed.is_set():
            try:
                block = self._blocks.popleft()
            except IndexError:
                block = _QUIET
            self._write(output, block)
            if self._blocks:
                continue
            if block is not _QUIET:
                self._wake()
            elif self._last_write > next_look:
                if cards_plugged_in() != plugged_in:
                    return
                next_look = self._last_write + LOOK_EVERY

    def _write(self, output: Output, block: bytes) -> None:
        try:
            output.write(block)
        except DeviceError as error:
            raise DeviceError("The speaker has gone: {reason}.", reason=error) from error
        now = time.monotonic()
        if now - self._last_write > STUCK:
            self._blocks.clear()  # The game has moved on without these.
        self._last_write = now
        # A real card sets the pace. One that takes sound at any speed would otherwise cost a whole core.
        self._next_write = max(self._next_write, now - 0.25) + 0.95 * _BLOCK_SECONDS
        if self._next_write > now:
            time.sleep(self._next_write - now)


def open_speaker(name: str = "", lead_in: float = 0.0, wake: Wake = lambda: None) -> Speaker:
    """The card whose name contains `name`, or else the likeliest. A missing one is a `fault`, not an error.

    Each time it is opened it gets `lead_in` seconds of silence to wake up in.
    """
    return CardSpeaker(lambda: open_output(name), lead_in, wake)
