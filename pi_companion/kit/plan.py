"""How any board is laid out on the printed sheet: a bundled one by hand, and a family's own in rows."""

import hashlib
import math
from dataclasses import dataclass
from functools import cached_property

from pi_companion.boards import BUNDLED, bundled_board
from pi_companion.errors import UserError
from pi_companion.games.race.board import RaceBoard
from pi_companion.kit.track import BOARD_HEIGHT, BOARD_WIDTH, TREE_SPOTS, Route, Track
from pi_companion.rules.board import Board
from pi_companion.rules.catalog import GAMES
from pi_companion.rules.track_board import TrackBoard, as_track
from pi_companion.vision.sightings import Point

LONGEST = 100
"""The finish of the longest board that can be drawn. Its spaces just hold two pieces side by side."""

# Millimetres on the paper, across the top of an own board.
_TITLE_BAND, _TREE_BAND = 30.0, 62.0
_TREE_PITCH = 55.0
# Millimetres before any shrinking.
_MARGIN, _CLOSEST_ROWS, _FURTHEST_ROWS = 24.0, 42.0, 84.0
_SHORTEST_STEP, _LONGEST_STEP = 37.0, 46.0
_SHRINKING = 0.98


@dataclass(frozen=True, eq=False)
class Plan:
    """A long path is drawn on a larger page, which `zoom` shrinks to the paper. `track` is on that page."""

    key: str
    board: TrackBoard
    track: Track
    zoom: float = 1.0
    tree_spots: tuple[Point, ...] = ()
    title_place: tuple[Point, float] = ((0, 0), 0)
    """The middle and the width of an own board's title, on the paper."""

    @property
    def name(self) -> str:
        return self.board.name or GAMES[self.board.game].title

    @property
    def first_name(self) -> str:
        return self.board.first_name or GAMES[self.board.game].title

    @cached_property
    def spaces(self) -> tuple[Point, ...]:
        """The middle of each, on the paper."""
        return tuple((x * self.zoom, y * self.zoom) for x, y in self.track.spaces)


def plan_for(board: str | Board) -> Plan:
    """Of a board, or of a bundled board's key. Raises UserError for one that is too long to draw."""
    if isinstance(board, str):
        bundled = as_track(bundled_board(board))
        return Plan(board, bundled, Track(board, bundled.length), tree_spots=TREE_SPOTS.get(board, ()))
    key = next((key for key in BUNDLED if bundled_board(key) == board), None)
    return plan_for(key) if key else _own_plan(as_track(board))


def plain_board(name: str, length: int) -> TrackBoard:
    """What a family's own board begins as."""
    return RaceBoard(name=name, length=length)


def _own_plan(board: TrackBoard) -> Plan:
    if board.length > LONGEST:
        raise UserError(f"A board of up to {LONGEST} spaces can be drawn, and this has {board.length}.")
    has_trees = any(question.hidden_under for question in GAMES[board.game].questions.values())
    band = _TREE_BAND if has_trees else _TITLE_BAND
    zoom = 1.0
    while not (route := _rows(board.length, BOARD_WIDTH / zoom, band / zoom, BOARD_HEIGHT / zoom)):
        zoom *= _SHRINKING
    trees = tuple((BOARD_WIDTH - (n + 0.6) * _TREE_PITCH, band / 2) for n in range(5) if has_trees)
    room = BOARD_WIDTH - len(trees) * _TREE_PITCH
    # The scenery follows from the key, so changing one space leaves the rest of the picture alone.
    key = "own-" + hashlib.sha256(board.picture.encode()).hexdigest()[:12]
    return Plan(
        key, board, Track(key, board.length, route), zoom, trees, ((room / 2, band / 2 + 1), room - 50)
    )


def _rows(length: int, width: float, top: float, bottom: float) -> Route | None:
    """A path that winds to and fro up the page, unless it can't be made long enough."""
    steps, widest, tallest = length + 2, width - 2 * _MARGIN, bottom - top - 2 * _MARGIN
    for rows in range(max(1, round(math.sqrt(steps / 3))), int(tallest / _CLOSEST_ROWS) + 2):
        apart = min(_FURTHEST_ROWS, tallest / max(1, rows - 1))
        turns = (
            (rows - 1) * apart * (math.pi / 2 - 1)
        )  # What a half circle adds to the two rows that it joins.
        across = min(widest, (steps * _LONGEST_STEP - turns) / rows)
        if (rows * across + turns) / steps >= _SHORTEST_STEP:
            ends = (width - across) / 2, (width + across) / 2
            lowest = (top + bottom + (rows - 1) * apart) / 2
            return apart / 2, [(x, lowest - row * apart) for row in range(rows) for x in ends[:: (-1) ** row]]
    return None
