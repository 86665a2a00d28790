"""A spoken list: the round button and the triangle step through it, and GO picks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from pi_companion.companion.context import Context
from pi_companion.companion.scene import Prompt, Scene
from pi_companion.narration.phrasebook import Facts

IDLE_SECONDS = 20.0


@dataclass(frozen=True)
class Option:
    phrase: str
    pick: Callable[[], None]
    facts: Facts = field(default_factory=dict)


class Picker(Scene):
    """`options` is asked afresh each time, so that a switch is read out as it now stands."""

    name = "menu"

    def __init__(
        self,
        context: Context,
        options: Callable[[], Sequence[Option]],
        leave: Callable[[], None],
        start: int = 0,
    ) -> None:
        super().__init__(context)
        self._options, self._leave, self._index = options, leave, start

    def prompt(self) -> Prompt:
        return Prompt("choice", {"left": "previous", "right": "next", "go": "choose"})

    def ask(self) -> None:
        option = self._option()
        self.context.say(option.phrase, **option.facts)

    def remind(self) -> None:
        """A menu doesn't nag: it goes away."""

    def answer(self, meaning: str) -> None:
        if meaning == "choose":
            self._option().pick()
        else:
            self._index += 1 if meaning == "next" else -1
            self.ask()

    def undo(self) -> None:
        self._leave()

    def tick(self) -> None:
        if self.context.activity.quiet_for >= IDLE_SECONDS:
            self._leave()

    def _option(self) -> Option:
        options = self._options()
        return options[self._index % len(options)]
