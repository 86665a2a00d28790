"""Finds a sentence in the recording of the speaker.

QEMU's USB loses a millisecond of sound here and there, so spectra are compared, and time may stretch.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Sound = NDArray[np.float64]

WINDOW, BANDS, BINS_A_BAND = 512, 32, 4
SENTENCE_HOP, RECORDING_HOP = 256, 64
STRIDES = (2, 3, 4, 5)
"""Hops of the recording for each of the sentence. Four is the true speed."""
HEARD = 0.9
"""The least likeness that counts. Other words in the same voice reach about 0.75."""


def likeness(sentence: Sound, recording: Sound) -> float:
    """Up to 1, for the stretch of the recording that is most like the sentence, at any volume."""
    if len(recording) < len(sentence):
        return 0.0
    wanted, there = _spectra(sentence, SENTENCE_HOP), _spectra(recording, RECORDING_HOP)
    best = np.zeros(len(there))
    for spectrum in wanted:
        earlier = [np.pad(best, (stride, 0))[: len(best)] for stride in STRIDES]
        best = np.max(earlier, axis=0) + there @ spectrum
    return float(best.max() / wanted.any(axis=1).sum())


def _spectra(sound: Sound, hop: int) -> Sound:
    """The shape of each window's spectrum, with a length of one. Silence has none."""
    windows = sliding_window_view(sound, WINDOW)[::hop] * np.hanning(WINDOW)
    bins = np.abs(np.fft.rfft(windows))[:, : BANDS * BINS_A_BAND]
    bands = np.sqrt(bins.reshape(-1, BANDS, BINS_A_BAND).sum(axis=2))
    bands -= bands.mean(axis=1, keepdims=True)
    return np.asarray(bands / (np.linalg.norm(bands, axis=1, keepdims=True) + 1e-9))
