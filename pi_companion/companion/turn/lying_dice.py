"""A throw that was played without the camera leaves its dice on the table, where they may yet be seen."""

from collections.abc import Sequence

from pi_companion.companion.services.activity import Activity
from pi_companion.rules.die import Die

LATEST_SIGHTING_SECONDS = 2.0
"""How long after a die has been played, or sight has come back, the camera may still report it."""


class LyingDice:
    def __init__(self, activity: Activity) -> None:
        self._activity = activity
        self._faces: tuple[str, ...] = ()
        self._played_at = 0.0

    def played(self, faces: Sequence[str]) -> None:
        self._faces, self._played_at = tuple(faces), self._activity.now

    def picked_up(self) -> None:
        self._faces = ()

    def may_be(self, faces: Sequence[str]) -> bool:
        """Whether a sighting that has just come could be of them. `faces` are those that could be read."""
        activity = self._activity
        is_soon = activity.now - max(self._played_at, activity.could_not_see_at) < LATEST_SIGHTING_SECONDS
        # A move tells only what two dice came to.
        same_sum = len(faces) > 1 and Die.number("+".join(faces)) == Die.number("+".join(self._faces))
        return bool(self._faces) and is_soon and (set(faces) <= set(self._faces) or same_sum)
