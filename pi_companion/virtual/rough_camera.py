"""What a cheap camera in a lived-in room does to a clean picture. Lengths are shares of its width."""

import math
import random
from collections.abc import Callable, Iterable

import cv2
import numpy as np

from pi_companion.errors import UserError
from pi_companion.vision.sightings import Image

_HALF_GAIN = 128
"""A map of gains is held in bytes, where this leaves a pixel as it is."""


class _Drift:
    """Wanders smoothly between -1 and 1, turning about every so many seconds."""

    def __init__(self, chance: random.Random, seconds: float) -> None:
        self._seed, self._seconds, self._offset = chance.random(), seconds, chance.random()

    def __call__(self, at: float) -> float:
        knot, part = divmod(at / self._seconds + self._offset, 1)
        before, after = (random.Random(f"{self._seed}:{knot + n}").uniform(-1, 1) for n in (0, 1))
        return before + (after - before) * part * part * (3 - 2 * part)


class _Mishaps:
    """One at some moment in every so many seconds, after a quiet start."""

    _QUIET_SECONDS = 2.0

    def __init__(self, chance: random.Random, seconds: float) -> None:
        self._seed, self._seconds = chance.random(), seconds

    def latest(self, at: float) -> tuple[float, random.Random]:
        """The seconds since the last one, which may be infinite, and the chance that shapes it."""
        slot = math.floor((at - self._QUIET_SECONDS) / self._seconds)
        for number in (slot, slot - 1):
            chance = random.Random(f"{self._seed}:{number}")
            began = self._QUIET_SECONDS + (number + chance.uniform(0, 0.8)) * self._seconds
            if number >= 0 and began <= at:
                return at - began, chance
        return math.inf, chance


class _Onlooker:
    """A child fidgets at one edge of the view, between the lamp and the table."""

    _SHOULDERS, _DEPTH, _HEAD = 0.14, 0.07, 0.045
    _SHADOW_RADIUS, _SHADOW_DARKNESS = 0.17, 0.22

    def __init__(self, chance: random.Random) -> None:
        self._seat, self._at_the_top = chance.uniform(0.2, 0.8), chance.random() < 0.5
        self._shuffle, self._lean = _Drift(chance, 1.7), _Drift(chance, 0.9)
        self._jumper = [chance.randrange(25, 190) for _ in "bgr"]
        self._hair = [chance.randrange(20, 50) * warmth for warmth in (1, 1.5, 2)]

    def __call__(self, image: Image, at: float) -> Image:
        height: int = image.shape[0]
        width: int = image.shape[1]

        def inward(depth: float) -> float:
            return depth * width if self._at_the_top else height - depth * width

        x, lean = (self._seat + 0.06 * self._shuffle(at)) * width, 0.016 * self._lean(at)
        down, across = np.ogrid[0 : height : height / 24, 0 : width : width / 32]
        distance = np.hypot(across - x + 0.05 * width, down - inward(0.08 + 3 * lean)) / width
        shadow = 1 - self._SHADOW_DARKNESS * np.exp(-((distance / self._SHADOW_RADIUS) ** 2))
        image = _lit_by(image, shadow)
        body = (x, inward(lean - 0.06)), (2 * self._SHOULDERS * width, 2 * self._DEPTH * width), 0.0
        head = (x, inward(lean - 0.03)), (2 * self._HEAD * width,) * 2, 0.0
        cv2.ellipse(image, body, self._jumper, cv2.FILLED, cv2.LINE_AA)
        cv2.ellipse(image, head, self._hair, cv2.FILLED, cv2.LINE_AA)
        return image


class _Flicker:
    """The shutter beats against a lamp on the mains, and dim bands roll through the picture."""

    _DEPTH = 0.09

    def __init__(self, chance: random.Random) -> None:
        self._bands = chance.uniform(1.5, 4.5)
        self._bands_a_second = chance.choice((-1, 1)) * chance.uniform(0.15, 0.7)

    def __call__(self, image: Image, at: float) -> Image:
        turns = np.linspace(0, self._bands, 96)[:, None] + self._bands_a_second * at
        return _lit_by(image, 1 - self._DEPTH * np.sin(np.pi * turns) ** 2)


