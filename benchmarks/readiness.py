"""How much of a first game's speech is rendered after 20 s of one core: python -m benchmarks.readiness"""

import random
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psutil

from pi_companion.boards import BUNDLED
from pi_companion.companion.forecast import likeliest_sentences
from pi_companion.companion.seating import Seats
from pi_companion.narration.phrasebook import load_phrasebook
from pi_companion.speech.engines import Piper
from pi_companion.speech.voice_download import model_path
from pi_companion.storage import default_home
from pi_companion.store.board_library import Shelf
from pi_companion.store.settings import Settings
from tests.evening import Evening

SECONDS, GAMES, TARGET = 20, 20, 0.95
FAMILY = Settings().changed(children={"red": {"name": "Mia", "younger": True}, "blue": {"name": "Tom"}})


def _cpu_seconds() -> float:
    return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())


def _rendered_in_time(board: str) -> set[str]:
    """Making the forecast and loading the voice count too."""
    table = next(table for table in Shelf(default_home()).tables() if table.key == board)
    deadline, ready = _cpu_seconds() + SECONDS, set()
    with closing(Piper(model_path(default_home(), load_phrasebook("en").voice))) as piper:
        for say in likeliest_sentences(table, Seats(), FAMILY):
            piper.synthesise(say.spoken)
            if _cpu_seconds() > deadline:
                break
            ready.add(say.text)
    return ready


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
    print(f"Of the sentences said in {GAMES} first games, ready after {SECONDS} s (target {TARGET:.0%})")
    for board in BUNDLED:
        ready = _rendered_in_time(board)
        said = [text for seed in range(GAMES) for text in _said_in_a_first_game(board, seed, ready)]
        print(
            f"  {board:18} {sum(text in ready for text in said) / len(said):.1%}, from {len(ready)} rendered"
        )


if __name__ == "__main__":
    main()
