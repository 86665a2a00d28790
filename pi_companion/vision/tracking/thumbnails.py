"""Small copies of frames, compared in a way that exposure, lamp flicker, soft shadow and focus don't disturb.

Their pixels are on a log scale, where one level is one percent of brightness and more light adds a constant.
"""

import math

import cv2
import numpy as np

from pi_companion.vision.pixels import Array, edges_of, strongest_channel
from pi_companion.vision.sightings import Image

_PIXELS = 60_000
"""Enough for a die to be five pixels wide, if it is wide enough in the frame to be read."""
_TOE = 24
"""Added before taking the log, so that noise in the dark isn't magnified."""
_LOG = (100 * np.log(1 + np.arange(256) / _TOE)).round().astype(np.uint8)
_NOISE_GAIN = np.exp(-np.arange(256, dtype=np.float32) / 100)
"""At each level, the share that is left of the noise which black has."""
_CELL = 8
"""Thumbnail pixels between the places where the light is measured."""
_LIGHT_SPAN = 5
"""Cells. Light varies more gently than this, and a hand is narrower."""
_DEEPEST_SHADE = 25
"""Levels by which the light may differ from one place to the next. More than that is a thing."""
_DEEPEST_BAND = 8
"""The same from one row to another, under a flickering lamp."""
_EDGE_ALLOWANCE = 0.3
"""The share of an edge's height that half a pixel of drift, or a little blur, makes it differ by."""


def size_for(image: Image) -> tuple[int, int]:
    height, width = image.shape[:2]
    factor = max(1, round(math.sqrt(height * width / _PIXELS)))
    return max(1, width // factor), max(1, height // factor)


def thumbnail_of(image: Image, size: tuple[int, int]) -> Array:
    # Linear sampling reads only four pixels of each cell, where averaging would read them all.
    return cv2.LUT(cv2.GaussianBlur(cv2.resize(image, size), (3, 3), 0), _LOG)


def levelled(now: Array, before: Array) -> Array:
    """`now` in the light of `before`: a step for each colour and for each row, and gentle shade."""
    grid = max(1, now.shape[1] // _CELL), max(1, now.shape[0] // _CELL)
    steps = cv2.subtract(cv2.resize(now, grid), cv2.resize(before, grid), dtype=cv2.CV_32F)
    colour = middle(steps.reshape(-1, 3).T)
    shade = (steps - colour) @ np.full(3, 1 / 3, np.float32)
    bands = middle(shade).clip(-_DEEPEST_BAND, _DEEPEST_BAND)[:, None]
    local = (shade - bands).clip(-_DEEPEST_SHADE, _DEEPEST_SHADE) + 128.5
    light = (cv2.medianBlur(local.astype(np.uint8), _LIGHT_SPAN) + bands)[..., None] + colour
    return cv2.addWeighted(now, 1, cv2.resize(cv2.convertScaleAbs(light), now.shape[1::-1]), -1, 128)


def middle(rows: Array) -> Array:
    """The median of each row, in a tenth of NumPy's time."""
    return np.asarray(np.sort(rows, axis=1)[:, rows.shape[1] // 2])


def allowance_for(thumbnail: Array) -> Array:
    """How much each pixel may differ merely because it is on an edge."""
    return cv2.convertScaleAbs(edges_of(thumbnail), alpha=_EDGE_ALLOWANCE)


def sensor_noise(first: Array, second: Array) -> float:
    """By how much the usual pixel would differ between two thumbnails, if it were black."""
    some, others = (np.ascontiguousarray(each[::_CELL, ::_CELL]) for each in (first, second))
    return float(middle((cv2.absdiff(some, others) / _NOISE_GAIN[some]).reshape(1, -1))[0])


def allowance_for_noise(thumbnail: Array, when_black: float, spared: float) -> Array:
    """How much more than `spared` each pixel may differ, because the log magnifies noise in the dark."""
    blue, green, red = cv2.split(thumbnail)
    by_level = (when_black * _NOISE_GAIN - spared).clip(0, 255).astype(np.uint8)
    return cv2.LUT(cv2.min(cv2.min(blue, green), red), by_level)


def difference(first: Array, second: Array, allowance: Array) -> Array:
    return cv2.subtract(strongest_channel(cv2.absdiff(first, second)), allowance)
