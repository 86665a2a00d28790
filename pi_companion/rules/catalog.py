"""The games that exist, and how to begin one."""

from collections.abc import Iterable, Mapping
from importlib import import_module, resources
from inspect import isabstract

from pi_companion.errors import UserError
from pi_companion.rules.board import Board
from pi_companion.rules.game import Game
from pi_companion.rules.model import Piece, Place
from pi_companion.rules.spelling import keyword, plain, quoted, suggestion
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

MAX_PLAYERS = 4


def package_of(game: str) -> str:
    """The name of the package that holds all of a game's files."""
    return GAMES[game].__module__.removesuffix(".rules")


def new_game(
    board: Board, players: Iterable[str], younger: Iterable[str] = (), house: Iterable[str] = ()
) -> Game:
    """The game for these players in seat order, or a UserError that names the mistake."""
    game = GAMES[board.game]
    seats = _seats([plain(player) for player in players] if board.seats else players, game.fewest_players)
    if board.seats and (stranger := next((each for each in seats if each not in board.seats), None)):
        raise UserError(
            "This board has no place for {stranger}. {advice}",
            stranger=quoted(stranger),
            advice=suggestion(stranger, board.seats),
        )
    little_ones = frozenset(_seat_of(name, seats) for name in younger)
    return game(board, seats, little_ones, frozenset(_house_rule(name, game) for name in house))


def outset(board: Board, players: tuple[str, ...]) -> Mapping[Piece, Place]:
    """Where the pieces would stand at the start, however many or few these players are."""
    return GAMES[board.game](board, players, frozenset(), frozenset()).start().state.places if players else {}


def _seats(players: Iterable[str], fewest: int) -> tuple[str, ...]:
    seats = tuple(" ".join(player.split()) for player in players)
    if not fewest <= len(seats) <= MAX_PLAYERS:
        raise UserError(
            "This game takes {fewest} to {most} players, not {number}.",
            fewest=fewest,
            most=MAX_PLAYERS,
            number=len(seats),
        )
    folded = [player.casefold() for player in seats]
    for player in seats:
        if not player:
            raise UserError("Every player needs a name.")
        if folded.count(player.casefold()) > 1:
            raise UserError("Two players are called {player}.", player=quoted(player))
    return seats


def _seat_of(name: str, seats: tuple[str, ...]) -> str:
    for player in seats:
        if player.casefold() == " ".join(name.casefold().split()):
            return player
    raise UserError(
        "{name} is given younger rules but isn't playing. {advice}",
        name=quoted(name),
        advice=suggestion(name, seats),
    )


def _house_rule(name: str, game: type[Game]) -> str:
    if keyword(name) in game.house_rules:
        return keyword(name)
    advice = suggestion(name, game.house_rules) if game.house_rules else "Its board file sets its rules."
    raise UserError(
        "{title} has no house rule {name}. {advice}", title=game.title, name=quoted(name), advice=advice
    )
