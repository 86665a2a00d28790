"""The patterns over the four lamps, and a button's pulse. Nothing flashes more than twice a second."""

import math
from collections import deque
from collections.abc import Mapping, Sequence

from pi_companion.cues import Flourish

Lamps = tuple[float, ...]
"""The brightness of each lamp from left to right, from 0 to 1."""

STEP_SECONDS = 0.25
FADE_STEP_SECONDS = 0.0625
LONGEST_BACKLOG_SECONDS = 4.0
"""A pattern that would start later than this would no longer mean anything."""
BESIDE_THE_TURN = 0.3
"""How bright a pattern is beside the lamp of whoever's turn it is."""
PULSE_SECONDS = 0.6
PULSE_DIMMEST = 0.2
"""Never dark, as a dark button is one that doesn't answer."""

_SWEEP: list[Lamps] = [(1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1)]
_CHASE: list[Lamps] = [(1, 0, 0, 1), (1, 1, 0, 0), (0, 1, 1, 0), (0, 0, 1, 1)]
_SHIMMER: list[Lamps] = [(1, 0.25, 1, 0.25), (0.25, 1, 0.25, 1)]
_CHEER: list[Lamps] = [(1, 1, 1, 1), (0, 0, 0, 0)]
# Squared, because the eye then sees an even fade.
_FADE: list[Lamps] = [(round((step / 24) ** 2, 2),) * 4 for step in range(24, 0, -1)]

PATTERNS: Mapping[Flourish, tuple[float, Sequence[Lamps]]] = {
    "forward": (STEP_SECONDS, _SWEEP),
    "back": (STEP_SECONDS, _SWEEP[::-1]),
    "miss": (FADE_STEP_SECONDS, _FADE),
    "spell": (STEP_SECONDS, _SHIMMER * 3),
    "win": (STEP_SECONDS, _CHASE * 3),
    "good": (STEP_SECONDS, _CHEER * 3),
    "stay": (STEP_SECONDS, [(1, 1, 1, 1)] * 5 + [(0, 0, 0, 0)]),
}


def with_the_turn(pattern: Lamps, steady: Lamps) -> Lamps:
    """One lamp alone says whose turn it is, so it stays lit, and the pattern runs more dimly round it."""
    if sum(steady) != 1:
        return pattern
    return tuple(lit or round(level * BESIDE_THE_TURN, 3) for level, lit in zip(pattern, steady, strict=True))


class LightShow:
    """The patterns that are running or waiting, one after another."""

    def __init__(self) -> None:
        self._steps: deque[tuple[float, Lamps]] = deque()

    @property
    def running(self) -> bool:
        return bool(self._steps)

    def add(self, pattern: Flourish, now: float) -> None:
        start = max(now, self._steps[-1][0]) if self._steps else now
        if start - now <= LONGEST_BACKLOG_SECONDS:
            seconds, steps = PATTERNS[pattern]
            self._steps.extend((start + seconds * count, lamps) for count, lamps in enumerate(steps, 1))

    def lamps(self, now: float) -> Lamps | None:
        """What to show now, or None once every pattern is over."""
        while self._steps and self._steps[0][0] <= now:
            self._steps.popleft()
        return self._steps[0][1] if self._steps else None


class Pulses:
    """A button dims and brightens while it is being named. A beat that has begun is always finished."""

    def __init__(self) -> None:
        self._named: str | None = None
        self._beat_began: dict[str, float] = {}

    @property
    def running(self) -> bool:
        return bool(self._beat_began)

    def name(self, button: str | None, now: float) -> None:
        self._named = button
        if button:
            self._beat_began.setdefault(button, now)

    def levels(self, now: float) -> dict[str, float]:
        """The brightness of each button that is pulsing."""
        for button, began in list(self._beat_began.items()):
            if now - began < PULSE_SECONDS:
                continue
            if button == self._named:
                self._beat_began[button] = now - (now - began) % PULSE_SECONDS
            else:
                del self._beat_began[button]
        return {button: _beat(now - began) for button, began in self._beat_began.items()}


def _beat(seconds: float) -> float:
    dip = math.sin(math.pi * seconds / PULSE_SECONDS) ** 2
    return round(1 - (1 - PULSE_DIMMEST) * dip, 2)
