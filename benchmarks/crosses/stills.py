"""Reads photos of generated tables, each put down afresh and in another light."""

from collections import Counter
from dataclasses import replace

import numpy as np

from benchmarks.crosses.table import Table
from pi_companion.errors import UserError
from pi_companion.vision.stills import read_table
from training.rooms import Room


def score_stills(table: Table, photos: int) -> Counter[str]:
    """Counts the pieces that are right, unsure and wrong. A board that can't be taught is counted too."""
    rng, count = np.random.default_rng(table.seed), Counter[str]()
    try:
        calibration = table.taught()
    except UserError:
        return Counter({"boards refused": 1})
    for _ in range(photos):
        now, position = replace(table.later(rng), mirrored=rng.random() < 0.1), table.position(rng)
        photo = Room.by_chance(rng, flash=rng.random() < 0.15).photograph(rng, now.photo(position))
        reading = read_table(photo, calibration)
        true = Counter((name, step) for name, steps in position.items() for step in steps if step)
        said = Counter((each.name, each.step or 0) for each in reading.placings if each.step)
        count.update(right=(true & said).total(), unsure=(true - said).total(), wrong=(said - true).total())
    return count
