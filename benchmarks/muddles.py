"""Does the game stay with the table? python -m benchmarks.muddles [SCRIPTED [THROUGH_PIXELS]]"""

import logging
import sys
from collections import Counter
from collections.abc import Sequence

from tests.unruly.children import MISHAPS, play_a_game
from tests.unruly.judge import FAULTS, JUDGED, QUESTIONS, STUCK

SCRIPTED, THROUGH_PIXELS = 900, 100
UNRULY_FOR_EACH_TIDY = 10


def game_and_table_agree(scripted: int = SCRIPTED, through_pixels: int = THROUGH_PIXELS) -> bool:
    agree = True
    for seeds, pixels in ((range(scripted), False), (range(SCRIPTED, SCRIPTED + through_pixels), True)):
        if not seeds:
            continue
        how = "through pixels" if pixels else "at a scripted camera"
        unruly = _play(seeds, pixels=pixels, tidy=False)
        print(f"{len(seeds):,} unruly games {how}: {_listed(unruly, FAULTS)}")
        print(f"  among {_listed(unruly, (*MISHAPS, JUDGED, QUESTIONS))}", flush=True)
        tidy_seeds = seeds[::UNRULY_FOR_EACH_TIDY]
        tidy = _play(tidy_seeds, pixels=pixels, tidy=True)
        print(f"{len(tidy_seeds):,} tidy games {how}: {_listed(tidy, (QUESTIONS, *FAULTS))}", flush=True)
        agree &= not any(unruly[fault] or tidy[fault] for fault in FAULTS) and not tidy[QUESTIONS]
    return agree


def _play(seeds: range, *, pixels: bool, tidy: bool) -> Counter[str]:
    total: Counter[str] = Counter()
    for seed in seeds:
        try:
            counts, _ = play_a_game(seed, pixels=pixels, tidy=tidy)
        except Exception:
            logging.exception("Game %d crashed, which counts as stuck", seed)
            counts = Counter([STUCK])
        if wrong := [kind for kind in (*FAULTS, *[QUESTIONS] * tidy) if counts[kind]]:
            logging.error(
                "play_a_game(%d, pixels=%s, tidy=%s): %s", seed, pixels, tidy, _listed(counts, wrong)
            )
        total += counts
    return total


def _listed(counts: Counter[str], kinds: Sequence[str]) -> str:
    return ", ".join(f"{counts[kind]:,} {kind}" for kind in kinds)


if __name__ == "__main__":
    sys.exit(not game_and_table_agree(*map(int, sys.argv[1:])))
