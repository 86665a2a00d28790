"""Goose Chase: a farm lane that spirals in to the pond."""

from pi_companion.games.race.board import RaceBoard
from pi_companion.games.race.kit import farm
from pi_companion.games.race.kit.spaces import art_of, paint_space
from pi_companion.kit.art import animals, scenery
from pi_companion.kit.palette import MINT, PINE, SAGE, SAND, SKY, STRAW, TAN, WHITE, mix
from pi_companion.kit.pen import Figure
from pi_companion.kit.tracks.painter import SpaceArt, TrackPainter
from pi_companion.kit.tracks.path import Route

# fmt: off
ROUTE: Route = (30, (
    (6, 278), (398, 278), (398, 22), (22, 22), (22, 235), (355, 235), (355, 65), (65, 65), (65, 192),
    (312, 192), (312, 108), (150, 108),
))
# fmt: on

PLACES: dict[int, Figure] = {6: farm.bridge, 42: farm.maze, 52: farm.tower}


def paint(painter: TrackPainter, board: RaceBoard) -> None:
    meadow = mix(SAGE, STRAW, 0.35)
    painter.ground(meadow, mix(meadow, MINT, 0.5))
    painter.road(TAN)
    painter.start(scenery.cottage, SAND)
    for space in range(1, board.length):
        art, kind = art_of(board, space), board.spaces.get(space, "")
        if kind == "same":
            painter.space(space, mix(STRAW, WHITE, 0.1))
            leftwards = abs(painter.track.heading(space)) > 100
            painter.pen.put(farm.goose, *painter.track.point(space), 27, flip=leftwards)
            painter.small_number(space, avoid=[painter.track.point(space)])
        else:
            paint_space(painter, board, space, art and SpaceArt(PLACES.get(space, art.figure), art.colour))
    painter.space(board.length, SKY)
    painter.on_space(farm.pond, board.length, 32)

    painter.title(board.name, (232, 150), 100, 14, PINE)
    painter.scatter([scenery.haystack, farm.goose, scenery.tree], 26, 6)
    painter.scatter([farm.egg, animals.butterfly, scenery.flower, animals.snail], 13, 30)
    painter.scatter([scenery.grass, scenery.flower, scenery.leaf], 7, 110)
