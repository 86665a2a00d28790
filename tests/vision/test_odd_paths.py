"""Names that aren't UTF-8, as an old memory card or a zip from Windows leaves them. OpenCV crashes on one."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import cv2
import pytest

import pi_companion
from pi_companion.errors import UserError
from tests.vision.scenes import HEIGHT, SPACES, WIDTH, Scene, taught

ODD = os.fsdecode(b"caf\xe9")
SCENE = Scene({"red": 2, "blue": 17}, die=(130, 400, 5, 20))

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The package itself is in it too, with its networks."""
    plain = tmp_path_factory.mktemp("odd") / "plain"
    shutil.copytree(Path(pi_companion.__file__).parent, plain / "pi_companion")
    taught().save(plain / "table")
    (plain / "board.toml").write_text(f'game = "race"\nlength = {len(SPACES) - 1}')
    cv2.imwrite(str(plain / "photo.jpg"), SCENE.photo(1))
    film = cv2.VideoWriter(str(plain / "film.avi"), cv2.VideoWriter_fourcc(*"MJPG"), 10, (WIDTH, HEIGHT))
    for frame in range(6):
        film.write(SCENE.photo(frame))
    film.release()
    for name in ("photo.jpg", "film.avi", "board.toml"):
        (plain / name).rename(plain / f"{ODD}-{name}")
    return plain.rename(plain.with_name(ODD))


@pytest.fixture
def run(folder):
    def run(*words):
        strict = {"PYTHONIOENCODING": "utf-8:strict", "PI_COMPANION_HOME": str(folder / "home")}
        command = [sys.executable, "-m", "pi_companion", *words, "--table", folder / "table"]
        return subprocess.check_output(command, cwd=folder, env=os.environ | strict, encoding="utf-8")

    return run


def test_a_photo_is_read_named_and_drawn(run, folder):
    printed = run("see", f"{ODD}-photo.jpg", "--draw", ODD)
    assert printed.startswith(r"caf\udce9-photo.jpg: a die showing 5, red on 2")
    assert (folder / ODD / f"{ODD}-photo-seen.jpg").exists()


def test_a_film_is_played(run):
    pytest.importorskip("gpiozero", reason="play needs the mock pins")
    options = ["--board", f"{ODD}-board.toml", "--players", "red,blue", "--from-table", "--json"]
    state = json.loads(run("play", "--camera", f"{ODD}-film.avi", *options).splitlines()[-1])
    assert state["positions"] == SCENE.tokens


def test_a_message_that_names_one_can_be_sent_to_a_page():
    assert str(UserError(f"{ODD} can't be read.")).encode() == rb"caf\udce9 can't be read."
