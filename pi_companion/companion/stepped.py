"""A companion with no threads, on a clock that is wound by hand: for recordings, the demo and tests."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from pi_companion.companion.facade import Companion
from pi_companion.companion.services.parts import Listener, Parts
from pi_companion.companion.sight.vision_thread import CameraSight
from pi_companion.devices.mock_pins import MockPins
from pi_companion.devices.protocols import Camera, Clock, Voice
from pi_companion.shelf.library import Shelf
from pi_companion.speech.fakes import SilentVoice
from pi_companion.store.experience import ExperienceStore
from pi_companion.store.journal import Journal
from pi_companion.store.settings import Settings


@dataclass(frozen=True)
class Stepped:
    """Call `sight.look()` for each frame, and `companion.step()` after it."""

    companion: Companion
    sight: CameraSight


@contextmanager
def stepped_companion(
    clock: Clock,
    camera: Camera,
    pins: MockPins,
    shelf: Shelf,
    *,
    settings: Settings | None = None,
    voice: Voice | None = None,
    listener: Listener | None = None,
    seed: int | None = None,
    experience: ExperienceStore | None = None,
) -> Iterator[Stepped]:
    """It stores neither games nor settings."""
    with (
        closing(CameraSight(camera, wake=lambda: None)) as sight,
        closing(pins.open_panel(clock)) as panel,
        closing(Journal(None)) as journal,
    ):
        parts = Parts(clock, panel, voice or SilentVoice(), sight, journal, shelf, experience=experience)
        if seed is not None:
            parts.new_seed = lambda: str(seed)
        yield Stepped(Companion(parts, settings or Settings(), listener), sight)
