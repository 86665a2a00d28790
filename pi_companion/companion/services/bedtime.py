"""Whether the game that is going on, or else the next, is the evening's last."""

import math

from pi_companion.devices.protocols import Clock

NIGHT_SECONDS = 8 * 3600.0


class Bedtime:
    """It lapses overnight, as a last game may be left unfinished."""

    def __init__(self, clock: Clock) -> None:
        self._clock, self._until = clock, -math.inf

    @property
    def is_called(self) -> bool:
        return self._clock.now() < self._until

    def call(self, is_last: bool) -> None:
        self._until = self._clock.now() + NIGHT_SECONDS if is_last else -math.inf
