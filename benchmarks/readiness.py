"""How much of a first game's speech is rendered after 20 s of one core.

python -m benchmarks.readiness [BOARD...]
"""

import random
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import mean

import psutil

from pi_companion.boards import BUNDLED
from pi_companion.companion.forecast import likeliest_sentences
from pi_companion.companion.seating import Seats
from pi_companion.narration.phrasebook import load_phrasebook
from pi_companion.shelf.library import Shelf
from pi_companion.speech.engines import Piper
from pi_companion.speech.manner import manner_of
from pi_companion.speech.voice_download import model_path
from pi_companion.store.files import default_home
from pi_companion.store.settings import Settings
from tests.evening import Evening

SECONDS, GAMES, TARGET = 20, 20, 0.95
LATER = 30
"""A second look, which shows how far off a miss is."""
FAMILY = Settings().changed(children={"red": {"name": "Mia", "younger": True}, "blue": {"name": "Tom"}})


def _cpu_seconds() -> float:
    return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())


def _ready_after(board: str) -> dict[str, float]:
    """The seconds until each sentence is rendered. Making the forecast and loading the voice count too."""
    table = next(table for table in Shelf(default_home()).tables() if table.key == board)
    start, ready_after = _cpu_seconds(), dict[str, float]()
    with closing(Piper(model_path(default_home(), load_phrasebook("en").voice))) as piper:
        for say in likeliest_sentences(table, Seats(), FAMILY):
            piper.synthesise(say.spoken, manner_of(say, FAMILY.pace))
            if (spent := _cpu_seconds() - start) > LATER:
                break
            ready_after.setdefault(say.text, spent)
    return ready_after


def _said_in_a_first_game(board: str, seed: int, ready: set[str]) -> list[str]:
    said: list[str] = []
    with (
        tempfile.TemporaryDirectory() as home,
        closing(
            Evening(Path(home), FAMILY, on_said=said.append, is_rendered=lambda say: say.text in ready)
        ) as evening,
    ):
        chance = random.Random(seed)
        evening.parts.new_seed = lambda: str(seed)
        evening.begin(board)
        while evening.view.scene == "game":
            evening.do_as_asked(chance)
        evening.listen()
        evening.press("left")  # No playing on: the closing story.
        evening.listen()
    return said


def main() -> None:
    print(
        f"Of the sentences said in {GAMES} first games, the share ready (target {TARGET:.0%} in {SECONDS} s)"
    )
    for board in sys.argv[1:] or BUNDLED:
        ready_after = _ready_after(board)
        for seconds in (SECONDS, LATER):
            ready = {text for text, spent in ready_after.items() if spent <= seconds}
            said = [text for seed in range(GAMES) for text in _said_in_a_first_game(board, seed, ready)]
            share = mean(text in ready for text in said)
            print(f"  {board:18} {share:.1%} in {seconds} s, from {len(ready)} rendered")


if __name__ == "__main__":
    main()
