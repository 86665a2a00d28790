"""The one new thing on a table, found before any space is known. For teaching by voice."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pi_companion.vision.board.alignment import align
from pi_companion.vision.board.changes import Changes
from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.dice import Die, read_dice
from pi_companion.vision.pieces.colours import name_of
from pi_companion.vision.pieces.spotting import Spot, Survey
from pi_companion.vision.sightings import Image, Point

_STEPS_ACROSS = 16, 11, 22
"""How many spaces may fit across the view. None is known yet, so each is tried until a piece is plain."""
_LIKELY, _PLAIN = 0.2, 0.6
"""Chances of being a piece."""
_RIVAL = 0.6
"""A second thing counts once it has this share of the likeliest one's chance."""
_HAND = 0.004
"""The share of the view that may seem covered before a hand is taken to be in it."""
_FAR_CLOSER = 2
"""How many times nearer to the path one of several things must be, to be the one that is meant."""
_SMALLEST_PICTURE = 200
_LARGEST_DIE = 1 / 8
"""As a share of the view."""
_WHITE, _DIMMEST_LAMP = 235, 2.5
"""The level of white card in good light, and the most that a picture is brightened to reach it."""


@dataclass(frozen=True)
class Newcomer:
    foot: Point
    """Where it stands, in the empty picture's pixels."""
    colour: str
    """In a child's word."""


def find_newcomer(empty: Image, image: Image, near: Sequence[Point] = ()) -> Newcomer | None:
    """The piece that has been stood on the table. None if there is none, or a hand, or no telling which.

    Spare pieces get pushed about beside the board, so of several it is the one by far the closest to `near`.
    """
    dice = [(die.centre, die.side) for die in _the_die(image)]
    best: tuple[Changes, list[Spot]] | None = None
    for steps in _STEPS_ACROSS:
        whole = _whole_view(empty, steps)
        if whole is None or (guess := whole.pose_as_taught(image)) is None:
            break
        changes = Changes(image, align(image, whole.chart, guess) or guess)
        survey = Survey(changes)
        if best is None and survey.covered(np.divide(whole.chart.size, 2), max(whole.chart.size)) > _HAND:
            return None
        if (spots := survey.spots(dice)) and (best is None or spots[0].chance > best[1][0].chance):
            best = changes, spots
        if best and best[1][0].chance > _PLAIN:
            break
    return _the_one(*best, near) if best and best[1][0].chance > _LIKELY else None


def _the_one(changes: Changes, spots: list[Spot], near: Sequence[Point]) -> Newcomer | None:
    if len(spots) > 1:
        # The gap that a piece has left is a little like a piece, and more so with the pictures swapped.
        gaps = Survey(changes, backwards=True).spots()
        spots = [spot for spot in spots if not any(_is_the_gap(spot, gap) for gap in gaps)] or spots
    found = [_describe(changes, spot) for spot in spots if spot.chance > _RIVAL * spots[0].chance]
    if len(found) == 1 or not near:
        return found[0] if len(found) == 1 else None

    def distance(piece: Newcomer) -> float:
        return min(math.dist(piece.foot, point) for point in near)

    closest, second, *_ = sorted(found, key=distance)
    return closest if _FAR_CLOSER * distance(closest) < distance(second) else None


def _is_the_gap(spot: Spot, gap: Spot) -> bool:
    return gap.chance > spot.chance and math.dist(spot.foot, gap.foot) < gap.looks[0].radius * PITCH


def _the_die(picture: Image) -> list[Die]:
    """It may have moved since the empty picture. A piece can pass for a die that shows one."""
    dice = [
        die
        for die in read_dice(picture)
        if die.value not in (1, None) and die.side < _LARGEST_DIE * max(picture.shape)
    ]
    return sorted(dice, key=lambda die: die.confidence)[-1:]


def _describe(changes: Changes, spot: Spot) -> Newcomer:
    x, y, _ = changes.chart.to_reference @ (*spot.foot, 1)
    # The palest parts of a table are mostly white or cream, so they give away half of the lamp's colour.
    palest = np.percentile(changes.expected[::4, ::4].reshape(-1, 3), 99, axis=0) + 1
    balance = np.sqrt(palest.max() / palest) * min(_DIMMEST_LAMP, _WHITE / palest.max())
    blue, green, red = np.clip(spot.looks[0].colour * balance, 0, 255)
    return Newcomer((float(x), float(y)), name_of((int(blue), int(green), int(red))))


def _whole_view(empty: Image, steps: int) -> Calibration | None:
    """A stand-in board whose spaces cover the whole picture."""
    height, width = empty.shape[:2]
    step = max(width, height) / steps
    if min(width, height) < max(_SMALLEST_PICTURE, 2 * step):
        return None
    across, down = (np.linspace(step / 2, side - step / 2, round(side / step)) for side in (width, height))
    return Calibration(empty, [(x, y) for y in down for x in across], {})
