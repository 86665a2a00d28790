"""`pi-companion watch`: what happened in this recording?"""

import argparse
import json
from contextlib import closing
from pathlib import Path

from pi_companion.devices.video import VideoCamera
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.pixels import use_one_core
from pi_companion.vision.sightings import DieLost, MaybeThrow, Sighting, Throw, TokenSeen
from pi_companion.vision.watcher import Watcher


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("video", type=Path, metavar="VIDEO")
    parser.add_argument("--table", type=Path, metavar="DIR", help="a taught board, to follow its pieces too")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each event")


def run(arguments: argparse.Namespace) -> int:
    use_one_core()
    watcher = Watcher(Calibration.load(arguments.table) if arguments.table else None)
    with closing(VideoCamera(arguments.video)) as camera:
        for frame in camera.frames():
            for sighting in watcher.watch(frame.image, frame.at):
                facts, words = _report(watcher.in_steps(sighting))
                line = (
                    json.dumps({"t": round(frame.at, 2), **facts})
                    if arguments.json
                    else f"{frame.at:6.1f} s  {words}"
                )
                print(line, flush=True)
    return 0


def _report(sighting: Sighting) -> tuple[dict[str, object], str]:
    match sighting:
        case Throw(value, dice) if dice:
            faces = " and ".join(str(face or "one that can't be read") for face in dice)
            return {"roll": value, "dice": dice}, f"a throw of {len(dice)} dice: {faces}"
        case MaybeThrow(value):
            return {"roll": None, "maybe": value}, f"a die showing {value}, which may not have been thrown"
        case Throw(value):
            return {"roll": value}, f"a throw of {value}" if value else "a throw that can't be read"
        case DieLost():
            return {"die": "lost"}, "the die is lost"
        case TokenSeen(token, space):
            return {"token": token, "space": space}, f"{token} on {space}"
