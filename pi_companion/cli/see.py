"""`pi-companion see`: what is in these photos?"""

import argparse
import json
from pathlib import Path

from pi_companion.errors import UserError
from pi_companion.store.files import write_atomically
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.photos import encode_photo, explaining_lack_of_memory, read_reduced
from pi_companion.vision.pixels import use_one_core
from pi_companion.vision.stills import Reading, read_table

_PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("photos", nargs="+", metavar="PHOTO")
    parser.add_argument("--table", type=Path, metavar="DIR", help="a taught board, to find its pieces too")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each photo")
    parser.add_argument(
        "--draw",
        type=Path,
        metavar="OUT",
        help="mark what was seen on a copy of each photo, in this folder or this new .jpg or .png file",
    )


def run(arguments: argparse.Namespace) -> int:
    use_one_core()
    calibration = Calibration.load(arguments.table) if arguments.table else None
    drawings = _drawing_paths(arguments.draw, arguments.photos) if arguments.draw else []
    for index, photo in enumerate(arguments.photos):
        reading = _see(photo, calibration, drawings[index] if drawings else None)
        if arguments.json:
            print(
                json.dumps(
                    {"file": photo, "dice": [die.value for die in reading.dice], "tokens": reading.tokens}
                )
            )
        else:
            print(f"{photo}: {_describe(reading)}")
    return 0


def _see(photo: str, calibration: Calibration | None, drawing: Path | None) -> Reading:
    with explaining_lack_of_memory(photo):
        image = read_reduced(photo).image
        reading = read_table(image, calibration)
        if drawing:
            write_atomically(drawing, encode_photo(reading.draw(image), drawing.suffix.lower()))
    return reading


def _drawing_paths(out: Path, photos: list[str]) -> list[Path]:
    """A file for each photo's drawing, no two alike and none of them a photo."""
    if out.suffix.lower() in _PICTURE_SUFFIXES and not out.is_dir():
        if len(photos) > 1:
            raise UserError("--draw needs a folder for several photos, and {out} names a picture.", out=out)
        if out.resolve() == Path(photos[0]).resolve():
            raise UserError("--draw would overwrite {out}. Name another file.", out=out)
        return [out]
    stems = [Path(photo).stem for photo in photos]
    return [
        out / (f"{stem}-seen.jpg" if stems.count(stem) == 1 else f"{stem}-{number}-seen.jpg")
        for number, stem in enumerate(stems, 1)
    ]


def _describe(reading: Reading) -> str:
    dice = [
        f"a die showing {die.value}" if die.value else f"a die in doubt ({die.doubt})" for die in reading.dice
    ]
    pieces = [
        f"{each.name} unknown ({each.doubt})" if each.step is None else f"{each.name} on {each.step}"
        for each in reading.placings
    ]
    return ", ".join([*(dice or ["no die"]), *pieces])
