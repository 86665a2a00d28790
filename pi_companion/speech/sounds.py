"""The companion's own sounds: wooden bars, small bells and soft air, mostly on one pentatonic scale."""

import functools
import hashlib
import itertools
from collections.abc import Callable, Sequence

import numpy as np

from pi_companion.devices.protocols import SAMPLE_RATE, Samples
from pi_companion.speech.shaping import LOUDNESS, Signal, to_samples

Timbre = tuple[tuple[float, float, float], ...]
"""Partials: the multiple of the pitch, its strength, and how fast it dies over the note's length."""

WOOD: Timbre = ((1, 1, 4), (2, 0.12, 7), (4, 0.2, 14))
BELL: Timbre = ((1, 1, 3), (2, 0.35, 4.5), (3, 0.12, 7), (5.4, 0.04, 12))
FLUTE: Timbre = ((1, 1, 1), (2, 0.15, 1.5), (3, 0.06, 2))
HORN: Timbre = ((1, 1, 1.5), (2, 0.5, 2), (3, 0.28, 3), (4, 0.12, 4))

# Pitches are semitones above middle C. A small speaker has little below that.
MIDDLE_C = 261.63
MAJOR_SCALE = (0, 2, 4, 5, 7, 9, 11, 12, 14, 16, 17, 19)
PENTATONIC = (4, 7, 9, 12, 14, 16, 19, 21)

# The common pieces differ in shape and instrument, which is what a child hears.
TUNES: dict[str, tuple[Timbre, tuple[int, ...]]] = {
    "red": (HORN, (7, 12, 16)),
    "blue": (FLUTE, (19, 16, 12)),
    "green": (WOOD, (9, 16, 9)),
    "yellow": (BELL, (24, 19, 24)),
    "orange": (WOOD, (12, 12, 12, 19)),
    "purple": (BELL, (21, 14)),
    "pink": (FLUTE, (16, 21, 16, 21)),
    "white": (BELL, (12, 14, 16, 19)),
    "black": (HORN, (9, 4)),
    "brown": (WOOD, (14, 9, 7, 4)),
}
_SPARE_TUNES = list(itertools.product((WOOD, BELL, FLUTE, HORN), itertools.permutations(PENTATONIC, 4)))


def _time(seconds: float) -> Signal:
    """From 0 to 1 over that long."""
    return np.linspace(0, 1, round(seconds * SAMPLE_RATE))


def _note(pitch: float, seconds: float, timbre: Timbre = WOOD, slide: float = 0) -> Signal:
    time = _time(seconds)
    phase = 2 * np.pi * np.cumsum(MIDDLE_C * 2 ** ((pitch + slide * time) / 12)) / SAMPLE_RATE
    tone = sum(strength * np.sin(ratio * phase) * np.exp(-decay * time) for ratio, strength, decay in timbre)
    # Easing in and out keeps a note from clicking.
    eased: Signal = tone * np.minimum(time * seconds / 0.006, 1) * np.minimum((1 - time) / 0.3, 1)
    return eased


def _air(seconds: float, centre: float, puffs: int = 1) -> Signal:
    """Noise an octave or so around `centre` Hz, swelling and dying away."""
    time = _time(seconds)
    spectrum = np.fft.rfft(np.random.default_rng(1).standard_normal(len(time)))
    octaves_off = np.log2((np.fft.rfftfreq(len(time), 1 / SAMPLE_RATE) + 1) / centre)
    noise = np.fft.irfft(spectrum * np.exp(-2 * octaves_off**2), len(time))
    air: Signal = 0.3 * noise / noise.std() * np.sin(np.pi * puffs * time**0.7) ** 2
    return air


def _mix(*parts: tuple[float, Signal]) -> Signal:
    """Lay each part in at its start, in seconds."""
    delayed = [np.pad(part, (round(start * SAMPLE_RATE), 0)) for start, part in parts]
    mixed = np.zeros(max(map(len, delayed)))
    for part in delayed:
        mixed[: len(part)] += part
    return mixed


