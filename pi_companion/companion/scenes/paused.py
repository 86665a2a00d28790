"""A grown-up is teaching a board on the page, so nothing that the camera sees counts as play."""

from pi_companion.companion.scene import Prompt, Scene


class Paused(Scene):
    name = "paused"

    def prompt(self) -> Prompt:
        return Prompt("go", {"go": "carry-on"})

    def answer(self, meaning: str) -> None:
        self.close()

    def undo(self) -> None:
        self.close()
