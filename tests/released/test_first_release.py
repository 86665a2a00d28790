"""All that commit 5e8134a offered and stored, as `record.py` had that commit write it down."""

import ast
import importlib
import inspect
import json
import shutil
import subprocess
import sys
from contextlib import closing
from functools import reduce
from pathlib import Path

import pytest
from pi_companion.released.moved import MODULES
from pi_companion.released.renamed import NAMES
from pi_companion.web.pairing import Pairing
from starlette.testclient import TestClient

import pi_companion
from pi_companion.companion.match import Match
from pi_companion.devices.clock import ManualClock
from pi_companion.speech.recordings import Recordings
from pi_companion.store.board_library import Shelf
from pi_companion.store.journal import Journal
from pi_companion.store.settings_file import read_settings
from tests.released import record

RELEASE = Path(__file__).with_name("5e8134a")
OFFERED = json.loads((RELEASE / "offered.json").read_text())
STORED = OFFERED["stored"]


def takes_every_call(thing, written):
    """Try the fullest call and the barest, by position and by name."""
    words = written.split()
    named = [word for word in words if word[0] not in "*/"]
    placed = words[: next((at for at, word in enumerate(words) if word[0] == "*"), len(words))]
    placed = [word.removesuffix("=?") for word in placed if word != "/"]
    only_placed = words.index("/") if "/" in words else 0
    for given in (named, [word for word in named if not word.endswith("=?")]):
        names = [word.removesuffix("=?") for word in given]
        for count in (only_placed, len(placed)):
            first = [name for name in placed[:count] if name in names]
            try:
                call = inspect.signature(thing).bind(*first, **{n: n for n in names if n not in first})
            except TypeError:
                return False
            if any(isinstance(value, str) and value != name for name, value in call.arguments.items()):
                return False
    return True


def holds(new, old):
    """A reply may have gained keys."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(key in new and holds(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_every_name_imports_and_takes_the_calls_that_it_did():
    broken = []
    for path, names in OFFERED["names"].items():
        module = importlib.import_module(f"pi_companion.{path}")
        for name, parameters in names.items():
            thing = reduce(lambda owner, part: getattr(owner, part, None), name.split("."), module)
            if thing is None or (parameters is not None and not takes_every_call(thing, parameters)):
                broken.append(f"{path}:{name}({parameters})")
    assert broken == []


def test_the_check_of_calls_notices_a_change():
    assert takes_every_call(lambda a, b=1, c=2, *, d=3: None, "a b=? * d=?")
    for changed in (lambda b, a=1: None, lambda a, b: None, lambda a, c=1: None, lambda a, *, b=1: None):
        assert not takes_every_call(changed, "a b=?")


@pytest.mark.parametrize("command", OFFERED["flags"])
def test_every_flag_is_still_there(command):
    assert set(OFFERED["flags"][command]) <= set(record.flags(command))


def test_every_route_is_still_there(home):
    assert set(OFFERED["routes"]) <= set(record.routes(home))


def test_its_data_folder_opens_whole(home):
    shutil.copytree(RELEASE / "home", home)
    stored = read_settings(home)
    assert holds(stored.settings.model_dump(mode="json"), STORED["settings"]) and not stored.mistakes
    with closing(Journal(home)) as journal:
        match = Match(journal.unfinished(), journal)
        assert match.game.summary(match.state)["positions"] == {"red": 6, "blue": 4}
        assert journal.games_won("race") == 1
    assert list(Shelf(home).get(match.record.table).calibration().spaces) == record.SPACES
    assert Recordings(home).texts() == [record.LINE]
    pairing = Pairing(home, ManualClock())
    assert pairing.knows(STORED["token"]) and pairing.code == STORED["code"]
    page = TestClient(record.web_app(home, public=False), base_url="http://localhost")
    for path, reply in STORED["replies"].items():
        now = page.get(path).json()
        if path == "/api/tables":
            now = [table for table in now if table["key"] in {known["key"] for known in reply}]
        assert holds(now, reply), path
    assert page.get("/api/teach/photo").status_code == 200
    assert not list(home.rglob("*.damaged-*"))


def test_a_board_that_it_exported_is_imported(home):
    table = Shelf(home).import_file((RELEASE / "exported.zip").read_bytes())
    assert (table.name, list(table.calibration().tokens)) == ("Oma's garden", ["red"])


def test_an_old_path_gives_the_very_same_things():
    found = {}
    exec("from pi_companion.companion.shelf import *", found)
    assert found["Shelf"] is Shelf
    with pytest.raises(ImportError):
        exec("from pi_companion.companion.shelf import Wardrobe")


def test_keeping_the_old_names_loads_nothing():
    program = "import sys, pi_companion.companion.settings; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"cv2", "numpy", "pydantic"} & set(loaded)


def test_the_package_itself_uses_no_old_path_or_name():
    package = Path(pi_companion.__file__).parent
    gone = {path for path in MODULES if not package.joinpath(*path.split(".")).is_dir()}
    old_uses = [
        f"{file.name}: {path}:{alias.name}"
        for file in package.rglob("*.py")
        if file.parent.name != "released"
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and (path := (node.module or "").removeprefix("pi_companion."))
        for alias in node.names
        if path in gone or f"{path}:{alias.name}" in NAMES
    ]
    assert old_uses == []
