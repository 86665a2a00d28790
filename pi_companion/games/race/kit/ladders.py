"""Snakes and Ladders: a climb from the meadow, through the clouds, to the stars."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import numpy as np

from pi_companion.games.race.board import RaceBoard
from pi_companion.kit.art import animals, scenery, tale
from pi_companion.kit.palette import (
    BARK,
    BLUSH,
    CREAM,
    HEATHER,
    INK,
    LILAC,
    MINT,
    PLUM,
    ROSE,
    SAGE,
    SKY,
    SLATE,
    STRAW,
    TAN,
    TEAL,
    WATER,
    WHITE,
    mix,
)
from pi_companion.kit.pen import Pen, box, through
from pi_companion.kit.sizes import BOARD_HEIGHT, BOARD_WIDTH
from pi_companion.kit.tracks.painter import TrackPainter
from pi_companion.kit.tracks.path import Route

# fmt: off
ROUTE: Route = (20.75, (
    (62, 274.5), (357, 274.5), (357, 233), (91, 233), (91, 191.5), (357, 191.5), (357, 150), (91, 150),
    (91, 108.5), (357, 108.5), (357, 67), (91, 67), (91, 25.5), (386, 25.5),
))
# fmt: on

_SKINS = (HEATHER, TEAL, ROSE)
_HORIZON = 186


def ladder(pen: Pen, length: float) -> None:
    """From its foot at the origin, down the y axis."""
    for y in np.linspace(3, length - 3, max(2, round(length / 7.5))):
        pen.tube(f"M-5 {y:.2f} l10 0", TAN, 1.5, BARK, 0.5)
    pen.tube(f"M-5 0 l0 {length} M5 0 l0 {length}", TAN, 1.9, BARK, 0.55)


def long_snake(pen: Pen, length: float, skin: str = HEATHER) -> None:
    """From its head at the origin, down the y axis, to the tip of its tail."""
    along = np.linspace(0, 1, 60)
    spine = np.column_stack([7 * np.sin(along * math.pi * max(2, round(length / 30))), along * length])
    forward = np.gradient(spine, axis=0)
    across = forward[:, ::-1] * (1, -1) / np.linalg.norm(forward, axis=1, keepdims=True)
    flank = across * (3.9 * (1 - along**4) + 0.3)[:, None]
    body = through([*(spine + flank), *(spine - flank)[::-1]]) + " Z"
    pen.shape(body, skin, None)
    for left, right in zip((spine + flank)[8:-3:4], (spine - flank)[8:-3:4], strict=True):
        pen.line(through([left, right]), mix(skin, WHITE, 0.6), 1.6)
    pen.line(body, INK, 0.65)


@contextmanager
def _between(painter: TrackPainter, space: int, destination: int) -> Iterator[float]:
    """Turn the page so that the y axis runs from one space to the other, and give the distance."""
    start, end = np.array(painter.track.point(space)), np.array(painter.track.point(destination))
    across, down = end - start
    with painter.pen.at(*painter.track.point(space), turn=math.degrees(math.atan2(-across, down))):
        yield math.hypot(across, down)


def _backdrop(painter: TrackPainter) -> None:
    pen = painter.pen
    painter.ground(mix(SKY, WATER, 0.4), SKY)
    waves = "q35 -12 70 0 " + "t70 0 " * 5
    pen.shape(f"M0 80 {waves} L{BOARD_WIDTH} 0 L0 0 Z", LILAC, None)
    for top, colour in ((_HORIZON, MINT), (_HORIZON + 58, SAGE)):
        pen.shape(box(0, top + 8, BOARD_WIDTH, BOARD_HEIGHT - top - 8), colour, None)
        pen.shape(f"M0 {top} {waves} l0 10 L0 {top + 10} Z", colour, None)


def paint(painter: TrackPainter, board: RaceBoard) -> None:
    jumps = {space: end for space in board.spaces if (end := board.destination(space)) is not None}
    lines = (
        np.linspace(painter.track.point(space), painter.track.point(end), 20) for space, end in jumps.items()
    )
    covered = [(x, y) for line in lines for x, y in line]
    with painter.pen.scenery():
        _backdrop(painter)
    painter.road(WHITE)
    painter.start(scenery.cottage, MINT)
    for space in range(1, board.length):
        if space in jumps:
            painter.space(space, MINT if jumps[space] > space else mix(BLUSH, WHITE, 0.3), SLATE)
        else:
            painter.space(space, CREAM if space % 2 else mix(STRAW, WHITE, 0.55), SLATE)
    painter.space(board.length, mix(STRAW, WHITE, 0.3), SLATE)
    painter.on_space(tale.trophy, board.length, 30)

    for space, end in jumps.items():
        if end > space:
            with _between(painter, space, end) as length:
                ladder(painter.pen, length)
    for count, (space, end) in enumerate(jump for jump in jumps.items() if jump[1] < jump[0]):
        skin = _SKINS[count % len(_SKINS)]
        with _between(painter, space, end) as length:
            long_snake(painter.pen, length, skin)
        painter.on_space(partial(animals.snake_head, colour=skin), space, 20)
    for space in range(1, board.length):
        if any(math.dist(painter.track.point(space), spot) < 17 for spot in covered):
            painter.small_number(space, covered)
        else:
            painter.number(space, TEAL)

    for row, word in enumerate(board.name.split()):
        painter.title(word, (37, 52 + 19 * row), 14 + 5 * len(word), 10, PLUM)
    painter.feature(scenery.moon, 22, 20, 32)
    painter.feature(scenery.sun, 398, 70, 38)
    painter.feature(scenery.rainbow, 36, 128, 60)
    painter.feature(scenery.balloon, 397, 130, 44)
    painter.feature(scenery.tree, 35, 208, 62)
    painter.feature(scenery.fir, 398, 214, 46)
    sky, meadow = (84, _HORIZON - 8), (_HORIZON, BOARD_HEIGHT)
    painter.scatter([scenery.kite, scenery.cloud, animals.bird], 23, 6, sky)
    painter.scatter([animals.bird, scenery.cloud], 14, 12, sky)
    painter.scatter([animals.hedgehog, animals.snail, animals.butterfly, scenery.bush], 21, 6, meadow)
    pink = partial(scenery.flower, petals=BLUSH)
    painter.scatter([scenery.flower, scenery.toadstool, pink, scenery.grass], 12, 30, meadow)
    painter.scatter([scenery.star, scenery.sparkle], 9, 30, (0, 78))