class _Sway:
    """The arm sags and shivers, and swings when somebody leans on the table."""

    _SAG, _SHIVER, _SWING = 0.002, 0.0003, 0.005
    _TWIST_DEGREES = 0.1
    _SWINGS_A_SECOND, _DYING_SECONDS = 3.3, 0.35

    def __init__(self, chance: random.Random) -> None:
        self._sag = _Drift(chance, 7), _Drift(chance, 9)
        self._shiver = _Drift(chance, 0.04), _Drift(chance, 0.04)
        self._twist, self._knocks = _Drift(chance, 11), _Mishaps(chance, 8)

    def __call__(self, image: Image, at: float) -> Image:
        height, width = image.shape[:2]
        since, knock = self._knocks.latest(at)
        swing = math.exp(-since / self._DYING_SECONDS)
        swing *= math.sin(math.tau * self._SWINGS_A_SECOND * since) if swing else 0
        move = cv2.getRotationMatrix2D((width / 2, height / 2), self._TWIST_DEGREES * self._twist(at), 1)
        for axis, (sag, shiver) in enumerate(zip(self._sag, self._shiver, strict=True)):
            shift = (
                self._SAG * sag(at) + self._SHIVER * shiver(at) + self._SWING * swing * knock.uniform(-1, 1)
            )
            move[axis, 2] += shift * width
        return np.asarray(cv2.warpAffine(image, move, (width, height), borderMode=cv2.BORDER_REFLECT))


class _Focus:
    """Now and then the lens runs out of focus and back."""

    _HUNT_SECONDS, _WORST_BLUR = 0.7, 0.0025

    def __init__(self, chance: random.Random) -> None:
        self._hunts = _Mishaps(chance, 10)

    def __call__(self, image: Image, at: float) -> Image:
        since, hunt = self._hunts.latest(at)
        if not 0 < since < self._HUNT_SECONDS:
            return image
        worst = self._WORST_BLUR * hunt.uniform(0.6, 1) * image.shape[1]
        blur = worst * math.sin(math.pi * since / self._HUNT_SECONDS)
        return np.asarray(cv2.GaussianBlur(image, (0, 0), blur))


class _Exposure:
    """Each colour's gain chases whatever enters the view, and every so often aims somewhere new."""

    _LAG_SECONDS, _BRIGHTER_OR_DARKER, _TINT = 0.4, 0.16, 0.05
    _GAINS = (0.5, 1.8)

    def __init__(self, chance: random.Random) -> None:
        self._whims = _Mishaps(chance, 9)
        self._first: np.ndarray | None = None
        self._gain, self._at = np.ones(3), -math.inf

    def __call__(self, image: Image, at: float) -> Image:
        metered = image[::12, ::12].mean(axis=(0, 1)) + 1
        if self._first is None:
            self._first = metered
        wanted = self._first / metered
        since, whim = self._whims.latest(at)
        if since < math.inf:
            wanted *= 1 + whim.uniform(-1, 1) * self._BRIGHTER_OR_DARKER
            wanted *= [1 + whim.uniform(-1, 1) * self._TINT for _ in "bgr"]
        caught_up = 1 - math.exp(-abs(at - self._at) / self._LAG_SECONDS)
        self._gain += caught_up * (wanted.clip(*self._GAINS) - self._gain)
        self._at = at
        return np.asarray(cv2.transform(image, np.diag(self._gain)))


def _lit_by(image: Image, light: np.ndarray) -> Image:
    """A copy under this coarse map of gains."""
    coarse = np.dstack([np.rint(light * _HALF_GAIN).astype(np.uint8)] * 3)
    return np.asarray(cv2.multiply(image, cv2.resize(coarse, image.shape[1::-1]), scale=1 / _HALF_GAIN))


# In the order that light meets them: the room, the arm, the lens, the sensor.
_FAULTS: dict[str, Callable[[random.Random], Callable[[Image, float], Image]]] = {
    "onlooker": _Onlooker,
    "flicker": _Flicker,
    "sway": _Sway,
    "focus": _Focus,
    "exposure": _Exposure,
}
FAULTS = tuple(_FAULTS)


class RoughCamera:
    """Films clean BGR frames again, with these faults, at any size and frame rate.

    A seed gives each fault the same course, whichever others are chosen with it.
    """

    def __init__(self, faults: Iterable[str] = FAULTS, seed: int | None = None) -> None:
        chosen = {fault.strip().casefold() for fault in faults}
        if unknown := sorted(chosen - set(FAULTS)):
            raise UserError(
                "A rough camera has no fault {unknown}. Choose from {listed}.",
                unknown=repr(unknown[0]),
                listed=", ".join(FAULTS),
            )
        seed = random.getrandbits(32) if seed is None else seed
        self.faults = tuple(fault for fault in FAULTS if fault in chosen)
        self._steps = [_FAULTS[fault](random.Random(f"{seed}:{fault}")) for fault in self.faults]

    def film(self, image: Image, at: float) -> Image:
        """The frame that was taken at this second. Give frames in order. `image` is left as it is."""
        for step in self._steps:
            image = step(image, at)
        return image
