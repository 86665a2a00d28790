"""The first start: a walk through the panel that names any part that fails."""

from collections.abc import Callable

from pi_companion.companion.scenes.question import Question
from pi_companion.companion.stage import Prompt, Scene, Stage
from pi_companion.devices.protocols import BUTTONS

PATIENCE_SECONDS = 20.0
LAMPS = (0, 1, 2, 3)


class Welcome(Scene):
    name = "welcome"

    def __init__(self, stage: Stage, done: Callable[[], None]) -> None:
        super().__init__(stage)
        self._done = done
        self._untried = list(BUTTONS)

    def prompt(self) -> Prompt:
        button = self._untried[0]
        return Prompt("choice", {} if button == "oops" else {button: "try"}, LAMPS)

    def enter(self) -> None:
        if len(self._untried) == len(BUTTONS):
            self.stage.say("welcome.intro")
        self.ask()

    def ask(self) -> None:
        self.stage.say("welcome.press-oops" if self._untried[0] == "oops" else "welcome.press-glowing")

    def remind(self) -> None:
        """Its light may be the part that has failed, so this time it gets a name."""
        self.stage.say("welcome.press-named", button=self._untried[0])

    def answer(self, meaning: str) -> None:
        self.stage.announcer.drop_chatter()
        self.stage.say("welcome.works", button=self._untried[0])
        self._next()

    def undo(self) -> None:
        if self._untried[0] == "oops":
            self.answer("try")
        else:
            self.ask()

    def tick(self) -> None:
        if self.stage.quiet_for >= PATIENCE_SECONDS:
            self.stage.say("welcome.not-felt", button=self._untried[0])
            self._next()

    def _next(self) -> None:
        self.stage.stir()
        if len(self._untried) > 1:
            self._untried.pop(0)
            self.ask()
            return
        self.stage.say("welcome.no-camera" if self.stage.blind else "welcome.camera-works")
        self.stage.say("panel.no-or-yes")
        self.stage.go_to(
            Question(self.stage, "welcome.ask-confirm", self._finish, lambda: self._finish(False))
        )

    def _finish(self, confirm: bool) -> None:
        self.stage.change_settings(confirm=confirm, welcomed=True)
        self.stage.say("welcome.menu-tip")
        self._done()
