"""What is worth noticing in a child's results, once a game has been added to them."""

from collections.abc import Iterator

from pi_companion.rules.model import Remark
from pi_companion.store.experience import LOST, NEITHER, WON, Experience

LONG_RUN = 3
GAMES_TO_CELEBRATE = 10


def milestones(player: str, known: Experience) -> Iterator[Remark]:
    played, races = sum(known.games.values()), known.results.replace(NEITHER, "")
    if known.results.endswith(WON):
        if races.count(WON) == 1 and len(known.results) == played:
            yield Remark("first-win", {"player": player})
        elif races.endswith(LOST * LONG_RUN + WON):
            yield Remark("win-at-last", {"player": player})
    elif known.results.endswith(LOST):
        losses = len(races) - len(races.rstrip(LOST))
        if losses >= LONG_RUN and (losses - LONG_RUN) % 2 == 0:  # Every evening, it would rub it in.
            yield Remark("run-of-losses", {"player": player})
    if played and played % GAMES_TO_CELEBRATE == 0:
        yield Remark("many-games", {"player": player, "games": played})
