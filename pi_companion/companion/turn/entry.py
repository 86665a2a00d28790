"""A throw or a choice while it is being put together, from taps or from dice that come one at a time."""

from dataclasses import dataclass, replace
from typing import Self

from pi_companion.devices.protocols import Button
from pi_companion.rules.die import PIPS


@dataclass(frozen=True)
class Entry:
    """Taps count through the `options`, and GO accepts the last. Until a tap, GO accepts a `guess`."""

    options: tuple[str, ...]
    guess: str | None = None
    held: tuple[str, ...] = ()
    """The faces of the dice that are settled already."""
    tapped: int | None = None

    @property
    def current(self) -> str | None:
        return self.guess if self.tapped is None else self.options[self.tapped]

    @property
    def entered(self) -> tuple[str, ...]:
        return (*self.held, self.current) if self.current else self.held

    @property
    def is_begun(self) -> bool:
        return bool(self.held) or self.tapped is not None

    def buttons(self) -> dict[Button, str]:
        buttons: dict[Button, str] = {"middle": "count"}
        if len(self.options) > len(PIPS):
            buttons["left"] = "count-back"
        if self.current:
            buttons["go"] = "accept"
        return buttons

    def after_a_tap(self, step: int = 1) -> Self:
        index = min(step, 0) if self.tapped is None else self.tapped + step
        return replace(self, tapped=index % len(self.options), guess=None)
