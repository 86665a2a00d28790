"""How often a wobbling finger's trace finds every space: python -m benchmarks.tracing [--seeds N] [DIR...]

Each DIR holds a teach.json with `spaces`. The kit's boards are always tried, flat and photographed askew.
"""

import argparse
import json
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from pi_companion.boards import BUNDLED, bundled_board
from pi_companion.errors import UserError
from pi_companion.kit.printed import printed_board
from pi_companion.rules.catalog import TRACKS
from pi_companion.vision.board.chart import pitch_of
from pi_companion.vision.photos import read_photo
from pi_companion.vision.pixels import Array, project, use_one_core
from pi_companion.vision.sightings import Image, Point
from pi_companion.vision.teaching.tracing.spaces import find_spaces

WOBBLE = 0.15
"""The standard deviation each way, in steps between spaces."""
NEAR_ENOUGH = 0.3

Board = tuple[Image, list[Point]]


def wobbling_trace(spaces: Sequence[Point], seed: int) -> list[Point]:
    """At an uneven speed. By the seed, the finger drifts slowly, strays at each space, or trembles."""
    chance = np.random.default_rng(seed)
    last = len(spaces) - 1
    along = np.cumsum(chance.exponential(size=last * int(chance.integers(4, 10))))
    along = (along - along[0]) / (along[-1] - along[0]) * last
    knots = (np.linspace(0, last, last // 2 + 2), np.arange(last + 1), along)[seed % 3]
    wobble = chance.normal(0, WOBBLE * pitch_of(spaces), (len(knots), 2))
    points = _between(along, np.arange(last + 1), np.array(spaces)) + _between(along, knots, wobble)
    return [(x, y) for x, y in points.tolist()]


def _between(along: Array, knots: Array, values: Array) -> Array:
    return np.column_stack([np.interp(along, knots, axis) for axis in values.T])


def photographed(image: Image, spaces: Sequence[Point], seed: int) -> Board:
    """Flat artwork on a table, seen askew, under a lamp to one side, through a soft and noisy camera."""
    chance = np.random.default_rng(seed)
    height, width = image.shape[:2]
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    seen = np.array([[260, 170], [1060, 170], [1170, 800], [130, 800]]) + chance.uniform(-70, 70, (4, 2))
    view = cv2.getPerspectiveTransform(corners, seen.astype(np.float32))
    soft = cv2.GaussianBlur(image, (0, 0), width / 1400)
    photo = cv2.warpPerspective(soft, view, (1280, 960), borderValue=(70, 105, 150)).astype(np.float32)
    photo *= np.linspace(0.55, 0.95, 1280, dtype=np.float32)[:, None]
    photo = cv2.GaussianBlur(photo, (0, 0), 0.7) + 3 * chance.standard_normal(photo.shape, np.float32)
    return np.clip(photo, 0, 255).astype(np.uint8), [
        (x, y) for x, y in project(view, np.array(spaces)).tolist()
    ]


def worst_miss(found: Sequence[Point], spaces: Sequence[Point]) -> float:
    """In steps between spaces. Endless, if there are too many or too few."""
    if len(found) != len(spaces):
        return float("inf")
    return float(np.linalg.norm(np.subtract(found, spaces), axis=1).max() / pitch_of(spaces))


def boards(folders: Sequence[Path]) -> Iterator[tuple[str, Board]]:
    for folder in folders:
        plan = json.loads((folder / "teach.json").read_text())
        yield folder.name, (read_photo(folder / plan["empty"]), plan["spaces"])
    for seed, key in enumerate(key for key in BUNDLED if bundled_board(key).game in TRACKS):
        printed = printed_board(key)
        yield key, (printed.image, list(printed.spaces))
        yield f"{key}, askew", photographed(printed.image, printed.spaces, seed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, metavar="DIR")
    parser.add_argument("--seeds", type=int, default=30)
    arguments = parser.parse_args()
    use_one_core()
    for name, (image, spaces) in boards(arguments.folders):
        began, misses = time.process_time(), []
        for seed in range(arguments.seeds):
            try:
                misses.append(worst_miss(find_spaces(image, wobbling_trace(spaces, seed)), spaces))
            except UserError:
                misses.append(float("inf"))
        right = sum(miss < NEAR_ENOUGH for miss in misses)
        seconds = (time.process_time() - began) / arguments.seeds
        print(f"{name}: all {len(spaces)} spaces in {right} of {len(misses)} traces, {seconds:.1f} s each")


if __name__ == "__main__":
    main()
