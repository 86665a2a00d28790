"""Sixteen pieces on generated Ludo tables: `python -m benchmarks.crosses [FIRST_SEED] [TABLES]`."""

import argparse
import statistics
from collections import Counter

import numpy as np

from benchmarks.crosses.films import Film
from benchmarks.crosses.stills import score_stills
from benchmarks.crosses.table import Table
from pi_companion.errors import UserError
from pi_companion.vision.pixels import use_one_core

PHOTOS, MOVES = 3, 12
"""Of each table."""
TABLES_TO_A_FILM = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first_seed", nargs="?", type=int, default=1000)
    parser.add_argument("tables", nargs="?", type=int, default=10, help="of each style")
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.tables)
    use_one_core()
    for style in ("row", "centre"):
        tables = (Table.by_chance(style, seed) for seed in seeds)
        pieces = sum((score_stills(each, PHOTOS) for each in tables), Counter[str]())
        print(f"{style}, pieces in photos: {dict(pieces)}")
        print_films([Table.by_chance(style, seed) for seed in seeds[::TABLES_TO_A_FILM]])


def print_films(tables: list[Table]) -> None:
    delays: list[float | None] = []
    costs: list[float] = []
    for table in tables:
        rng = np.random.default_rng(table.seed)
        try:
            film = Film(table, table.position(rng))
        except UserError:
            continue
        film.costs.clear()  # The board is taken in before a game begins.
        delays += [_play_a_move(film, rng) for _ in range(MOVES)]
        costs += film.costs
    seen = [delay for delay in delays if delay is not None]
    print(f"  {len(seen)} of {len(delays)} moves left the whole table seen rightly")
    print(f"  seconds from the hand leaving: median {statistics.median(seen):.1f}, most {max(seen):.1f}")
    slow = statistics.quantiles(costs, n=100)[-1]
    print(
        f"  a frame: mean {1000 * statistics.mean(costs):.1f} ms, slowest in a hundred {1000 * slow:.1f} ms"
    )


def _play_a_move(film: Film, rng: np.random.Generator) -> float | None:
    board = film.table.art.board
    taken = {board.route(name)[step] for name, steps in film.position.items() for step in steps}
    moves = [
        (name, number, end)
        for name, steps in film.position.items()
        for number, step in enumerate(steps)
        for end in (range(step + 1, min(step + 6, board.last_step) + 1) if step else [1] * 6)
        if board.route(name)[end] not in taken
    ]
    delay = film.move(*moves[rng.integers(len(moves))])
    film.wait(1)
    return delay


if __name__ == "__main__":
    main()
