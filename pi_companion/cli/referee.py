"""`referee`: the rules alone, one input a line."""

import argparse
import io
import json
import sys

from pi_companion.boards import load_board
from pi_companion.rules.catalog import GAMES, new_game
from pi_companion.rules.game import Game
from pi_companion.rules.inputs import AskRoll, IllegalInput, PlayOn
from pi_companion.rules.model import Event, State, Step


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_board_arguments(parser)
    parser.add_argument(
        "--players", type=comma_list, default=["red", "blue"], help="in seat order (default: red,blue)"
    )
    parser.add_argument("--younger", type=comma_list, default=[], help="those who use the younger rules")


def add_board_arguments(parser: argparse.ArgumentParser) -> None:
    """The arguments that `check` has too."""
    parser.add_argument("board", metavar="BOARD.toml", help="a board file, or the key of a bundled board")
    parser.add_argument("--house", type=comma_list, help="the game's house rules, with commas between")
    parser.add_argument("--json", action="store_true", help="print JSON Lines")


def comma_list(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]


def run(arguments: argparse.Namespace) -> int:
    board = load_board(arguments.board)
    usual_house = GAMES[board.game].default_house(bool(arguments.younger))
    house = usual_house if arguments.house is None else arguments.house
    game = new_game(board, arguments.players, arguments.younger, house)
    _forgive_odd_bytes()
    step = game.start()
    if not arguments.json:
        print(_story(game, step), flush=True)
    for line in filter(None, map(str.strip, sys.stdin)):
        try:
            step = game.apply(step.state, line)
        except IllegalInput as error:
            print(error, file=sys.stderr)
            step = Step(step.state, ())
        print(json.dumps(game.summary(step.state)) if arguments.json else _story(game, step), flush=True)
    return 0


def _forgive_odd_bytes() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


def _story(game: Game, step: Step) -> str:
    return "\n".join([*map(_event_line, step.events), game.describe(step.state), _question(game, step.state)])


def _event_line(event: Event) -> str:
    move = "" if event.end is None else f" from {event.start} to {event.end}"
    facts = ", ".join(f"{name} {value}" for name, value in event.facts.items() if not move)
    return f"  {event.player}: {event.kind.replace('-', ' ')}{move}{facts and f' ({facts})'}"


def _question(game: Game, state: State) -> str:
    if (ask := game.asking(state)) is None:
        offer = f" Type {PlayOn()} to let the others finish." if game.can_play_on(state) else ""
        return f"{game.outcome_in_words(state)}.{offer}"
    wanted = f"roll ({ask.purpose})" if isinstance(ask, AskRoll) else ask.topic
    return f"{state.turn}, your {wanted}: {game.answers_in_words(state)}?"
