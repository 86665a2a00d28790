"""A question with two answers: the round button for no and the triangle for yes."""

from collections.abc import Callable

from pi_companion.companion.scenes.base import BaseScene
from pi_companion.companion.services.context import Context
from pi_companion.companion.services.scene import Prompt
from pi_companion.rules.model import Facts


class YesOrNo(BaseScene):
    """`answered` leads on to the next scene. OOPS calls `leave`, or else goes back to the scene beneath."""

    name = "question"

    def __init__(
        self,
        context: Context,
        phrase: str,
        answered: Callable[[bool], None],
        leave: Callable[[], None] | None = None,
        facts: Facts | None = None,
    ) -> None:
        super().__init__(context)
        self._phrase, self._facts, self._answered = phrase, facts or {}, answered
        self._leave = leave or self.close

    def prompt(self) -> Prompt:
        return Prompt("choice", {"left": "no", "right": "yes"})

    def ask(self) -> None:
        self.context.say(self._phrase, **self._facts)

    def help(self) -> None:
        self.context.say("panel.no-or-yes")
        self.ask()

    def remind(self) -> None:
        self.help()

    def answer(self, meaning: str) -> None:
        self.context.say("panel.said-yes" if meaning == "yes" else "panel.said-no")
        self._answered(meaning == "yes")

    def undo(self) -> None:
        self._leave()
