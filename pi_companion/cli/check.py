"""`check`: prove that a board can be won, and say how long it takes."""

import argparse
import json
from pathlib import Path

from pi_companion.boards import load_board
from pi_companion.boards.check import SECONDS_A_TURN, Report, check_board
from pi_companion.cli.referee import add_board_arguments
from pi_companion.errors import UserError
from pi_companion.rules.board_sheet import BoardError
from pi_companion.rules.catalog import GAMES
from pi_companion.rules.track_board import TrackBoard
from pi_companion.store.files import write_atomically

MAX_GAMES = 100_000
PLOT_SUFFIXES = (".png", ".svg", ".pdf")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_board_arguments(parser)
    parser.add_argument("--younger", action="store_true", help="everyone uses the younger rules")
    parser.add_argument("--games", type=int, help="how many games to simulate, for finer figures")
    parser.add_argument("--plot", type=Path, metavar="FILE.png", help="chart where players land")


def run(arguments: argparse.Namespace) -> int:
    if arguments.games is not None and not 1 <= arguments.games <= MAX_GAMES:
        raise UserError(
            "--games takes 1 to {most}, not {games}.", most=f"{MAX_GAMES:,}", games=f"{arguments.games:,}"
        )
    if arguments.plot and arguments.plot.suffix.lower() not in PLOT_SUFFIXES:
        raise UserError(
            "{plot}: a plot's name must end in one of {listed}.",
            plot=arguments.plot,
            listed=", ".join(PLOT_SUFFIXES),
        )
    board = load_board(arguments.board)
    house = GAMES[board.game].default_house(arguments.younger) if arguments.house is None else arguments.house
    try:
        report = check_board(board, house, younger=arguments.younger, games=arguments.games)
    except BoardError as error:
        raise BoardError("{board}: {error}", board=arguments.board, error=error) from None
    if arguments.plot:
        # The drawing libraries take longer to load than a small board takes to prove.
        from pi_companion.boards.plot import plot_landings

        write_atomically(arguments.plot, plot_landings(report, arguments.plot.suffix.lower()))
    print(json.dumps(report.as_json()) if arguments.json else _in_words(report, arguments.board))
    return 0


def _in_words(report: Report, source: str) -> str:
    house = f" with {', '.join(report.house)}" if report.house else ""
    proved = ": a lone player can always still win" if isinstance(report.board, TrackBoard) else ""
    lines = [
        f"{source} is playable{house}{proved}.",
        f"In {report.games:,} simulated games of three, counting everybody's turns until it is decided:",
        f"  Half took at most {report.percentile(50)} turns, and 95% at most {report.percentile(95)}.",
        f"  At a guess of {SECONDS_A_TURN} seconds a turn, that is {report.minutes(50)} minutes,"
        f" and seldom more than {report.minutes(95)}.",
    ]
    if report.chance_of_winning is None:
        lines.append(
            f"  The first player's edge over a fair third of the wins was {report.first_player_edge:+.1%}"
            f" (chance alone gives up to {report.edge_margin:.1%})."
        )
    else:
        lines.append(f"The chance that everybody wins is {report.chance_of_winning:.0%}.")
    if report.unfinished:
        lines.append(f"  {report.unfinished:,} were given up as too long, so the true turns are higher.")
    return "\n".join(lines)
