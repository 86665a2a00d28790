"""A spoken list: the round button and the triangle step through it, and GO picks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from pi_companion.companion.scenes.base import PassingScene
from pi_companion.companion.services.context import Context
from pi_companion.companion.services.scene import Prompt
from pi_companion.rules.model import Facts


@dataclass(frozen=True)
class Option:
    phrase: str
    pick: Callable[[], None]
    facts: Facts = field(default_factory=dict)


class Picker(PassingScene):
    """`options` is asked afresh each time, so that a switch is read out as it now stands."""

    name = "menu"

    def __init__(
        self,
        context: Context,
        options: Callable[[], Sequence[Option]],
        leave: Callable[[], None],
        start: int = 0,
    ) -> None:
        super().__init__(context, leave)
        self._options, self._index = options, start

    def prompt(self) -> Prompt:
        return Prompt("choice", {"left": "previous", "right": "next", "go": "choose"})

    def ask(self) -> None:
        option = self._option()
        self.context.say(option.phrase, **option.facts)

    def answer(self, meaning: str) -> None:
        if meaning == "choose":
            self._option().pick()
        else:
            self._index += 1 if meaning == "next" else -1
            self.ask()

    def _option(self) -> Option:
        options = self._options()
        return options[self._index % len(options)]
