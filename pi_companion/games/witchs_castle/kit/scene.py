"""Witch's Castle: a road that spirals in to the castle gate."""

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
from pi_companion.kit.pen import through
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


def paint(painter: TrackPainter, board: CastleBoard) -> None:
    dusk = mix(LILAC, HEATHER, 0.2)
    painter.ground(dusk, mix(dusk, WHITE, 0.25))
    painter.road(HEATHER)
    for entrance, way_out in board.burrows:
        _tunnel(painter, entrance, way_out)
    painter.feature(tale.castle, 263, 148, 96)
    painter.reserve([(226, 150), (301, 150), (300, 182), (228, 182)], 13)
    painter.start(art.human, MINT)
    for space in range(1, board.length):
        _space(painter, board, space)
    painter.space(board.length, mix(STRAW, WHITE, 0.3), PLUM)
    painter.on_space(tale.castle, board.length, 31)
    paint_fences(painter, board)

    painter.title(board.name, (166, 110), 102, 12.5, mix(PLUM, INK, 0.2))
    painter.feature(tale.witch, 192, 140, 34)
    painter.feature(scenery.moon, 302, 112, 22)
    painter.feature(art.cauldron, 122, 141, 26)
    painter.scatter([scenery.fir, animals.bat, scenery.pumpkin], 20, 12)
    painter.scatter([animals.bat, scenery.pumpkin, scenery.toadstool, art.potion, scenery.fir], 12.5, 70)
    painter.scatter([scenery.star, scenery.grass, scenery.sparkle, scenery.toadstool], 7.5, 130)
