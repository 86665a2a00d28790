"""The first start: a walk through the panel that names any part that fails, or finds that there is none."""

from collections.abc import Callable

from pi_companion.companion.scenes.base import BaseScene
from pi_companion.companion.scenes.grown_up_step import GrownUpStep
from pi_companion.companion.scenes.yes_or_no import YesOrNo
from pi_companion.companion.services.context import Context
from pi_companion.companion.services.scene import Prompt
from pi_companion.devices.protocols import BUTTONS, Button

PATIENCE_SECONDS = 20.0
SECONDS_TO_FEEL_ANY_BUTTON = 15.0
LAMPS = (0, 1, 2, 3)
_SHAPES: dict[Button, str] = {"left": "round", "middle": "square", "right": "triangle", "go": "go"}


class Welcome(BaseScene):
    """Any button will do for the first press, so that one broken wire isn't taken for no panel at all."""

    name = "welcome"
    answers_interrupt = False

    def __init__(self, context: Context, done: Callable[[], None]) -> None:
        super().__init__(context)
        self._done = done
        self._untried = list(BUTTONS)

    @property
    def _none_felt(self) -> bool:
        return len(self._untried) == len(BUTTONS)

    def prompt(self) -> Prompt:
        wanted = self._untried if self._none_felt else self._untried[:1]
        return Prompt("choice", {button: _SHAPES[button] for button in wanted if button != "oops"}, LAMPS)

    def enter(self) -> None:
        if self._none_felt:
            if self.context.settings.no_buttons:
                return
            self.context.say("welcome.intro")
        self.ask()

    def ask(self) -> None:
        if self._none_felt:
            self.context.say("welcome.press-any")
        else:
            self.context.say("welcome.press-oops" if self._untried[0] == "oops" else "welcome.press-glowing")

    def remind(self) -> None:
        """Its light may be the part that has failed, so this time it gets a name."""
        if not self._none_felt:
            self.context.say("welcome.press-named", button=self._untried[0])

    def answer(self, meaning: str) -> None:
        self._works(next(button for button, shape in _SHAPES.items() if shape == meaning))

    def undo(self) -> None:
        if self._none_felt or self._untried[0] == "oops":
            self._works("oops")
        else:
            self.ask()

    def tick(self) -> None:
        if self._none_felt:
            self._look_for_a_panel()
        elif self.context.activity.quiet_for >= PATIENCE_SECONDS:
            self.context.say("welcome.not-felt", button=self._untried[0])
            self._go_on_from(self._untried[0])

    def _look_for_a_panel(self) -> None:
        context = self.context
        waited = context.activity.now - context.activity.acted_at
        if context.parts.panel.fault:  # That is reported as a fault, with the address.
            context.announcer.note_input()
            self._done()
        elif waited >= SECONDS_TO_FEEL_ANY_BUTTON or (
            context.settings.no_buttons and context.parts.address()
        ):
            context.announcer.note_input()
            context.say("welcome.use-the-page" if context.settings.no_buttons else "welcome.no-buttons")
            context.say_address()
            context.keeper.change(no_buttons=True)
            self._done()

    def _works(self, button: Button) -> None:
        self.context.say("welcome.works", button=button)
        self._go_on_from(button)

    def _go_on_from(self, button: Button) -> None:
        context = self.context
        context.activity.somebody_acted()
        if len(self._untried) > 1:
            self._untried.remove(button)
            self.ask()
            return
        if not context.parts.sight.fault:
            context.say("welcome.camera-works")
        elif not context.activity.awaits_a_phone:
            context.say("welcome.no-camera")
        context.say("panel.no-or-yes")
        context.scenes.open(YesOrNo(context, "welcome.ask-confirm", self._answered, self._finish))

    def _answered(self, confirm: bool) -> None:
        def change() -> None:
            self.context.keeper.change(confirm=confirm)
            self._finish()

        if confirm == self.context.settings.confirm:
            self._finish()
        else:
            self.context.scenes.open(GrownUpStep(self.context, change))

    def _finish(self) -> None:
        self.context.keeper.change(welcomed=True)
        self.context.say("welcome.menu-tip")
        self._done()
