"""Small copies of the last second's frames, in which a die that went unnoticed may still be found."""

import math
from collections import deque
from collections.abc import Iterator

import cv2
import numpy as np

from pi_companion.vision.patch import Patch
from pi_companion.vision.pixels import Array, shrink, window
from pi_companion.vision.sightings import Image
from pi_companion.vision.tracking.look import Look
from pi_companion.vision.tracking.motion import Motion

_KEPT, _SECONDS_APART = 4, 0.3
_WIDEST = 1000
"""Pixels."""


class EarlierFrames:
    def __init__(self, motion: Motion) -> None:
        self._motion = motion
        self._factor = math.ceil(motion.view.width / _WIDEST)
        self._kept: deque[tuple[Look, Array]] = deque(maxlen=_KEPT)
        """Each as YUV 4:2:0, which takes half the memory, and a fifth of the time that a JPEG would."""

    def note(self, image: Image) -> None:
        """Of a table that keeps still, one is enough."""
        motion = self._motion
        kept_at = self._kept[-1][0].at if self._kept else -math.inf
        if motion.looked_at - kept_at >= _SECONDS_APART and kept_at <= (motion.still_since or math.inf):
            small = shrink(image, self._factor)
            even = cv2.copyMakeBorder(
                small, 0, small.shape[0] % 2, 0, small.shape[1] % 2, cv2.BORDER_REPLICATE
            )
            self._kept.append((motion.looks[-1], cv2.cvtColor(even, cv2.COLOR_BGR2YUV_I420)))

    def forget(self) -> None:
        self._kept.clear()

    def reach_back_to(self, at: float) -> bool:
        return bool(self._kept) and self._kept[0][0].at <= at

    def before(self, at: float, patch: Patch) -> Iterator[tuple[Look, Image]]:
        """The last by then, and the oldest. Each is black but for this patch, which is where it is now."""
        kept = [each for each in self._kept if each[0].at <= at]
        return ((look, self._enlarged(look, yuv, patch)) for look, yuv in kept[1:][-1:] + kept[:1])

    def _enlarged(self, look: Look, yuv: Array, patch: Patch) -> Image:
        motion, small = self._motion, cv2.cvtColor(yuv, cv2.COLOR_YUV2BGR_I420)
        frame = np.zeros((int(motion.view.bottom), int(motion.view.right), 3), np.uint8)
        rows, columns = window(patch.centre, patch.width / 2)
        part = frame[rows, columns]
        corner = np.add(motion.in_look(look, (columns.start, rows.start)), 0.5) * motion.factor
        to_small = np.column_stack([np.eye(2) / self._factor, corner / self._factor - 0.5])
        part[:] = cv2.warpAffine(
            small, to_small, part.shape[1::-1], flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        )
        return frame
