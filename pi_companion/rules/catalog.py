"""The games that exist, their board files, and how to begin one."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from importlib import import_module, resources
from inspect import isabstract
from typing import cast

from pi_companion.errors import NewerFormatError, UserError
from pi_companion.formats.versions import check_version
from pi_companion.rules import toml_text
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
from pi_companion.rules.game import Game
from pi_companion.rules.model import Piece, Place
from pi_companion.rules.spelling import either, keyword, plain, quoted, suggestion
from pi_companion.rules.track_board import TrackBoard

GAME_FOLDERS = resources.files("pi_companion") / "games"


def _find_games() -> list[type[Game]]:
    """Each folder's `rules.py` holds one game."""
    folders = (folder.name for folder in GAME_FOLDERS.iterdir() if (folder / "rules.py").is_file())
    modules = [import_module(f"pi_companion.games.{folder}.rules") for folder in folders]
    classes = (each for module in modules for each in vars(module).values() if isinstance(each, type))
    games = {each for each in classes if issubclass(each, Game) and not isabstract(each)}
    return sorted(games, key=lambda game: (game.rank, game.key))


_ALL = _find_games()
GAMES: Mapping[str, type[Game]] = {game.key: game for game in _ALL}
TRACKS: Mapping[str, type[TrackBoard]] = {
    game.key: game.board_type for game in _ALL if issubclass(game.board_type, TrackBoard)
}
"""The boards that are taught by tracing a path and marking its spaces."""
MARKERS: Mapping[int, str] = {number: name for game in _ALL for number, name in game.markers.items()}
"""Every answer that can be held up to the camera, by the number of the marker printed on it."""

BOARD_VERSION = 1
MAX_PLAYERS = 4


def package_of(game: str) -> str:
    """The name of the package that holds all of a game's files."""
    return GAMES[game].__module__.removesuffix(".rules")


def parse_board(data: bytes | str, source: str = "the board") -> Board:
    """Read a board file's contents. `source` names the file in a BoardError."""
    try:
        return _read_board(read_table(toml_text.load(toml_text.decode(data))))
    except BoardError as error:
        raise type(error)(f"{source}: {error}") from None


def _read_board(values: Mapping[str, object]) -> Board:
    if not values:
        raise BoardError('the file is empty. A board begins with a line such as game = "race".')
    _check_board_version(read_number(values.get("version", BOARD_VERSION), "the version"))
    if "game" not in values:
        raise BoardError(f'the game is missing. Begin with game = "...", naming {either(GAMES)}.')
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
        raise (NewerBoardError if isinstance(error, NewerFormatError) else BoardError)(error) from None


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


def new_game(
    board: Board, players: Iterable[str], younger: Iterable[str] = (), house: Iterable[str] = ()
) -> Game:
    """The game for these players in seat order, or a UserError that names the mistake."""
    game = GAMES[board.game]
    seats = _seats([plain(player) for player in players] if board.seats else players, game.fewest_players)
    if board.seats and (stranger := next((each for each in seats if each not in board.seats), None)):
        raise UserError(
            f"This board has no place for {quoted(stranger)}. {suggestion(stranger, board.seats)}"
        )
    little_ones = frozenset(_seat_of(name, seats) for name in younger)
    return game(board, seats, little_ones, frozenset(_house_rule(name, game) for name in house))


def outset(board: Board, players: tuple[str, ...]) -> Mapping[Piece, Place]:
    """Where the pieces would stand at the start, however many or few these players are."""
    return GAMES[board.game](board, players, frozenset(), frozenset()).start().state.places if players else {}


def _seats(players: Iterable[str], fewest: int) -> tuple[str, ...]:
    seats = tuple(" ".join(player.split()) for player in players)
    if not fewest <= len(seats) <= MAX_PLAYERS:
        raise UserError(f"This game takes {fewest} to {MAX_PLAYERS} players, not {len(seats)}.")
    folded = [player.casefold() for player in seats]
    for player in seats:
        if not player:
            raise UserError("Every player needs a name.")
        if folded.count(player.casefold()) > 1:
            raise UserError(f"Two players are called {quoted(player)}.")
    return seats


def _seat_of(name: str, seats: tuple[str, ...]) -> str:
    for player in seats:
        if player.casefold() == " ".join(name.casefold().split()):
            return player
    raise UserError(f"{quoted(name)} is given younger rules but isn't playing. {suggestion(name, seats)}")


def _house_rule(name: str, game: type[Game]) -> str:
    if keyword(name) in game.house_rules:
        return keyword(name)
    advice = suggestion(name, game.house_rules) if game.house_rules else "Its board file sets its rules."
    raise UserError(f"{game.title} has no house rule {quoted(name)}. {advice}")
