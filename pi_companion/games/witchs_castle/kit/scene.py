"""Witch's Castle: a road that spirals in to the castle gate."""

import itertools
from functools import partial

import numpy as np

from pi_companion.games.witchs_castle.board import CastleBoard
from pi_companion.games.witchs_castle.kit import art
from pi_companion.kit.art import animals, scenery, symbols, tale
from pi_companion.kit.palette import (
    BARK,
    BLUSH,
    CREAM,
    HEATHER,
    INK,
    LILAC,
    MINT,
    PLUM,
    SAND,
    SKY,
    STRAW,
    TAN,
    WHITE,
    mix,
)
from pi_companion.kit.pen import box, through
from pi_companion.kit.tracks.painter import TrackPainter
from pi_companion.kit.tracks.path import Route

# fmt: off
ROUTE: Route = (36, (
    (7, 277), (130, 279), (260, 274), (397, 277), (397, 23), (275, 26), (150, 21), (23, 23), (23, 226),
    (130, 228), (250, 224), (346, 226), (346, 74), (250, 77), (160, 73), (74, 74), (74, 176), (140, 176),
    (208, 176),
))
# fmt: on

_TUNNEL_ASIDE = -25.5


def _tunnel(painter: TrackPainter, entrance: int, way_out: int) -> None:
    """An earthen run beside the road, with arrows from the hole that leads in to the hole that leads out."""
    track, pen = painter.track, painter.pen
    beside = [track.point(space, _TUNNEL_ASIDE) for space in np.linspace(entrance + 0.12, way_out - 0.12, 60)]
    run = through(
        [
            track.point(entrance, -6),
            track.point(entrance, -20),
            *beside,
            track.point(way_out, -20),
            track.point(way_out, -6),
        ]
    )
    pen.tube(run, TAN, 6, BARK, 0.7)
    for space in np.arange(entrance + 0.6, way_out - 0.3, 0.5):
        with pen.at(*track.point(space, _TUNNEL_ASIDE), turn=track.heading(space)):
            pen.line("M-1 -1.7 L1 0 L-1 1.7", BARK, 0.9)
    painter.reserve([*beside, track.point(entrance, -22), track.point(way_out, -22)], 4)


def _space(painter: TrackPainter, board: CastleBoard, space: int) -> None:
    kind = board.spaces.get(space)
    if kind == "change":
        painter.space(space, WHITE, PLUM)
        painter.on_space(art.swirl, space, 27)
    elif kind == "card":
        painter.space(space, WHITE, PLUM)
        painter.on_space(art.card, space, 27)
    elif kind:
        painter.space(space, MINT if int(kind) > 0 else mix(BLUSH, WHITE, 0.3), PLUM)
        painter.on_space(
            partial(symbols.number_sign, steps=int(kind), turn=painter.track.heading(space)), space, 25
        )
    elif space == board.sword:
        painter.space(space, SKY, PLUM)
        painter.on_space(art.sword, space, 27)
    elif any(space in burrow for burrow in board.burrows):
        painter.space(space, SAND, PLUM)
        painter.on_space(art.burrow_in if space in dict(board.burrows) else art.burrow_out, space, 26)
    else:
        painter.space(space, CREAM, PLUM)
        painter.number(space, HEATHER)
        return
    painter.small_number(space)


def paint_fences(painter: TrackPainter, board: CastleBoard) -> None:
    for fence in board.fences:
        with painter.pen.at(
            *painter.track.point(fence + 0.5), turn=painter.track.heading(fence + 0.5) % 180 - 90
        ):
            painter.pen.put(art.fence, 0, 0, 40)


def _castle(painter: TrackPainter, finish: int) -> None:
    """The finish is its front wall, so a piece that reaches the castle stands in the gate."""
    pen, (x, y) = painter.pen, painter.track.point(finish)
    x -= 2.5  # The finish reaches further back from its point than on.
    with pen.scenery(), pen.at(x, y - 42), pen.inside(box(-50, -60, 100, 90)):
        for across, top, width in ((-17, -3, 12), (17, -3, 12), (0, -11, 17)):
            tale.tower(pen, across, top, width)
    stone = mix(STRAW, WHITE, 0.3)
    for across in range(-21, 22, 7):
        pen.shape(box(x + across - 2.2, y - 21.5, 4.4, 6), stone, PLUM, 0.6)
    painter.space(finish, stone, PLUM)
    with pen.at(x, y - 29.6):
        tale.gate(pen)
        for _ in pen.both_sides():
            pen.line("M9 17 h5 M15 22 h5 M15 33 h4 M14 41 h5", TAN, 1)


def _middle(painter: TrackPainter, name: str) -> None:
    """Nothing here lies across a join of the sheets."""
    painter.keep_clear_for_ribbon((166, 110), 102, 12.5)
    for x, y, radius in ((263, 148, 48), (192, 140, 17), (302, 112, 11)):
        painter.reserve([(x, y)], radius)
    painter.reserve([(226, 150), (301, 150), (300, 182), (228, 182)], 13)
    for x, y in itertools.product((168, 181, 196), range(104, 156, 12)):
        painter.clear(x, y, 11)
    for x in range(216, 312, 10):
        painter.clear(x, 112, 12)
    painter.feature(art.cauldron, 122, 141, 26)
    for figure, x, y, size in (
        (tale.witch, 128, 110, 29),
        (scenery.moon, 228, 137, 20),
        (animals.bat, 258, 137, 18),
        (animals.bat, 285, 139, 14),
        (scenery.fir, 230, 174, 34),
        (scenery.pumpkin, 255, 182, 20),
        (animals.owl, 278, 176, 26),
        (scenery.fir, 301, 176, 28),
        (scenery.star, 256, 161, 9),
    ):
        painter.place(figure, x, y, size)
    painter.fitted_title(name, (264, 112), 86, 12.5, mix(PLUM, INK, 0.2))


def paint(painter: TrackPainter, board: CastleBoard) -> None:
    dusk = mix(LILAC, HEATHER, 0.2)
    painter.ground(dusk, mix(dusk, WHITE, 0.25))
    painter.road(HEATHER)
    for entrance, way_out in board.burrows:
        _tunnel(painter, entrance, way_out)
    painter.start(art.human, MINT)
    for space in range(1, board.length):
        _space(painter, board, space)
    _castle(painter, board.length)
    paint_fences(painter, board)

    _middle(painter, board.name)
    painter.scatter([scenery.fir, animals.bat, scenery.pumpkin], 20, 12)
    painter.scatter([animals.bat, scenery.pumpkin, scenery.toadstool, art.potion, scenery.fir], 12.5, 70)
    painter.scatter([scenery.star, scenery.grass, scenery.sparkle, scenery.toadstool], 7.5, 130)
