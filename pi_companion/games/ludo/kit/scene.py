"""The board. Its colours are far paler than the pieces, so that the camera sees a red piece on a red space.

Each corner has an animal and a shape of its own, by which the four sides are told apart in any light.
"""

import cmath
import itertools
import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from pi_companion.games.ludo.board import LudoBoard
from pi_companion.games.ludo.kit.plan import Plan, on_paper, yard_spots
from pi_companion.kit.art import animals, scenery, symbols
from pi_companion.kit.painter import BoardPainter
from pi_companion.kit.palette import (
    CREAM,
    INK_SHAPES,
    INKS,
    MINT,
    MIST,
    PLUM,
    SAND,
    SLATE,
    STONE,
    TAN,
    WHITE,
    mix,
)
from pi_companion.kit.pen import Pen, box, scallops, through
from pi_companion.kit.sizes import BOARD_HEIGHT, BOARD_WIDTH

MASCOTS = (animals.fox, animals.rabbit, animals.hedgehog, animals.owl)
_FAINT = mix(MIST, STONE, 0.4)
_GROUND = mix(SAND, CREAM, 0.25)


def _tint(colour: str, paleness: float = 0.8) -> str:
    return mix(INKS[colour], WHITE, paleness)


def _heading(start: complex, end: complex) -> float:
    return math.degrees(cmath.phase(end - start))


def _space(pen: Pen, fill: str = WHITE, edge: str = SLATE) -> None:
    pen.shape(scenery.disc_outline(45), fill, edge, 3)


def _chevron(pen: Pen, colour: str = _FAINT) -> None:
    pen.line("M-8 -18 L10 0 L-8 18", colour, 8)


def start(pen: Pen, colour: str) -> None:
    """Points right."""
    _space(pen, _tint(colour), PLUM)
    pen.shape("M-28 -10 H2 V-25 L31 0 L2 25 V10 H-28 Z", WHITE, _tint(colour, 0.45), 3)


def lane_space(pen: Pen, colour: str) -> None:
    _space(pen, _tint(colour), _tint(colour, 0.45))
    _shape(pen, colour)


def _shape(pen: Pen, colour: str) -> None:
    with pen.at(0, 0, 0.6):
        pen.shape(symbols.SHAPES[INK_SHAPES[colour]], WHITE, mix(_tint(colour, 0.5), STONE, 0.3), 4)


def paint(painter: BoardPainter, board: LudoBoard, plan: Plan, colours: Sequence[str], name: str) -> None:
    """`colours` has the key of `INKS` for each corner."""
    painter.ground(_GROUND, mix(_GROUND, MINT, 0.7))
    _roads(painter, board, plan, colours)
    _lanes(painter.pen, board, plan, colours)
    _ring(painter.pen, board, plan, colours)
    for corner, colour in enumerate(colours):
        _yard(painter, board, plan, corner, colour)
    _surroundings(painter, plan, name)


def _doors(board: LudoBoard, plan: Plan) -> list[complex]:
    """Each corner's last space on the ring."""
    return [plan.ring[board.route(corner)[board.last_on_the_ring]] for corner in board.corners]


def _roads(painter: BoardPainter, board: LudoBoard, plan: Plan, colours: Sequence[str]) -> None:
    pen, doors = painter.pen, _doors(board, plan)
    ring = through(map(on_paper, plan.ring)) + " Z"
    for road in (ring, *(through(map(on_paper, (door, 0))) for door in doors)):
        pen.line(road, TAN, plan.pitch * 1.1)
    pen.shape(scallops(*on_paper(0), 1.65 * plan.pitch, 1.65 * plan.pitch, 8, 1.1), TAN, None)
    painter.reserve([on_paper(0)], 1.7 * plan.pitch)
    for door, lane, colour in zip(doors, plan.lanes, colours, strict=True):
        pen.line(through(map(on_paper, (door, lane[-1]))), _tint(colour, 0.6), plan.pitch * 0.42)
    stretches = [*itertools.pairwise([*plan.ring, plan.ring[0]]), *((door, 0) for door in doors)]
    painter.reserve(
        (
            on_paper(each)
            for ends in stretches
            for each in np.linspace(*ends, int(abs(ends[1] - ends[0]) / 8) + 2)
        ),
        plan.pitch * 0.55,
    )


