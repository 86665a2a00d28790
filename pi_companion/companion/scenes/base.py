"""What the scenes have in common."""

from collections.abc import Callable

from pi_companion.companion.services.context import Context
from pi_companion.companion.services.scene import Scene
from pi_companion.companion.sight.observation import Focus

IDLE_SECONDS = 20.0


class BaseScene(Scene):
    """It watches the table of the scene beneath, and has nothing to undo."""

    def __init__(self, context: Context) -> None:
        self.context = context

    def focus(self) -> Focus:
        subject = self.context.scenes.subject()
        return Focus(subject.table, expected=subject.expected)

    def undo(self) -> None:
        self.context.say("panel.nothing-to-undo")
        self.ask()

    def close(self) -> None:
        """Go back to the scene beneath."""
        self.context.scenes.close(self)


class PassingScene(BaseScene):
    """Part of the menu. OOPS leaves it, and so does a long silence."""

    def __init__(self, context: Context, leave: Callable[[], None] | None = None) -> None:
        super().__init__(context)
        self._leave = leave or self.close

    def remind(self) -> None:
        """A menu doesn't nag: it goes away."""

    def undo(self) -> None:
        self._leave()

    def tick(self) -> None:
        if self.context.activity.quiet_for >= IDLE_SECONDS:
            self._leave()
