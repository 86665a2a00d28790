"""Tells systemd that the companion has started and is still playing. See sd_notify(3)."""

import logging
import math
import os
import socket
import sys

from pi_companion.devices.protocols import Clock

FEEDS_PER_TIMEOUT = 4

log = logging.getLogger(__name__)


class Watchdog:
    """Does nothing unless systemd started this process."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        self._interval = _timeout() / FEEDS_PER_TIMEOUT
        self._next_feed = clock.now() if self._interval < math.inf else math.inf

    def ready(self) -> None:
        self._tell("READY=1")

    def feed(self) -> None:
        """Call this from the game loop itself, so that a stuck game is restarted."""
        if (now := self._clock.now()) >= self._next_feed:
            self._next_feed = now + self._interval
            self._tell("WATCHDOG=1")

    def close(self) -> None:
        self._tell("STOPPING=1")
        self._address = ""

    def _tell(self, state: str) -> None:
        if sys.platform == "win32" or not self._address:
            return
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
                sender.sendto(state.encode(), socket.MSG_DONTWAIT, self._address)
        except OSError as error:
            log.warning("systemd was not told %s: %s", state, error)


def _timeout() -> float:
    micros = os.environ.get("WATCHDOG_USEC", "")
    is_ours = os.environ.get("WATCHDOG_PID") in (None, str(os.getpid()))
    return int(micros) / 1e6 if is_ours and micros.isdecimal() and int(micros) else math.inf
