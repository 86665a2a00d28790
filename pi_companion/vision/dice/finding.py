"""The first look: where in a picture there may be dice. It would rather offer too many than miss one."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from pi_companion.vision.dice.networks import FINDER, FINDER_SIDE, STRIDE, finder_input
from pi_companion.vision.network import Network
from pi_companion.vision.sightings import Image

_FEWEST_SQUARES = 4
_LEAST_LOG_ODDS, _LEAST_AT_A_KNOWN_SIZE = -1.5, -3.0
"""Of a place that is worth the judge's time."""
_SAME_SIZE, _SAME_PLACE = 1.6, 0.45
"""Two candidates are one if within this ratio of size, and this many sides of each other."""
_LARGEST_SCALE = 0.8
"""Enough for a die 15 pixels wide, below which pips can't be counted."""


class Effort(NamedTuple):
    pixels: int
    """The largest picture that is searched for dice of unknown size."""
    candidates: int


THOROUGH = Effort(330_000, 40)
"""For a whole photo, in which a die must be about 1/60 of the width."""


@dataclass(frozen=True)
class Candidate:
    """The centre of a top face and the length of its side, in pixels."""

    x: float
    y: float
    side: float

    def distance(self, other: "Candidate") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def repeats(self, other: "Candidate") -> bool:
        smaller, larger = sorted((self.side, other.side))
        return larger < _SAME_SIZE * smaller and self.distance(other) < _SAME_PLACE * smaller


def find_candidates(
    image: Image, side: float | None, finder: Network = FINDER, effort: Effort = THOROUGH
) -> list[Candidate]:
    """The likeliest places first. With no `side`, dice of every size are looked for."""
    height, width = image.shape[:2]
    scale = FINDER_SIDE / side if side else min(_LARGEST_SCALE, math.sqrt(effort.pixels / (height * width)))
    levels = [_shrink(image, scale)]
    while not side and min(levels[-1].shape[:2]) > 3 * FINDER_SIDE:
        levels.append(_shrink(levels[-1], 0.5))
    sheet, corners = _lay_out(levels)
    answers = finder(np.ascontiguousarray(finder_input(sheet[None])))[0]
    offers, least = [], _LEAST_LOG_ODDS
    if side:
        # A die is expected here, so the best few places are offered however poor they look.
        least = min(_LEAST_AT_A_KNOWN_SIZE, np.sort(answers[0], axis=None)[-_FEWEST_SQUARES:][0])
    for level, (left, top) in zip(levels, corners, strict=True):
        across, down = width / level.shape[1], height / level.shape[0]
        squares = answers[:, top : top + _squares(level.shape[0]), left : left + _squares(level.shape[1])]
        for row, column in np.argwhere(squares[0] >= least).tolist():
            log_odds, right, below, log_size = squares[:, row, column].tolist()
            x, y = (column + 0.5 + right) * STRIDE * across, (row + 0.5 + below) * STRIDE * down
            # A coarse level has fewer squares, so fewer chances of a false alarm.
            merit = log_odds + math.log(across * down)
            offers.append((merit, Candidate(x - 0.5, y - 0.5, FINDER_SIDE * math.exp(log_size) * across)))
    kept: list[Candidate] = []
    for _, candidate in sorted(offers, key=lambda offer: -offer[0]):
        if len(kept) < effort.candidates and not any(map(candidate.repeats, kept)):
            kept.append(candidate)
    return kept


def _squares(pixels: int) -> int:
    return math.ceil(pixels / STRIDE)


def _shrink(image: Image, scale: float) -> Image:
    """Halve while possible, which OpenCV does many times faster than any other smooth shrinking."""
    height, width = image.shape[:2]
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    while width >= 2 * size[0] and height >= 2 * size[1]:
        height, width = height // 2, width // 2
        image = np.asarray(cv2.resize(image, (width, height)), np.uint8)
    return np.asarray(cv2.resize(image, size), np.uint8)


def _lay_out(levels: list[Image]) -> tuple[Image, list[tuple[int, int]]]:
    """Put every level on one sheet, for one pass of the network, and give each one's corner in squares."""
    rows, columns = (_squares(pixels) for pixels in levels[0].shape[:2])
    corners, left = [(0, 0)], 0
    for level in levels[1:]:
        corners.append((left, rows + 1))
        left += _squares(level.shape[1]) + 1
    rows += sum(_squares(level.shape[0]) + 1 for level in levels[1:2])
    sheet = np.full((rows * STRIDE, max(columns, left) * STRIDE, 3), 100, np.uint8)
    for level, (left, top) in zip(levels, corners, strict=True):
        sheet[top * STRIDE :, left * STRIDE :][: level.shape[0], : level.shape[1]] = level
    return sheet, corners
