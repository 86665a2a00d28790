"""Voices that make no sound: for tests, recordings and the demo."""

from pi_companion.cues import Cue, Sound
from pi_companion.devices.protocols import Clock
from pi_companion.speech.shaping import seconds_of
from pi_companion.speech.sounds import make_sound

_PER_SENTENCE, _PER_LETTER, _PER_DIGIT, _PER_PAUSE = 0.367, 0.069, 0.354, 0.171


def estimate_seconds(cue: Cue) -> float:
    """How long the cue takes: exact for a sound, and fitted to the English Piper voice for a sentence."""
    if isinstance(cue, Sound):
        return seconds_of(make_sound(cue.name))
    text = cue.spoken
    return (
        _PER_SENTENCE
        + _PER_LETTER * sum(map(str.isalpha, text))
        + _PER_DIGIT * sum(map(str.isdigit, text))
        + _PER_PAUSE * sum(word[-1] in ",.!?:;" for word in text.split()[:-1])
    )


class SilentVoice:
    """Has always finished already."""

    fault: str | None = None

    def perform(self, cue: Cue) -> None:
        pass

    def hush(self) -> None:
        pass

    def set_volume(self, level: int) -> None:
        pass

    @property
    def busy(self) -> bool:
        return False

    def close(self) -> None:
        self.hush()


class PacedVoice(SilentVoice):
    """Stays busy for about as long as a real voice would."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._until = clock.now()

    def perform(self, cue: Cue) -> None:
        self._until = max(self._until, self._clock.now()) + estimate_seconds(cue)

    def hush(self) -> None:
        self._until = self._clock.now()

    @property
    def busy(self) -> bool:
        return self._clock.now() < self._until
