"""Lights the buttons that answer the top scene's question, and hands it their presses."""

from pi_companion.companion.scenes.menu import open_menu
from pi_companion.companion.services.context import Context
from pi_companion.companion.services.scene import Prompt
from pi_companion.devices.protocols import Button, Press

DOUBLE_TAP_SECONDS = 0.35
TAPPED_REPEATEDLY = ("count", "count-back", "previous", "next")


class Buttons:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.prompt = Prompt()
        self._lit_since: dict[Button, float] = {}
        self._last_answer: Press | None = None

    def light(self) -> None:
        prompt = self._context.scenes.top.prompt()
        if prompt == self.prompt:
            return
        for button, meaning in prompt.buttons.items():
            if self.prompt.buttons.get(button) != meaning:
                self._lit_since[button] = self._context.activity.now
        self.prompt = prompt
        self._context.parts.panel.light(prompt.buttons, prompt.lamps)

    def pulse(self) -> None:
        """Keep time with the voice."""
        self._context.parts.panel.pulse(self._context.announcer.naming)

    def press(self, press: Press) -> None:
        scene, meaning = self._context.scenes.top, self.prompt.buttons.get(press.button)
        if press.button == "oops" and press.held:
            open_menu(self._context)
        elif press.button in self.prompt.unlit:
            self._last_answer = press
            self._accept(interrupt=True)
            scene.answer(self.prompt.unlit[press.button])
        elif self._is_double_tap(press, meaning):
            self._last_answer = press
        elif press.button == "oops":
            self._last_answer = press
            self._accept()
            scene.undo()
        elif meaning and press.at >= self._lit_since[press.button]:  # An earlier press meant something else.
            self._last_answer = press
            self._accept(interrupt=scene.answers_interrupt)
            scene.answer(meaning)
        elif press.button == "go" and not meaning:
            self._accept()
            scene.help()

    def _accept(self, *, interrupt: bool = False) -> None:
        self._context.activity.somebody_acted()
        if interrupt:
            self._context.announcer.interrupt()
        else:
            self._context.announcer.note_input()

    def _is_double_tap(self, press: Press, meaning: str | None) -> bool:
        last = self._last_answer
        if last is None or last.button != press.button or meaning in TAPPED_REPEATEDLY:
            return False
        return press.at - last.at < DOUBLE_TAP_SECONDS
