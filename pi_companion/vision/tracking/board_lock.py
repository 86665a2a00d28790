"""Keeps hold of where the board lies, from frame to frame."""

import math

import numpy as np

from pi_companion.vision.board.alignment import PLAUSIBLE, Fit, Search
from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.board.pose import Pose
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.pixels import Array
from pi_companion.vision.sightings import Image
from pi_companion.vision.stages import Stages

_AS_GOOD = 0.88
"""A fit that has hardly moved, and keeps this share of its merit, needs no search to confirm it."""
_FURTHEST_CARRY = 0.5 * PITCH
"""Chart pixels. After so much drift, small errors have added up."""
# In seconds.
_TRUSTED = 1.5  # So soon after the board was found, a poor match is the fault of what lies on it.
_HAND_PASSES = 1.0  # A poor match under a hand is put down to the hand for this long.
_FIRST_WAIT, _LONGEST_WAIT = 0.5, 8.0  # Between searches that fail, each wait twice the last.


class BoardLock:
    """Small drifts carry the pose along. Anything larger is put right by `finding`, a stage at a time."""

    def __init__(self, calibration: Calibration) -> None:
        self._calibration = calibration
        self.pose: Pose | None = None
        self.in_doubt, self.has_searched = True, False
        self._last_fit: Fit | None = None
        self._guess: Pose | None = None
        self._drift: Array = np.eye(3)
        """Since the frame that is being searched."""
        self._searched_at, self._wait = -math.inf, 0.0
        self._poor_since = math.inf

    def lose_sight(self) -> None:
        """The board may be anywhere now, though it is still looked for first where it was."""
        self.pose, self.in_doubt, self._wait = None, True, 0.0

    def carry(self, drift: Array) -> None:
        self._drift, self._wait = drift @ self._drift, min(self._wait, _FIRST_WAIT)
        self._guess = self._guess and self._guess.carried(drift)
        if self.pose and self._guess and self._last_fit:
            self.pose = self._guess
            moved = np.abs(self.pose.spaces - self._last_fit.pose.spaces).max()
            self.in_doubt |= bool(moved > _FURTHEST_CARRY * self.pose.scale)

    def note_match(self, at: float, *, poor: bool, under_a_hand: bool) -> None:
        """Take in how well part of the board has just matched the pose."""
        self._poor_since = min(self._poor_since, at) if poor else math.inf
        explained = under_a_hand and at - self._poor_since < _HAND_PASSES
        self.in_doubt |= poor and not explained and at - self._searched_at > _TRUSTED

    def due(self, at: float, stirred_at: float) -> bool:
        """A search that has failed is only worth repeating on another picture."""
        news = not self._wait or stirred_at >= self._searched_at - _FIRST_WAIT
        return self.in_doubt and news and at - self._searched_at >= self._wait

    def finding(self, image: Image, at: float, *, hidden: bool = False) -> Stages[None]:
        """`hidden` says that somebody is leaning over the board, which is no sign that it has gone."""
        search, guess = Search(image), self._guess or self._calibration.pose_as_taught(image)
        self._drift, self._searched_at, self._poor_since = np.eye(3), at, math.inf
        fit = None
        if self.pose and self._last_fit:
            fit = yield from search.turning((yield from search.refining(self.pose)))
            least = PLAUSIBLE if hidden else max(PLAUSIBLE, _AS_GOOD * self._last_fit.merit)
            fit = fit if guess and fit.merit > least and fit.agrees_with(guess) else None
        fit = fit or (yield from search.finding(self._calibration.chart, guess))
        self.in_doubt, self.has_searched = fit is None, True
        self._wait = 0.0 if fit else min(max(2 * self._wait, _FIRST_WAIT), _LONGEST_WAIT)
        if fit:
            self._last_fit = fit
            self.pose = self._guess = fit.pose.carried(self._drift)
        elif not hidden:
            self.pose = None
