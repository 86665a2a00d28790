"""The one new thing on a table, found before any space is known. For teaching by voice."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from pi_companion.vision.board.alignment import align
from pi_companion.vision.board.changes import Changes
from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.dice import Die, read_dice
from pi_companion.vision.pieces.colours import name_of, unlikeness
from pi_companion.vision.pieces.placing import foot_of
from pi_companion.vision.pixels import Array, disc
from pi_companion.vision.sightings import Image, Point

_STEPS_ACROSS = 16
_SMALLEST, _LARGEST = 0.02 * PITCH**2, 1.3 * PITCH**2
_RIVAL = 0.4
"""A second thing counts once it has this share of the largest one's area."""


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
    whole = _whole_view(empty)
    if whole is None or (guess := whole.pose_as_taught(image)) is None:
        return None
    changes = Changes(image, align(image, whole.chart, guess) or guess)
    before, now = _the_die(empty), _the_die(image)
    bodies = _arrivals(changes, before + now)
    if not bodies and any(die.value == 1 for die in now):
        bodies = _arrivals(changes, before)  # A piece on a pale space can pass for a die that shows one.
    if not bodies or any(body.sum() > _LARGEST for body in bodies):
        return None
    found = [_describe(changes, body) for body in bodies]
    if len(found) == 1 or not near:
        return found[0] if len(found) == 1 else None

    def distance(piece: Newcomer) -> float:
        return min(math.dist(piece.foot, point) for point in near)

    closest, second, *_ = sorted(found, key=distance)
    return closest if 2 * distance(closest) < distance(second) else None


def _the_die(picture: Image) -> list[Die]:
    """It may be lying about, or have been moved since the empty board was photographed."""
    dice = [die for die in read_dice(picture) if die.value and die.side < max(picture.shape) / 8]
    return sorted(dice, key=lambda die: (die.value != 1, die.confidence))[-1:]


def _arrivals(changes: Changes, dice: list[Die]) -> list[Array]:
    """A mask of each sizeable thing that has come. The gap that a piece leaves behind is not one."""
    searched: Array = changes.chart.board & (1 - changes.under((die.centre, 1.4 * die.side) for die in dice))
    # On a space of its own colour a piece may differ no more than a shadow does.
    for mask, thinnest in ((changes.solid, 1), (changes.differs.astype(np.uint8), 2)):
        changed: Array = cv2.morphologyEx(cv2.bitwise_and(mask, searched), cv2.MORPH_OPEN, disc(thinnest))
        count, labels = cv2.connectedComponents(cv2.dilate(changed, disc(4)))
        parts = [(changed & (labels == label)) for label in range(1, count)]
        bodies = [part for part in parts if part.sum() >= _SMALLEST and not _is_a_gap(changes, part)]
        if bodies:
            largest = max(body.sum() for body in bodies)
            return [body for body in bodies if body.sum() > _RIVAL * largest]
    return []


def _is_a_gap(changes: Changes, body: Array) -> bool:
    """Whether this place stood out from its surroundings in the empty picture, and now blends in."""
    inside = cv2.fillConvexPoly(np.zeros_like(body), cv2.convexHull(cv2.findNonZero(body)), (1,))
    around = cv2.dilate(inside, disc(4)) > cv2.dilate(inside, disc(1))
    was, now = (
        np.abs(picture[inside > 0] - np.median(picture[around], axis=0)).mean()
        for picture in (changes.expected, changes.seen)
    )
    return bool(was > 1.25 * now)


def _describe(changes: Changes, body: Array) -> Newcomer:
    body = cv2.dilate(body, disc(4))
    colour = changes.colour_within(body)
    evidence = changes.spread(unlikeness(changes.tints, changes.tones, colour) < 6) * body
    radius = max(3.0, float(np.sqrt(evidence.sum() / np.pi)))
    peak = cv2.minMaxLoc(cv2.GaussianBlur(evidence, (0, 0), 0.6 * radius))[3]
    foot = foot_of(evidence, np.array(peak, float), radius, changes.under_camera)
    x, y, _ = changes.chart.to_reference @ (*foot, 1)

    # The palest parts of a table are mostly white or cream, so they give away half of the lamp's colour.
    palest = np.percentile(changes.expected[::4, ::4].reshape(-1, 3), 99, axis=0) + 1
    balance = np.sqrt(palest.max() / palest) * min(2.5, 235 / palest.max())
    blue, green, red = np.clip(colour * balance, 0, 255)
    return Newcomer((float(x), float(y)), name_of((int(blue), int(green), int(red))))


def _whole_view(empty: Image) -> Calibration | None:
    """A stand-in board whose spaces cover the whole picture."""
    height, width = empty.shape[:2]
    step = max(width, height) / _STEPS_ACROSS
    if min(width, height) < max(200, 2 * step):
        return None
    across, down = (np.linspace(step / 2, side - step / 2, round(side / step)) for side in (width, height))
    return Calibration(empty, [(x, y) for y in down for x in across], {})
