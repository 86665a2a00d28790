"""Is a throw ever invented or misread? `python -m benchmarks.hostile --help`.

Tune on seeds below 7,000,000. For a figure that is to be published, take seeds that nobody has looked at.
"""

import argparse
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks.hostile.judge import Film, Marks, mark
from pi_companion.vision.pixels import use_one_core


def marks_for(seed: int, *, fidgety: bool) -> Marks:
    use_one_core()
    film = Film(seed, fidgety=fidgety)
    return mark(film, film.watch())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first_seed", nargs="?", type=int, default=0)
    parser.add_argument("--films", type=int, default=130)
    parser.add_argument("--fidgety", action="store_true", help="nudge and set down more than is thrown")
    parser.add_argument("-v", "--verbose", action="store_true", help="list each slip")
    arguments = parser.parse_args()
    seeds, total = range(arguments.first_seed, arguments.first_seed + arguments.films), Marks()
    with ProcessPoolExecutor() as pool:
        for seed, marks in zip(
            seeds, pool.map(partial(marks_for, fidgety=arguments.fidgety), seeds), strict=True
        ):
            total.counts.update(marks.counts)
            total.delays += marks.delays
            for slip in marks.slips if arguments.verbose else ():
                print(f"{seed}: {slip}", flush=True)
    counts = total.counts
    print(f"{len(seeds)} films, with {counts['throws']} throws")
    for verdict in ("invented", "misread", "taken", "asked", "missed"):
        print(f"  {verdict:<10}{counts[verdict]}")
    print(f"  Of {counts['plain']} in plain view, {counts['plain taken'] / counts['plain']:.1%} were taken")
    print(f"  Their median delay was {statistics.median(total.delays):.2f} s")
    print(f"  Questions where no throw came to rest in view: {counts['other questions']}")


if __name__ == "__main__":
    main()
