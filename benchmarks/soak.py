"""Kills, mischief and many games: python -m benchmarks.soak [kills] [games] [toddler] [muddles] [memory]"""

import logging
import multiprocessing
import os
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from pathlib import Path

from pi_companion.boards import BUNDLED, bundled_board
from pi_companion.companion.seating import LAMP_COLOURS
from pi_companion.rules.catalog import GAMES as RULES
from pi_companion.speech.fakes import PacedVoice, SilentVoice
from pi_companion.store.journal import Journal, Record
from pi_companion.store.settings import Settings
from tests.evening import Evening
from tests.mayhem import make_mischief, reach_a_new_game
from tests.toddler import HARMS, leave_alone

KILLS, GAMES = 500, 200
TODDLERS, ACTIONS_EACH = 200, 500


def _play_until_killed(home: Path, seed: int, announced: Connection) -> None:
    """Carry on with the stored game, and report the inputs as they stand at every sentence."""

    def report(_: str) -> None:
        if record := evening.companion.game_record():
            announced.send(record)

    chance, evening = random.Random(seed), Evening(home, on_said=report)
    evening.companion.greet()
    offered = evening.view.scene == "carry-on"
    evening.press("go")
    record = evening.companion.game_record()
    # If the last piece was on its way home, carrying on only tells the story and puts the game away.
    carried_on = record is not None and (record.put_away or evening.view.scene in ("game", "ending"))
    announced.send((record if offered and carried_on else None,))
    while True:
        evening.play_out(chance)
        evening.begin(chance.choice(BUNDLED))


def kills() -> bool:
    chance, lost, not_resumed, to_resume = random.Random(0), 0, 0, 0
    stored: Record | None = None
    with tempfile.TemporaryDirectory() as folder:
        for trial in range(KILLS):
            ours, theirs = multiprocessing.Pipe(duplex=False)
            player = multiprocessing.get_context("fork").Process(
                target=_play_until_killed, args=(Path(folder), trial, theirs)
            )
            player.start()
            theirs.close()
            while isinstance(news := ours.recv(), Record):
                pass
            (resumed,) = news
            if stored and stored.inputs:
                to_resume += 1
                not_resumed += not (_holds(resumed, stored) and resumed.seed == stored.seed)
            last, deadline = None, time.monotonic() + chance.uniform(0, 0.15)
            while ours.poll(max(0.0, deadline - time.monotonic())) and time.monotonic() < deadline:
                last = ours.recv()
            os.kill(player.pid or 0, signal.SIGKILL)
            player.join()
            with suppress(EOFError, OSError):
                while True:
                    last = ours.recv()
            with closing(Journal(Path(folder))) as journal:
                stored = journal.unfinished()
                lost += last is not None and not _holds(journal.game(last.seed), last)
        damaged = len(list(Path(folder).glob("games.sqlite.damaged*")))
    print(
        f"{KILLS} kills: {lost} lost an announced input, {not_resumed} of {to_resume} games in progress "
        f"failed to resume, {damaged} damaged the journal"
    )
    return not (lost or not_resumed or damaged)


def _holds(stored: Record | None, announced: Record) -> bool:
    return stored is not None and stored.inputs[: len(announced.inputs)] == announced.inputs


def _mashed_game(home: Path, seed: int) -> None:
    chance = random.Random(seed)
    board = BUNDLED[seed % len(BUNDLED)]
    players = LAMP_COLOURS[: chance.randint(RULES[bundled_board(board).game].fewest_players, 4)]
    settings = Settings(confirm=chance.random() < 0.2, language=chance.choice(["en", "de"]))
    voice = PacedVoice if chance.random() < 0.2 else lambda _: SilentVoice()
    with closing(Evening(home, settings, voice=voice, journal=Journal(None))) as evening:
        evening.parts.new_seed = lambda: chance.randbytes(8).hex()
        evening.begin(board, players, robot=players[-1] if seed % 4 == 0 and players[1:] else None)
        for _ in range(40):
            (make_mischief if chance.random() < 0.4 else Evening.do_as_asked)(evening, chance)
        evening.sight.fault = None
        if evening.view.scene != "game":
            reach_a_new_game(evening)
        evening.sight.board = evening.view.table
        while evening.view.scene == "game":
            if evening.clock.now() > 4 * 3600:
                raise AssertionError(f"Nobody has won after four hours: {evening.view}")
            evening.do_as_asked(chance)


def games() -> bool:
    failures = 0
    for seed in range(GAMES):
        with tempfile.TemporaryDirectory() as home:
            try:
                _mashed_game(Path(home), seed)
            except Exception:
                logging.exception("Game %d failed", seed)
                failures += 1
    print(f"{GAMES:,} games with mashed buttons and faults: {failures} crashed or got stuck")
    return not failures


def toddler() -> bool:
    harms: Counter[str] = Counter()
    for seed in range(TODDLERS):
        with tempfile.TemporaryDirectory() as home:
            harms += leave_alone(Path(home), seed, ACTIONS_EACH)
    counts = ", ".join(f"{harms[harm]:,} {harm}" for harm in HARMS)
    print(f"{TODDLERS * ACTIONS_EACH:,} presses, holds and taps by toddlers: {counts}")
    return not harms


def muddles() -> bool:
    from benchmarks.muddles import game_and_table_agree  # It loads OpenCV, as `memory` does.

    return game_and_table_agree()


def memory() -> bool:
    from benchmarks.memory import memory_is_flat  # OpenCV's threads would not survive the forks in `kills`.

    return memory_is_flat()


def main() -> None:
    logging.basicConfig(level=logging.ERROR)
    trials = {trial.__name__: trial for trial in (kills, games, toddler, muddles, memory)}
    results = [trials[name]() for name in sys.argv[1:] or trials]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
