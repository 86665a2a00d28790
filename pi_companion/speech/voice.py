"""The voice that the game loop talks through. Nothing that the loop calls here waits."""

import logging
import threading
from collections import deque
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from pi_companion.cues import Cue
from pi_companion.devices.protocols import Samples, Speaker, Wake
from pi_companion.speech.shaping import SILENCE

log = logging.getLogger(__name__)

GAINS = (0.125, 0.21, 0.35, 0.6, 1.0)
"""For volumes 1 to 5, about 4.5 dB apart. No volume is silent, and none amplifies."""
_LISTEN_EVERY = 0.02


class Source(Protocol):
    """What the voice needs of a `Renderer`."""

    @property
    def fault(self) -> str | None: ...

    def ready(self, cue: Cue) -> Samples | None: ...

    def render(self, cue: Cue) -> Samples: ...

    def close(self) -> None: ...


@dataclass
class _Turn:
    cue: Cue
    samples: Samples | None


class SpeakingVoice:
    """Plays cues in order, and calls `wake` on falling silent. Closing it closes its source and speaker."""

    def __init__(self, studio: Source, speaker: Speaker, wake: Wake = lambda: None) -> None:
        self._source, self._speaker, self._wake = studio, speaker, wake
        self._gain = GAINS[len(GAINS) // 2]
        self._waiting: deque[_Turn] = deque()
        self._sounding = self._closed = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._run, name="voice", daemon=True)
        self._thread.start()

    def perform(self, cue: Cue) -> None:
        # With nobody to hear it, a line must not hold up the game while it is synthesised.
        samples = SILENCE if self._speaker.fault else self._source.ready(cue)
        with self._changed:
            self._waiting.append(_Turn(cue, samples))
            self._play_what_is_ready()
            self._sounding = True
            self._changed.notify()

    def hush(self) -> None:
        with self._changed:
            self._waiting.clear()
            self._speaker.stop()

    def set_volume(self, level: int) -> None:
        self._gain = GAINS[min(max(level, 1), len(GAINS)) - 1]

    @property
    def busy(self) -> bool:
        with self._changed:
            return bool(self._waiting) or self._speaker.busy

    @property
    def fault(self) -> str | None:
        return self._speaker.fault or self._source.fault

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._waiting.clear()
            self._changed.notify()
        self._source.close()
        self._thread.join(timeout=2)
        self._speaker.close()

    def _play_what_is_ready(self) -> None:
        while self._waiting and (samples := self._waiting[0].samples) is not None:
            self._waiting.popleft()
            if len(samples):
                self._speaker.play(np.rint(samples * np.float32(self._gain)).astype(np.int16))

    def _run(self) -> None:
        while not self._closed:
            with self._changed:
                self._changed.wait_for(lambda: self._sounding or self._closed)
                turn = self._waiting[0] if self._waiting else None
                if turn is None and self._speaker.busy:
                    self._changed.wait(_LISTEN_EVERY)
                    continue
                self._sounding = turn is not None
            if turn is None:
                self._wake()
            else:
                self._render(turn)

    def _render(self, turn: _Turn) -> None:
        try:
            samples = self._source.render(turn.cue)
        except Exception:
            # If this thread died, the voice would stay busy and the game would wait for ever.
            log.exception("A cue could not be rendered")
            samples = SILENCE
        with self._changed:
            turn.samples = samples
            self._play_what_is_ready()
