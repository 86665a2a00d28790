"""A camera on a bad evening: its picture sticks, drops, turns, is mirrored, changes size and goes dark."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from pi_companion.devices.protocols import Frame
from pi_companion.virtual.rough_camera import FAULTS, RoughCamera
from pi_companion.vision.sightings import Image
from training.paint import Chance, log_uniform

_RATES = 3, 4, 5, 7, 10, 10, 10, 15, 15, 20, 30
_SECONDS = {"sticks": (0.15, 2.0), "drops": (0.15, 6.0), "dark": (0.5, 8.0)}
_KINDS = *["sticks"] * 4, "drops", "drops", "dark", "turns", "mirror", "size", "lamp"


@dataclass(frozen=True)
class Glitch:
    kind: str
    began: float
    ended: float


class BadCamera:
    def __init__(self, rng: Chance, seconds: float) -> None:
        self._rng, self._seconds = rng, seconds
        self.rate = int(rng.choice(_RATES))
        self.noise = rng.uniform(1, 5) * (rng.random() < 0.8)
        """With none, as from a codec that skips whatever keeps still, a repeated frame looks like rest."""
        faults = [fault for fault in FAULTS if self.noise and rng.random() < 0.25]
        self.rough = RoughCamera(faults, int(rng.integers(1 << 30)))
        self.glitches: list[Glitch] = []
        at = 1.0
        while (at := at + rng.exponential(12)) < seconds:
            kind = str(rng.choice(_KINDS))
            self.glitches.append(
                Glitch(kind, at, at + (log_uniform(rng, *_SECONDS[kind]) if kind in _SECONDS else 0))
            )
            at = self.glitches[-1].ended

    def is_blind(self, at: float) -> bool:
        return any(each.began <= at < each.ended for each in self.glitches)

    def film(self, picture_at: Callable[[float], Image]) -> Iterator[Frame]:
        rng, image = self._rng, picture_at(0)
        grain = rng.normal(0, self.noise, (2 * max(image.shape),) * 2 + (3,)).round().astype(np.int8)
        for at in (np.arange(0, self._seconds, 1 / self.rate)).tolist():
            so_far = [each.kind for each in self.glitches if each.began <= at]
            now = [each.kind for each in self.glitches if each.began <= at < each.ended]
            if not {"sticks", "drops"}.intersection(now):
                image = _as_held(self.rough.film(picture_at(at), at), so_far)
                light = 0.03 if now else 0.6 if so_far.count("lamp") % 2 else 1
                image = np.asarray(cv2.convertScaleAbs(image, alpha=light)) if light < 1 else image
                if self.noise:
                    top, left = rng.integers(len(grain) // 2, size=2)
                    specks = grain[top : top + image.shape[0], left : left + image.shape[1]]
                    image = np.asarray(cv2.add(image, specks, dtype=cv2.CV_8U))
            if "drops" not in now:
                yield Frame(image, at)


def _as_held(image: Image, so_far: list[str]) -> Image:
    if turns := so_far.count("turns") % 3:
        image = np.asarray(cv2.rotate(image, (cv2.ROTATE_180, cv2.ROTATE_90_CLOCKWISE)[turns - 1]))
    if so_far.count("mirror") % 2:
        image = np.asarray(cv2.flip(image, 1))
    if so_far.count("size") % 2:
        image = np.asarray(cv2.resize(image, None, fx=0.8, fy=0.8))
    return image
