"""Notices when the board of a game in progress has been swapped for another."""

from dataclasses import replace

from pi_companion.companion.observation import Focus, Glance
from pi_companion.companion.scenes.lobby import CarryOn, Lobby
from pi_companion.companion.scenes.playing import Playing
from pi_companion.companion.stage import Stage

GONE_AFTER_SECONDS = 2.0


class Lookout:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._last_in_view = stage.now
        self.restock()

    def restock(self) -> None:
        self._tables = tuple(self._stage.parts.shelf.tables())

    def widen(self, focus: Focus) -> Focus:
        """A bump or a leaning child hides the board for a moment, and isn't worth a search."""
        gone = self._stage.now - self._last_in_view >= GONE_AFTER_SECONDS
        return replace(focus, among=self._tables) if gone and self._in_a_game() else focus

    def notice(self, glance: Glance) -> None:
        stage, game, table = self._stage, self._stage.scene, self._stage.table
        if glance.table:
            self._last_in_view = stage.now
        found = next((other for other in self._tables if other.key == glance.recognised), None)
        if found is None or found == table or not self._in_a_game():
            return

        def back() -> None:
            stage.table = table
            stage.go_to(game)

        stage.announcer.drop_everything()
        stage.table = found
        stage.go_to(Lobby(stage, back=back))

    def _in_a_game(self) -> bool:
        return isinstance(self._stage.scene, Playing | CarryOn) and self._stage.table in self._tables
