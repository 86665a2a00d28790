"""Whether a frame follows on from the last. Nothing else in vision asks, whatever the camera."""

import statistics
from collections import deque
from enum import Enum, auto

import cv2
import numpy as np

from pi_companion.vision.pixels import Array
from pi_companion.vision.sightings import Image

_SAMPLES, _TILES = (96, 72), (4, 4)
_NARROWEST = 16
"""Pixels. A stream with nothing to show may send a dot."""
# In pixel levels.
_LIT = 40
_A_CHANGE = 24  # More than noise makes.
_FEW = 2
"""Samples. So many may be lit in the dark, or may change with nothing moving."""
_LEAST_GRAIN = 0.04
"""The share of samples that a sensor's noise alters from one frame to the next."""
_ECHO = 0.25
"""A frame that was repeated and then compressed keeps less than this share of the usual grain."""
_LATELY, _USUALLY = 5, 30
"""Frames."""
_A_THROW, _A_TURN = 0.9, 3.0
"""Seconds with no new picture, in which so much could have been played."""


class Step(Enum):
    ONWARD = auto()
    AFTER_A_GAP = auto()
    """The view is as it was, but a whole throw may have been missed."""
    NOTHING_NEW = auto()
    """It is dark, a mere dot, or the last picture again. That is no sign that anything keeps still."""
    BREAK = auto()
    """It is the first, or comes after a long gap or darkness, or is turned, mirrored or of another size."""


class Continuity:
    def __init__(self) -> None:
        self.blind = False
        """Whether the picture is dark, or has long been stuck."""
        self._last: Array | None = None
        self._shape: tuple[int, ...] = ()
        self._seen_at = 0.0
        self._grains: deque[float] = deque([0], maxlen=_USUALLY)
        self._usual_grain = 0.0

    @property
    def tells_repeats(self) -> bool:
        """Some codecs drop a sensor's noise. A stuck picture then looks just like a still table."""
        return self._usual_grain > _LEAST_GRAIN

    def follow(self, image: Image, at: float) -> Step:
        samples, last = cv2.cvtColor(cv2.resize(image, _SAMPLES), cv2.COLOR_BGR2GRAY), self._last
        if np.count_nonzero(samples > _LIT) <= _FEW or min(image.shape[:2]) < _NARROWEST:
            self.blind, self._last = True, None
            return Step.NOTHING_NEW
        gap, follows = at - self._seen_at, False
        if last is not None and image.shape == self._shape:
            change = cv2.absdiff(samples, last)
            grain, changed = _grain_of(change), np.count_nonzero(change > _A_CHANGE) > _FEW
            if self.tells_repeats and not changed and grain < _ECHO * self._usual_grain:
                self.blind, self._last = gap > _A_TURN, samples
                return Step.NOTHING_NEW
            self._note_grain(grain)
            follows = 0 <= gap <= _A_TURN and not (changed and _is_flipped(samples, last, change))
        self.blind, self._last, self._shape, self._seen_at = False, samples, image.shape, at
        return Step.BREAK if not follows else Step.AFTER_A_GAP if gap > _A_THROW else Step.ONWARD

    def _note_grain(self, grain: float) -> None:
        """The usual falls at once and rises slowly, so that a lamp being dimmed doesn't pass for grain."""
        self._grains.append(grain)
        self._usual_grain = min(
            statistics.median(self._grains), statistics.median(list(self._grains)[-_LATELY:])
        )


def _grain_of(change: Array) -> float:
    """The share that has changed at all, in the middling part of the view, where no hand is."""
    shares = cv2.resize((change > 0).astype(np.float32), _TILES, interpolation=cv2.INTER_AREA)
    return float(np.sort(shares, axis=None)[shares.size // 2])


def _is_flipped(samples: Array, last: Array, change: Array) -> bool:
    """Whether it is far more like the last when turned over or upside down. `change` is as they are."""
    return any(_fits_better(cv2.absdiff(samples, cv2.flip(last, way)), change) for way in (-1, 0, 1))


def _fits_better(misfit: Array, other: Array) -> bool:
    """What fits neither, such as a hand that has come in meanwhile, says nothing. Most of it must fit."""
    telling = (np.minimum(misfit, other) <= _A_CHANGE).astype(np.uint8)
    return 2 * cv2.norm(misfit, mask=telling) < cv2.norm(other, mask=telling) and (
        2 * cv2.countNonZero(telling) > telling.size
    )
