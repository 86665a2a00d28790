"""`pi-companion demo`: a pretend family plays a whole game, seen only through pixels and pins."""

import argparse
import json
import random
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from pi_companion.boards import BUNDLED
from pi_companion.cli.own_board import GAME_HELP, playable_kit
from pi_companion.cli.play_options import PlayOptions, add_rough_option
from pi_companion.cli.referee import comma_list
from pi_companion.companion.remote import View
from pi_companion.companion.seating import Seats
from pi_companion.companion.stepped import Stepped, stepped_companion
from pi_companion.devices.clock import ManualClock
from pi_companion.errors import CompanionError, UserError
from pi_companion.shelf.library import Shelf
from pi_companion.shelf.tables import Table
from pi_companion.store.experience import ExperienceStore
from pi_companion.store.settings import Settings
from pi_companion.virtual.camera import FRAME_TIME
from pi_companion.virtual.family import Family
from pi_companion.virtual.table import VirtualTable

State = Mapping[str, object]

# In seconds of the table's clock, on which a turn takes about three.
LONGEST_STANDSTILL, LONGEST_GAME = 120, 3600
MOST_EVENINGS = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--game", "--board", default=BUNDLED[0], help=GAME_HELP)
    add("--players", type=comma_list, default=("red", "blue"), metavar="red,blue", help="who plays, in order")
    add("--younger", type=comma_list, metavar="red", help="who has the younger rules")
    add("--house", type=comma_list, metavar="short", help="the house rules")
    add("--seed", type=int, metavar="N", help="fixes the throws, the shuffles and the family's choices")
    add("--evenings", type=int, metavar="N", help="play the family's first N games, on as many evenings")
    add_rough_option(parser)
    add("--json", action="store_true", help="print rolls, speech and the final state as JSON Lines")
    parser.set_defaults(table=None, board=None, companion=None)


def run(arguments: argparse.Namespace) -> int:
    evenings = arguments.evenings
    if evenings is not None and not 1 <= evenings <= MOST_EVENINGS:
        raise UserError(
            "--evenings takes 1 to {most}, not {number}.", most=MOST_EVENINGS, number=f"{evenings:,}"
        )
    with tempfile.TemporaryDirectory(prefix="pi-companion-demo-") as home:
        order, experience = PlayOptions(arguments, Shelf(Path(home))), ExperienceStore(None)
        board = order.shelf.add_drawn(playable_kit(arguments.game).board_text)
        seats = order.seats(board)
        if seats is None:
            raise UserError("Name at least one player with --players.")
        settings = order.settings(Settings(), board, seats)
        for evening, seed in zip(range(1, (evenings or 1) + 1), _seeds(arguments.seed), strict=False):
            if evenings:
                print(json.dumps({"evening": evening}) if arguments.json else f"\nEvening {evening}\n")
            state = _play(order, board, seats, settings, experience, seed)
            print(json.dumps(state) if arguments.json else f"\n{_outcome(state)}")
    return 0


def _seeds(first: int | None) -> Iterator[int]:
    chance = random.Random(first)
    yield chance.getrandbits(32) if first is None else first
    while True:
        yield chance.getrandbits(32)


def _outcome(state: State) -> str | None:
    """None while the game is going on."""
    if winner := state.get("winner"):
        return f"The winner is {winner}."
    return f"Everybody has {state['outcome']}." if state.get("outcome") else None


def _play(
    order: PlayOptions, board: Table, seats: Seats, settings: Settings, experience: ExperienceStore, seed: int
) -> State:
    clock = ManualClock()
    table = VirtualTable(clock, board.key, seed, on_start=(), rough=order.camera_faults(), shelf=order.shelf)
    family = Family(table, seats.players, seed)
    with stepped_companion(
        clock,
        table.camera,
        table.pins,
        order.shelf,
        settings=settings,
        listener=order.listener(clock.now),
        seed=seed,
        experience=experience,
    ) as stepped:
        # It has to see the board, and the players too if they have pieces to be known by.
        has_pieces = board.board.entry(seats.players[0]) is not None
        stepped.companion.greet(None, None if has_pieces else seats)
        return _play_to_the_end(stepped, family, clock)


def _play_to_the_end(stepped: Stepped, family: Family, clock: ManualClock) -> State:
    companion = stepped.companion
    state: State = {}
    changed_at = clock.now()
    while not _outcome(state) or companion.view().scene in ("game", "ending"):
        family.act(companion.view(), clock.now())
        clock.advance(FRAME_TIME)
        stepped.sight.look()
        companion.step()
        before, state = state, companion.game_state() or {}
        if state != before:
            changed_at = clock.now()
        if clock.now() > min(changed_at + LONGEST_STANDSTILL, LONGEST_GAME):
            raise CompanionError(_describe_standstill(companion.view(), clock.now()))
    return state


def _describe_standstill(view: View, now: float) -> str:
    last_words = " ".join(sentence.text for sentence in view.said[-3:])
    return (
        f"The demo is stuck after {now:.0f} seconds of play. "
        f"Scene: {view.scene}. Waiting for: {view.asking}. Game: {view.state}. "
        f"Pieces seen: {dict(view.seen)}. Last said: {last_words}"
    )
