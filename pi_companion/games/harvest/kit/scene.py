"""The orchard. Wherever a fruit or the raven stands it is pale and plain, so that the camera can count."""

import math
from collections.abc import Mapping
from functools import partial

import numpy as np

from pi_companion.games.harvest.board import OrchardBoard
from pi_companion.games.harvest.kit import art, plan
from pi_companion.kit.art import animals, scenery
from pi_companion.kit.art.scenery import disc_outline
from pi_companion.kit.painter import BoardPainter
from pi_companion.kit.palette import (
    BARK,
    CREAM,
    INK,
    INKS,
    MINT,
    PEACH,
    PINE,
    SAGE,
    SKY,
    TAN,
    WATER,
    WHITE,
    WOOD,
    mix,
)
from pi_companion.kit.pen import Pen, box, scallops, through
from pi_companion.kit.sizes import BOARD_HEIGHT, BOARD_WIDTH
from pi_companion.vision.sightings import Point

_CROWN = mix(MINT, CREAM, 0.5)
_MEADOW = mix(SAGE, MINT, 0.35)
_HORIZON, _FOOT_OF_THE_TREES = 128, 163


def paint(painter: BoardPainter, board: OrchardBoard, colours: Mapping[str, str], name: str) -> None:
    """`colours` has the key of `INKS` for each tree."""
    pen = painter.pen
    painter.ground(_MEADOW, mix(_MEADOW, MINT, 0.5))
    if pen.colour_in:  # On a white ground, the camera misjudges the light, and misses fruit.
        pen.shape(box(0, 0, BOARD_WIDTH, BOARD_HEIGHT), _MEADOW, None)
    pen.shape(f"M0 {_HORIZON} q35 -12 70 0 {'t70 0 ' * 5} V0 H0 Z", mix(SKY, WATER, 0.45), None)
    for (tree, crop), middle in zip(board.trees.items(), plan.tree_middles(board), strict=True):
        _tree(painter, middle, crop, colours[tree], tree)
    _fence(painter)
    _path(painter, board)
    x, y = plan.BASKET_MIDDLE
    painter.place(art.basket, x, y - 6, 108)
    painter.reserve([(x, y - 16), (x - 14, y + 2), (x + 14, y + 2), (x, y + 8)], 44)

    title_place = (118, plan.FENCE_LINE + 1), 200, 13
    painter.keep_clear_for_title(board.first_name or name, *title_place)
    sky, meadow = (0, _HORIZON - 16), (_HORIZON + 4, BOARD_HEIGHT)
    painter.scatter([scenery.sun, scenery.cloud, scenery.kite, scenery.cloud], 30, 4, sky)
    painter.scatter([scenery.cloud, animals.butterfly, animals.bird], 15, 14, sky)
    painter.scatter([scenery.haystack, animals.rabbit, scenery.cottage, scenery.bush], 38, 4, meadow)
    painter.scatter(
        [animals.hedgehog, animals.snail, scenery.bush, animals.mouse, scenery.log], 21, 10, meadow
    )
    painter.scatter([scenery.flower, scenery.toadstool, animals.butterfly, scenery.fern], 13, 36, meadow)
    painter.scatter([scenery.grass, scenery.leaf, scenery.grass], 7.5, 80, meadow)
    painter.fitted_title(name, *title_place, PINE)


def _tree(painter: BoardPainter, middle: Point, crop: int, colour: str, name: str) -> None:
    pen, (x, y), tint = painter.pen, middle, mix(INKS[colour], WHITE, 0.6)
    across, down = 46, 48 if crop <= 4 else 54 if crop <= 7 else 62
    foot = _FOOT_OF_THE_TREES
    pen.shape(
        f"M{x - 8} {y} Q{x - 6} {foot - 12} {x - 19} {foot} H{x + 19} Q{x + 6} {foot - 12} {x + 8} {y} Z",
        WOOD,
        INK,
        0.7,
    )
    crown = scallops(x, y, across, down, 13, 1.13)
    pen.line(crown, PINE, 4.6)
    pen.shape(crown, _CROWN, SAGE, 3.2)
    for spot in plan.fruit_spots(middle, crop):
        with pen.at(*spot):
            pen.shape(disc_outline(10), mix(tint, CREAM, 0.65), None)
            pen.dashes(disc_outline(10), mix(tint, WOOD, 0.3), 0.9, 2)
    # Its sign is pale and well below the crown, so that it is never counted.
    pen.shape(box(x - 11, foot - 21, 22, 18, 3), CREAM, BARK, 0.7)
    is_named = name != colour
    pen.put(partial(art.fruit, colour=colour, paleness=0.45), x, foot - 12 - 2 * is_named, 15 - 4 * is_named)
    if is_named:
        pen.text(name, x, foot - 4.6, min(4, 20 / (pen.text_width(name, 1) or 1)), BARK)
    painter.reserve([(x, y + across - down), (x, y), (x, y + down - across)], across + 6)
    painter.reserve([(x, foot - 28), (x, foot - 12)], 17)


def _fence(painter: BoardPainter) -> None:
    pen, line, (gate, _) = painter.pen, plan.FENCE_LINE, plan.GATE
    for left, right in ((0, gate - 20), (gate + 20, BOARD_WIDTH)):
        pen.tube(f"M{left} {line} H{right} M{left} {line + 5} H{right}", TAN, 1.3, BARK, 0.4)
        for x in np.arange(left + 6, right - 4, 9):
            pen.shape(f"M{x - 2} {line + 9} v-12 l2 -3 l2 3 v12 Z", CREAM, BARK, 0.5)
    pen.put(art.gate, gate, line + 3, 46)
    painter.reserve([(x, line + 1) for x in range(0, int(BOARD_WIDTH), 6)], 9)
    painter.reserve([(gate - 14, line - 3), (gate + 14, line - 3)], 14)


def _chevron(pen: Pen) -> None:
    pen.line("M-14 -32 L20 0 L-14 32", TAN, 14)


def _path(painter: BoardPainter, board: OrchardBoard) -> None:
    pen, way, steps = painter.pen, plan.lane(board), plan.steps(board)
    reach = min(18, math.dist(steps[0], steps[1]) / 2 - 0.6)
    pen.line(through([*way[::3], way[-1], (plan.GATE[0], plan.FENCE_LINE + 21)]), TAN, 22)
    painter.reserve(way[::6], reach + 2)
    for step, (x, y) in enumerate(steps[1:], start=1):
        is_last, (from_x, from_y) = step == board.raven, steps[step - 1]
        pen.shape(scallops(x, y, reach - 1, reach - 1, 7, 1.1), PEACH if is_last else CREAM, BARK, 0.7)
        heading = (
            -90
            if is_last
            else math.degrees(math.atan2(steps[step + 1][1] - from_y, steps[step + 1][0] - from_x))
        )
        pen.put(_chevron, x, y, reach, heading)
    pen.put(art.nest, *steps[0], 2.15 * reach)
