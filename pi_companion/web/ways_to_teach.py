"""How each game's own box is taught on the page.

A `track` is traced and marked. A game that lies `loose` shows only its die. A `ring` is laid out by its
folder's `teaching.py`. Any other game plays only on its kit.
"""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Protocol, cast

from pi_companion.boards import bundled_board
from pi_companion.errors import UserError
from pi_companion.rules.board import Board
from pi_companion.rules.catalog import GAMES, TRACKS, package_of
from pi_companion.shelf.boxes import box_of
from pi_companion.shelf.draft import Layout, settings_of
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.sightings import Image, Point


class RingTeaching(Protocol):
    """What a game's `teaching.py` holds."""

    def lay_cross(self, empty: Image, board: Board, taps: Sequence[Point]) -> Layout[Board]: ...

    def lay_ring_of_any_size(
        self, empty: Image, board: Board, ring: Sequence[Point], lanes: Sequence[Sequence[Point]], home: int
    ) -> Layout[Board]: ...

    def learn_pieces(self, empty: Image, layout: Layout[Board], photo: Image) -> Calibration: ...


def way_to_teach(game: str) -> str | None:
    if game in TRACKS:
        return "track"
    if GAMES[game].board_type.lies_loose:
        return "loose"
    return "ring" if find_spec(f"{package_of(game)}.teaching") else None


def ring_teaching(game: str) -> RingTeaching:
    if way_to_teach(game) != "ring":
        raise UserError("Another board is being taught now. Reload the page.")
    return cast(RingTeaching, import_module(f"{package_of(game)}.teaching"))


def how_it_is_taught(game: str) -> dict[str, object]:
    """For the page. A box that is no track is like one of the game's `boards`."""
    if track := TRACKS.get(game):
        marks = {"marks": track.marks(), "options": track.options, "kinds": track.kinds}
        return {"taught": "track", **marks, "boards": [], "box": _box_in_words(game)}
    boards = [
        {
            "name": board.name,
            "hint": GAMES[game].board_hints.get(key, ""),
            "settings": settings_of(board),
            "places": len(board.watched),
        }
        for key in GAMES[game].boards
        for board in [bundled_board(key)]
    ]
    way = way_to_teach(game)
    return {"taught": way, "marks": [], "options": [], "boards": boards, "box": _box_in_words(game)}


def _box_in_words(game: str) -> dict[str, object]:
    box = box_of(game)
    return {
        "name": box.name,
        "hint": box.hint,
        "board_name": box.board_name,
        "advice": box.advice,
        "spaces": [{"kind": space.kind, "label": space.label, "ask": space.ask} for space in box.spaces],
    }
