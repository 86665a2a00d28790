"""Writes down what a release offers, and has it write a data folder. Run it on that release's own code:

PYTHONPATH=CHECKOUT python tests/released/record.py tests/released/COMMIT
"""

import argparse
import importlib
import inspect
import json
import pkgutil
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import numpy as np
from pi_companion.companion.journal import Journal, Record
from pi_companion.companion.settings import Settings, save_settings
from pi_companion.companion.shelf import Shelf
from pi_companion.devices.audio.recordings import Recordings
from pi_companion.devices.audio.wav import to_wav
from pi_companion.web.pairing import Pairing
from pi_companion.web.plan import Plan
from pi_companion.web.workbench import Workbench
from starlette.testclient import TestClient

import pi_companion
from pi_companion.cli import COMMANDS
from pi_companion.devices.clock import ManualClock
from pi_companion.virtual.routes import routes as table_routes
from pi_companion.vision.calibration import Calibration
from pi_companion.web.app import build_app

BOARD = 'game = "race"\nlength = 9\n[spaces]\n2 = "+4"\n'
SPACES = [(20.0 + 30 * number, 30.0) for number in range(10)]
LINE = "Off we go!"


def parameters(thing):
    """As `a b=? * c=?`, where `=?` marks one that may be left out. None if it takes no call."""
    try:
        found = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return None
    bare = [p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else ...) for p in found]
    return str(inspect.Signature(bare))[1:-1].replace("Ellipsis", "?").replace(",", "")


def names():
    for found in pkgutil.walk_packages(pi_companion.__path__, "pi_companion."):
        if found.name.endswith("__main__"):
            continue
        path, offered = found.name.removeprefix("pi_companion."), {}
        for name, thing in vars(importlib.import_module(found.name)).items():
            if name[0] != "_" and callable(thing) and getattr(thing, "__module__", None) == found.name:
                offered[name] = parameters(thing)
                for member in vars(thing) if inspect.isclass(thing) else ():
                    if member[0] != "_" and inspect.isroutine(method := getattr(thing, member, None)):
                        offered[f"{name}.{member}"] = parameters(method)
                    elif member[0] != "_" and isinstance(vars(thing)[member], property):
                        offered[f"{name}.{member}"] = None
        yield path, offered


def flags(command):
    parser = argparse.ArgumentParser()
    importlib.import_module(f"pi_companion.cli.{command}").add_arguments(parser)
    return sorted(flag for action in parser._actions for flag in action.option_strings)


def web_app(home, public):
    pairing, extra = Pairing(home, ManualClock()), table_routes(None, None, None)
    return build_app(None, Shelf(home), pairing, home, public=public, extra_routes=extra)


def routes(home):
    served = web_app(home, public=True).app.routes
    return sorted(f"{how} {route.path}" for route in served for how in getattr(route, "methods", ["MOUNT"]))


def write_data(out):
    home = out / "home"
    picture = np.full((60, 320, 3), (90, 160, 220), np.uint8)
    table = Shelf(home).add("Oma's garden", Calibration.printed(picture, SPACES, {"red": (9, 9, 200)}), BOARD)
    (out / "exported.zip").write_bytes(Shelf(home).export(table.key))
    children = {"red": {"name": "Zoë", "sounds_like": "Zowie", "younger": True}}
    settings = Settings(volume=2, chatter="brief", children=children, house={"witchs-castle": ("short",)})
    save_settings(home, settings)
    game = {"game": "race", "table": table.key, "board": BOARD, "players": ("red", "blue")}
    with closing(Journal(home)) as journal:
        journal.save(Record(**game, inputs=(("2", False), ("1", False), ("3", False)), won=True))
        journal.save(Record(**game, inputs=(("2", False), ("4", False))))
    Recordings(home).save(LINE, to_wav(np.int16(9000 * np.sin(np.arange(3000) / 9))))
    bench = Workbench(home)
    bench.begin()
    spots = [{"id": n, "x": x, "y": y, "to": 6 if n == 2 else None} for n, (x, y) in enumerate(SPACES)]
    bench.revise(Plan(step="marks", name="Half done", game="race", spots=spots, six_again=True))
    bench.photograph(picture)
    pairing = Pairing(home, ManualClock())
    token = pairing.pair(pairing.code)
    page = TestClient(web_app(home, public=False), base_url="http://localhost")
    return {
        "settings": settings.model_dump(mode="json"),
        "token": token,
        "code": pairing.code,
        "replies": {path: page.get(path).json() for path in ("/api/tables", "/api/teach")},
    }


if __name__ == "__main__":
    out = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as scratch:
        offered = {
            "names": dict(names()),
            "flags": {command: flags(command) for command in COMMANDS},
            "routes": routes(Path(scratch)),
            "stored": write_data(out),
        }
    (out / "offered.json").write_text(json.dumps(offered, indent=1) + "\n")
