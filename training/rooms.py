"""Puts a picture under another light: a flash, a lamp to one side, a window's shadow, another camera."""

from dataclasses import dataclass

import cv2
import numpy as np

from training.paint import Array, Chance, clouds, floats, log_uniform

_GAMMA = 2.2
_FIELD = 128
"""Light varies gently, so it is worked out on this many points each way."""


@dataclass(frozen=True)
class Room:
    gain: Array
    """On the light that each place gives back, for each colour."""
    glare: Array
    """The lamp itself, mirrored in a glossy board."""
    contrast: float
    vividness: float
    noise: float

    @classmethod
    def by_chance(cls, rng: Chance, *, flash: bool, part: float = 1.0) -> "Room":
        """`part` is the share of the table's width that the picture shows."""
        down, across = (np.indices((_FIELD, _FIELD), np.float32) / _FIELD - 0.5) * part
        x, y = rng.uniform(-0.2, 0.2, 2)
        off_centre = np.hypot(across - x, down - y)
        if flash:
            gain = rng.uniform(1.1, 1.9) / (1 + (off_centre / rng.uniform(0.45, 0.9)) ** 2) ** 2
            colour = floats(rng.uniform(1, 1.2), 1, rng.uniform(0.85, 1))
        else:
            slope, warmth = rng.normal(0, 0.7, 2), rng.normal(0.1, 0.25)
            gain = log_uniform(rng, 0.3, 1.3) * np.exp(slope[0] * across + slope[1] * down)
            colour = np.exp(floats(-warmth, rng.normal(0, 0.05), warmth * 0.7))
            if rng.random() < 0.4:
                edge = np.clip(clouds(rng, _FIELD, 1 + 2 * part) * log_uniform(rng, 2, 15), 0, 1)
                gain *= 1 - edge * rng.uniform(0.3, 0.7)
        glare = np.exp(-((off_centre / log_uniform(rng, 0.02, 0.1)) ** 2)) * log_uniform(rng, 0.2, 2)
        shines = flash or rng.random() < 0.25
        return cls(
            (gain[..., None] * colour).astype(np.float32),
            (glare[..., None] * colour * shines).astype(np.float32),
            log_uniform(rng, 0.8, 1.25),
            log_uniform(rng, 0.75, 1.2),
            4 * rng.random() ** 2,
        )

    def colour_at(self, colour: Array, place: Array) -> Array:
        """How a colour of 0 to 1 comes out, glare aside. `place` is in shares of the picture."""
        x, y = np.clip(place * _FIELD, 0, _FIELD - 1).astype(int)
        lit = (np.maximum(colour, 0) ** _GAMMA * self.gain[y, x]).astype(np.float32)
        return np.asarray(self._rendered(lit[None, None])[0, 0] / 255)

    def photograph(self, rng: Chance, picture: Array) -> Array:
        """From 8 bits to 8 bits."""
        size = picture.shape[1::-1]
        linear = cv2.LUT(picture, (np.arange(256, dtype=np.float32) / 255) ** _GAMMA)
        lit = linear * cv2.resize(self.gain, size) + cv2.resize(self.glare, size)
        grain = rng.standard_normal(picture.shape[:2], np.float32)[..., None] * self.noise
        return np.asarray(np.clip(self._rendered(lit) + grain, 0, 255), np.uint8)

    def _rendered(self, lit: Array) -> Array:
        toned, grey = 128 * cv2.pow(np.minimum(lit, 1) / 0.22, self.contrast / _GAMMA), np.full((3, 3), 1 / 3)
        return cv2.transform(toned, grey + (np.eye(3) - grey) * self.vividness)
