"""Rainbow Trail: a short path of colours, for a child who can't count yet."""

from pi_companion.games.race.board import RaceBoard
from pi_companion.games.race.kit.spaces import paint_space, paint_trails
from pi_companion.kit.art import animals, scenery
from pi_companion.kit.palette import MINT, PLUM, SKY, WATER, WHITE, mix
from pi_companion.kit.tracks.painter import ONWARD, SpaceArt, TrackPainter
from pi_companion.kit.tracks.path import Route

# fmt: off
ROUTE: Route = (40, (
    (14, 266), (110, 276), (230, 260), (392, 272), (392, 184), (250, 176), (150, 192), (30, 184),
    (30, 96), (150, 88), (250, 102), (372, 98),
))
# fmt: on


def paint(painter: TrackPainter, board: RaceBoard) -> None:
    painter.ground(mix(SKY, WATER, 0.45), SKY)
    painter.road(WHITE)
    painter.start(animals.rabbit, MINT)
    for space in range(1, board.length):
        paint_space(
            painter, board, space, SpaceArt(scenery.balloon, ONWARD) if space in board.spaces else None
        )
    painter.space(board.length, WHITE)
    painter.on_space(scenery.rainbow, board.length, 36)
    paint_trails(painter, board)

    painter.title(board.name, (120, 26), 130, 16, PLUM)
    painter.feature(scenery.rainbow, 345, 40, 96)
    painter.feature(scenery.sun, 250, 30, 44)
    painter.scatter([scenery.cloud, scenery.kite, scenery.cloud], 38, 9)
    painter.scatter([animals.bird, scenery.cloud, animals.butterfly], 21, 22)
    painter.scatter([scenery.sparkle, scenery.leaf, animals.butterfly], 10, 60)
