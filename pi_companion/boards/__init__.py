"""Board files: the ones that come with each game, and a family's own.

`load_board` reads one. `check.py` says whether it can be won, by `proof.py`, and how long that takes.
"""

import os
import re
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path

from pi_companion.boards.board_file import board_to_toml, parse_board
from pi_companion.boards.toml_text import MAX_BYTES, decode
from pi_companion.rules.board import Board
from pi_companion.rules.board_sheet import BoardError
from pi_companion.rules.catalog import GAMES, package_of
from pi_companion.rules.spelling import keyword, quoted, suggestion

_GAME_OF = {key: game.key for game in GAMES.values() for key in game.boards}
BUNDLED = tuple(_GAME_OF)
# A game's own key means its first board.
_NAMES = {
    **{game: key for key, game in reversed(_GAME_OF.items())},
    **{name: key for key, game in _GAME_OF.items() for name in (key, *GAMES[game].boards[key])},
}
_LONGEST_TITLE = 60


def bundled_text(key: str) -> str:
    if key not in BUNDLED:
        raise BoardError(
            "There is no bundled board {key}. {advice}", key=quoted(key), advice=suggestion(key, BUNDLED)
        )
    return (files(package_of(_GAME_OF[key])) / "boards" / f"{key}.toml").read_text(encoding="utf-8")


@cache
def bundled_board(key: str) -> Board:
    return parse_board(bundled_text(key), key)


def key_of(board: Board) -> str | None:
    """The key of the bundled board that this is in every way."""
    return next((key for key in GAMES[board.game].boards if bundled_board(key) == board), None)


def read_board_text(path: Path | str) -> str:
    """The file's text, in whatever encoding it was saved. Where no file has it, a bundled name will do."""
    if (key := bundled_key(str(path))) and not Path(path).is_file():
        return bundled_text(key)
    try:
        with Path(path).open("rb") as file:
            return decode(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise BoardError("{path}: {reason}.", path=path, reason=error.strerror) from None
    except BoardError as error:
        raise BoardError("{path}: {error}", path=path, error=error) from None


def bundled_key(name: str) -> str | None:
    """The bundled board that somebody means, by its key, its title, its game or another name for it."""
    return _NAMES.get(keyword(name.replace("&", "and")))


def game_text(name: Path | str) -> str:
    """The board that `--game` names: a bundled one, or a file. A file with no name takes the file's."""
    path = Path(name)
    is_a_path = path.suffix or path.parent.name or os.path.lexists(path)
    if not str(name).strip() or not (is_a_path or bundled_key(str(name))):
        advice = suggestion(name, BUNDLED)
        raise BoardError(
            "There is no game called {name}, and no such board file. {advice}",
            name=quoted(name),
            advice=advice,
        )
    return titled(read_board_text(path), path)


def titled(text: str, path: Path | str) -> str:
    """A board file's text, with the file's name as its title if it has none."""
    board = parse_board(text, str(path))
    words = " ".join(re.split(r"[\s_-]+", Path(path).stem)).strip()[:_LONGEST_TITLE]
    if board.name or words.casefold() in ("", "board") or not words.isprintable():
        return text
    return board_to_toml(replace(board, name=words[0].upper() + words[1:]))


def load_board(path: Path | str) -> Board:
    return parse_board(read_board_text(path), str(path))
