"""After the evening's last game: help to tidy up, say goodnight, and offer nothing more until morning."""

from collections.abc import Callable
from dataclasses import replace

from pi_companion.companion.match import Match
from pi_companion.companion.scenes.base import BaseScene
from pi_companion.companion.services.bedtime import NIGHT_SECONDS
from pi_companion.companion.services.context import Context
from pi_companion.companion.sight.observation import Focus

SECONDS_TO_TIDY = 6.0
"""After each thing that is to be put away."""


class Goodnight(BaseScene):
    """No button is lit and no board is looked for. A grown-up can begin a game from the menu or the page."""

    name = "goodnight"
    is_resting = True

    def __init__(self, context: Context, match: Match, morning: Callable[[], None]) -> None:
        super().__init__(context)
        self._match, self._morning = match, morning
        self._began_at: float | None = None
        self._has_explained = False

    def focus(self) -> Focus:
        return Focus()

    def enter(self) -> None:
        context = self.context
        if self._began_at is not None:
            return
        self._began_at = context.activity.now
        context.bedtime.call(False)
        line, game = context.narrator.line, self._match.game.key
        lines = [
            line("bedtime.tidy-up"),
            replace(line(context.narrator.book.key_for(game, "tidy-up")), gap=SECONDS_TO_TIDY),
            *(line("bedtime.goodnight", {"player": child}) for child in self._match.seats.children),
            line("bedtime.last-words"),
        ]
        context.announcer.say(replace(each, keep=True) for each in lines)  # Tidying hands press buttons.

    def help(self) -> None:
        """Once. An answer to every press would be a new game."""
        if not self._has_explained:
            self._has_explained = True
            self.context.say("bedtime.asleep")

    def undo(self) -> None:
        self.help()

    def tick(self) -> None:
        if self._began_at is not None and self.context.activity.now >= self._began_at + NIGHT_SECONDS:
            self._morning()
            self.context.announcer.interrupt()  # It may be four in the morning.
