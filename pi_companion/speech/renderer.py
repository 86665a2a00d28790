"""Where a cue becomes samples: from a family recording, else the cache, else Piper, else espeak-ng."""

import logging
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from pi_companion.cues import Cue, Say, Sound
from pi_companion.devices.protocols import Samples
from pi_companion.errors import DeviceError
from pi_companion.speech.backlog import Backlog
from pi_companion.speech.cache import SpeechCache
from pi_companion.speech.engines import Engine, Espeak, Piper
from pi_companion.speech.manner import Manner, manner_of
from pi_companion.speech.recordings import Recordings
from pi_companion.speech.shaping import SILENCE
from pi_companion.speech.sounds import make_sound
from pi_companion.speech.voice_download import model_path

log = logging.getLogger(__name__)

PATIENCE = 3.0
"""Seconds that a listener waits for Piper before espeak-ng says the line instead."""
NO_ENGINE = "There is no voice to speak with."
HOW_TO_GET_ONE = "Run `pi-companion voice`, or install espeak-ng."


class _Speech(NamedTuple):
    text: str
    manner: Manner


class Renderer:
    def __init__(self, home: Path, voice: str, espeak: str, pace: str = "normal") -> None:
        self._home, self._pace = home, pace
        self._recordings = Recordings(home)
        self._cache = SpeechCache(home / "speech")
        self._backlog = Backlog(self._render_with_piper)
        self._piper, self._espeak = Piper(model_path(home, voice)), Espeak(espeak)
        self._closed = False

    @property
    def engine(self) -> str | None:
        """`piper` or `espeak-ng`: the best that can speak now."""
        return engine.name if (engine := self._best_engine()) else None

    @property
    def fault(self) -> str | None:
        return None if self.engine else f"{NO_ENGINE} {HOW_TO_GET_ONE}"

    def use(self, voice: str, espeak: str, pace: str = "normal") -> None:
        """Change voice or pace, dropping whatever was waiting to be rendered in the old one."""
        if (voice, pace) != (self._piper.voice, self._pace):
            self._backlog.drop_routine()
        self._espeak, self._pace = Espeak(espeak), pace
        if voice != self._piper.voice:
            old, self._piper = self._piper, Piper(model_path(self._home, voice))
            old.close()

    def is_rendered(self, say: Say) -> bool:
        """Whether it can be said with no wait. espeak-ng alone is always quick enough."""
        if not self._piper.available or self._recordings.has(say.text):
            return True
        return self._cache.has(self._piper, *self._speech(say))

    def ready(self, cue: Cue) -> Samples | None:
        """The cue's samples, if they can be had without synthesising speech."""
        if isinstance(cue, Sound):
            return make_sound(cue.name)
        if (samples := self._recordings.samples(cue.text)) is not None:
            return samples
        speech = self._speech(cue)
        if (samples := self._cache.get(self._piper, *speech)) is not None:
            return samples
        if (samples := self._cache.get(self._espeak, *speech)) is not None and self._piper.available:
            self._backlog.press(speech)
        return samples

    def render(self, cue: Cue) -> Samples:
        """The cue's samples, which may take some seconds. Empty if nothing can speak."""
        samples = self.ready(cue)
        if samples is None and isinstance(cue, Say):
            speech = self._speech(cue)
            if self._piper.available:
                self._backlog.press(speech).wait(PATIENCE if self._espeak.available else None)
                samples = self._cache.get(self._piper, *speech)
            if samples is None and self._espeak.available:
                samples = self._try(self._espeak, speech)
        return SILENCE if samples is None else samples

    def prepare(self, lines: Iterable[Say], progress: Callable[[int, int], None] | None = None) -> None:
        """Render the lines that aren't cached yet, calling `progress(done, total)`. Raises DeviceError."""
        engine = self._best_engine()
        if engine is None:
            raise DeviceError(NO_ENGINE, HOW_TO_GET_ONE)
        wanted = dict.fromkeys(map(self._speech, lines))
        missing = [speech for speech in wanted if not self._cache.has(engine, *speech)]
        for done, (text, manner) in enumerate(missing, 1):
            self._cache.put(engine, text, engine.synthesise(text, manner), manner)
            if refusal := self._cache.refusal:
                raise DeviceError(
                    "Speech can't be stored in {folder}: {refusal}.",
                    "Free some space, or check that the folder can be written to.",
                    folder=self._cache.folder,
                    refusal=refusal,
                )
            if progress:
                progress(done, len(missing))

    def prepare_in_background(self, lines: Iterable[Say]) -> None:
        """Have Piper render these when it has nothing more pressing. espeak-ng needs no head start."""
        if self._piper.available:
            self._backlog.add(map(self._speech, lines))

    def close(self) -> None:
        self._closed = True
        self._backlog.drop_routine()
        self._piper.close()
        self._backlog.wait(timeout=2)

    def _speech(self, say: Say) -> _Speech:
        return _Speech(say.spoken, manner_of(say, self._pace))

    def _best_engine(self) -> Engine | None:
        return self._piper if self._piper.available else self._espeak if self._espeak.available else None

    def _render_with_piper(self, speech: _Speech) -> None:
        piper = self._piper
        if piper.available and not self._cache.has(piper, *speech):
            self._try(piper, speech)
            if self._cache.refusal:
                self._backlog.drop_routine()

    def _try(self, engine: Engine, speech: _Speech) -> Samples | None:
        try:
            samples = engine.synthesise(*speech)
        except DeviceError as error:
            if not self._closed:
                log.warning("%s", error)
            return None
        self._cache.put(engine, speech.text, samples, speech.manner)
        return samples
