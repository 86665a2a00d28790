"""After the plug was pulled: offer the game that lies beneath."""

from pi_companion.companion.scenes.base import BaseScene
from pi_companion.companion.scenes.grown_up_step import GrownUpStep
from pi_companion.companion.scenes.lobby import Lobby
from pi_companion.companion.scenes.playing import Playing
from pi_companion.companion.services.context import Context
from pi_companion.companion.services.scene import Prompt


class CarryOn(BaseScene):
    name = "carry-on"

    def __init__(self, context: Context, playing: Playing) -> None:
        super().__init__(context)
        self.playing = playing

    def prompt(self) -> Prompt:
        return Prompt("go", {"go": "carry-on", "left": "new-game"})

    def ask(self) -> None:
        self.context.say("lobby.carry-on")

    def answer(self, meaning: str) -> None:
        if meaning == "carry-on":
            self.playing.carry_on()
        else:
            self.context.scenes.open(GrownUpStep(self.context, self._set_up_another))

    def _set_up_another(self) -> None:
        self.context.scenes.open(Lobby(self.context, None, can_leave=True))

    def undo(self) -> None:
        self.playing.take_back()


class BoardIsBack(CarryOn):
    """Another board lay there for a while. That is what OOPS takes back, and not a throw."""

    def undo(self) -> None:
        self.playing.carry_on()
