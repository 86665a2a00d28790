"""The settings in force. A change reaches the words, the volume and the disk from here."""

import logging

from pi_companion.companion.parts import Listener, Parts
from pi_companion.companion.prerender import retune
from pi_companion.narration.narrator import Narrator
from pi_companion.store.settings import Child, Settings, save_settings

log = logging.getLogger(__name__)


class SettingsKeeper:
    def __init__(self, settings: Settings, parts: Parts, narrator: Narrator, listener: Listener) -> None:
        self.settings = settings
        self.fault: str | None = None
        self._parts, self._narrator, self._listener = parts, narrator, listener
        parts.voice.set_volume(settings.volume)

    def change(self, **changes: object) -> None:
        self.settings = self.settings.changed(**changes)
        retune(self._narrator, self.settings)
        self._parts.voice.set_volume(self.settings.volume)
        self._listener.settings_changed(self.settings)
        self._save()

    def set_younger(self, piece: str, younger: bool) -> None:
        child = Child.model_validate({**self.settings.child(piece).model_dump(), "younger": younger})
        self.change(children={**self.settings.children, piece: child})

    def _save(self) -> None:
        if self._parts.home is None:
            return
        try:
            save_settings(self._parts.home, self.settings)
            self.fault = None
        except OSError as error:
            self.fault = f"Settings can't be saved: {error}"
            log.warning(self.fault)
