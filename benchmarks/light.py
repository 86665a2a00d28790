"""Labelled stills, taught and read under different generated light: `python -m benchmarks.light DIR...`.

Each DIR holds labelled tables, as score.py takes them. Two in three are taught by flash.
"""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from pi_companion.boards.teach_file import teach_from_file
from pi_companion.errors import UserError
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.photos import read_reduced
from pi_companion.vision.pixels import use_one_core
from pi_companion.vision.stills import read_table
from training.paint import Chance
from training.rooms import Room

_STILLS = 12


def taught_in(room: Room, rng: Chance, table: Path) -> Calibration:
    plan = json.loads((table / "teach.json").read_text())
    with tempfile.TemporaryDirectory() as folder:
        for name in (plan["empty"], *(photo["file"] for photo in plan["photos"])):
            cv2.imwrite(str(Path(folder, name)), room.photograph(rng, read_reduced(table / name).image))
        Path(folder, "teach.json").write_text(json.dumps(plan))
        return teach_from_file(Path(folder, "teach.json"))


def verdicts(table: Path, seed: int) -> Counter[str]:
    """As in score.py, being unsure is not counted where a hand is in view."""
    rng = np.random.default_rng(seed)
    try:
        calibration = taught_in(Room.by_chance(rng, flash=seed % 3 > 0), rng, table)
    except UserError:
        return Counter({"teachings refused": 1})
    rows = [json.loads(line) for line in (table / "truth.jsonl").read_text().splitlines()]
    count: Counter[str] = Counter()
    for row in [row for row in rows if row["kind"] != "other-set"][seed % 2 :: 2][:_STILLS]:
        room = Room.by_chance(rng, flash=rng.random() < 0.15)
        reading = read_table(room.photograph(rng, read_reduced(table / row["file"]).image), calibration)
        pairs: list[tuple[str, object, object]] = [
            ("pieces", row["tokens"].get(name), space) for name, space in reading.tokens.items()
        ]
        if not row.get("die_unlabelled"):
            dice = [die.value for die in reading.dice if die.value]
            pairs.append(("dice", row["die"], dice[0] if len(dice) == 1 else dice or None))
        for group, true, said in pairs:
            verdict = "right" if said == true else "unsure" if said is None else "wrong"
            count[f"{group} {verdict}"] += verdict != "unsure" or row["kind"] != "hand"
    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="DIR")
    parser.add_argument("--first-seed", type=int, default=100)
    parser.add_argument("--rooms", type=int, default=6, help="in which each table is taught")
    arguments = parser.parse_args()
    use_one_core()
    found = (path.parent for folder in arguments.folders for path in folder.glob("*/truth.jsonl"))
    tables = sorted(found, key=lambda table: table.name)  # Their seeds mustn't depend on where they are kept.
    total: Counter[str] = Counter()
    for seed, table in enumerate(
        [table for table in tables for _ in range(arguments.rooms)], arguments.first_seed
    ):
        total.update(verdicts(table, seed))
    for name, count in sorted(total.items()):
        print(f"{name:<20}{count}")


if __name__ == "__main__":
    main()
