"""Notices when the board of a game in progress has been swapped for another."""

from dataclasses import replace

from pi_companion.companion.context import Context
from pi_companion.companion.observation import Focus, Glance
from pi_companion.companion.scenes.carry_on import CarryOn
from pi_companion.companion.scenes.lobby import Lobby
from pi_companion.companion.scenes.playing import Playing
from pi_companion.store.board_library import Table

GONE_AFTER_SECONDS = 2.0


class BoardSwap:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._last_in_view = context.activity.now
        self._shelved: tuple[Table, ...] | None = None

    def restock(self) -> None:
        """Read the shelf again when it is next needed."""
        self._shelved = None

    def widen(self, focus: Focus) -> Focus:
        """A bump or a leaning child hides the board for a moment, and isn't worth a search."""
        gone = self._context.activity.now - self._last_in_view >= GONE_AFTER_SECONDS
        return replace(focus, among=self._tables()) if gone and self._table_in_play() else focus

    def notice(self, glance: Glance) -> None:
        context = self._context
        if glance.table:
            self._last_in_view = context.activity.now
            self.restock()
        if glance.recognised and (in_play := self._table_in_play()):
            found = next((table for table in self._tables() if table.key == glance.recognised), None)
            if found and found != in_play:
                context.scenes.interrupt_with(Lobby(context, found, can_leave=True))

    def _tables(self) -> tuple[Table, ...]:
        if self._shelved is None:
            self._shelved = tuple(self._context.parts.shelf.tables())
        return self._shelved

    def _table_in_play(self) -> Table | None:
        """A table that was given on the command line isn't on the shelf, and is never swapped."""
        scenes = self._context.scenes
        if not isinstance(scenes.top, Playing | CarryOn):
            return None
        table = scenes.subject().table
        return table if table in self._tables() else None
