"""At the end: offer to play on until everybody is home, then close the story and the game."""

from collections.abc import Callable, Sequence

from pi_companion.companion.match import Match
from pi_companion.companion.scenes.base import BaseScene
from pi_companion.companion.scenes.goodnight import Goodnight
from pi_companion.companion.seating import lamp_of
from pi_companion.companion.services.context import Context
from pi_companion.companion.services.scene import Prompt
from pi_companion.narration.narrator import Line

PATIENCE_SECONDS = 15.0


class Ending(BaseScene):
    """`looking_back` gives the last words. At bedtime, `over` waits until the morning."""

    name = "ending"
    answers_interrupt = False

    def __init__(
        self,
        context: Context,
        match: Match,
        looking_back: Callable[[], Sequence[Line]],
        play_on: Callable[[], None],
        take_back: Callable[[], None],
        over: Callable[[], None],
    ) -> None:
        super().__init__(context)
        self._match, self._looking_back = match, looking_back
        self._play_on, self._take_back, self._over = play_on, take_back, over
        self._closing = not match.game.can_play_on(match.state) or context.bedtime.is_called
        self._told = False

    def prompt(self) -> Prompt:
        state = self._match.state
        glad = state.home or (state.outcome.winners if state.outcome else ())
        lamps = tuple(lamp_of(player, state.players) for player in glad)
        if self._closing:
            return Prompt("nothing", {}, lamps)
        return Prompt("choice", {"left": "finish", "go": "play-on"}, lamps)

    def ask(self) -> None:
        if not self._closing:
            self.context.say("ending.ask-play-on")
        elif not self._told:
            self._told = True
            self._match.put_away()
            self.context.announcer.say(self._looking_back())

    def remind(self) -> None:
        """Silence is an answer here."""

    def answer(self, meaning: str) -> None:
        if meaning == "play-on":
            self._play_on()
        else:
            self._close()

    def undo(self) -> None:
        self._take_back()

    def give_way(self) -> None:
        """The family has moved on, and won't stay for the story."""
        self._match.put_away()
        self.context.announcer.interrupt()
        self._leave()

    def tick(self) -> None:
        if self._closing and not self.context.announcer.busy:
            self._leave()
        elif not self._closing and self.context.activity.quiet_for >= PATIENCE_SECONDS:
            self._close()

    def _close(self) -> None:
        self._closing = True
        self.ask()

    def _leave(self) -> None:
        if self.context.bedtime.is_called:
            self.context.scenes.open(
                Goodnight(self.context, self._match, morning=self._over), instead_of=self
            )
        else:
            self._over()
