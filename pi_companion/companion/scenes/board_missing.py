"""The game's board has gone, or the room is dark. Throws don't count until it is back."""

from pi_companion.companion.context import Context
from pi_companion.companion.observation import Glance
from pi_companion.companion.scene import Prompt, Scene
from pi_companion.companion.scenes.playing import Playing


class BoardMissing(Scene):
    name = "board-missing"

    def __init__(self, context: Context, playing: Playing) -> None:
        super().__init__(context)
        self._playing = playing

    def prompt(self) -> Prompt:
        return Prompt("go", {"go": "carry-on"})

    def ask(self) -> None:
        self.context.say("table.board-missing")

    def answer(self, meaning: str) -> None:
        self.close()

    def undo(self) -> None:
        self.context.scenes.bring_up(self._playing)
        self._playing.undo()

    def notice(self, glance: Glance) -> None:
        if glance.table:
            self.context.announcer.note_input()
            self.context.say("table.board-back")
            self.close()

    def tick(self) -> None:
        if self.context.activity.blind:  # That has words of its own, and the buttons carry the game.
            self.close()
