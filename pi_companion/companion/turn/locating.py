"""Which piece is where. The camera knows only the name of what stands on a place."""

from collections.abc import Mapping, Sequence

from pi_companion.rules.board import Board
from pi_companion.rules.model import Piece, Place
from pi_companion.vision.sightings import Occupancy

Likely = Mapping[Piece, Sequence[Place]]
"""For each piece, the places where it would be no surprise, the most hoped for first."""


def locate(board: Board, likely: Likely, seen: Occupancy) -> dict[Piece, Place | None]:
    """Each piece's place, or None where the table doesn't tell."""
    found: dict[Piece, Place | None] = dict.fromkeys(likely)
    for name in {piece.name for piece in likely}:
        alike = {piece: places for piece, places in likely.items() if piece.name == name}
        found |= _locate_alike(board, name, alike, seen)
    return found


def _locate_alike(board: Board, name: str, likely: Likely, seen: Occupancy) -> dict[Piece, Place | None]:
    sightings = [place for place in seen.places_of(name) if place in board.route(name)]
    found: dict[Piece, Place | None] = {}
    # A piece with one place to be has the first claim on it, so what is left over is the one that moves.
    for piece in sorted(likely, key=lambda piece: len(likely[piece])):
        if (place := next((place for place in likely[piece] if place in sightings), None)) is not None:
            sightings.remove(place)
            found[piece] = place

    def unlikeliness(piece: Piece, place: Place) -> tuple[bool, bool, bool, int]:
        """One that is on its way, or has plainly left its place, is likelier than one that may be hidden."""
        last = likely[piece][-1]
        has_left = last in seen.clear and name not in seen.on(last)
        distance = abs(board.steps_between(name, last, place))
        return board.is_retired(name, last), not has_left, len(likely[piece]) == 1, distance

    for place in sightings:
        if missing := [piece for piece in likely if piece not in found]:
            found[min(missing, key=lambda piece: unlikeliness(piece, place))] = place
    unseen = (piece for piece in likely if piece not in found)
    return found | {piece: _place_of_unseen(board, name, likely[piece], seen) for piece in unseen}


def _place_of_unseen(board: Board, name: str, likely: Sequence[Place], seen: Occupancy) -> Place | None:
    if not seen.clear.issuperset(place for place in likely if place in board.watched):
        return None
    piles = [place for place in likely if board.stacks and name in seen.on(place)]
    if not piles:
        return board.aside(name)
    # On a pile, nothing shows whether a piece has come from the unwatched place or is still there.
    can_tell = len(piles) == 1 and board.aside(name) not in likely
    return piles[0] if can_tell else None
