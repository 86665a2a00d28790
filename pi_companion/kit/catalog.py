"""Finds each game's kit in its folder."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from pi_companion.boards import bundled_board
from pi_companion.errors import UserError
from pi_companion.kit.design import Kit
from pi_companion.kit.tracks.design import TrackKit
from pi_companion.rules.board import Board
from pi_companion.rules.catalog import GAMES, TRACKS, package_of
from pi_companion.rules.track_board import TrackBoard


@cache
def kit_type(game: str) -> type[Kit[Any]] | None:
    """A track that declares no kit gets the plain one."""
    name = f"{package_of(game)}.kit"
    if not find_spec(name):
        return TrackKit if game in TRACKS else None
    classes = (each for each in vars(import_module(name)).values() if isinstance(each, type))
    return next(each for each in classes if issubclass(each, Kit) and each.__module__ == name)


def kit_for(board: str | Board) -> Kit[Any]:
    """Of a board, or of a bundled board's key. Raises UserError for one that can't be drawn."""
    if isinstance(board, str):
        board = bundled_board(board)
    if kit := kit_type(board.game):
        return kit(board)
    raise UserError("{title} has no printed kit.", title=GAMES[board.game].title)


def plain_board(name: str, length: int) -> TrackBoard:
    """What a family's own board begins as."""
    return next(track for track in TRACKS.values() if track.for_made_up_games)(name=name, length=length)
