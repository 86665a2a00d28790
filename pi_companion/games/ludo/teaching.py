"""Teaching a family's own board: a few taps on a photo of it, and one photo of its pieces.

`lay_cross` or `lay_ring` gives a `Layout`, and `learn_pieces` makes that a calibration. Points are in the
pixels of the photo of the empty board. What a parent can put right raises UserError.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from pi_companion.boards.board_file import board_to_toml, parse_board
from pi_companion.boards.teams import teams_on
from pi_companion.errors import UserError
from pi_companion.games.ludo.board import CORNERS, USUAL_SIZES, LudoBoard
from pi_companion.shelf.draft import Layout
from pi_companion.vision.board.chart import pitch_of
from pi_companion.vision.calibration import Calibration, check_spaces
from pi_companion.vision.pieces.colour_words import colour_around, colour_gap, different_words
from pi_companion.vision.pixels import Array, project
from pi_companion.vision.sightings import Image, Point
from pi_companion.vision.teaching.errors import TeachingError
from pi_companion.vision.teaching.lessons import Lesson, teach
from pi_companion.vision.teaching.tracing.lattice import snap

_QUARTER_TURN = np.array([[0, 1], [-1, 0]])
"""Clockwise, in a picture."""
_FAR_BETTER = 2.0
"""How many times better another size of cross must fit than the chosen one, or anticlockwise play."""
_FURTHEST_LANE = 2.2
"""In steps between spaces, from where its pieces leave the ring."""
_SMALLEST_CROSS = 100**2
"""Square pixels between the taps."""


def is_a_cross(board: LudoBoard) -> bool:
    """Whether its ring and lanes fit four arms that are three spaces wide. Any other board is traced."""
    lane, arm = len(board.lane(board.corners[0])), _arm_of(board.ring)
    return lane == arm or (lane < arm and board.style == "row")


def lay_cross(empty: Image, board: LudoBoard, taps: Sequence[Point]) -> Layout[LudoBoard]:
    """Each arm of the cross ends in three spaces side by side. A parent taps the middle one of each three.

    The four taps may come in any order, and each may be a third of a space out.
    """
    if not is_a_cross(board):
        raise UserError(
            "No cross has a ring of {ring} and a home of {home}. Trace the ring.",
            ring=board.ring,
            home=board.home,
        )
    tips = cv2.convexHull(np.array(taps, np.float32)).reshape(-1, 2) if len(taps) == CORNERS else ()
    if len(tips) != CORNERS or cv2.contourArea(np.array(tips)) < _SMALLEST_CROSS:
        raise UserError("Tap the middle space at the end of each of the cross's four arms.")
    rings = {board.ring, *(sizes["ring"] for sizes in USUAL_SIZES.values())}
    lattices = {ring: snap(empty, _ring_cells(ring), _tips(ring), np.array(tips).tolist()) for ring in rings}
    best = max(rings, key=lambda ring: lattices[ring].fit)
    if best != board.ring and lattices[best].fit > _FAR_BETTER * lattices[board.ring].fit:
        raise UserError(
            "That cross seems to have {best} spaces round it, and this game has {ring}.",
            best=best,
            ring=board.ring,
        )

    ring = np.roll(_ring_cells(board.ring), board.last_on_the_ring - board.ring, axis=0)
    lane = [(step - _arm_of(board.ring), 0) for step in range(len(board.lane(board.corners[0])))]
    clockwise = np.vstack([ring, _all_round(lane)])
    usual, other = (project(lattices[board.ring].view, clockwise * (1, way)) for way in (1, -1))
    unlike = partial(_starts_unlike_lanes, empty, board)
    return _named(empty, board, other if _FAR_BETTER * unlike(other) < unlike(usual) else usual)


def lay_ring_of_any_size(
    empty: Image, board: LudoBoard, ring: Sequence[Point], lanes: Sequence[Sequence[Point]], home: int
) -> Layout[LudoBoard]:
    """As `lay_ring`, for a board of this style with as many spaces as are marked."""
    if len(ring) % CORNERS:
        raise UserError(
            "Four colours can't share {number} spaces equally. Look for one that is missed or marked twice.",
            number=len(ring),
        )
    pieces = min(board.pieces, home) if board.style == "row" else board.pieces
    sized = replace(board, ring=len(ring), home=home, pieces=pieces)
    parse_board(board_to_toml(sized), "The board")  # It refuses any size that a board file may not have.
    return lay_ring(empty, sized, ring, lanes)


def lay_ring(
    empty: Image, board: LudoBoard, ring: Sequence[Point], lanes: Sequence[Sequence[Point]]
) -> Layout[LudoBoard]:
    """From the middle of each space of the ring, beginning with any colour's start, and taps for each lane.

    A straight lane needs a tap on its first space and one where its pieces finish. Any other needs one on
    each space. The lanes may come in any order, and be tapped from either end.
    """
    length = len(board.lane(board.corners[0]))
    if len(ring) != board.ring:
        raise UserError(
            "This game has {ring} spaces round the board, but {number} are marked.",
            ring=board.ring,
            number=len(ring),
        )
    if len(lanes) != CORNERS or any(len(lane) not in (2, length) for lane in lanes):
        raise UserError(
            "Tap both ends of each of the four lanes, or all {length} spaces of one that bends.",
            length=length,
        )
    filled = [np.linspace(lane[0], lane[1], length) if len(lane) == 2 else np.array(lane) for lane in lanes]
    ways = [(number, lane[::direction]) for number, lane in enumerate(filled) for direction in (1, -1)]
    exits = [ring[board.route(colour)[board.last_on_the_ring]] for colour in board.corners]
    chosen = dict(min(ways, key=lambda way: math.dist(way[1][0], way_off)) for way_off in exits)
    gaps = (math.dist(lane[0], way_off) for lane, way_off in zip(chosen.values(), exits, strict=False))
    if len(chosen) != CORNERS or max(gaps) > _FURTHEST_LANE * pitch_of(ring):
        raise UserError(
            "The lanes don't lead off the ring where they should. Begin the ring on a colour's start."
        )
    return _named(empty, board, np.vstack([ring, *chosen.values()]))


def learn_pieces(
    empty: Image, layout: Layout[LudoBoard], photo: Image, colours: Sequence[str] = ()
) -> Calibration:
    """From one photo with a piece of each colour, or of just these `colours`, on its own start.

    The other pieces may lie anywhere off the ring and the lanes. A die that is in view is learnt too.
    A piece that doesn't show on its own colour may stand on the next space, and the error asks for that.
    """
    board, teams = layout.board, teams_on(layout.board)
    steps = dict.fromkeys(colours or board.corners, 1)
    while True:
        lesson = Lesson(
            photo, {each: board.route(each)[step] for each, step in steps.items()}, label="the picture"
        )
        try:
            return teach(empty, layout.places, [lesson], teams)
        except TeachingError as error:
            if error.kind not in ("missing", "unreadable"):
                raise
            if steps[colour := error.pieces[0]] > 1:
                raise TeachingError(
                    "The {colour} piece can't be made out on its start. "
                    "Stand it on the next space, and take the picture again.",
                    [colour],
                    error.kind,
                    colour=colour,
                ) from error
            steps[colour] += 1


def _arm_of(ring: int) -> int:
    """How many spaces an arm reaches beyond the middle three by three."""
    return (ring - CORNERS) // (2 * CORNERS)


def _all_round(cells: Sequence[tuple[int, int]]) -> Array:
    return np.vstack([cells @ np.linalg.matrix_power(_QUARTER_TURN, turns) for turns in range(CORNERS)])


def _tips(ring: int) -> Array:
    return _all_round([(-1 - _arm_of(ring), 0)])


def _ring_cells(ring: int) -> Array:
    """Clockwise from the space after the left arm's tip. Some rings cut the corners between the arms."""
    outward = range(1 if ring % (2 * CORNERS) == 0 else 2, _arm_of(ring) + 2)
    along = [*((-step, -1) for step in reversed(outward)), *((-1, -step) for step in outward)]
    return _all_round([*dict.fromkeys(along), (0, -outward[-1])])


def _colour_of(empty: Image, places: Array, chosen: Sequence[int]) -> Array:
    return colour_around(empty, places[list(chosen)], pitch_of(places.tolist()))


def _starts_unlike_lanes(empty: Image, board: LudoBoard, places: Array) -> float:
    """A start is marked in its lane's colour, which tells the way round."""
    pairs = ((board.route(colour)[1:2], board.lane(colour)) for colour in board.corners)
    return sum(colour_gap(*(_colour_of(empty, places, part) for part in pair)) for pair in pairs)


def _named(empty: Image, board: LudoBoard, places: Array) -> Layout[LudoBoard]:
    """Name each corner after its lane. The board's first corner stays first, if the photo has that colour."""
    check_spaces(empty.shape[1], empty.shape[0], places.tolist())
    words = different_words(
        [_colour_of(empty, places, board.lane(each)) for each in board.corners], board.corners
    )
    first = words.index(board.corners[0]) if board.corners[0] in words else 0
    parts = (np.roll(part, -first * len(part) // CORNERS, axis=0) for part in np.split(places, [board.ring]))
    points = tuple((x, y) for part in parts for x, y in part.round(1).tolist())
    return Layout(replace(board, corners=(*words[first:], *words[:first])), points)
