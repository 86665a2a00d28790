"""What may lie over a board and is no piece: hands, trees and cards, and thin things such as string."""

import itertools

import cv2
import numpy as np

from training import paint
from training.paint import Array, Chance, blend, clouds, log_uniform, turn


def _skin(rng: Chance) -> Array:
    return paint.from_hsv(rng.uniform(-0.01, 0.09), rng.uniform(0.15, 0.62), rng.triangular(0.2, 0.8, 1))


def _stroke(mask: Array, start: Array, end: Array, width: float) -> None:
    ends = (np.array([start, end]) * 4).astype(int).tolist()
    cv2.line(mask, ends[0], ends[1], (255,), max(1, round(width)), cv2.LINE_AA, 2)


def _hand(rng: Chance, size: int, pitch: float, tip: Array) -> list[tuple[Array, Array]]:
    """Masks and colours from the bottom up: each finger, the palm and arm, and perhaps a sleeve."""
    finger, skin = pitch * log_uniform(rng, 0.22, 0.95), _skin(rng)
    back, aside = turn(rng.uniform(0, 7))
    reach, spread = finger * rng.uniform(1.2, 4.5), rng.uniform(0.2, 1.7)
    knuckles = tip + back * reach
    parts = []
    for number in rng.permutation(5) - 2:
        mask = np.zeros((size, size), np.uint8)
        root = knuckles + (aside * 0.85 * number + back * (0.2 + 2 * (number == -2))) * finger
        end = tip + aside * number * finger * spread + back * reach * rng.random() ** 2 * (number != 0)
        joint = (root + end) / 2 + aside * finger * rng.normal(0, 0.3)
        _stroke(mask, root, joint, finger)
        _stroke(mask, joint, end, 0.9 * finger)
        parts.append((mask, skin * rng.uniform(0.85, 1.08)))
    palm, sleeve = np.zeros((2, size, size), np.uint8)
    wrist, far = knuckles + back * 4.5 * finger, knuckles + (back + aside * rng.normal(0, 0.3)) * 4 * size
    _stroke(palm, knuckles + back * 1.6 * finger, knuckles + back * 2.8 * finger, 4.2 * finger)
    _stroke(palm, wrist, far, 3.2 * finger)
    _stroke(sleeve, wrist + back * finger * rng.uniform(1, 5), far, 4.2 * finger)
    return [*parts, (palm, skin), *[(sleeve, paint.any_colour(rng))] * (rng.random() < 0.5)]


def _large_thing(rng: Chance, size: int, pitch: float, at: Array) -> list[tuple[Array, Array]]:
    mask, radius = np.zeros((size, size), np.uint8), pitch * rng.uniform(0.72, 1.6)
    if rng.random() < 0.6:
        _stroke(mask, at, at + rng.normal(0, 0.3, 2) * radius, 2 * radius)
    else:
        corners = (
            at + np.array([(1, 1.4), (1, -1.4), (-1, -1.4), (-1, 1.4)]) @ turn(rng.uniform(0, 7)) * radius
        )
        cv2.fillConvexPoly(mask, corners.astype(np.int32), (255,), cv2.LINE_AA)
    return [(mask, paint.any_colour(rng))]


def cover(rng: Chance, picture: Array, pitch: float, at: Array) -> tuple[Array, Array]:
    """The picture under a hand or something else large, with its shadow, and from 0 to 1 what is hidden."""
    size = len(picture)
    parts = (_hand if rng.random() < 0.75 else _large_thing)(rng, size, pitch, at)
    hidden = np.maximum.reduce([mask for mask, _ in parts]).astype(np.float32) / 255
    fall = np.column_stack([np.eye(2), rng.normal(0, 0.5, 2) * pitch])
    shadow = cv2.GaussianBlur(cv2.warpAffine(hidden, fall, (size, size)), (0, 0), log_uniform(rng, 0.8, 7))
    picture = picture * (1 - shadow * rng.uniform(0, 0.6))[..., None]
    mottle = 1 + clouds(rng, size, log_uniform(rng, 5, 30)) * rng.uniform(0, 0.12)
    roundness, slope = rng.uniform(0, 0.5), rng.normal(0, 0.6, 2)
    blur = (1 + 2 * int(rng.random() ** 4 * 5),) * 2
    for mask, colour in parts:
        if mask.any():
            bulge = cv2.blur(mask, (9, 9)).astype(np.float32) / 255
            down, across = np.gradient(bulge)
            shade = (1 - roundness * (1 - bulge) + 2 * (slope[0] * across + slope[1] * down)) * mottle
            share = cv2.blur(mask, blur).astype(np.float32) / 255
            picture = blend(picture, (shade[..., None] * colour).astype(np.float32), share)
    return picture, hidden


def frame_round(rng: Chance, picture: Array, at: Array, radius: float, colour: Array) -> Array:
    """The rim of a holder, round or square. What stands in it is a piece all the same."""
    mask, sides = np.zeros(picture.shape[:2], np.uint8), int(rng.choice([4, 4, 16]))
    angles = np.arange(sides + 1) * 2 * np.pi / sides + rng.choice([np.pi / 4, rng.uniform(0, 7)])
    reach = (radius * rng.uniform(0.95, 1.3) + 1) / np.cos(np.pi / sides)
    corners, width = (
        at + rng.normal(0, 1, 2) + reach * np.column_stack([np.cos(angles), np.sin(angles)]),
        rng.uniform(1, 4.4),
    )
    for start, end in itertools.pairwise(corners):
        _stroke(mask, start, end, width)
    return blend(picture, colour, mask.astype(np.float32) / 255)


def thin_marks(rng: Chance, picture: Array, pitch: float, at: Array) -> Array:
    """A thread, a pencil line, a rubber band or a crumb."""
    mask = np.zeros(picture.shape[:2], np.uint8)
    kind, width = rng.random(), rng.uniform(1, 3.4)
    if kind < 0.5:
        half = pitch * rng.uniform(0.25, 0.6, 2) * (1, rng.choice([1, 1, 4]))
        square = np.array([(1, 1), (1, -1), (-1, -1), (-1, 1), (1, 1)]) * half
        points = at + square @ turn(rng.choice([0, np.pi / 2, rng.uniform(0, 7)]))
    else:
        points = at + np.cumsum(rng.normal(0, pitch * (0.8 if kind < 0.8 else 0.03), (4, 2)), axis=0)
    for start, end in itertools.pairwise(points):
        _stroke(mask, start, end, width)
    return blend(picture, paint.any_colour(rng), mask.astype(np.float32) / 255)
