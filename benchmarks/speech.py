"""Seconds of speech in an ordinary turn: python -m benchmarks.speech [BOARD...]

A short turn is a throw and one move, with no question put. An ordinary turn is a short one with nothing else
to act on: no card, sword, rest or win. Sounds and lessons count as speech. A story is told between turns.
"""

import itertools
import math
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from statistics import mean, median

from pi_companion.boards import BUNDLED
from pi_companion.cues import Cue, Say, Sound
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


@dataclass(frozen=True)
class _Turns:
    every: list[list[Cue]]
    short: list[list[Cue]]
    """With any story that follows them."""
    ordinary: list[list[Cue]]


def _turns(board: str, chatter: str) -> _Turns:
    tape, settings = _Tape(), Settings().changed(chatter=chatter)
    deeds: Counter[int] = Counter()
    keys: dict[str, str] = {}
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Evening(Path(home), settings, voice=lambda _: tape, journal=Journal(None))) as evening,
    ):
        for seed in range(GAMES):
            chance = random.Random(seed)
            evening.parts.new_seed = partial(str, seed)
            evening.begin(board, ("red", "blue", "green"))
            while evening.view.scene == "game":
                deeds[len(tape.turns) - 1] += 1
                evening.do_as_asked(chance)
                keys |= {said.text: said.phrase for said in evening.view.said}
    short = [tape.turns[turn] for turn in deeds if deeds[turn] == 2]
    return _Turns([tape.turns[turn] for turn in deeds], short, list(_ordinary(short, keys)))


def _ordinary(turns: list[list[Cue]], keys: dict[str, str]) -> Iterator[list[Cue]]:
    """`keys` has the phrase that each sentence came from."""
    to_act_on = {key for key, phrase in load_phrasebook("en").phrases.items() if phrase.keep}
    for turn in turns:
        phrases = [keys.get(cue.text, "") if isinstance(cue, Say) else "" for cue in turn]
        story_at = next((at for at, key in enumerate(phrases) if key.startswith("story.")), len(turn))
        if to_act_on.isdisjoint(phrases):
            yield turn[:story_at]


def main() -> None:
    book = load_phrasebook("en")
    with closing(Renderer(default_home(), book.voice, book.espeak)) as renderer:
        if renderer.engine is None:
            raise SystemExit(renderer.fault)
        seconds = cache(lambda cue: len(renderer.render(cue)) / SAMPLE_RATE)
        print(
            f"Seconds of speech in a turn, by {renderer.engine}: the median, and the share within the target"
        )
        for (chatter, target), board in itertools.product(TARGETS.items(), sys.argv[1:] or BUNDLED):
            figures = []
            for kind, turns in vars(_turns(board, chatter)).items():
                lengths = [sum(map(seconds, turn)) for turn in turns] or [math.nan]
                figures.append(
                    f"{kind} {median(lengths):.1f}, {mean(each <= target for each in lengths):.0%}"
                )
            print(f"  {chatter:5} ({target:.0f} s) {board:18} {'; '.join(figures)}")


if __name__ == "__main__":
    main()
