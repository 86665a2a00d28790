import json
from pathlib import Path

import pytest

from pi_companion.boards import load_board
from pi_companion.cli import demo as demo_command
from pi_companion.cli import main
from pi_companion.rules.die import Die
from pi_companion.store import journal
from pi_companion.virtual.table import VirtualTable
from pi_companion.vision.sightings import Throw
from pi_companion.vision.watcher import Watcher

STAR_HUNT = str(Path(__file__).parents[2] / "calibration" / "star-hunt.toml")


@pytest.fixture(autouse=True)
def same_deck(monkeypatch):
    monkeypatch.setattr(journal.secrets, "token_hex", lambda _: "0")


@pytest.fixture
def thrown(monkeypatch):
    """What the dice really showed, each time."""
    values, throw = [], VirtualTable.throw

    def note(table):
        throw(table)
        values.append(Die.in_order(table.scene().thrown))

    monkeypatch.setattr(VirtualTable, "throw", note)
    return values


def demo(capsys, *words):
    assert main(["demo", "--json", *words]) == 0
    *lines, state = map(json.loads, capsys.readouterr().out.splitlines())
    rolls = [line for line in lines if "roll" in line]
    assert all(line["roll"] == sum(line["dice"]) for line in rolls if "dice" in line)
    return ["+".join(map(str, line.get("dice", [line["roll"]]))) for line in rolls], state


@pytest.mark.parametrize(
    ("game", "board", "players", "younger", "seed"),
    [
        pytest.param(
            "deep-dark-wood", "deep-dark-wood", "yellow,red", "yellow", "1", marks=pytest.mark.thorough
        ),
        ("witchs-castle", "witchs-castle", "red,blue", "", "1"),
        pytest.param("race", "snakes-and-ladders", "blue,green", "", "1", marks=pytest.mark.thorough),
        ("The Game of the Goose", "goose-chase", "red,blue", "", "59"),  # An opening, the well and a bounce.
        pytest.param("rainbow-trail", "rainbow-trail", "red,yellow", "", "1", marks=pytest.mark.thorough),
        pytest.param(STAR_HUNT, STAR_HUNT, "green,blue", "", "13", id="own"),  # With a swap.
    ],
)
def test_each_game_is_played_to_a_win_as_thrown(capsys, thrown, game, board, players, younger, seed):
    rolls, state = demo(capsys, "--game", game, "--players", players, "--younger", younger, "--seed", seed)
    assert list(state["positions"]) == players.split(",")
    assert state["positions"][state["winner"]] == load_board(board).length
    assert rolls == thrown


def test_a_game_that_is_won_or_lost_together_is_played_to_its_end_as_thrown(capsys, thrown, tmp_path):
    (board := tmp_path / "small.toml").write_text(
        'game = "harvest"\nraven = 3\nbasket = 2\n[trees]\nred = 2\nblue = 2\ngreen = 1\nyellow = 1'
    )
    rolls, state = demo(capsys, "--game", str(board), "--players", "green", "--seed", "3")
    assert (rolls, "basket" in rolls) == (thrown, True)
    assert state["outcome"] == ("lost" if any(state["fruit"].values()) else "won")


def test_a_game_whose_moves_are_chosen_is_played_to_a_win_as_thrown(capsys, thrown, tmp_path):
    (board := tmp_path / "small.toml").write_text(
        'game = "ludo"\nstyle = "row"\nring = 20\nhome = 2\npieces = 2'
    )
    rolls, state = demo(
        capsys, "--game", str(board), "--players", "green,red", "--house", "three-tries", "--seed", "1"
    )
    assert (rolls, state["positions"][state["winner"]]) == (thrown, [21, 22])


def test_a_yard_with_pieces_in_it_is_no_die_that_hides_the_start_beside_it(capsys, monkeypatch):
    monkeypatch.setattr(demo_command, "LONGEST_GAME", 10)
    main(["demo", "--game", "ludo", "--players", "red,blue,green,yellow", "--seed", "1"])
    said = capsys.readouterr().out
    assert ("Hello, Yellow!" in said, "Off we go!" in said) == (True, True)


@pytest.mark.thorough
@pytest.mark.parametrize("game", ["ludo", "english-ludo"])
def test_four_children_play_each_bundled_cross_to_a_win_as_thrown(capsys, thrown, game):
    players = "red,blue,green,yellow"
    rolls, state = demo(capsys, "--game", game, "--players", players, "--house", "two-pieces", "--seed", "1")
    assert (rolls, list(state["positions"])) == (thrown, players.split(","))
    assert min(state["positions"][state["winner"]]) > load_board(game).last_on_the_ring


def test_a_game_is_played_to_a_win_through_a_rough_camera(capsys, thrown):
    rolls, state = demo(capsys, "--players", "red,blue", "--seed", "3", "--rough")
    assert (rolls, state["winner"] is not None) == (thrown, True)


def test_a_seed_gives_the_same_evenings_again_which_remember_but_store_nothing(capsys, home, tmp_path):
    (board := tmp_path / "short.toml").write_text('game = "race"\nlength = 7')
    printed = []
    for _ in range(2):
        assert (
            main(["demo", "--board", str(board), "--players", "green", "--seed", "2", "--evenings", "2"]) == 0
        )
        printed.append(capsys.readouterr().out)
    assert printed[0] == printed[1]
    first, second = printed[0].removeprefix("\nEvening 1\n").split("Evening 2")
    assert ("Pick up your piece." in first, "Herbert" in first) == (True, False)
    assert ("Pick up your piece." in second, "Herbert" in second) == (False, True)
    assert second.endswith("The winner is green.\n")
    assert [path.name for path in home.iterdir()] == ["cache"]


@pytest.mark.parametrize("dice", ["dice = 2", 'colours = "red, blue"\nfaces = "blue, red, 2, red"'])
def test_the_family_taps_out_a_throw_that_is_in_doubt(capsys, monkeypatch, thrown, tmp_path, dice):
    (board := tmp_path / "short.toml").write_text(f'game = "race"\nlength = 7\n{dice}')
    watch = Watcher.watch

    def doubt(*arguments):
        return [Throw(None) if isinstance(seen, Throw) else seen for seen in watch(*arguments)]

    monkeypatch.setattr(Watcher, "watch", doubt)
    rolls, state = demo(capsys, "--board", str(board), "--players", "red", "--seed", "2")
    assert (rolls, state["winner"]) == (thrown, "red")


def test_a_game_that_gets_stuck_fails_and_says_where(capsys, monkeypatch):
    monkeypatch.setattr(VirtualTable, "throw", lambda table: None)
    assert main(["demo"]) == 2
    error = capsys.readouterr().err
    assert "stuck" in error
    assert "Waiting for: throw" in error


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["--game", "chess"], "chess"),
        (["--game", "chess.toml"], "chess.toml: No such file"),
        (["--players", "red,purple"], "purple"),
        (["--players", "red,red"], "red"),
        (["--players", ""], "at least one player"),
        (["--younger", "green"], "green"),
        (["--house", "cheating"], "cheating"),
        (["--evenings", "0"], "1 to 100"),
    ],
)
def test_a_mistake_is_named(capsys, words, named):
    assert main(["demo", *words]) == 2
    assert named in capsys.readouterr().err
