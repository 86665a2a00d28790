"""The settings in force. A change reaches the words, the volume and the disk from here."""

from pi_companion.companion.parts import Listener, Parts
from pi_companion.companion.prerender import retune
from pi_companion.narration.narrator import Narrator
from pi_companion.store.settings import Child, Settings
from pi_companion.store.settings_file import SettingsSaver


class SettingsKeeper:
    def __init__(self, settings: Settings, parts: Parts, narrator: Narrator, listener: Listener) -> None:
        self.settings = settings
        self._saver = SettingsSaver(parts.home, settings) if parts.home else None
        self._parts, self._narrator, self._listener = parts, narrator, listener
        parts.voice.set_volume(settings.volume)

    def change(self, **changes: object) -> None:
        self.settings = self.settings.changed(**changes)
        retune(self._narrator, self.settings)
        self._parts.voice.set_volume(self.settings.volume)
        self._listener.settings_changed(self.settings)
        if self._saver:
            self._saver.save(self.settings)

    def set_younger(self, piece: str, younger: bool) -> None:
        child = Child.model_validate({**self.settings.child(piece).model_dump(), "younger": younger})
        self.change(children={**self.settings.children, piece: child})

    def give_piece(self, piece: str, child: Child) -> None:
        given = self.settings.with_piece_given(piece, child)
        self.change(children=given.children, other_children=given.other_children)

    def catch_up(self) -> None:
        if self._saver:
            self._saver.catch_up(self._parts.clock.now())

    def close(self) -> None:
        if self._saver:
            self._saver.close()

    @property
    def fault(self) -> str | None:
        return self._saver.fault if self._saver else None
