"""Can children who know no rules play by ear? python -m benchmarks.listening [GAMES [LANGUAGE...]]"""

import logging
import sys
from collections import Counter
from collections.abc import Sequence

from pi_companion.store.settings import Throwing
from tests.listening.language import LANGUAGES
from tests.listening.trial import KINDS, play_an_evening

GAMES_OF_EACH_KIND = 100
GAMES_AN_EVENING = 4
"""By the fourth, an older child hears only the shortest wordings."""
WAYS: tuple[Throwing, ...] = ("camera", "companion", "camera", "tap", "camera")
"""Of throwing. The evenings take them in turn."""


def children_play_by_ear(
    games: int = GAMES_OF_EACH_KIND, languages: Sequence[str] = tuple(LANGUAGES)
) -> bool:
    all_well = True
    for language in languages:
        for kind in KINDS:
            total: Counter[str] = Counter()
            for seed, played in enumerate(range(0, games, GAMES_AN_EVENING)):
                wanted = min(GAMES_AN_EVENING, games - played)
                throwing = WAYS[seed % len(WAYS)]
                outcome = play_an_evening(kind, seed, games=wanted, language=language, throwing=throwing)
                total += outcome.counts + Counter(muddles=bool(outcome.muddle))
                if outcome.muddle:
                    last_words = " ".join(outcome.script[-12:])
                    logging.error(
                        "%s, %s, seed %d: %s, after: %s", kind, language, seed, outcome.muddle, last_words
                    )
            counted = ", ".join(
                f"{total[what]:,} {what}" for what in ("throws", "moves", "presses", "muddles")
            )
            print(f"{kind} in {language}: {total['games']} of {games} games finished; {counted}", flush=True)
            all_well &= total["games"] == games and not total["muddles"]
    return all_well


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else GAMES_OF_EACH_KIND
    sys.exit(not children_play_by_ear(count, sys.argv[2:] or tuple(LANGUAGES)))
