"""The public API is what its page says, and no more."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import cv2
import pytest

import pi_companion
from tests.companion.test_play_command import film_a_throw

PAGE = Path(__file__).parents[1] / "docs/api.md"


def test_the_examples_do_what_the_page_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    film = cv2.VideoCapture(film_a_throw("throw.avi", red=13, blue=20)[0])
    while (frame := film.read()[1]) is not None:
        last = frame
    cv2.imwrite("table.jpg", last)
    outcome = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted > 10) == (0, True)


@pytest.mark.parametrize("name", pi_companion.__all__)
def test_each_export_is_there_and_on_the_page(name):
    assert getattr(pi_companion, name).__name__ == name
    assert re.search(rf"\b{name}\b", PAGE.read_text())


def test_a_board_file_is_simulated(tmp_path):
    (file := tmp_path / "mine.toml").write_text('game = "race"\nlength = 20\nfaces = [3]')
    with pi_companion.Simulator(file, seed=1) as table:
        assert "three spaces" in table.throw()
        assert table.state["positions"] == {"red": 3, "blue": 0}


def test_refereeing_loads_no_opencv():
    program = "import sys; from pi_companion import load_board, new_game; sys.exit('cv2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pi_companion.see("nowhere.jpg"), "nowhere.jpg"),
        (lambda: list(pi_companion.watch("nowhere.mp4")), "nowhere.mp4"),
        (lambda: list(pi_companion.watch("any.mp4", table="no-table")), "no-table"),
        (lambda: pi_companion.Simulator("chess"), "chess"),
        (lambda: pi_companion.Simulator("witchs-castle", ["mauve"]), "mauve"),
    ],
)
def test_a_mistake_is_named(call, cause):
    with pytest.raises(pi_companion.UserError, match=cause):
        call()
