"""What each release stored still opens whole, and its flags stay.

Each folder here is named after a release's commit, and was written by that commit's own code.
`offered.json` lists its flags and says what its data folder holds.
"""

import json
import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from pi_companion.cli import main
from pi_companion.companion.match import Match
from pi_companion.companion.services.children import Children
from pi_companion.devices.clock import ManualClock
from pi_companion.shelf.library import Shelf
from pi_companion.speech.recordings import Recordings
from pi_companion.store.experience import ExperienceStore
from pi_companion.store.journal import Journal
from pi_companion.store.settings_file import read_settings
from pi_companion.virtual.memory import TableMemory
from pi_companion.virtual.table import VirtualTable
from pi_companion.web.app import build_app
from pi_companion.web.auth.pairing import Pairing
from pi_companion.web.auth.roles import ROLES

RELEASES = ["5e8134a", "f1f3333"]
FOLDER = Path(__file__).parent
SPACES = [(20.0 + 30 * number, 30.0) for number in range(10)]

each_release = pytest.mark.parametrize("release", RELEASES)


def offered_by(release):
    return json.loads((FOLDER / release / "offered.json").read_text())


def stored_by(release, home):
    """Copies its data folder to `home`, and gives what that should hold."""
    shutil.copytree(FOLDER / release / "home", home, dirs_exist_ok=True)
    return offered_by(release)["stored"]


def holds(new, old):
    """It may have gained keys."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(key in new and holds(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.fixture(autouse=True)
def nothing_is_set_aside(home):
    yield
    assert not list(home.rglob("*.damaged-*"))


@each_release
def test_every_flag_is_still_there(release, capsys):
    for command, flags in offered_by(release)["flags"].items():
        with pytest.raises(SystemExit):
            main([command, "--help"])
        assert set(flags) <= set(re.findall(r"-[a-z-]+", capsys.readouterr().out)), command


@each_release
def test_settings_and_recordings(release, home):
    written, read = stored_by(release, home)["settings"], read_settings(home)
    del written["version"]
    assert holds(read.settings.model_dump(mode="json"), written) and not read.mistakes
    assert Recordings(home).texts() == ["Off we go!"]


@pytest.mark.parametrize(
    ("release", "inputs", "who_left"), [("5e8134a", 2, {}), ("f1f3333", 6, {"green": 0})]
)
def test_games(release, inputs, who_left, home):
    stored_by(release, home)
    with closing(Journal(home)) as journal:
        match = Match(journal.unfinished(), journal)
        assert len(match.record.inputs) == inputs
        assert match.game.summary(match.state)["positions"] == {"red": 6, "blue": 4, **who_left}
        assert [record.game for record in journal.recent() if record.won] == ["race"]
    assert list(Shelf(home).get(match.record.table).calibration().spaces) == SPACES


@each_release
def test_boards_and_a_draft(release, home):
    replies = stored_by(release, home)["replies"]
    app = build_app(None, Shelf(home), Pairing(home, ManualClock()), home, public=False)
    page = TestClient(app, base_url="http://localhost")
    tables = {table["key"]: table for table in page.get("/api/tables").json()}
    for table in replies["/api/tables"]:
        table.pop("edition", None)  # A file's time, which a copy does not keep.
        assert holds(tables[table["key"]], table)
    del replies["/api/teach"]["draft"]["version"]
    assert holds(page.get("/api/teach").json(), replies["/api/teach"])
    assert page.get("/api/teach/photo").status_code == 200


@each_release
def test_an_exported_board(release, home):
    table = Shelf(home).import_file((FOLDER / release / "exported.zip").read_bytes())
    assert (table.name, list(table.calibration().tokens)) == ("Oma's garden", ["red"])


@each_release
def test_a_phone_with_no_role_is_forgotten_with_its_reason_and_the_old_code_ends(release, home):
    stored = stored_by(release, home)
    upgraded, restarted = (Pairing(home, ManualClock()) for _ in range(2))
    assert (restarted.phones, restarted.why_forgotten(stored["token"])) == ((), "by-an-upgrade")
    assert [upgraded.code(role) for role in ROLES] == [restarted.code(role) for role in ROLES]
    for copy in home.glob("pairing.json*"):
        assert json.loads(copy.read_text())["version"] == 2 and f'"{stored["code"]}"' not in copy.read_text()


def test_a_taught_die(home):
    stored_by("f1f3333", home)
    (table,) = (table for table in Shelf(home).tables() if table.name == "Two colours")
    faces = {face.name: tuple(face.picture[0, 0]) for face in table.calibration().faces}
    assert faces == {"red": (50, 45, 200), "blue": (190, 90, 40)}


def test_what_a_child_has_learnt(home):
    stored_by("f1f3333", home)
    children = Children(lambda: read_settings(home).settings, ExperienceStore(home))
    with closing(Journal(home)) as journal:
        children.follow(Match(journal.unfinished(), journal))
    assert [children.is_new(piece, "any-game.turn") for piece in ("red", "blue")] == [False, True]


def test_the_virtual_table(home):
    as_left = stored_by("f1f3333", home)["virtual_table"]
    with closing(VirtualTable(ManualClock(), "deep-dark-wood", seed=2)) as table:
        TableMemory(home, table).restore(with_its_board=False)
        assert holds(table.as_left().model_dump(by_alias=True), as_left)
