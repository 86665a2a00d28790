"""How well and how fast vision reads: `python -m benchmarks.vision [LABELLED_DATA] [--real DIR]`.

Times are CPU time on one thread, unless they are score.py's own.
"""

import argparse
import json
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from pi_companion.boards.teach_file import teach_from_file
from pi_companion.devices.clock import ManualClock
from pi_companion.devices.video import VideoCamera
from pi_companion.kit.printed import PIECE_COLOURS, printed_calibration
from pi_companion.virtual.rough_camera import RoughCamera
from pi_companion.virtual.table import VirtualTable
from pi_companion.vision.board.alignment import align
from pi_companion.vision.board.changes import Changes
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.dice.on_table import Surroundings
from pi_companion.vision.dice.search import dice_on_table
from pi_companion.vision.patch import Patch
from pi_companion.vision.pieces.placing import find_pieces
from pi_companion.vision.pieces.spotting import Survey
from pi_companion.vision.pixels import use_one_core
from pi_companion.vision.sightings import Image
from pi_companion.vision.watcher import Watcher

PI_4_SLOWDOWN = 12
ROOMS = {"clean": (), "swaying": ("sway", "onlooker"), "flickering": ("exposure", "focus", "flicker")}
PRODUCT = [str(Path(sys.executable).with_name("pi-companion"))]
BASELINE = [sys.executable, "-m", "benchmarks.vision_baseline"]
DECODE = "import cv2, sys\nvideo = cv2.VideoCapture(sys.argv[1])\nwhile video.read()[0]: pass"
# A child inherits its parent's peak, so the measuring is left to a parent that has loaded nothing.
PEAK_OF = (
    "import resource, subprocess, sys\n"
    "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)\n"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path(__file__).resolve().parents[2] / "shared")
    parser.add_argument("--real", type=Path, metavar="DIR", help="real footage, as made by its rebuild.py")
    arguments = parser.parse_args()
    data = arguments.data
    use_one_core()
    print(f"OpenCV {cv2.__version__}, NumPy {np.__version__}")
    print(f"Pi 4 times are estimates: {PI_4_SLOWDOWN} times this machine's.")
    print_stages()
    if not (data / "score.py").exists():
        print(f"\nThere is no labelled data in {data}, so accuracy was not measured.")
        return
    print_scores(data, arguments.real)
    table = data / "tables" / "wood"
    calibration = teach_from_file(table / "teach.json")
    print_frame_costs(calibration, table / "clip.mp4")
    print_memory(calibration, table)


def print_scores(data: Path, real: Path | None) -> None:
    def score(script: str, *what: str | Path, command: list[str] = PRODUCT) -> Any:
        words = [sys.executable, data / script, *what, "--command", shlex.join(command)]
        return json.loads(subprocess.check_output(words, text=True).splitlines()[-1])

    print("\nReal photographs of dice")
    for name, command in (("pi-companion", PRODUCT), ("blob detector", BASELINE)):
        print(f"  {name:<24}{score('score.py', 'photos', command=command)}")
    print("\nRendered tables")
    print(f"  {'die, blob detector':<24}{score('score.py', 'tables', command=BASELINE)['die']}")
    for what in ("tables", "clips", "rough", "game", "glitches"):
        print(f"  {what:<24}{score('score.py', what)}")
    for what in ("tables", "game"):
        print(f"  {'hard ' + what:<24}{score('score.py', what, data / 'hard-tables')}")
    if real:
        print("\nReal tables")
        for what in ("tables", "decoys", "clips", "game"):
            print(f"  {what:<24}{score('real/score_real.py', what, real)}")


def print_stages() -> None:
    image, calibration = _virtual_photo(), printed_calibration("witchs-castle")
    pose = align(image, calibration.chart)
    if pose is None:
        raise SystemExit("The virtual table's board was not found.")
    board = Surroundings(calibration, pose)
    (die,) = dice_on_table(image, None, board)
    part = calibration.chart.part_around(calibration.chart.spaces[5])
    watcher = Watcher(calibration)
    for frame in range(20):
        watcher.watch(image, frame / 10)
    # A camera's frames come from memory, not from the processor's cache.
    frames = [image.copy() for _ in range(12)]
    times = iter(range(20, 1000))

    def watch_still() -> None:
        at = next(times)
        watcher.watch(frames[at % len(frames)], at / 10)

    stages: dict[str, Callable[[], object]] = {
        "a still frame": watch_still,
        "read a landed die": lambda: dice_on_table(
            image, die.side, board, Patch.around(die.centre, die.side)
        ),
        "search for the die": lambda: dice_on_table(image, die.side, board),
        "check the board's place": lambda: align(image, calibration.chart, pose),
        "find a moved board": lambda: align(image, calibration.chart),
        "read a few spaces": lambda: Survey(Changes(image, pose, part)).spots(),
        "read the whole board": lambda: find_pieces(Changes(image, pose), calibration.tokens),
    }
    print(f"\nEach stage, on the virtual table at {image.shape[1]} by {image.shape[0]} (median of 25)")
    for name, stage in stages.items():
        _print_time(name, statistics.median(_cpu_time(stage) for _ in range(25)))


def print_frame_costs(calibration: Calibration, clip: Path) -> None:
    print("\nA frame of a rendered clip, from the first")
    for room, faults in ROOMS.items():
        watcher, rough, costs = Watcher(calibration), RoughCamera(faults, seed=1), []
        with closing(VideoCamera(clip)) as camera:
            for frame in camera.frames():
                costs.append(_cpu_time(partial(watcher.watch, rough.film(frame.image, frame.at), frame.at)))
        _print_time(f"{room}: mean", statistics.mean(costs))
        _print_time("  slowest in a hundred", statistics.quantiles(costs, n=100)[-1])
        _print_time("  slowest of all", max(costs))


def print_memory(calibration: Calibration, table: Path) -> None:
    print("\nPeak memory")
    with tempfile.TemporaryDirectory() as folder:
        calibration.save(folder)
        commands = {
            "decoding (the floor)": [sys.executable, "-c", DECODE, str(table / "clip.mp4")],
            "watch": [*PRODUCT, "watch", "--table", folder, str(table / "clip.mp4")],
            "see": [*PRODUCT, "see", "--table", folder, str(table / "scene-23.jpg")],
        }
        for name, command in commands.items():
            kilobytes = int(subprocess.check_output([sys.executable, "-c", PEAK_OF, *command]))
            print(f"  {name:<24}{kilobytes * 1024 / 1e6:7.0f} MB")


def _virtual_photo() -> Image:
    clock = ManualClock()
    with closing(VirtualTable(clock, "witchs-castle", seed=1)) as table:
        for step, piece in enumerate(PIECE_COLOURS):
            table.put(piece, 5 + 11 * step)
        clock.advance(2)
        frame = table.camera.read(0)
    if frame is None:
        raise SystemExit("The virtual table gave no frame.")
    scale = 1640 / frame.image.shape[1]
    wide = cv2.resize(frame.image, None, fx=scale, fy=scale)
    return np.asarray(cv2.copyMakeBorder(wide, 0, 1232 - len(wide), 0, 0, cv2.BORDER_REPLICATE), np.uint8)


def _cpu_time(work: Callable[[], object]) -> float:
    began = time.thread_time()
    work()
    return time.thread_time() - began


def _print_time(name: str, seconds: float) -> None:
    print(f"  {name:<24}{1000 * seconds:7.2f} ms   Pi 4: {1000 * seconds * PI_4_SLOWDOWN:5.0f} ms")


if __name__ == "__main__":
    main()
