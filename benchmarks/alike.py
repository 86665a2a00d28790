"""How well one marked space finds the others with its picture: python -m benchmarks.alike [--seeds N]

The kit's boards are photographed askew, and one space of each kind is taken as its example.
"""

import argparse
import time
from collections import Counter
from collections.abc import Mapping

import numpy as np

from benchmarks.tracing import Board, photographed
from pi_companion.boards import bundled_board
from pi_companion.kit.printed import printed_board
from pi_companion.rules.track_board import TrackBoard
from pi_companion.vision.board.chart import pitch_of
from pi_companion.vision.pixels import use_one_core
from pi_companion.vision.teaching.alike import spaces_like

BOARDS = {
    "deep-dark-wood": ("step-on", "riverbank", "fox", "owl", "snake", "gruffalo"),
    "witchs-castle": ("change", "card"),
    "goose-chase": ("same",),
}
"""Each with the kinds of space that have a picture of their own."""
OFF_CENTRE = 0.07
"""The standard deviation each way of where a space is marked, in steps between spaces."""


def roughly_marked(key: str, seed: int) -> Board:
    printed = printed_board(key)
    photo, spaces = photographed(printed.image, printed.spaces, seed)
    slips = np.random.default_rng(seed).normal(0, OFF_CENTRE * pitch_of(spaces), (len(spaces), 2))
    return photo, [(x, y) for x, y in (np.array(spaces) + slips).tolist()]


def pictured_spaces(key: str) -> dict[int, str]:
    board = bundled_board(key)
    assert isinstance(board, TrackBoard)
    return {space: kind for space, kind in board.spaces.items() if kind in BOARDS[key]}


def tally(board: Board, kinds: Mapping[int, str]) -> Counter[str]:
    """As on the page: one space of each kind is tapped, and each tap marks those that are like it."""
    (photo, spaces), marked = board, dict[int, str]()
    examples = {space: kind for kind, space in {kind: space for space, kind in kinds.items()}.items()}
    for number, (example, kind) in enumerate(examples.items()):
        marked |= dict.fromkeys(spaces_like(photo, spaces, example, list(examples)[:number]), kind)
    return Counter(
        "found" if marked.get(space) == kinds.get(space) else "wrong" if space in marked else "missed"
        for space in (marked.keys() | kinds.keys()) - {0, len(spaces) - 1, *examples}
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=100)
    arguments = parser.parse_args()
    use_one_core()
    for key in BOARDS:
        kinds, began = pictured_spaces(key), time.process_time()
        seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
        counts = sum((tally(roughly_marked(key, seed), kinds) for seed in seeds), Counter[str]())
        seconds = (time.process_time() - began) / (len(seeds) * len(BOARDS[key]))
        found, missed, wrong = (counts[name] for name in ("found", "missed", "wrong"))
        print(f"{key}: {found} found, {missed} missed, {wrong} wrong, {seconds:.2f} s a tap")


if __name__ == "__main__":
    main()
