"""Chooses the taps that tell a grown-up who listens from a child who presses."""

import math
import random
from functools import cached_property
from typing import NamedTuple

from pi_companion.companion.services.parts import Parts
from pi_companion.devices.protocols import Button

SHAPED_BUTTONS: tuple[Button, ...] = ("left", "middle", "right")
FEWEST_TAPS, MOST_TAPS = 3, 5
FEWEST_CALLS, MOST_CALLS = 3, 6
FORGET_AFTER_SECONDS = 600.0


class Call(NamedTuple):
    button: Button
    taps: int


class TapLock:
    """Each try that comes to nothing makes the next one longer, so a child gains nothing by keeping at it."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._tries, self._tried_at = 0, -math.inf

    def new_calls(self) -> list[Call]:
        """No button is called twice running, so a tap too many is a slip."""
        now = self._parts.clock.now()
        earlier_tries = self._tries if now - self._tried_at < FORGET_AFTER_SECONDS else 0
        self._tries, self._tried_at = earlier_tries + 1, now
        calls: list[Call] = []
        for _ in range(min(FEWEST_CALLS + earlier_tries, MOST_CALLS)):
            others = [button for button in SHAPED_BUTTONS if not calls or button != calls[-1].button]
            calls.append(Call(self._chance.choice(others), self._chance.randint(FEWEST_TAPS, MOST_TAPS)))
        return calls

    def opened(self) -> None:
        self._tries = 0

    @cached_property
    def _chance(self) -> random.Random:
        return random.Random(self._parts.new_seed())
