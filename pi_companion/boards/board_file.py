"""From a board file's text to its board, and back."""

from collections.abc import Mapping
from dataclasses import replace
from typing import cast

from pi_companion.boards import toml_text
from pi_companion.errors import NewerFormatError, UserError
from pi_companion.rules.board import Board
from pi_companion.rules.board_sheet import (
    BoardError,
    BoardSheet,
    NewerBoardError,
    read_number,
    read_table,
    read_text,
    read_word,
    refuse_unknown_keys,
)
from pi_companion.rules.catalog import GAMES
from pi_companion.rules.spelling import either
from pi_companion.store.versions import check_version

BOARD_VERSION = 1


def parse_board(data: bytes | str, source: str = "the board") -> Board:
    """Read a board file's contents. `source` names the file in a BoardError."""
    try:
        return _read_board(read_table(toml_text.load(toml_text.decode(data))))
    except BoardError as error:
        raise type(error)("{source}: {problem}", source=source, problem=error) from None


def _read_board(values: Mapping[str, object]) -> Board:
    if not values:
        raise BoardError(
            'the file is empty. Begin with game = "...", naming {choices}.', choices=either(GAMES)
        )
    _check_board_version(read_number(values.get("version", BOARD_VERSION), "the version"))
    if "game" not in values:
        raise BoardError(
            'the game is missing. Begin with game = "...", naming {choices}.', choices=either(GAMES)
        )
    board_type = GAMES[read_word(values["game"], GAMES, "the game")].board_type
    known = ("version", "game", "name", "scenery", *board_type.file_keys())
    refuse_unknown_keys(values, known, f"a {board_type.game} board")
    board = board_type.read(BoardSheet(values))
    return (
        replace(board, scenery=read_text(values["scenery"], "the scenery")) if "scenery" in values else board
    )


def _check_board_version(version: int) -> None:
    try:
        check_version(version, BOARD_VERSION, "this board")
    except UserError as error:
        raise (NewerBoardError if isinstance(error, NewerFormatError) else BoardError)(str(error)) from None


def board_to_toml(board: Board) -> str:
    """The board as a file that `parse_board` reads back unchanged."""
    settings = {"version": BOARD_VERSION, "game": board.game, "name": board.name, **board.written_settings()}
    tables = {key: settings.pop(key) for key in board.tables}
    lines = [f"{key} = {toml_text.dump(value)}" for key, value in settings.items() if value not in ("", ())]
    if board.scenery is not None:
        lines.append(f"scenery = {toml_text.dump(board.scenery)}")
    for key, table in tables.items():
        lines += ["", f"[{key}]", *toml_text.dump_lines(cast(Mapping[str, object], table))]
    return "\n".join(lines) + "\n"
