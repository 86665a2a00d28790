"""What `play` and the guided start tell each other. The pages are in `static/start/`."""

from collections.abc import Callable
from dataclasses import dataclass

from pi_companion.store.start import StartFile, Watcher


@dataclass
class GuidedStart:
    """One for each run of the companion. A choice that needs other devices ends that run, for another."""

    file: StartFile
    watcher: Watcher
    """What is watching in this run. A camera module or a stream counts as a webcam."""
    on_offer: tuple[Watcher, ...] = ()
    """Empty where a flag has settled it."""
    is_on_a_pi: bool = False
    is_outdated: Callable[[], bool] = lambda: False
    """The choices call for other devices than this run has."""
    count_webcams: Callable[[], int] = lambda: 1
    throws: int = 0
    last_throw: str = ""

    @property
    def is_wanted(self) -> bool:
        """It was never gone through, or only while a flag settled the camera."""
        choices = self.file.choices
        return not choices.finished or (bool(self.on_offer) and choices.watcher is None)

    def note_throw(self, throw: str) -> None:
        self.throws, self.last_throw = self.throws + 1, throw
