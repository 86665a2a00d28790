"""How well the camera reads boards that are not its own picture of them: old prints, and coloured ones."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from pi_companion.boards import BUNDLED
from pi_companion.kit.printed import PIECE_COLOURS, printed_calibration
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.sightings import Image
from pi_companion.vision.stills import read_table
from tests.kit import printing
from tests.kit.colouring import coloured
from tests.kit.filming import THROWING_PLACES, Set
from tests.vision.scenes import recognised

FIRST_EDITIONS = ("deep-dark-wood", "witchs-castle", "goose-chase", "snakes-and-ladders")


def sheets(key: str) -> Iterator[tuple[str, Image]]:
    if key in FIRST_EDITIONS:
        yield "first edition", printing.first_edition(key)
    yield "blank", printing.joined_board(key, "a4", colour_in=True)
    for seed in (1, 2):
        yield "coloured", coloured(key, "a4", seed)
    yield "crayon on the path", coloured(key, "a4", 3, scribbles=25)
    yield "crayon on the path", coloured(key, "a4", 4, path_too=True)


def readings(table: Set, calibration: Calibration, seed: int) -> Iterator[str]:
    """The board is read bare, and then with a piece on each space in turn, four at a time."""
    order = np.random.default_rng(seed).permutation(len(table.spaces)).tolist()
    for throw, first in enumerate([len(order), *range(0, len(order), 4)]):
        pieces = dict(zip(PIECE_COLOURS, order[first : first + 4], strict=False))
        value = list(table.faces)[throw % 6]
        reading = read_table(table.photo(pieces, (value, THROWING_PLACES[throw % 3], 25)), calibration)
        yield "dice right" if [die.value for die in reading.dice] == [value] else "dice not right"
        for colour, space in reading.tokens.items():
            if colour in pieces:
                yield "unsure" if space is None else "right" if space == pieces[colour] else "wrong"
            elif space is not None:
                yield "seen but not there"


def main(keys: list[str]) -> None:
    known = {key: printed_calibration(key) for key in BUNDLED}
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for key in keys or printing.TRACK_KEYS:
        for number, (kind, sheet) in enumerate(sheets(key)):
            table = Set(key, "a4", turn=3 + 181 * (number % 2), sheet=sheet)
            count = Counter(readings(table, known[key], number))
            count["known" if recognised(table.photo(), known) == key else "unknown"] += 1
            print(f"{key}, {kind}: {dict(count)}", flush=True)
            totals[kind].update(count)
    for kind, count in totals.items():
        print(f"All, {kind}: {dict(count)}")


if __name__ == "__main__":
    main(sys.argv[1:])
