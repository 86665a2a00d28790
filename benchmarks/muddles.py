"""Does the game stay with the table? python -m benchmarks.muddles [SCRIPTED [THROUGH_PIXELS [EACH]]]"""

import logging
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from pi_companion.boards import BUNDLED
from tests.unruly.alike import play_with_alike
from tests.unruly.children import MISHAPS, TRACKS, play_a_game
from tests.unruly.judge import CONSEQUENCES, FAULTS, JUDGED, QUESTIONS, STUCK

SCRIPTED, THROUGH_PIXELS = 900, 100
EACH = 100
"""Of the boards whose pieces look alike."""
UNRULY_FOR_EACH_TIDY = 10


Play = Callable[..., tuple[Counter[str], list[str]]]


def game_and_table_agree(
    scripted: int = SCRIPTED, through_pixels: int = THROUGH_PIXELS, each: int = EACH
) -> bool:
    trials: dict[str, tuple[Play, range]] = {
        "at a scripted camera": (play_a_game, range(scripted)),
        "through pixels": (partial(play_a_game, pixels=True), range(SCRIPTED, SCRIPTED + through_pixels)),
        **{f"of {key}": (partial(play_with_alike, key), range(each)) for key in BUNDLED if key not in TRACKS},
    }
    agree = True
    for how, (play, seeds) in trials.items():
        if not seeds:
            continue
        unruly = _play(how, play, seeds, tidy=False)
        judged = [fault for fault in FAULTS if fault != CONSEQUENCES or unruly[JUDGED]]
        print(f"{len(seeds):,} unruly games {how}: {_listed(unruly, judged)}")
        print(f"  among {_listed(unruly, (*MISHAPS, JUDGED, QUESTIONS))}", flush=True)
        tidy_seeds = seeds[::UNRULY_FOR_EACH_TIDY]
        tidy = _play(how, play, tidy_seeds, tidy=True)
        print(f"{len(tidy_seeds):,} tidy games {how}: {_listed(tidy, (QUESTIONS, *judged))}", flush=True)
        agree &= not any(unruly[fault] or tidy[fault] for fault in FAULTS) and not tidy[QUESTIONS]
    return agree


def _play(how: str, play: Play, seeds: range, *, tidy: bool) -> Counter[str]:
    total: Counter[str] = Counter()
    for seed in seeds:
        try:
            counts, _ = play(seed, tidy=tidy)
        except Exception:
            logging.exception("Game %d crashed, which counts as stuck", seed)
            counts = Counter([STUCK])
        if wrong := [kind for kind in (*FAULTS, *[QUESTIONS] * tidy) if counts[kind]]:
            logging.error("Game %d %s, tidy=%s: %s", seed, how, tidy, _listed(counts, wrong))
        total += counts
    return total


def _listed(counts: Counter[str], kinds: Sequence[str]) -> str:
    return ", ".join(f"{counts[kind]:,} {kind}" for kind in kinds)


if __name__ == "__main__":
    sys.exit(not game_and_table_agree(*map(int, sys.argv[1:])))
