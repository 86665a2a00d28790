"""The step before whatever loses a game, changes a saved setting or gives away the code."""

from collections.abc import Callable

from pi_companion.companion.scenes.base import PassingScene
from pi_companion.companion.services.context import Context
from pi_companion.companion.services.scene import Prompt
from pi_companion.companion.services.tap_lock import SHAPED_BUTTONS


class GrownUpStep(PassingScene):
    """The voice calls for taps on buttons that stay dark. The one lit button goes back, as any slip does.

    It needs only single presses, so it is the same on the panel, on a phone and under a mouse.
    """

    name = "grown-up"

    def __init__(
        self, context: Context, passed: Callable[[], None], leave: Callable[[], None] | None = None
    ) -> None:
        super().__init__(context, leave)
        self._passed = passed
        self._calls = context.lock.new_calls()
        self._taps = 0

    def prompt(self) -> Prompt:
        return Prompt("taps", {"go": "never-mind"}, unlit={button: button for button in SHAPED_BUTTONS})

    def enter(self) -> None:
        self.context.say("grown-up.only")
        self.ask()

    def ask(self) -> None:
        self._taps = 0
        self.context.say(f"grown-up.tap-{self._calls[0].button}", times=self._calls[0].taps)

    def remind(self) -> None:
        self.context.say("grown-up.never-mind")
        self.ask()

    def answer(self, meaning: str) -> None:
        call = self._calls[0]
        if meaning != call.button:
            if meaning in SHAPED_BUTTONS:
                self.context.say("grown-up.slipped")
            self.close()
            return
        self._taps += 1
        if self._taps < call.taps:
            self.context.say("table.count", count=self._taps)
        elif len(self._calls) > 1:
            del self._calls[0]
            self.ask()
        else:
            self.context.lock.opened()
            self.context.scenes.drop(self)
            self.context.say("grown-up.thanks")
            self._passed()
