"""A grown-up is teaching a board on the page, so nothing that the camera sees counts as play."""

from pi_companion.companion.scenes.base import BaseScene
from pi_companion.companion.services.scene import Prompt


class Paused(BaseScene):
    name = "paused"

    def prompt(self) -> Prompt:
        return Prompt("go", {"go": "carry-on"})

    def answer(self, meaning: str) -> None:
        self.close()

    def undo(self) -> None:
        self.close()
