"""Lets a webcam's focus, exposure and white balance settle, and then holds each one that it can.

Switched to manual, some webcams stay as they are, some must be told the value that they had reached, and
some jump whatever is done. So each is held in turn, and the picture says whether that worked.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from pi_companion.devices.camera.exposure import ExposureHold, Levels, change_between, colour_levels
from pi_companion.devices.camera.slot import Picture
from pi_companion.devices.camera.webcam_controls import AUTOMATICS, Automatic, Controls

FRAMES_TO_TAKE_EFFECT = 5
JUMP = 0.08
MOST_JUMPS = 4
"""Each way is tried twice, since a passing hand looks like a jump."""


def _levels_and_sharpness(picture: Picture) -> Levels:
    """A fourth root, so that a lost focus counts as a change and a hand over the board does not."""
    edges = np.diff(picture[::32, :, 1].astype(np.float32))
    sharpness = np.sqrt(np.mean(edges**2)) + 1
    return np.append(colour_levels(picture), sharpness**0.25)


class WebcamHold:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._jumps: Counter[Automatic] = Counter()
        self._start_again()

    def watch(self, picture: Picture) -> None:
        self._picture = picture
        next(self._steps)

    def _start_again(self) -> None:
        self._controls.let_go()
        self._steps = self._settle_and_hold()

    def _settle_and_hold(self) -> Iterator[None]:
        """Each `yield` waits for the next picture."""
        scene = ExposureHold(_levels_and_sharpness)
        while not scene.watch(self._picture):
            yield
        for automatic in AUTOMATICS:
            before = _levels_and_sharpness(self._picture)
            if not self._hold(automatic):
                continue
            yield from [None] * FRAMES_TO_TAKE_EFFECT
            if change_between(before, _levels_and_sharpness(self._picture)) > JUMP:
                self._jumps[automatic] += 1
                break
            # The way that worked is kept, and what was blamed on the camera before is forgiven.
            self._jumps[automatic] %= 2
        else:
            while not scene.watch(self._picture):
                yield
        self._start_again()
        yield

    def _hold(self, automatic: Automatic) -> bool:
        jumps, reached = self._jumps[automatic], self._controls.get(automatic.value)
        if jumps >= MOST_JUMPS or not self._controls.set(automatic.switch, automatic.off):
            return False
        if jumps % 2 and reached is not None:
            self._controls.set(automatic.value, reached)
        return True
