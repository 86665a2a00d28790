"""Brings a picture of the board into the reference's light, so that the two can be compared."""

from dataclasses import dataclass

import cv2
import numpy as np

from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.pixels import Array, shrink

_STEP = 8
"""Chart pixels between the places where the light is measured."""
_TOE = 14
"""With this added, sRGB values are a power of the light, and a shadow scales all three alike."""
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + _TOE)
_FEWEST_PLACES = 20
_ROUNDS = (0.3, 1.3), (0.15, 0.9), (0.1, 0.7)
"""For each fit: the log of the misfit that is still light, and how far light is averaged, in steps."""
_EVEN = 0.08
"""The spread of the log of the light that still leaves a white piece paler than a grey one anywhere."""
_FALLBACK_WEIGHT = 0.002
"""Against 1 for a place that fits. It matters only in the middle of a hand."""
_STIFFNESS = 10
"""In squared pixel levels: colours that vary less than this on a board say nothing of their rendering."""


def logarithm(colours: Array) -> Array:
    return _LOGARITHM.take(colours)


@dataclass(frozen=True)
class Comparison:
    """Two pictures of one size in one light: what is there, and what would be if nothing stood on it."""

    seen: Array
    expected: Array
    rendering: Array
    """The 3 by 4 matrix that takes a colour of the reference to how it now looks."""
    unlike_light: float
    """Under 1 if the light falls much as it did on the reference. More means that one of them is uneven."""


def compare(picture: Array, reference: Array, trusted: Array) -> Comparison:
    """Divide out the lamp, then learn how this camera and printer render the reference's colours.

    Both are fitted where `trusted` is 1, leaving out whatever refuses to fit: pieces, hands, hard shadows.
    """
    seen, known = (shrink(shrink(image, 2), 2)[::2, ::2] for image in (picture, reference))
    seen_log, known_colours = logarithm(seen), known.astype(np.float32)
    usable = trusted[_STEP // 4 :: _STEP, _STEP // 4 :: _STEP][: seen.shape[0], : seen.shape[1]].astype(
        np.float32
    )
    if usable.sum() < _FEWEST_PLACES:
        return Comparison(picture, reference, np.eye(3, 4), 0.0)

    expected, rendering = known_colours, np.eye(3, 4)
    lamp = np.broadcast_to(np.median((seen_log - logarithm(known))[usable > 0], axis=0), seen.shape)
    for tolerance, reach in _ROUNDS:
        ratio = seen_log - np.log(expected + _TOE)
        misfit = np.square(ratio - lamp) @ np.full(3, 1 / (3 * tolerance**2), np.float32)
        weights = usable / np.square(1 + misfit)
        lamp = _smooth(ratio, weights, reach * PITCH / _STEP, lamp)
        rendering = _fit_rendering(known_colours, np.exp(seen_log - lamp) - _TOE, weights)
        expected = np.clip(cv2.transform(known_colours, rendering), 0, 255)

    unlike_light = float(lamp[usable > 0].std(axis=0).mean()) / _EVEN
    levelled = cv2.merge(list(map(_lit, cv2.split(picture), cv2.split(np.exp(-lamp).astype(np.float32)))))
    return Comparison(levelled, cv2.transform(reference, rendering), rendering, unlike_light)


def _lit(channel: Array, coarse_gain: Array) -> Array:
    """One channel at a time, as a whole board in floats takes much memory."""
    gain = cv2.resize(coarse_gain, channel.shape[::-1])
    return cv2.addWeighted(
        cv2.multiply(channel, gain, dtype=cv2.CV_32F), 1, gain, _TOE, -_TOE, dtype=cv2.CV_8U
    )


def _smooth(values: Array, weights: Array, sigma: float, fallback: Array) -> Array:
    """A weighted local mean, which gives way to `fallback` where there is nothing to average."""
    blurred = cv2.GaussianBlur(np.dstack([values * weights[..., None], weights]), (0, 0), sigma)
    return np.asarray(
        (blurred[..., :3] + _FALLBACK_WEIGHT * fallback) / (blurred[..., 3:] + _FALLBACK_WEIGHT), np.float32
    )


def _fit_rendering(known: Array, seen: Array, weights: Array) -> Array:
    """The 3 by 4 colour matrix from `known` to `seen`, held near the identity where the board is no guide."""
    terms = np.hstack([known.reshape(-1, 3), np.full((weights.size, 1), 100, np.float32)])
    weighted = terms.T * weights.ravel()
    stiffness = _STIFFNESS * weights.sum() * np.eye(4)
    matrix = np.linalg.solve(weighted @ terms + stiffness, weighted @ seen.reshape(-1, 3) + stiffness[:, :3])
    return np.asarray(matrix.T * (1, 1, 1, 100))
