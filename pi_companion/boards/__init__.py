"""Board files: the ones that come with the package, and a family's own.

`load_board` reads one. `check.py` says whether it can be won, by `proof.py`, and how long that takes.
"""

from functools import cache
from importlib.resources import files
from pathlib import Path

from pi_companion.rules.board import Board, BoardError
from pi_companion.rules.catalog import parse_board
from pi_companion.rules.spelling import quoted, suggestion
from pi_companion.rules.toml_text import MAX_BYTES, decode

BUNDLED = ("deep-dark-wood", "witchs-castle", "snakes-and-ladders", "goose-chase", "rainbow-trail")


def bundled_text(key: str) -> str:
    if key not in BUNDLED:
        raise BoardError(f"There is no bundled board {quoted(key)}. {suggestion(key, BUNDLED)}")
    return files(__name__).joinpath(f"{key}.toml").read_text(encoding="utf-8")


@cache
def bundled_board(key: str) -> Board:
    return parse_board(bundled_text(key), key)


def read_board_text(path: Path | str) -> str:
    """The file's text, in whatever encoding it was saved. Where no file has it, a bundled key will do."""
    if str(path) in BUNDLED and not Path(path).is_file():
        return bundled_text(str(path))
    try:
        with Path(path).open("rb") as file:
            return decode(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise BoardError(f"{path}: {error.strerror}.") from None
    except BoardError as error:
        raise BoardError(f"{path}: {error}") from None


def load_board(path: Path | str) -> Board:
    return parse_board(read_board_text(path), str(path))
