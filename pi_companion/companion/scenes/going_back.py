"""Having an earlier game back."""

from collections.abc import Callable, Sequence
from functools import partial

from pi_companion.companion.remote import EarlierGame
from pi_companion.companion.scenes.lobby import playing_of
from pi_companion.companion.scenes.picker import Option, Picker
from pi_companion.companion.scenes.playing import Playing
from pi_companion.companion.services.context import Context


def earlier_games(context: Context) -> tuple[EarlierGame, ...]:
    latest = next(context.scenes.find(Playing), None)
    return context.earlier_games.besides(latest.match if latest else None)


def go_back_to(context: Context, key: str) -> None:
    """The game that this replaces becomes an earlier one itself. Raises UserError for an unknown key."""
    record, in_use = context.earlier_games.record_of(key), context.scenes.subject().table
    table = context.parts.shelf.for_game(record.table, record.board)
    if table is None and in_use and in_use.key == record.table:  # It was given on the command line.
        table = in_use
    playing = playing_of(context, record, table)
    playing.match.open()
    context.announcer.interrupt()
    context.say("menu.game-is-back")
    playing.carry_on()


class ChoosingAGame(Picker):
    """Each is told by its board and by where everybody stands."""

    def __init__(self, context: Context, games: Sequence[EarlierGame], leave: Callable[[], None]) -> None:
        options = [_named(context, game) for game in games]
        super().__init__(context, lambda: options, leave)
        self._games = games

    def ask(self) -> None:
        super().ask()
        game = self._games[self._index % len(self._games)]
        if game.unwound:
            self.context.say("menu.before-the-oops")
        for remark in game.standing:
            self.context.say(self.context.narrator.book.key_for(game.game, remark.phrase), **remark.facts)


def _named(context: Context, game: EarlierGame) -> Option:
    table, pick = context.parts.shelf.get(game.table), partial(go_back_to, context, game.key)
    if table is None:
        return Option("teach.game", pick, {"game": game.game})
    if table.printed:
        return Option("menu.printed-board", pick, {"board": table.key})
    return Option("menu.taught-board", pick, {"name": table.name})
