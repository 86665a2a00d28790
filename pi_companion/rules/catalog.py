"""The games that exist, their board files, and how to begin one."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from pi_companion.errors import NewerFormatError, UserError
from pi_companion.formats.versions import check_version
from pi_companion.games.deep_dark_wood.rules import DeepDarkWood
from pi_companion.games.race.rules import Race
from pi_companion.games.witchs_castle.rules import WitchsCastle
from pi_companion.rules import toml_text
from pi_companion.rules.board import (
    Board,
    BoardError,
    BoardSheet,
    NewerBoardError,
    read_number,
    read_table,
    read_text,
    read_word,
    refuse_unknown_keys,
)
from pi_companion.rules.model import Game
from pi_companion.rules.spelling import either, keyword, quoted, suggestion

_ALL: tuple[type[Game], ...] = (DeepDarkWood, WitchsCastle, Race)
GAMES: Mapping[str, type[Game]] = {game.key: game for game in _ALL}
MARKERS: Mapping[int, str] = {number: name for game in _ALL for number, name in game.markers.items()}
"""Every answer that can be held up to the camera, by the number of the marker printed on it."""

BOARD_VERSION = 1
MAX_PLAYERS = 4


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
    known = ("version", "game", "name", "scenery", "length", *board_type.settings, "spaces")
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
    settings = {"version": BOARD_VERSION, "game": board.game, "name": board.name, "length": board.length}
    settings |= board.written_settings()
    lines = [f"{key} = {toml_text.dump(value)}" for key, value in settings.items() if value not in ("", ())]
    if board.scenery is not None:
        lines.append(f"scenery = {toml_text.dump(board.scenery)}")
    lines += ["", "[spaces]"]
    lines += [f"{space} = {toml_text.dump(board.written_space(space))}" for space in sorted(board.spaces)]
    return "\n".join(lines) + "\n"


def new_game(
    board: Board, players: Iterable[str], younger: Iterable[str] = (), house: Iterable[str] = ()
) -> Game:
    """The game for these players in seat order, or a UserError that names the mistake."""
    game = GAMES[board.game]
    seats = _seats(players)
    little_ones = frozenset(_seat_of(name, seats) for name in younger)
    return game(board, seats, little_ones, frozenset(_house_rule(name, game) for name in house))


def _seats(players: Iterable[str]) -> tuple[str, ...]:
    seats = tuple(" ".join(player.split()) for player in players)
    if not 1 <= len(seats) <= MAX_PLAYERS:
        raise UserError(f"A game takes 1 to {MAX_PLAYERS} players, not {len(seats)}.")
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
