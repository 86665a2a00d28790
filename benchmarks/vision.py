"""How well and how fast vision reads: `python -m benchmarks.vision [LABELLED_DATA]`.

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
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from pi_companion.devices.clock import ManualClock
from pi_companion.devices.video import VideoCamera
from pi_companion.kit.printed import PIECE_COLOURS, printed_calibration
from pi_companion.virtual.table import VirtualTable
from pi_companion.vision.board.alignment import align
from pi_companion.vision.board.changes import Changes
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.dice.on_table import Surroundings, dice_on_table
from pi_companion.vision.patch import Patch
from pi_companion.vision.pieces.placing import find_pieces
from pi_companion.vision.pixels import use_one_core
from pi_companion.vision.sightings import Image
from pi_companion.vision.teaching.teach_file import teach_from_file
from pi_companion.vision.watcher import Watcher

PI_4_SLOWDOWN = 12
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
    data = parser.parse_args().data
    use_one_core()
    print(f"OpenCV {cv2.__version__}, NumPy {np.__version__}")
    print(f"Pi 4 times are estimates: {PI_4_SLOWDOWN} times this machine's.")
    print_stages()
    if not (data / "score.py").exists():
        print(f"\nThere is no labelled data in {data}, so accuracy was not measured.")
        return
    print_scores(data)
    table = data / "tables" / "wood"
    calibration = teach_from_file(table / "teach.json")
    print_frame_costs(calibration, table / "clip.mp4")
    print_memory(calibration, table)


def print_scores(data: Path) -> None:
    def score(what: str, command: list[str]) -> Any:
        words = [sys.executable, str(data / "score.py"), what, "--command", shlex.join(command)]
        return json.loads(subprocess.check_output(words, text=True).splitlines()[-1])

    print("\nReal photographs (score.py photos)")
    for name, command in (("pi-companion", PRODUCT), ("blob detector", BASELINE)):
        figures = score("photos", command)
        shares = ", ".join(f"{figures[verdict]:.1%} {verdict}" for verdict in ("right", "wrong", "unsure"))
        print(f"  {name:<24}{shares} of {figures['photos']}, {figures['ms_per_photo']} ms a photo")

    print("\nRendered stills (score.py tables)")
    ours, theirs = score("tables", PRODUCT), score("tables", BASELINE)
    for name, figures in (
        ("die", ours["die"]),
        ("die, blob detector", theirs["die"]),
        ("pieces", ours["tokens"]),
    ):
        print(f"  {name:<24}{figures['right']:.1%} right, {figures['wrong']} wrong, of {figures['n']}")

    print("\nRendered clips (score.py clips)")
    for name, figure in score("clips", PRODUCT).items():
        print(f"  {name:<24}{figure}")


def print_stages() -> None:
    image, calibration = _virtual_photo(), printed_calibration("witchs-castle")
    pose = align(image, calibration.chart)
    if pose is None:
        raise SystemExit("The virtual table's board was not found.")
    board = Surroundings(calibration, pose)
    (die,) = dice_on_table(image, None, board)
    watcher = Watcher(calibration)
    watcher.watch(image, 0)
    # A camera's frames come from memory, not from the processor's cache.
    frames = [image.copy() for _ in range(12)]
    times = iter(range(1, 1000))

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
        "level the light": lambda: Changes(image, pose),
        "  and place the pieces": lambda: find_pieces(Changes(image, pose), calibration.tokens),
    }
    print(f"\nEach stage, on the virtual table at {image.shape[1]} by {image.shape[0]} (median of 25)")
    for name, stage in stages.items():
        _print_time(name, statistics.median(_cpu_time(stage) for _ in range(25)))


def print_frame_costs(calibration: Calibration, clip: Path) -> None:
    watcher, costs = Watcher(calibration), defaultdict(list)
    with closing(VideoCamera(clip)) as camera, suppress(EOFError):
        while True:
            began = time.process_time()
            frame = camera.read()
            decoded, was_still = time.thread_time(), watcher.still_since is not None
            watcher.watch(frame.image, frame.at)
            cost = time.thread_time() - decoded
            costs["decoding (the floor)"].append(time.process_time() - began - cost)
            costs["watching, all frames"].append(cost)
            if frame.at:
                costs[
                    "  while still" if was_still and watcher.still_since is not None else "  while active"
                ].append(cost)
    print("\nA frame of a rendered clip (mean)")
    for name, each in costs.items():
        _print_time(name, statistics.mean(each))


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
            print(f"  {name:<24}{kilobytes / 1024:7.0f} MB")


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