def _run(pitches: Sequence[int], step: float, ring: float, timbre: Timbre = WOOD) -> Signal:
    return _mix(*((n * step, _note(pitch, ring, timbre)) for n, pitch in enumerate(pitches)))


def _splash() -> Signal:
    drops = ((0.14, 17), (0.24, 22), (0.33, 15), (0.43, 24))
    return _mix(
        (0, _note(0, 0.14, slide=14)),
        (0.04, 0.7 * _air(0.42, 1600)),
        *((start, 0.45 * _note(pitch, 0.09, slide=8)) for start, pitch in drops),
    )


def _fanfare() -> Signal:
    return _mix(
        (0, _run((7, 7, 7), 0.12, 0.12, HORN)),
        (0.36, _note(12, 0.3, HORN)),
        (0.66, _run((9, 14), 0.14, 0.15, HORN)),
        *((0.96, 0.55 * _note(pitch, 0.8, HORN)) for pitch in (0, 7, 12, 16)),
        (1.0, 0.3 * _run((24, 28, 31, 36), 0.09, 0.5, BELL)),
    )


def _applause() -> Signal:
    """A few pairs of hands, out of step, that die away."""
    chance = np.random.default_rng(1)
    claps = (
        (start + chance.uniform(0, 0.06), (1 - start / 2.4) * _air(0.05, pitch))
        for pitch, apart in ((1100, 0.21), (1500, 0.17), (1900, 0.24), (1300, 0.19))
        for start in np.arange(chance.uniform(0, 0.2), 2.0, apart)
    )
    return _mix(*claps)


def _tune(piece: str) -> Signal:
    number = int.from_bytes(hashlib.sha256(piece.encode(errors="replace")).digest())
    timbre, pitches = TUNES.get(piece) or _SPARE_TUNES[number % len(_SPARE_TUNES)]
    return _run(pitches, 0.18 / (len(pitches) - 1), 0.13, timbre)


RECIPES: dict[str, Callable[[], Signal]] = {
    "hop": lambda: _note(5, 0.17, slide=10),
    "back": lambda: _run((16, 12, 9, 7), 0.09, 0.18),
    "splash": _splash,
    "spell": lambda: _run((12, 16, 19, 21, 24, 28, 31), 0.06, 0.4, BELL),
    "fanfare": _fanfare,
    "lullaby": lambda: _run((16, 12, 14, 9, 7, 12), 0.36, 0.9, FLUTE),
    "applause": _applause,
    "rustle": lambda: _air(0.45, 2400, puffs=3),
    "card": lambda: _mix((0, _air(0.12, 2000)), (0.09, _note(19, 0.16))),
    "sword": lambda: _mix((0, 0.5 * _air(0.16, 3000)), (0.1, _run((24, 31), 0.05, 0.45, BELL))),
    "bump": lambda: _mix((0, _note(4, 0.14, slide=-7)), (0.13, 0.5 * _note(2, 0.12, slide=-5))),
    "whoosh": lambda: _mix((0, _air(0.3, 700)), (0.12, _air(0.3, 1400)), (0, 0.3 * _note(7, 0.4, FLUTE, 12))),
    "yes": lambda: _run((12, 19), 0.08, 0.18, BELL),
    "oops": lambda: _run((12, 9), 0.13, 0.17, FLUTE),
    "hello": lambda: _run((7, 12, 16, 19), 0.12, 0.35, BELL),
    **{f"note-{n}": functools.partial(_note, pitch, 0.22) for n, pitch in enumerate(MAJOR_SCALE, 1)},
}


@functools.lru_cache(maxsize=64)
def make_sound(name: str) -> Samples:
    """The sound of that name (see `cues.Sound`), the same every time and never louder than speech."""
    if name.startswith("tune-"):
        signal = _tune(name.removeprefix("tune-").casefold())
    elif name in RECIPES:
        signal = RECIPES[name]()
    else:
        raise ValueError(f"There is no sound called {name!r}.")
    samples = to_samples(signal * min(0.75 * LOUDNESS / signal.std(), 0.5 / np.abs(signal).max()))
    samples.flags.writeable = False
    return samples
