"""Bringing sound from anywhere to one rate, one loudness and no dead air."""

import numpy as np
from numpy.typing import NDArray

from pi_companion.devices.protocols import SAMPLE_RATE, Samples

Signal = NDArray[np.float64]
"""Mono sound at any rate, with full scale at 1."""

SILENCE: Samples = np.zeros(0, np.int16)
FULL_SCALE = 32_768
LOUDNESS = 0.14
"""The RMS of speech, pauses aside: 17 dB below full scale."""
PEAK = 0.9
BREATH = 0.12
"""Seconds of silence after a sentence, so that two in a row don't run together."""

_FRAME = SAMPLE_RATE // 100
_INAUDIBLE = 0.001
# In frames of 10 ms.
_SHORTEST_VOWEL, _CONSONANT_REACH = 4, 22
_FRAMES_BEFORE, _FRAMES_AFTER = 3, 4


def seconds_of(samples: Samples) -> float:
    return len(samples) / SAMPLE_RATE


def to_samples(signal: Signal) -> Samples:
    samples: Samples = np.clip(np.rint(signal * FULL_SCALE), -FULL_SCALE, FULL_SCALE - 1).astype(np.int16)
    return samples


def resample(signal: Signal, rate: int) -> Signal:
    """Convert to SAMPLE_RATE."""
    if rate == SAMPLE_RATE:
        return signal
    import soxr  # Play from the cache never needs it.

    converted: Signal = soxr.resample(signal, rate, SAMPLE_RATE)
    return converted


def polish(signal: Signal, rate: int, breath: float = BREATH) -> Samples:
    """Speech trimmed, levelled and followed by a breath. Empty if there is nothing to hear."""
    if len(signal) < rate / 10:
        return SILENCE
    signal = resample(signal - signal.mean(), rate)
    frames = signal[: len(signal) // _FRAME * _FRAME].reshape(-1, _FRAME)
    levels = frames.std(axis=1)
    heard = _speech_frames(levels)
    if not len(heard):
        return SILENCE
    first, last = max(heard[0] - _FRAMES_BEFORE, 0), heard[-1] + _FRAMES_AFTER
    speech = frames[first : last + 1].ravel() * (LOUDNESS / np.sqrt(np.mean(levels[heard] ** 2)))
    fade = np.linspace(0, 1, _FRAME // 2)
    speech[: len(fade)] *= fade
    speech[-len(fade) :] *= fade[::-1]
    return to_samples(np.pad(_round_off_peaks(speech), (0, round(breath * SAMPLE_RATE))))


def _speech_frames(levels: Signal) -> NDArray[np.intp]:
    """The frames above the room's hiss, without any click that stands apart from the words."""
    sustained = np.lib.stride_tricks.sliding_window_view(levels, _SHORTEST_VOWEL).min(axis=1)
    loudest, hiss = sustained.max(), np.percentile(levels, 5)
    threshold = max(_INAUDIBLE, loudest / 50, min(hiss * 2, loudest / 8))
    voiced = np.flatnonzero(sustained > threshold)
    if not len(voiced):
        return voiced
    # The "d" of "card" is as brief as a click, but follows closely.
    first, last = max(voiced[0] - _CONSONANT_REACH, 0), voiced[-1] + _CONSONANT_REACH
    loud: NDArray[np.intp] = first + np.flatnonzero(levels[first : last + 1] > threshold)
    return loud


def _round_off_peaks(signal: Signal) -> Signal:
    """Turning everything down instead would let one bump of the microphone quieten a whole line."""
    knee = PEAK * 2 / 3
    excess = np.maximum(np.abs(signal) - knee, 0)
    rounded: Signal = signal - np.sign(signal) * (excess - (PEAK - knee) * np.tanh(excess / (PEAK - knee)))
    return rounded
