"""Seconds of speech in an ordinary turn: python -m benchmarks.speech

An ordinary turn is a throw and one move, with no question. Its sounds count as speech.
"""

import random
import tempfile
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from statistics import mean, median

from pi_companion.boards import BUNDLED
from pi_companion.cues import Cue, Sound
from pi_companion.devices.protocols import SAMPLE_RATE
from pi_companion.narration.phrasebook import load_phrasebook
from pi_companion.speech.fakes import SilentVoice
from pi_companion.speech.renderer import Renderer
from pi_companion.store.files import default_home
from pi_companion.store.journal import Journal
from pi_companion.store.settings import Settings
from tests.evening import Evening

GAMES = 5
TARGETS = {"full": 4.0, "brief": 2.0}


class _Tape(SilentVoice):
    """Cuts all that is performed into turns, each of which opens with its player's tune."""

    def __init__(self) -> None:
        super().__init__()
        self.turns: list[list[Cue]] = [[]]

    def perform(self, cue: Cue) -> None:
        if isinstance(cue, Sound) and cue.name.startswith("tune-"):
            self.turns.append([])
        self.turns[-1].append(cue)


def _turns(board: str, chatter: str) -> tuple[list[list[Cue]], list[list[Cue]]]:
    """Every turn of a few games, and the ordinary ones among them."""
    tape, settings = _Tape(), Settings().changed(chatter=chatter)
    deeds: dict[int, int] = {}
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Evening(Path(home), settings, voice=lambda _: tape, journal=Journal(None))) as evening,
    ):
        for seed in range(GAMES):
            chance = random.Random(seed)
            evening.parts.new_seed = partial(str, seed)
            evening.begin(board, ("red", "blue", "green"))
            while evening.view.scene == "game":
                turn = len(tape.turns) - 1
                deeds[turn] = deeds.get(turn, 0) + 1
                evening.do_as_asked(chance)
    return [tape.turns[turn] for turn in deeds], [tape.turns[turn] for turn in deeds if deeds[turn] == 2]


def main() -> None:
    book = load_phrasebook("en")
    with closing(Renderer(default_home(), book.voice, book.espeak)) as renderer:
        if renderer.engine is None:
            raise SystemExit(renderer.fault)
        seconds = cache(lambda cue: len(renderer.render(cue)) / SAMPLE_RATE)
        print(f"Median seconds of speech in a turn, rendered by {renderer.engine}")
        for chatter, target in TARGETS.items():
            for board in BUNDLED:
                every, ordinary = (
                    [sum(map(seconds, turn)) for turn in turns] for turns in _turns(board, chatter)
                )
                print(
                    f"  {chatter:5} {board:18} any {median(every):.2f}, ordinary {median(ordinary):.2f},"
                    f" of which {mean(turn <= target for turn in ordinary):.0%} are within {target} s"
                )


if __name__ == "__main__":
    main()
