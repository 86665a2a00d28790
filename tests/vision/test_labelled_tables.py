"""The path-traced tables and clips in ../shared, scored as a user of the commands would."""

import json
import subprocess
import sys
from pathlib import Path

import pytest


def score(shared, *what):
    command = Path(sys.executable).with_name("pi-companion")
    words = [sys.executable, shared / "score.py", *what, "--command", command]
    return json.loads(
        subprocess.run(words, capture_output=True, check=True, text=True).stdout.splitlines()[-1]
    )


@pytest.mark.thorough
def test_stills(shared):
    figures = score(shared, "tables")
    assert (figures["die"]["right"] >= 0.98, figures["die"]["wrong"]) == (True, 0), figures
    assert (figures["tokens"]["right"] >= 0.95, figures["tokens"]["wrong"]) == (True, 0), figures


@pytest.mark.thorough
def test_dice_with_colours_and_pictures(shared):
    figures = score(shared, "tables", shared / "other-dice")["die"]
    assert (figures["right"] >= 0.9, figures["wrong"]) == (True, 0), figures


@pytest.mark.thorough
def test_drab_pieces_from_a_slant(shared):
    figures = score(shared, "tables", shared / "hard-tables")
    assert [(each["right"] >= 0.9, each["wrong"]) for each in figures.values()] == [(True, 0)] * 2, figures


@pytest.mark.thorough
def test_a_whole_game_with_pieces_that_all_look_alike(shared):
    pytest.importorskip("gpiozero", reason="play needs the mock pins")
    assert score(shared, "game", shared / "hard-tables") == {"games": 1, "right": 1}


def test_clips(shared):
    figures = score(shared, "clips")
    assert figures["rolls_seen"] == figures["rolls"]
    assert figures["moves_seen"] >= 0.95 * figures["moves"]
    assert (figures["false_rolls"], figures["doubts"], figures["false_moves"]) == (0, 0, 0)
    assert figures["median_delay_s"] <= 0.3


def test_sixteen_pawns(shared):
    figures = score(shared, "tables", shared / "cupboard")["tokens"]
    assert (figures["right"] >= 0.97, figures["wrong"]) == (True, 0), figures
