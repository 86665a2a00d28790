"""`check`: prove that a board can be won, and say how long it takes."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from pi_companion.boards import load_board
from pi_companion.boards.check import SECONDS_A_TURN, USUAL_PLAYERS, Report, check_board
from pi_companion.cli.referee import add_board_arguments, comma_list
from pi_companion.errors import UserError
from pi_companion.rules.board_sheet import BoardError
from pi_companion.rules.catalog import GAMES, MAX_PLAYERS
from pi_companion.rules.spelling import quoted
from pi_companion.rules.track_board import TrackBoard
from pi_companion.store.files import write_atomically
from pi_companion.store.settings import OLDEST_FOR_YOUNGER_RULES

MAX_GAMES = 100_000
PLOT_SUFFIXES = (".png", ".svg", ".pdf")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_board_arguments(parser)
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--younger", action="store_true", help="everyone uses the younger rules")
    who.add_argument(
        "--ages",
        type=comma_list,
        metavar="3,6",
        help=f"the players, in order; up to {OLDEST_FOR_YOUNGER_RULES} has the younger rules",
    )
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
    ages = _ages(arguments.ages) if arguments.ages is not None else []
    younger = [age <= OLDEST_FOR_YOUNGER_RULES for age in ages] or [arguments.younger] * USUAL_PLAYERS
    house = GAMES[board.game].default_house(any(younger)) if arguments.house is None else arguments.house
    try:
        report = check_board(board, house, younger=younger, games=arguments.games)
    except BoardError as error:
        raise BoardError("{board}: {error}", board=arguments.board, error=error) from None
    if arguments.plot:
        # The drawing libraries take longer to load than a small board takes to prove.
        from pi_companion.boards.plot import plot_landings

        write_atomically(arguments.plot, plot_landings(report, arguments.plot.suffix.lower()))
    print(json.dumps(report.as_json()) if arguments.json else _in_words(report, arguments.board, ages))
    return 0


def _ages(typed: Sequence[str]) -> list[int]:
    if not 1 <= len(typed) <= MAX_PLAYERS or not all(age.isdecimal() and len(age) < 4 for age in typed):
        raise UserError(
            "--ages takes 1 to {most} ages in whole years, such as 3,6. It was given {typed}.",
            most=MAX_PLAYERS,
            typed=quoted(",".join(typed)),
        )
    return list(map(int, typed))


def _in_words(report: Report, source: str, ages: Sequence[int]) -> str:
    house = f" with {', '.join(report.house)}" if report.house else ""
    proved = ": a lone player can always still win" if isinstance(report.board, TrackBoard) else ""
    lines = [
        f"{source} is playable{house}{proved}.",
        f"In {report.games:,} simulated games for {len(report.wins)},"
        " counting everybody's turns until it is decided:",
        f"  Half took at most {report.percentile(50)} turns, and 95% at most {report.percentile(95)}.",
        f"  At a guess of {SECONDS_A_TURN} seconds a turn, that is {report.minutes(50)} minutes,"
        f" and seldom more than {report.minutes(95)}.",
    ]
    if report.chance_of_winning is None and ages:
        shares = (
            f"{share:.0%} by the child of {age}" for share, age in zip(report.shares, ages, strict=True)
        )
        lines.append(f"  They were won {', '.join(shares)} (give or take {report.edge_margin:.0%}).")
        game = GAMES[report.board.game]
        is_mixed = min(ages) <= OLDEST_FOR_YOUNGER_RULES < max(ages)
        if is_mixed and game.rule_for_mixed_ages not in ("", *report.house):
            house = ",".join((*report.house, game.rule_for_mixed_ages))
            lines.append(f"  For mixed ages, try --house {house}.")
    elif report.chance_of_winning is None:
        lines.append(
            f"  The first player's edge over a fair third of the wins was {report.first_player_edge:+.1%}"
            f" (chance alone gives up to {report.edge_margin:.1%})."
        )
    else:
        lines.append(f"The chance that everybody wins is {report.chance_of_winning:.0%}.")
    if report.unfinished:
        lines.append(f"  {report.unfinished:,} were given up as too long, so the true turns are higher.")
    return "\n".join(lines)
