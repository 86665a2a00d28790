"""The settings in force. A change reaches the words, the volume and the disk from here."""

import hashlib

from pi_companion.companion.services.parts import Listener, Parts
from pi_companion.companion.services.prerender import retune
from pi_companion.narration.narrator import Narrator
from pi_companion.store.experience import ExperienceStore, Seating
from pi_companion.store.settings import Child, Settings
from pi_companion.store.settings_file import SettingsSaver

_FAMILY = {"children", "other_children"}


class SettingsKeeper:
    """Children may swap pieces by themselves. That is remembered, but leaves what a grown-up saved alone."""

    def __init__(
        self,
        settings: Settings,
        parts: Parts,
        narrator: Narrator,
        listener: Listener,
        memory: ExperienceStore,
    ) -> None:
        self._saved = settings
        self._saver = SettingsSaver(parts.home, settings) if parts.home else None
        self._parts, self._narrator, self._listener, self._memory = parts, narrator, listener, memory
        self.settings = _seated(settings, memory.seating)
        retune(narrator, self.settings)
        parts.voice.set_volume(settings.volume)

    def change(self, **changes: object) -> None:
        """A change to the family is made to the children as they are seated now, and saves that too."""
        before = self.settings
        self._put_in_force(before.changed(**changes))
        if changes.keys() & _FAMILY:
            self._saved = self.settings
            self._memory.follow_names(before.profiles, self.settings.profiles)
            self._memory.remember(Seating())
        else:
            self._saved = self._saved.changed(**changes)
        if self._saver:
            self._saver.save(self._saved)

    def set_younger(self, piece: str, younger: bool) -> None:
        child = Child.model_validate({**self.settings.child(piece).model_dump(), "younger": younger})
        self.change(children={**self.settings.children, piece: child})

    def give_piece(self, piece: str, child: Child) -> None:
        self._put_in_force(self.settings.with_piece_given(piece, child))
        names = {piece: child.name for piece, child in self.settings.children.items()}
        self._memory.remember(Seating(names=names, family=_digest(self._saved)))

    def catch_up(self) -> None:
        if self._saver:
            self._saver.catch_up(self._parts.clock.now())

    def close(self) -> None:
        if self._saver:
            self._saver.close()

    @property
    def fault(self) -> str | None:
        return self._saver.fault if self._saver else None

    def _put_in_force(self, settings: Settings) -> None:
        self.settings = settings
        retune(self._narrator, settings)
        self._parts.voice.set_volume(settings.volume)
        self._listener.settings_changed(settings)


def _digest(settings: Settings) -> str:
    """Of the family. A guest with nothing set comes and goes as the file is saved, and is left out."""
    seated = sorted((piece, repr(child)) for piece, child in settings.children.items() if child != Child())
    return hashlib.sha256(repr((seated, settings.other_children)).encode()).hexdigest()


def _seated(settings: Settings, seating: Seating) -> Settings:
    """With last time's pieces, unless the family has been changed since, by an editor or by a flag."""
    if seating.family != _digest(settings):
        return settings
    by_name = {child.name: child for child in settings.profiles}
    for piece, name in seating.names.items():
        if settings.child(piece).name != name:
            settings = settings.with_piece_given(piece, by_name.get(name, Child()))
    return settings
