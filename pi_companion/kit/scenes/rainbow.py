"""Rainbow Trail: a short path of colours, for a child who can't count yet."""

from pi_companion.kit.art import animals, scenery
from pi_companion.kit.palette import MINT, PLUM, SKY, WATER, WHITE, mix
from pi_companion.kit.scenes.board_painter import BoardPainter
from pi_companion.kit.scenes.spaces import ONWARD, SpaceArt, paint_space, paint_trails
from pi_companion.rules.track_board import TrackBoard


def paint_rainbow_board(painter: BoardPainter, board: TrackBoard) -> None:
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
