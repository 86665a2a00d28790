"""Brings a picture of the board into the reference's light, so that the two can be compared."""

from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.pixels import Array, shrink

_STEP = 8
_TOE = 14
"""With this added, sRGB values are a power of the light, and a shadow scales all three alike."""
_SQUARE = np.arange(256, dtype=np.float32) ** 2
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + _TOE)


def logarithm(colours: Array) -> Array:
    return np.asarray(_LOGARITHM[colours])


@dataclass(frozen=True)
class Comparison:
    """Two pictures of one size in one light: what is there, and what would be if nothing stood on it."""

    seen: Array
    expected: Array
    rendering: Array
    """The 3 by 4 matrix that takes a colour of the reference to how it now looks."""


def compare(picture: Array, reference: Array, trusted: Array) -> Comparison:
    """Divide out the lamp, then learn how this camera and printer render the reference's colours.

    Both are fitted where `trusted` is 1, leaving out whatever refuses to fit: pieces, hands, hard shadows.
    """
    seen, known = (shrink(shrink(image, 2), 2)[::2, ::2] for image in (picture, reference))
    seen_log, known_colours = logarithm(seen), known.astype(np.float32)
    usable = trusted[_STEP // 4 :: _STEP, _STEP // 4 :: _STEP][: seen.shape[0], : seen.shape[1]].astype(
        np.float32
    )
    if usable.sum() < 20:
        return Comparison(picture, reference, np.eye(3, 4))

    expected, rendering = known_colours, np.eye(3, 4)
    lamp = np.broadcast_to(np.median((seen_log - logarithm(known))[usable > 0], axis=0), seen.shape)
    for tolerance, reach in ((0.35, 1.5), (0.2, 1.0), (0.12, 0.8), (0.1, 0.7)):
        ratio = seen_log - np.log(expected + _TOE)
        misfit = np.square(ratio - lamp) @ np.full(3, 1 / (3 * tolerance**2), np.float32)
        weights = usable / np.square(1 + misfit)
        lamp = _smooth(ratio, weights, reach * PITCH / _STEP, lamp)
        rendering = _fit_rendering(known_colours, np.exp(seen_log - lamp) - _TOE, weights)
        expected = np.clip(cv2.transform(known_colours, rendering), 0, 255)

    slope, offset = _fit_sheen(expected, np.exp(seen_log - lamp) - _TOE, weights, usable)

    def enlarged(field: Array) -> Array:
        return cv2.resize(field.astype(np.float32), picture.shape[1::-1])

    gain = np.exp(-lamp)
    levelled = cv2.multiply(picture, enlarged(gain), dtype=cv2.CV_32F)
    levelled = cv2.add(levelled, enlarged(_TOE * (gain - 1)), dtype=cv2.CV_8U)
    light = cv2.multiply(cv2.LUT(cv2.transform(reference, rendering), _SQUARE), enlarged(slope))
    glossy = cv2.sqrt(np.maximum(light + enlarged(offset), 0))
    return Comparison(levelled, cv2.convertScaleAbs(glossy), rendering)


def _fit_sheen(expected: Array, seen: Array, weights: Array, usable: Array) -> tuple[Array, Array]:
    """A glossy board mirrors a lamp, which adds light. Gives the local slope and offset of squared values."""
    known, error = np.square(expected), np.square(seen) - np.square(expected)
    # The same light shows far more on dark print than on pale.
    keenness = 100**2 / (known.mean(axis=2) + 40**2)
    weights = np.sqrt(weights)
    for _ in range(2):
        mean = partial(_smooth, weights=weights * keenness, sigma=0.8 * PITCH / _STEP, fallback=np.zeros(3))
        usual, usual_error = mean(known), mean(error)
        tilt = (mean(known * error) - usual * usual_error) / (mean(known * known) - usual * usual + 1500**2)
        offset = usual_error - tilt * usual
        misfit = np.sqrt(np.maximum(known * (1 + tilt) + offset, 0)) - seen
        weights = usable / np.square(1 + np.square(misfit).mean(axis=2) / 12**2)
    return 1 + tilt, offset


def _smooth(values: Array, weights: Array, sigma: float, fallback: Array) -> Array:
    """A weighted local mean, which gives way to `fallback` where there is nothing to average."""
    blurred = cv2.GaussianBlur(np.dstack([values * weights[..., None], weights]), (0, 0), sigma)
    return np.asarray((blurred[..., :3] + 0.002 * fallback) / (blurred[..., 3:] + 0.002), np.float32)


def _fit_rendering(known: Array, seen: Array, weights: Array) -> Array:
    """The 3 by 4 colour matrix from `known` to `seen`, held near the identity where the board is no guide."""
    terms = np.hstack([known.reshape(-1, 3), np.full((weights.size, 1), 100, np.float32)])
    weighted = terms.T * weights.ravel()
    stiffness = 10 * weights.sum() * np.eye(4)
    matrix = np.linalg.solve(weighted @ terms + stiffness, weighted @ seen.reshape(-1, 3) + stiffness[:, :3])
    return np.asarray(matrix.T * (1, 1, 1, 100))
