"""Peak memory of each command that reads a photo, given one of 50 megapixels."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import PIL.Image

from pi_companion.boards import bundled_text
from pi_companion.devices.clock import ManualClock
from pi_companion.shelf.archive import MAX_PIXELS, ExportedTable, pack
from pi_companion.virtual.layout import HEIGHT, WIDTH
from pi_companion.virtual.table import VirtualTable
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.photos import read_photo

LIMIT_MB = 250
SCALE = 7
"""From the virtual camera's picture to 8960 by 5600."""
LESSONS = 30
BOARD, PIECES = "deep-dark-wood", {"red": 3, "blue": 11}
_ORIENTATION, _ON_ITS_SIDE = 0x0112, 6

# The child reports its own peak: the one that `wait4` gives starts from its parent's.
_REPORT = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
_COMMAND = "import sys; from pi_companion.cli import main; assert main(sys.argv[1:]) == 0"
_UPLOAD = """
import sys; from pathlib import Path
import pi_companion.web.app; from pi_companion.shelf.library import Shelf
Shelf(Path("home")).import_file(Path(sys.argv[1]).read_bytes())
"""


def photograph(path: Path, pieces: dict[str, int], scale: float = SCALE, **options: Any) -> None:
    """As a phone stores it: on its side, with a note of which way is up."""
    clock = ManualClock()
    table = VirtualTable(clock, BOARD, seed=1, on_start=())
    for piece, space in pieces.items():
        table.put(piece, space)
    clock.advance(5)
    frame = table.camera.read(0)
    assert frame
    exif = PIL.Image.Exif()
    exif[_ORIENTATION] = _ON_ITS_SIDE
    photo = PIL.Image.fromarray(frame.image[..., ::-1]).transpose(PIL.Image.Transpose.ROTATE_90)
    photo.resize((int(HEIGHT * scale), int(WIDTH * scale))).save(path, exif=exif, quality=95, **options)


def prepare(folder: Path) -> None:
    photograph(folder / "empty.jpg", {})
    photograph(folder / "pieces.jpg", PIECES)
    photograph(folder / "progressive.jpg", PIECES, progressive=True)
    spaces = VirtualTable(ManualClock(), BOARD).scene().layout.spaces
    for name, photo in (("teach.json", "pieces.jpg"), ("progressive.json", "progressive.jpg")):
        plan = {
            "empty": "empty.jpg",
            "spaces": [(x * SCALE, y * SCALE) for x, y in spaces],
            "photos": [{"file": photo, "tokens": PIECES}] * LESSONS,
        }
        (folder / name).write_text(json.dumps(plan))
    scale = (MAX_PIXELS / (WIDTH * HEIGHT)) ** 0.5
    photograph(folder / "largest.jpg", {}, scale)
    marked = [(x * scale, y * scale) for x, y in spaces]
    largest = Calibration.printed(read_photo(folder / "largest.jpg"), marked, {"red": (0, 0, 200)})
    (folder / "largest.zip").write_bytes(pack(ExportedTable("Largest", largest, bundled_text(BOARD))))


def measure(folder: Path, program: str, words: str) -> None:
    command = [sys.executable, "-c", f"{program}\n{_REPORT}", *words.split()]
    *said, peak = subprocess.check_output(command, cwd=folder, text=True).splitlines()
    megabytes = int(peak) * 1024 / 1e6
    print(f"{megabytes:4.0f} MB {'OVER' if megabytes > LIMIT_MB else '    '} {words:58} {' '.join(said[:1])}")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        prepare(folder := Path(scratch))
        for words in (
            "calibrate --from teach.json --out table",
            "calibrate --from progressive.json --out other",
            "see pieces.jpg",
            "see --draw out pieces.jpg",
            "see --table table pieces.jpg",
            "see --table table --draw out pieces.jpg empty.jpg",
            "see --table table progressive.jpg",
        ):
            measure(folder, _COMMAND, words)
        measure(folder, _UPLOAD, "largest.zip")


if __name__ == "__main__":
    main()
