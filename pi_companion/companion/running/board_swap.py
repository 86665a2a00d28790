"""Notices when the board of a game in progress has been swapped or changed, or come back."""

from dataclasses import replace

from pi_companion.companion.match import Match
from pi_companion.companion.scenes.carry_on import BoardIsBack, CarryOn
from pi_companion.companion.scenes.ending import Ending
from pi_companion.companion.scenes.lobby import Lobby, is_outdated, playing_of
from pi_companion.companion.scenes.playing import Playing
from pi_companion.companion.services.context import Context
from pi_companion.companion.sight.observation import Focus, Glance
from pi_companion.errors import UserError
from pi_companion.rules.board import Board
from pi_companion.shelf.tables import Table

GONE_AFTER_SECONDS = 2.0


class BoardSwap:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._shelved: tuple[Table, ...] | None = None
        self._offering: tuple[Lobby, Playing] | None = None
        """The lobby for another board, and the game that it hides."""

    def restock(self) -> None:
        """The shelf has changed. A game goes on with what is now there of its board, or by the die alone."""
        self._shelved = None
        for playing in list(self._context.scenes.find(Playing)):
            if playing.table and is_outdated(playing.table, self._tables()):
                self._follow_changes(playing)

    def widen(self, focus: Focus) -> Focus:
        """A bump or a leaning child hides the board for a moment, and isn't worth a search."""
        gone = self._context.activity.board_gone_for >= GONE_AFTER_SECONDS
        return replace(focus, among=self._tables()) if gone and self._table_in_play() else focus

    def notice(self, glance: Glance) -> None:
        top = self._context.scenes.top
        if glance.table:
            self._shelved = None
        if glance.recognised and self._offering and top is self._offering[0]:
            self._offer_to_carry_on(glance.recognised, self._offering[1])
        elif glance.recognised and (in_play := self._table_in_play()):
            found = next((table for table in self._tables() if table.key == glance.recognised), None)
            if found is None or found.key == in_play.key:
                return
            if isinstance(top, Ending):
                top.give_way()
                self._context.scenes.top.notice(glance)
            else:
                self._offer_another_board(found)

    def _follow_changes(self, playing: Playing) -> None:
        """New marks and rules count at once, unless they would have changed what has been played."""
        context, record = self._context, playing.match.record
        playing.table = context.parts.shelf.for_game(record.table, record.board)
        latest = context.parts.shelf.get(record.table)
        under_way = context.scenes.subject().match is playing.match and playing.match.state.outcome is None
        if latest is None or not under_way or replace(latest.board, name="") == _unnamed_board(playing.match):
            return
        try:
            again = playing_of(
                context, record.model_copy(update={"board": latest.board_text, "undone": ()}), latest
            )
        except UserError:
            return
        if latest.board.game == record.game and _story(again.match) == _story(playing.match):
            again.match.open()
            context.scenes.start_over(again)
            context.scenes.interrupt_with(CarryOn(context, again))

    def _offer_another_board(self, table: Table) -> None:
        """Changing the board is a step that no button makes. One that has lain there all along is not."""
        context, scenes = self._context, self._context.scenes
        playing = next(scenes.find(Playing))
        record = playing.match.record
        was_changed = isinstance(scenes.top, CarryOn) or context.activity.last_board_seen == record.table
        lobby = Lobby(
            context, table, can_leave=True, needs_a_grown_up=record.is_under_way and not was_changed
        )
        self._offering = lobby, playing
        scenes.interrupt_with(lobby)

    def _offer_to_carry_on(self, recognised: str, playing: Playing) -> None:
        if playing.table and recognised == playing.table.key:
            self._offering = None
            self._context.scenes.bring_up(playing)
            self._context.scenes.interrupt_with(BoardIsBack(self._context, playing))

    def _tables(self) -> tuple[Table, ...]:
        if self._shelved is None:
            self._shelved = tuple(self._context.parts.shelf.tables())
        return self._shelved

    def _table_in_play(self) -> Table | None:
        """A table that was given on the command line isn't on the shelf, and is never swapped."""
        scenes = self._context.scenes
        if not isinstance(scenes.top, Playing | CarryOn | Ending):
            return None
        table = scenes.subject().table
        return table if table and (table.edition or table in self._tables()) else None


def _unnamed_board(match: Match) -> Board:
    return replace(match.game.board, name="")


def _story(match: Match) -> object:
    return list(match.events()), match.game.summary(match.state)
