"""A question with two answers: left for no and right for yes."""

from collections.abc import Callable

from pi_companion.companion.stage import Prompt, Scene, Stage
from pi_companion.narration.phrasebook import Facts


class Question(Scene):
    name = "question"

    def __init__(
        self,
        stage: Stage,
        phrase: str,
        answered: Callable[[bool], None],
        leave: Callable[[], None],
        facts: Facts | None = None,
    ) -> None:
        super().__init__(stage)
        self._phrase, self._facts, self._answered, self._leave = phrase, facts or {}, answered, leave

    def prompt(self) -> Prompt:
        return Prompt("choice", {"left": "no", "right": "yes"})

    def ask(self) -> None:
        self.stage.say(self._phrase, **self._facts)

    def help(self) -> None:
        self.stage.say("panel.no-or-yes")
        self.ask()

    def remind(self) -> None:
        self.help()

    def answer(self, meaning: str) -> None:
        self.stage.announcer.drop_everything()
        self._answered(meaning == "yes")

    def undo(self) -> None:
        self._leave()
