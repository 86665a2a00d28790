"""`pi-companion calibrate`: teach a board from photos."""

import argparse
import json
from pathlib import Path

from pi_companion.boards.teach_file import follow_file
from pi_companion.errors import UserError
from pi_companion.store.files import read_if_there, spare_of
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.photos import encode_photo, explaining_lack_of_memory
from pi_companion.vision.pixels import use_one_core


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--from", dest="source", type=Path, required=True, metavar="teach.json", help="the photos and spaces"
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder for --table")
    parser.add_argument("--replace", action="store_true", help="even if DIR holds another taught board")
    parser.add_argument("--json", action="store_true", help="print what was learnt as JSON")


def run(arguments: argparse.Namespace) -> int:
    use_one_core()
    with explaining_lack_of_memory(f"the photos of {arguments.source}"):
        taught = follow_file(arguments.source)
    calibration = taught.calibration
    if not arguments.replace and _holds_another(arguments.out, calibration):
        raise UserError(
            "{out} holds another taught board. Name a new folder, or add --replace.", out=arguments.out
        )
    calibration.save(arguments.out)
    spaces, pieces, die = len(calibration.spaces), list(calibration.tokens), calibration.die_side is not None
    if arguments.json:
        # Scripts that give the spaces themselves have always been told just how many.
        print(
            json.dumps({"spaces": taught.spaces if taught.traced else spaces, "tokens": pieces, "die": die})
        )
    elif calibration.is_loose:
        print(f"Saved the die's {len(calibration.faces)} faces in {arguments.out}.")
    else:
        print(f"Saved {spaces} spaces and the pieces ({', '.join(pieces) or 'none'}) in {arguments.out}.")
        if not die:
            print("No photo showed the die with its stated number, so its size will be learnt in play.")
    return 0


def _holds_another(folder: Path, calibration: Calibration) -> bool:
    """One that was taught from the same photo of the empty board is this one, being taught again."""
    files = [copy for name in Calibration.FILES for copy in (folder / name, spare_of(folder / name))]
    held = [data for file in files if (data := read_if_there(file)) is not None]
    return bool(held) and encode_photo(calibration.reference) not in held
