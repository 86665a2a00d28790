"""How the bundled boards play, and how long `check` takes: python -m benchmarks.boards"""

import itertools
import random
import sys
import time
from collections import Counter

from pi_companion.boards import BUNDLED, bundled_board
from pi_companion.boards.check import USUAL_PLAYERS, check_board, seated, simulate
from pi_companion.boards.simulation import random_steps
from pi_companion.games.witchs_castle.board import CastleBoard
from pi_companion.rules.catalog import GAMES as RULES

GAMES = 4000
CHECK_TARGET_SECONDS = 5
ABILITIES = ("burrow", "fly-over", "refuse", "hawk-spared", "bear-ignores", "sword-dropped", "thrown-out")


def print_lengths() -> None:
    boards: list[tuple[str, tuple[str, ...]]] = [(key, ()) for key in BUNDLED]
    for key, house in [*boards, ("witchs-castle", ("short",))]:
        report = check_board(bundled_board(key), house, games=GAMES)
        odds = f"first player's edge {report.first_player_edge:+.1%} (chance: {report.edge_margin:.1%})"
        if report.chance_of_winning is not None:
            odds = f"chance of winning {report.chance_of_winning:.1%}"
        turns = f"median {report.percentile(50)} turns, p95 {report.percentile(95)}"
        print(f"{' '.join((key, *house))}: {turns}, {odds}", flush=True)


def print_castle_variety(house: tuple[str, ...]) -> None:
    game, chance = seated(bundled_board("witchs-castle"), house, [False] * USUAL_PLAYERS), random.Random(0)
    games_with: Counter[str] = Counter()
    forms: Counter[int | str] = Counter()
    for _ in range(GAMES):
        events = [event for step in random_steps(game, chance) for event in step.events]
        games_with.update({event.kind for event in events})
        forms.update(event.facts["form"] for event in events if event.kind == "turn")
    print(" ".join(("witchs-castle", *house)))
    print("  turns as:", ", ".join(f"{form} {n / forms.total():.0%}" for form, n in forms.most_common()))
    print("  games with:", ", ".join(f"{kind} {games_with[kind] / GAMES:.0%}" for kind in ABILITIES))


def print_mixed_ages() -> None:
    for key, game in RULES.items():
        usual = game.default_house(True)
        for house in (usual, usual | {game.rule_for_mixed_ages}) if game.rule_for_mixed_ages else ():
            first, second = (
                simulate(seated(bundled_board(key), house, younger), GAMES).shares[younger.index(True)]
                for younger in ([True, False], [False, True])
            )
            print(key, *sorted(house), f"- the younger wins {first:.0%}, or {second:.0%} going second")


def seconds_to_check(every: int) -> float:
    """Witch's Castle has by far the most states, and change and card spaces multiply them."""
    spaces = dict(zip(range(every, 100, every), itertools.cycle(("change", "card", "-3", "card", "+2"))))
    spaces.pop(95, None)
    began = time.process_time()
    check_board(CastleBoard(length=100, sword=95, fences=(20, 50), spaces=spaces))
    return time.process_time() - began


def main() -> int:
    print_lengths()
    print_mixed_ages()
    print_castle_variety(())
    print_castle_variety(("short",))
    timings = {every: seconds_to_check(every) for every in (3, 1)}
    for every, seconds in timings.items():
        print(f"check, 100 spaces, one in {every} special: {seconds:.1f} s of CPU")
    return int(max(timings.values()) > CHECK_TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
