import json
import random

import pytest

from pi_companion.boards import bundled_board, bundled_text
from pi_companion.boards.check import seated, simulate
from pi_companion.boards.simulation import random_steps
from pi_companion.cli import main
from pi_companion.games.deep_dark_wood.rules import WoodBoard
from pi_companion.games.witchs_castle.board import CastleBoard
from pi_companion.rules.catalog import GAMES
from tests.rules.playing import Playing

CASTLE = CastleBoard(length=20, sword=10, spaces={12: "card"}, deck=("become-bear",))
KIND = ["kind-witch", "short"]


@pytest.mark.parametrize("key", ["deep-dark-wood", "witchs-castle"])
def test_the_rule_for_mixed_ages_gives_each_child_about_half_of_the_wins(key):
    house = {*GAMES[key].default_house(True), GAMES[key].rule_for_mixed_ages}
    assert 0.45 <= simulate(seated(bundled_board(key), house, [True, False]), 1500).shares[0] <= 0.55


def test_even_chances_lets_claws_work_for_all_and_gives_a_younger_mouse_two_hops():
    game = Playing(WoodBoard(length=20, spaces={3: "fox"}), younger=["red"], house=["even-chances"])
    assert game.play(3, "claws").red == 5
    assert game.play(3, "claws").asks == ("blue", "roll")
    assert game.play(6).state.positions["blue"] == 9


def test_the_kind_witchs_sword_goes_with_whoever_is_in_front_in_any_form():
    game = Playing(CASTLE, house=KIND, at={"red": 8, "blue": 8}, forms={"blue": "rabbit"})
    assert game.play(4, "become-bear").state.sword == "red"
    assert game.play(3).state.sword == "red"
    assert game.play(2, 3).state.sword == "blue"
    assert "sword-handed-on" in game.kinds


def test_the_kind_witch_throws_nobody_out_even_of_those_who_play_on():
    chance, game = random.Random(0), seated(bundled_board("witchs-castle"), KIND, [True, False, False])
    kinds = {event.kind for _ in range(60) for step in random_steps(game, chance) for event in step.events}
    assert not kinds & {"no-sword", "sword-dropped", "sword-passed"}
    late = Playing(CASTLE, house=KIND, at={"red": 18, "blue": 17}, sword="red").play(2, "play-on", 3)
    assert late.state.home == ("red", "blue")


def check(tmp_path, *options):
    (path := tmp_path / "wood.toml").write_text(bundled_text("deep-dark-wood"))
    return main(["check", str(path), "--games", "300", *options])


def test_check_takes_ages_and_points_to_the_fairer_rule(tmp_path, capsys):
    assert check(tmp_path, "--ages", "3, 6", "--json") == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["players"], report["wins"][0] > 0.7) == (2, True)
    check(tmp_path, "--ages", "3,6")
    assert "--house even-chances" in capsys.readouterr().out


@pytest.mark.parametrize("ages", ["", "three", "3,4,5,6,7", "3.5", "-1"])
def test_check_names_ages_that_it_cannot_take(tmp_path, capsys, ages):
    assert check(tmp_path, f"--ages={ages}") == 2
    assert "such as 3,6" in capsys.readouterr().err
