"""What the camera is told about a board that is laid out for its players."""

from collections import Counter

from pi_companion.rules.board import Board
from pi_companion.rules.catalog import outset
from pi_companion.vision.teams import Team


def teams_on(board: Board) -> dict[str, Team]:
    """For `Calibration.teams`. There are none on a board where any piece can play."""
    sizes = Counter(piece.name for piece in outset(board, board.seats))
    return {
        name: Team(sizes[name], tuple(place for place in board.route(name) if place in board.watched))
        for name in board.seats
    }
