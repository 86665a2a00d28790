"""Writes that a full or failing disk refused, kept until it takes them."""

import logging
import math
from collections.abc import Callable, Hashable

from pi_companion.errors import Message

RETRY_SECONDS = 2.0

log = logging.getLogger(__name__)


class PendingWrites:
    """`what` begins the fault's sentence, and `refusals` are the errors that may pass. Not thread-safe."""

    def __init__(self, what: str, refusals: tuple[type[Exception], ...] = (OSError,)) -> None:
        self.fault: str | None = None
        self._what, self._refusals = what, refusals
        self._writes: dict[Hashable, Callable[[], None]] = {}
        self._retried_at = -math.inf

    def write(self, key: Hashable, write: Callable[[], None]) -> None:
        """Write now, after whatever is waiting. A waiting write with the same key is dropped."""
        self._writes.pop(key, None)
        self._writes[key] = write
        self.flush()

    def retry(self, now: float) -> None:
        if self._writes and now >= self._retried_at + RETRY_SECONDS:
            self._retried_at = now
            self.flush()

    def flush(self) -> None:
        try:
            for key, write in list(self._writes.items()):
                write()
                del self._writes[key]
        except self._refusals as refusal:
            if not self.fault:
                log.warning("%s can't be saved: %s", self._what, refusal)
            self.fault = Message("{what} can't be saved: {reason}", what=self._what, reason=refusal)
        else:
            self.fault = None
