"""The die's number as the buttons have it, for when the camera couldn't say."""

from pi_companion.devices.protocols import Button
from pi_companion.rules.model import Die


class DieEntry:
    """Taps count through the faces, and GO accepts the last. Until the first tap, GO accepts a `guess`."""

    def __init__(self, die: Die, guess: str | None = None) -> None:
        self._faces, self._taps = die.faces, 0
        self.guess = guess

    @property
    def face(self) -> str | None:
        return self._faces[(self._taps - 1) % len(self._faces)] if self._taps else self.guess

    def buttons(self) -> dict[Button, str]:
        return {"middle": "count", "go": "accept"} if self.face else {"middle": "count"}

    def tap(self) -> str:
        self._taps, self.guess = self._taps + 1, None
        return str(self.face)
