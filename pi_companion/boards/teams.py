"""What the camera is told about a board that is laid out for its players."""

from collections import Counter
from collections.abc import Sequence

from pi_companion.rules.board import Board
from pi_companion.rules.catalog import outset
from pi_companion.rules.model import Place
from pi_companion.rules.track_board import TrackBoard
from pi_companion.vision.teams import Team


def teams_on(board: Board, places: Sequence[Place] | None = None) -> dict[str, Team]:
    """For `Calibration.teams`, given the place of each space. There are none on a track."""
    if isinstance(board, TrackBoard) or (board.lies_loose and places is None):
        return {}
    places = board.watched if places is None else places
    sizes = Counter(piece.name for piece in outset(board, board.seats or ("anybody",)))
    return {
        name: Team(
            size, tuple(space for at in board.route(name) for space, its in enumerate(places) if its == at)
        )
        for name, size in sizes.items()
    }