def _ring(pen: Pen, board: LudoBoard, plan: Plan, colours: Sequence[str]) -> None:
    starts = {board.entry(corner): colour for corner, colour in zip(board.corners, colours, strict=True)}
    doors = dict(zip(_doors(board, plan), colours, strict=True))
    for place, (here, onward) in enumerate(itertools.pairwise([*plan.ring, plan.ring[0]])):
        with pen.at(*on_paper(here), plan.pitch / 100):
            if place in starts:
                pen.put(partial(start, colour=starts[place]), 0, 0, 104, _heading(here, onward))
                continue
            _space(pen)
            if here in doors:
                pen.put(partial(_chevron, colour=_tint(doors[here], 0.5)), 0, 0, 120, _heading(here, 0))
            else:
                pen.put(_chevron, 0, 0, 100, _heading(here, onward))


def _lanes(pen: Pen, board: LudoBoard, plan: Plan, colours: Sequence[str]) -> None:
    has_a_centre = board.style == "centre"
    for lane, colour in zip(plan.lanes, colours, strict=True):
        for space in lane[: -1 if has_a_centre else None]:
            pen.put(partial(lane_space, colour=colour), *on_paper(space), plan.pitch)
        if has_a_centre:
            with pen.at(*on_paper(0), plan.pitch / 100, _heading(0, lane[-1])):
                pen.shape("M0 0 L112 -112 Q146 -70 146 0 Q146 70 112 112 Z", _tint(colour), PLUM, 3)
            pen.put(partial(_shape, colour=colour), *on_paper(lane[-1]), plan.pitch)
    pen.put(scenery.star, *on_paper(0), plan.pitch * 0.8)


def _yard(painter: BoardPainter, board: LudoBoard, plan: Plan, corner: int, colour: str) -> None:
    pen, (x, y), half = painter.pen, on_paper(plan.yards[corner]), plan.yard_width / 2
    pen.shape(box(x - half, y - half, 2 * half, 2 * half, 16), _tint(colour), _tint(colour, 0.45), 1.6)
    pen.dashes(box(x - half + 3.5, y - half + 3.5, 2 * half - 7, 2 * half - 7, 13), WHITE, 0.9, 3)
    pen.put(MASCOTS[corner], x, y, half * 0.92)
    for way in (1, -1, 1j, -1j):
        pen.put(partial(_shape, colour=colour), *on_paper(plan.yards[corner] + way * half * 0.7), half * 0.42)
    for spot in yard_spots(plan, corner, board.pieces):
        pen.put(partial(_space, edge=_tint(colour, 0.45)), *on_paper(spot), min(28, half * 0.56))
    if (name := board.corners[corner]) != colour:
        pen.text(name, x, y + half * 0.55, min(4.5, half * 0.6 / (pen.text_width(name, 1) or 1)), PLUM)
    inner = np.linspace(10 - half, half - 10, 9)
    painter.reserve(itertools.product(x + inner, y + inner), 13)


def _surroundings(painter: BoardPainter, plan: Plan, name: str) -> None:
    """A cross leaves a strip on each side, and its title runs up the left one. A ring leaves a corner."""
    pen, margin = painter.pen, BOARD_WIDTH / 2 + min(space.real for space in plan.ring) - plan.pitch / 2
    if margin > 40:
        painter.reserve([(margin / 2, y) for y in range(95, 206, 5)], 18)
    else:
        painter.reserve([(x, 10) for x in range(10, 66, 4)], 8)
    painter.scatter([scenery.sun, scenery.balloon, scenery.rainbow, scenery.kite], 44, 4, (0, 110))
    painter.scatter([scenery.cottage, scenery.tree, scenery.fir, scenery.tree], 46, 4, (130, BOARD_HEIGHT))
    painter.scatter([scenery.cloud, animals.bird, animals.butterfly], 20, 12, (0, 140))
    painter.scatter(
        [animals.snail, scenery.bush, scenery.toadstool, scenery.log], 20, 12, (140, BOARD_HEIGHT)
    )
    painter.scatter([scenery.flower, scenery.leaf, scenery.grass], 10, 50)
    with pen.at(margin / 2, BOARD_HEIGHT / 2, turn=-90) if margin > 40 else pen.at(36, 10):
        painter.fitted_title(name, (0, 0), *((106, 17) if margin > 40 else (50, 7)), PLUM)
