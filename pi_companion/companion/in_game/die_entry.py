"""A throw while it is being put together, from taps or from dice that come one at a time."""

from collections.abc import Sequence

from pi_companion.devices.protocols import Button
from pi_companion.rules.die import PIPS, Die


class DieEntry:
    """Taps count through one die's faces, and GO accepts the last. Until a tap, GO accepts a `guess`."""

    def __init__(self, die: Die, guess: str | None = None, held: Sequence[str] = ()) -> None:
        self._faces = die.different_faces
        self._tapped: int | None = None
        self.guess = guess
        self.held = tuple(held)
        """The faces of the dice that are settled already."""

    @property
    def face(self) -> str | None:
        return self.guess if self._tapped is None else self._faces[self._tapped]

    @property
    def next_face(self) -> str:
        return self._faces[self._after(1)]

    @property
    def entered(self) -> tuple[str, ...]:
        return (*self.held, self.face) if self.face else self.held

    @property
    def is_tapped(self) -> bool:
        return self._tapped is not None

    @property
    def is_begun(self) -> bool:
        return bool(self.held) or self.is_tapped

    def buttons(self) -> dict[Button, str]:
        buttons: dict[Button, str] = {"middle": "count"}
        if len(self._faces) > len(PIPS):
            buttons["left"] = "count-back"
        if self.face:
            buttons["go"] = "accept"
        return buttons

    def tap(self, step: int = 1) -> str:
        self._tapped, self.guess = self._after(step), None
        return str(self.face)

    def _after(self, step: int) -> int:
        index = min(step, 0) if self._tapped is None else self._tapped + step
        return index % len(self._faces)
