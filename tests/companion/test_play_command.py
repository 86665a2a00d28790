import json
import subprocess
import sys
from pathlib import Path

import cv2
import pytest

from pi_companion.cli import main
from pi_companion.cli.own_board import LentShelf, ShelfWatch
from pi_companion.cli.presses import read_presses
from pi_companion.devices.clock import ManualClock
from pi_companion.errors import UserError
from pi_companion.shelf.library import Shelf
from pi_companion.shelf.tables import drawn_table
from pi_companion.virtual.table import VirtualTable
from tests.seeded import COMMAND


@pytest.fixture
def film(tmp_path):
    return film_a_throw(tmp_path / "game.avi")


def film_a_throw(path, board="snakes-and-ladders", shelf=None, **pieces):
    """One throw on a printed board, with its value."""
    clock = ManualClock()
    table = VirtualTable(clock, board, seed=3, shelf=shelf)
    for piece, space in pieces.items():
        table.put(piece, space)
    clock.advance(5)
    size = table.camera.read(0).image.shape[1::-1]
    video = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"MJPG"), 10, size)
    for frame in range(45):
        if frame == 10:
            table.throw()
        clock.advance(0.1)
        video.write(table.camera.read(0).image)
    video.release()
    return str(path), table.scene().tosses[0].value


def play(capsys, *words):
    assert main(["play", "--json", *map(str, words)]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_recording_is_played_with_its_presses(film, tmp_path, capsys):
    video, value = film
    presses = tmp_path / "presses.jsonl"
    presses.write_text('{"t": 5, "press": "oops"}\n{"t": 6, "press": "middle"}\n{"t": 7, "press": "go"}\n')
    *lines, state = play(capsys, "--camera", video, "--presses", presses)
    assert [line["roll"] for line in lines if "roll" in line] == [value, 1]
    assert state == {
        "positions": {"red": 1, "blue": 0},
        "turn": "blue",
        "waiting_for": "roll",
        "winner": None,
    }


def test_a_board_that_was_never_taught_is_played_by_the_die_alone(film, tmp_path, capsys):
    video, value = film
    (board := tmp_path / "board.toml").write_text('game = "race"\nlength = 9')
    state = play(capsys, "--camera", video, "--board", board, "--players", "Ada, Bo")[-1]
    assert state["positions"] == {"Ada": value, "Bo": 0}


def test_a_board_file_whose_own_kit_is_in_view_has_its_pieces_watched(tmp_path, capsys):
    (board := tmp_path / "mine.toml").write_text('game = "race"\nname = "Mine"\nlength = 9')
    elsewhere = Shelf(tmp_path / "another computer")
    video, value = film_a_throw(tmp_path / "game.avi", elsewhere.add_drawn(board.read_text()).key, elsewhere)
    assert play(capsys, "--camera", video, "--board", board)[-1]["positions"] == {"red": value, "blue": 0}


def test_a_board_that_another_program_shelves_is_noticed_once_and_a_lent_one_is_never_stored(home):
    watch, text = ShelfWatch(home), 'game = "race"\nlength = 9'
    loan = drawn_table(f"{text}\ndice = 2")
    with pytest.raises(UserError, match="played from its file"):
        LentShelf(home, loan).remove(loan.key)
    assert not watch.has_changed()
    Shelf(home).add_drawn(text)
    assert [watch.has_changed(), watch.has_changed()] == [True, False]


def test_a_recording_starts_from_the_table_and_traces_only_the_players(tmp_path, capsys):
    video, value = film_a_throw(tmp_path / "game.avi", red=13, blue=20)
    (board := tmp_path / "board.toml").write_text('game = "race"\nlength = 60')
    Shelf(tmp_path).get("snakes-and-ladders").calibration().save(tmp_path)
    words = ["--camera", video, "--table", tmp_path, "--board", board, "--from-table", "--trace"]
    *lines, state = play(capsys, *words, "--players", "red")
    assert [(line["token"], line["space"]) for line in lines if "token" in line] == [("red", 13)]
    assert state["positions"] == {"red": 13 + value}
    assert sorted(play(capsys, *words)[-1]["positions"]) == ["blue", "red"]


def test_a_board_may_be_longer_than_its_taught_path_but_not_shorter(film, tmp_path, capsys, caplog):
    Shelf(tmp_path).get("snakes-and-ladders").calibration().save(tmp_path)
    for length, status in ((60, 0), (20, 2)):
        (tmp_path / "board.toml").write_text(f'game = "race"\nlength = {length}')
        assert main(["play", "--camera", film[0], "--table", str(tmp_path)]) == status
    assert "A piece beyond space 48 will not be seen." in caplog.text
    assert "has 21 spaces" in capsys.readouterr().err


def test_presses_read_the_same_however_they_were_saved(tmp_path):
    clean, untidy = tmp_path / "clean", tmp_path / "untidy"
    clean.write_text('{"t": 1, "press": "go"}\n{"t": 2, "press": "oops", "hold": true}\n')
    untidy.write_bytes(
        '\r\n {"t": 2, "press": " OOPS", "hold": true}\r\n{"T": 1, "press": "Go"}'.encode("utf-16")
    )
    assert read_presses(untidy) == read_presses(clean)
    assert [edge.at for edge in read_presses(clean)] == [1, 1.06, 2, 3.3]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--camera nowhere.mp4", "nowhere.mp4"),
        ("--presses presses.jsonl", "goes with a video"),
        ("--camera game.mp4 --presses presses.jsonl", "presses.jsonl, line 2"),
        ("--table nowhere", "nowhere"),
        ("--table .", "--board"),
        ("--board nowhere.toml", "nowhere.toml"),
        ("--board long.toml --virtual", "long.toml: A board of up to 100 spaces"),
        ("--players red,mauve", "no piece called 'mauve'"),
        ("--players red,RED", "Two players"),
        ("--players red --younger blue", "isn't playing"),
        ("--companion red", "somebody to play with"),
        ("--board witchs-castle --house shrot", "short"),
        ("--colour red", "unrecognized"),
    ],
)
def test_a_mistake_gets_one_message(words, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("presses.jsonl").write_text('{"t": 1, "press": "go"}\n{"t": 2, "press": "up"}\n')
    Path("long.toml").write_text('game = "race"\nlength = 101')
    assert main(["play", *words.split()]) == 2
    output = capsys.readouterr()
    assert cause in output.err
    assert (output.out, output.err.count("\n")) == ("", 1)


def test_with_no_options_it_opens_the_virtual_table_and_stops_cleanly():
    command = [*COMMAND, "play", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "Hello!\n"
            assert "http://127.0.0.1:" in process.stderr.readline()
        finally:
            process.terminate()
        assert process.wait(60) == 0


@pytest.mark.thorough
def test_the_recorded_game_is_played_to_the_right_winner(shared):
    command = str(Path(sys.executable).with_name("pi-companion"))
    score = [sys.executable, shared / "score.py", "game", "--command", command]
    result = json.loads(
        subprocess.run(score, capture_output=True, text=True, check=True).stdout.splitlines()[-1]
    )
    assert result["right"] == result["games"] > 0
