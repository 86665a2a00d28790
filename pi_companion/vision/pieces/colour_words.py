"""Words for the colours that a board is printed in."""

from collections.abc import Collection, Sequence

import numpy as np

from pi_companion.vision.pieces.colours import Colour
from pi_companion.vision.pieces.looks import Look
from pi_companion.vision.pieces.pairing import Pairing
from pi_companion.vision.pixels import Array, window
from pi_companion.vision.sightings import Image

_INKS = {
    "red": (45, 40, 205),
    "orange": (35, 125, 240),
    "yellow": (45, 205, 235),
    "green": (65, 155, 55),
    "blue": (200, 115, 45),
    "purple": (165, 55, 125),
    "pink": (185, 130, 240),
    "black": (50, 50, 50),
    "white": (225, 225, 225),
}
_BRIGHTEST_INK = 225
_SCREENS = (1.0, 0.6, 0.3)
"""The shares of an ink that a lane may be printed in, so that pieces show on it."""
_UNEXPECTED = 2.5
"""The distance between looks by which an unexpected word must fit better."""
_PATCH = 0.2
"""In steps between spaces. A start may have no more than a dot of its colour."""


def colour_around(image: Image, middles: Array, pitch: float) -> Array:
    """The usual colour in the middle of these spaces."""
    inside = np.clip(middles, 0, np.subtract(image.shape[1::-1], 1))
    patches = [image[window(middle, _PATCH * pitch)].reshape(-1, 3) for middle in inside]
    return np.asarray(np.median(np.vstack(patches), axis=0))


def colour_gap(one: Array, other: Array) -> float:
    """About 1 between two sights of one ink, and 4 or more between different inks."""
    first, second = (Look((int(blue), int(green), int(red)), 1) for blue, green, red in (one, other))
    return first.distance(second)


def _gap_to(ink: Colour, colour: Array) -> float:
    screens = _SCREENS if max(ink) > min(ink) else _SCREENS[:1]
    return min(colour_gap(colour, share * np.array(ink) + (1 - share) * _BRIGHTEST_INK) for share in screens)


def different_words(colours: Sequence[Array], expected: Collection[str]) -> list[str]:
    """One for each of several colours that were seen in one light."""
    brightening = _BRIGHTEST_INK / max(1.0, np.max(colours))
    costs: dict[tuple[int | str, int | str], float] = {
        (number, word): _gap_to(ink, colour * brightening) + _UNEXPECTED * (word not in expected)
        for number, colour in enumerate(colours)
        for word, ink in _INKS.items()
    }
    ceiling = max(costs.values()) + 1
    words = Pairing({pair: ceiling - cost for pair, cost in costs.items()}).partners
    return [str(words[number]) for number in range(len(colours))]
