"""A family's own board: its title, its path in rows, and a countryside that follows from its first name."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

from pi_companion.games.witchs_castle.board import CastleBoard
from pi_companion.kit.art import animals, farm, scenery, tale
from pi_companion.kit.palette import CREAM, LILAC, MINT, PEACH, PLUM, SAGE, SKY, STRAW, TAN, WATER, WHITE, mix
from pi_companion.kit.pen import Figure
from pi_companion.kit.plan import Plan
from pi_companion.kit.scenes.board_painter import BoardPainter
from pi_companion.kit.scenes.castle import paint_fences
from pi_companion.kit.scenes.spaces import art_of, paint_space, paint_trails
from pi_companion.kit.scenes.wood import stump

_ENDS: dict[str, tuple[Figure, Figure]] = {
    "deep-dark-wood": (animals.mouse, tale.hazelnut),
    "witchs-castle": (tale.human, tale.castle),
}


class _Country(NamedTuple):
    ground: str
    large: Sequence[Figure]
    middling: Sequence[Figure]
    small: Sequence[Figure]


_COUNTRIES = (
    _Country(
        SAGE,
        (scenery.tree, scenery.fir, farm.haystack),
        (animals.hedgehog, scenery.bush, animals.snail, animals.butterfly),
        (scenery.flower, scenery.grass, scenery.toadstool),
    ),
    _Country(
        mix(SKY, WATER, 0.5),
        (scenery.balloon, scenery.rainbow, scenery.cloud),
        (animals.bird, scenery.kite, scenery.cloud),
        (scenery.sparkle, animals.butterfly, scenery.leaf),
    ),
    _Country(
        LILAC,
        (scenery.fir, animals.owl, scenery.cloud),
        (animals.bat, scenery.pumpkin, scenery.toadstool),
        (scenery.star, scenery.sparkle, scenery.grass),
    ),
    _Country(
        PEACH,
        (scenery.tree, animals.fox, animals.bear),
        (scenery.log, animals.rabbit, scenery.rocks, scenery.fern),
        (scenery.leaf, scenery.toadstool, scenery.grass),
    ),
)


def paint_own_board(painter: BoardPainter, plan: Plan) -> None:
    board, zoom = plan.board, plan.zoom
    country = _COUNTRIES[zlib.crc32(plan.key.encode()) % len(_COUNTRIES)]
    at_start, at_finish = _ENDS.get(board.game, (scenery.cottage, tale.trophy))
    painter.ground(country.ground, mix(country.ground, CREAM, 0.3))
    painter.road(TAN)
    painter.start(at_start, MINT)
    for space in range(1, board.length):
        paint_space(painter, board, space, art_of(board, space, painter.track.heading(space)))
    painter.space(board.length, mix(STRAW, WHITE, 0.3))
    painter.on_space(at_finish, board.length, 30)
    paint_trails(painter, board)
    if isinstance(board, CastleBoard):
        paint_fences(painter, board)

    for x, y in plan.tree_spots:
        painter.feature(stump, x / zoom, y / zoom, 52 / zoom)
    (x, y), room = plan.title_place
    title_place = (x / zoom, y / zoom), room / zoom, 13 / zoom
    # By the first name, so that a sheet which is already printed keeps its scenery after a rename.
    painter.keep_clear_for_title(plan.first_name, *title_place)
    painter.scatter(country.large, 52, 6)
    painter.scatter(country.large, 30, 12)
    painter.scatter(country.middling, 18, 30)
    painter.scatter(country.small, 10, 110)
    painter.fitted_title(plan.name, *title_place, PLUM)
