"""Deep Dark Wood: a path that winds round a clearing to the hazelnut."""

from functools import partial

from pi_companion.games.deep_dark_wood.kit import art, beast
from pi_companion.kit.art import animals, scenery, symbols
from pi_companion.kit.palette import (
    BLUSH,
    CREAM,
    LILAC,
    MINT,
    PEACH,
    PINE,
    RUST,
    SAGE,
    SAND,
    SKY,
    STRAW,
    TAN,
    TEAL,
    WATER,
    WHITE,
    WOOD,
    mix,
)
from pi_companion.kit.pen import Figure, scallops
from pi_companion.kit.tracks.painter import TrackPainter
from pi_companion.kit.tracks.path import Route
from pi_companion.rules.track_board import TrackBoard

# fmt: off
ROUTE: Route = (40, (
    (9, 268), (70, 268), (130, 282), (205, 254), (285, 280), (396, 274), (396, 190), (374, 145),
    (396, 100), (396, 24), (320, 24), (270, 48), (205, 18), (142, 48), (96, 24), (24, 24), (24, 95),
    (38, 140), (28, 212), (100, 212), (160, 214),
))
# fmt: on
STUMPS = ((112, 138), (174, 132), (236, 132), (208, 196), (270, 196))
BEAST_MIDDLE, BEAST_SIZE = (322, 112), 70

SPACE_ART: dict[str, tuple[Figure, str]] = {
    "step-on": (symbols.hop, MINT),
    "riverbank": (art.river, SKY),
    "fox": (animals.fox, mix(PEACH, WHITE, 0.35)),
    "owl": (animals.owl, mix(STRAW, WHITE, 0.5)),
    "snake": (animals.snake, mix(LILAC, WHITE, 0.45)),
    "gruffalo": (beast.beast, mix(BLUSH, WHITE, 0.5)),
}


def _pond(painter: TrackPainter, space: int) -> None:
    x, y = painter.track.point(space, -21)
    painter.pen.shape(scallops(x, y, 27, 26, 7, 1.14), WATER, TEAL, 0.8)
    painter.reserve([(x, y)], 28)
    for along in (-0.3, 0.3):
        x, y = painter.track.point(space + along, -26)
        painter.pen.line(f"M{x - 6} {y} q2 -2.5 4 0 t4 0 t4 0", WHITE, 1)
    painter.pen.put(scenery.reeds, *painter.track.point(space, -36), 17)


def _glade(painter: TrackPainter) -> None:
    """The beast stands wholly on sheet B, clear of the joins."""
    painter.reserve([(312, 142)], 35)
    painter.reserve([(288, 140), (336, 140), (328, 114), (298, 168), (326, 168)], 13)
    painter.clear(*BEAST_MIDDLE, BEAST_SIZE * 0.52)
    painter.place(beast.beast, *BEAST_MIDDLE, BEAST_SIZE)
    painter.place(scenery.bush, 300, 165, 26)
    painter.place(scenery.log, 328, 164, 22)
    painter.place(scenery.fern, 284, 140, 14)


def paint(painter: TrackPainter, board: TrackBoard) -> None:
    painter.ground(SAGE, mix(SAGE, MINT, 0.4))
    for space, kind in board.spaces.items():
        if kind == "riverbank":
            with painter.pen.scenery():
                _pond(painter, space)
    painter.road(TAN)
    painter.start(animals.mouse, SAND)
    for space in range(1, board.length):
        if kind := board.spaces.get(space, ""):
            figure, colour = SPACE_ART[kind]
            painter.space(space, colour)
            (painter.along_path if kind == "step-on" else painter.on_space)(figure, space, 26.5)
            painter.small_number(space, avoid=[painter.track.point(space)])
        else:
            painter.space(space, CREAM)
            painter.number(space, WOOD)
    painter.space(board.length, mix(STRAW, WHITE, 0.3))
    painter.on_space(art.hazelnut, board.length, 31)

    painter.title(board.name, (205, 85), 134, 15, PINE)
    for spot in STUMPS:
        painter.feature(art.stump, *spot, 54)
    _glade(painter)
    autumn = partial(scenery.tree, leaves=mix(RUST, STRAW, 0.5))
    painter.scatter([scenery.tree, scenery.fir, autumn], 44, 9)
    painter.scatter([scenery.fir, autumn, scenery.tree], 29, 18)
    painter.scatter([animals.hedgehog, scenery.log, animals.snail, scenery.bush, animals.bird], 19, 15)
    painter.scatter(
        [scenery.toadstool, scenery.fern, scenery.flower, animals.butterfly, scenery.rocks], 13, 60
    )
    painter.scatter(
        [scenery.grass, scenery.leaf, scenery.grass, partial(scenery.leaf, colour=PEACH)], 7.5, 130
    )
