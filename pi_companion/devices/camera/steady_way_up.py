"""Undoes the turning of a phone's screen.

A phone that lies flat changes its mind about which way is up, and its pictures turn with it, though nothing
on the table has moved. The browser's own account of that is not tied to any one picture, so this goes by
the pictures themselves.
"""

import cv2
import numpy as np

from pi_companion.devices.camera.slot import Picture

_THUMBNAIL = (32, 32)
_CLEARLY_BETTER = 0.5
"""A turn must leave at most this share of the difference from the last picture."""
_QUARTER_TURNS = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}


class SteadyWayUp:
    """Lays each picture on its long side, whichever way round matches the one before."""

    def __init__(self) -> None:
        self._turns = 0
        self._last = np.zeros(_THUMBNAIL, np.float32)

    def turn(self, picture: Picture) -> Picture:
        height, width = picture.shape[:2]
        grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        small = cv2.resize(grey, _THUMBNAIL, interpolation=cv2.INTER_AREA).astype(np.float32)
        small -= small.mean()  # So that a change of exposure is no difference.
        differences = {
            turns: float(np.abs(np.rot90(small, turns) - self._last).mean())
            for turns in ((0, 2) if width >= height else (1, 3))
        }
        best = min(differences, key=differences.__getitem__)
        if differences[best] < _CLEARLY_BETTER * differences.get(self._turns, np.inf):
            self._turns = best
        self._last = np.rot90(small, self._turns)
        if self._turns == 0:
            return picture
        return np.asarray(cv2.rotate(picture, _QUARTER_TURNS[self._turns]), np.uint8)
