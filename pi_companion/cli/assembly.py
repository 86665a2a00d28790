"""Puts a companion together from its devices, to run in real time."""

import threading
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path

from pi_companion.cli.rendering_ahead import RenderingAhead, sound_of
from pi_companion.companion.facade import Companion
from pi_companion.companion.services.parts import Address, Listener, Parts
from pi_companion.companion.sight.vision_thread import CameraSight
from pi_companion.devices.protocols import Camera, Clock, Panel, Speaker
from pi_companion.devices.wifi_code import Network
from pi_companion.shelf.library import Shelf
from pi_companion.speech.renderer import Renderer
from pi_companion.speech.voice import SpeakingVoice
from pi_companion.store.journal import Journal
from pi_companion.store.settings import Settings


@dataclass(frozen=True)
class Devices:
    clock: Clock
    camera: Camera
    panel: Panel
    speaker: Speaker
    shut_down: Callable[[], None] | None = None
    join_wifi: Callable[[Network], str] | None = None


class LiveCompanion:
    """A companion that keeps real time, speaks, and remembers. Closing `resources` closes all its parts."""

    def __init__(
        self,
        resources: ExitStack,
        devices: Devices,
        home: Path,
        settings: Settings,
        woken: threading.Event,
        listener: Listener,
        shelf: Shelf | None = None,
    ) -> None:
        self._home, self._woken = home, woken
        self.address: Callable[[], Address | None] = lambda: None
        self.shelf = shelf or Shelf(home)
        self.renderer = Renderer(home, *sound_of(home, settings))
        self._sight = resources.enter_context(closing(CameraSight(devices.camera, woken.set)))
        parts = Parts(
            clock=devices.clock,
            panel=resources.enter_context(closing(devices.panel)),
            voice=resources.enter_context(closing(SpeakingVoice(self.renderer, devices.speaker, woken.set))),
            sight=self._sight,
            journal=resources.enter_context(closing(Journal(home))),
            shelf=self.shelf,
            home=home,
            address=lambda: self.address(),
            shut_down=devices.shut_down,
            join_wifi=devices.join_wifi,
            wake=woken.set,
            in_background=_in_background,
            is_rendered=self.renderer.is_rendered,
        )
        self.companion = Companion(
            parts, settings, replace(listener, settings_changed=self._settings_changed)
        )

    def run(self, keep_going: Callable[[], bool]) -> None:
        self._sight.keep_looking()
        ahead = RenderingAhead(self._home, self.renderer, self.shelf)

        def between_steps() -> bool:
            ahead.follow(self.companion.view())
            return keep_going()

        self.companion.run(self._woken, between_steps)

    def _settings_changed(self, settings: Settings) -> None:
        self.renderer.use(*sound_of(self._home, settings))


def _in_background(work: Callable[[], None]) -> None:
    threading.Thread(target=work, daemon=True).start()
