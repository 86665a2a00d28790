"""Decides when a camera may adjust itself to the light.

Left alone, it would shift every colour each time a hand passed. Held for good, a lamp would blind it.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from pi_companion.devices.camera.slot import Picture

STEADY_FRAMES = 10
STEADY_WITHIN = 0.03
CHANGED_FRAMES = 12
CHANGED_BY = 0.2
DARK_OFFSET = 16
"""Added to each level, so that noise in a dark room is not a large change."""
DARKEST, BRIGHTEST = 8, 200
"""Beyond these the picture is clipped, and looks steady while the camera is still far from right."""

Levels = NDArray[np.float64]


def colour_levels(picture: Picture) -> Levels:
    return np.asarray(np.median(picture[::32, ::32], axis=(0, 1)) + DARK_OFFSET, np.float64)


def change_between(before: Levels, after: Levels) -> float:
    return float(np.abs(after / before - 1).max())


class ExposureHold:
    """Holds once the picture is steady, and lets go when most of it has changed and stayed so.

    `measure` gives the three colours' levels, and then any others that must settle too.
    """

    def __init__(self, measure: Callable[[Picture], Levels] = colour_levels) -> None:
        self.held = False
        self._measure = measure
        self._levels: Levels = np.ones(1)
        self._frames = 0

    def watch(self, picture: Picture) -> bool:
        """Take in a frame, and say whether `held` has just changed."""
        levels = self._measure(picture)
        change = change_between(self._levels, levels)
        is_clipped = not DARKEST <= levels[:3].mean() - DARK_OFFSET <= BRIGHTEST
        if self.held:
            self._frames = self._frames + 1 if change > CHANGED_BY else 0
        elif change < STEADY_WITHIN and not is_clipped:
            self._frames += 1
        else:
            self._levels, self._frames = levels, 0
        if self._frames < (CHANGED_FRAMES if self.held else STEADY_FRAMES):
            return False
        self.held, self._levels, self._frames = not self.held, levels, 0
        return True
