"""The first start: a walk through the panel that names any part that fails."""

from collections.abc import Callable

from pi_companion.companion.context import Context
from pi_companion.companion.scene import Prompt, Scene
from pi_companion.companion.scenes.yes_or_no import YesOrNo
from pi_companion.devices.protocols import BUTTONS

PATIENCE_SECONDS = 20.0
LAMPS = (0, 1, 2, 3)


class Welcome(Scene):
    name = "welcome"
    answers_interrupt = False

    def __init__(self, context: Context, done: Callable[[], None]) -> None:
        super().__init__(context)
        self._done = done
        self._untried = list(BUTTONS)

    def prompt(self) -> Prompt:
        button = self._untried[0]
        return Prompt("choice", {} if button == "oops" else {button: "try"}, LAMPS)

    def enter(self) -> None:
        if len(self._untried) == len(BUTTONS):
            self.context.say("welcome.intro")
        self.ask()

    def ask(self) -> None:
        self.context.say("welcome.press-oops" if self._untried[0] == "oops" else "welcome.press-glowing")

    def remind(self) -> None:
        """Its light may be the part that has failed, so this time it gets a name."""
        self.context.say("welcome.press-named", button=self._untried[0])

    def answer(self, meaning: str) -> None:
        self.context.say("welcome.works", button=self._untried[0])
        self._next()

    def undo(self) -> None:
        if self._untried[0] == "oops":
            self.answer("try")
        else:
            self.ask()

    def tick(self) -> None:
        if self.context.activity.quiet_for >= PATIENCE_SECONDS:
            self.context.say("welcome.not-felt", button=self._untried[0])
            self._next()

    def _next(self) -> None:
        self.context.activity.somebody_acted()
        if len(self._untried) > 1:
            self._untried.pop(0)
            self.ask()
            return
        self.context.say("welcome.no-camera" if self.context.activity.blind else "welcome.camera-works")
        self.context.say("panel.no-or-yes")
        self.context.scenes.open(
            YesOrNo(self.context, "welcome.ask-confirm", self._finish, lambda: self._finish(False))
        )

    def _finish(self, confirm: bool) -> None:
        self.context.keeper.change(confirm=confirm, welcomed=True)
        self.context.say("welcome.menu-tip")
        self._done()
