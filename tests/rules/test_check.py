import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pi_companion.boards import BUNDLED, bundled_board
from pi_companion.boards.board_file import board_to_toml
from pi_companion.boards.check import check_board
from pi_companion.boards.proof import find_dead_end
from pi_companion.cli import main
from pi_companion.games.race.board import RaceBoard
from pi_companion.games.witchs_castle.board import CastleBoard
from pi_companion.rules.board_sheet import BoardError
from pi_companion.rules.catalog import GAMES, new_game
from tests.rules.playing import Playing
from tests.rules.strategies import castle_boards

WALL = RaceBoard(length=20, spaces=dict.fromkeys(range(10, 16), "to 1"))


@pytest.mark.parametrize("key", BUNDLED)
def test_a_bundled_board_can_be_won_under_each_house_rule(key):
    board = bundled_board(key)
    game = GAMES[board.game]
    for house in [(), *([rule] for rule in game.house_rules)]:
        assert find_dead_end(new_game(board, ["red", "blue"][: game.fewest_players], house=house)) is None


def test_the_bundled_castle_is_won_within_55_turns():
    assert check_board(bundled_board("witchs-castle"), games=200).percentile(50) <= 55


def test_a_wall_of_six_snakes_is_located():
    with pytest.raises(BoardError, match=r"That is the start.*beyond space 9"):
        check_board(WALL)


def test_a_trap_is_found_on_a_board_that_can_be_won_from_the_start():
    board = RaceBoard(length=20, spaces={2: "to 18", **dict.fromkeys(range(10, 16), "to 9")})
    dead_end = find_dead_end(new_game(board, ["red"]))
    assert dead_end.inputs == ("3",)
    assert Playing(board, ["red"]).play(*dead_end.inputs).state == dead_end.state


def test_a_card_that_always_takes_the_sword_is_fatal_unless_it_can_be_passed():
    board = CastleBoard(length=12, sword=6, spaces={9: "card"}, deck=("become-owl",))
    assert find_dead_end(new_game(board, ["red"]))
    assert find_dead_end(new_game(board, ["red"], house=["short"])) is None


def test_a_trap_that_nobody_can_reach_is_no_fault():
    walled_in = {**dict.fromkeys(range(1, 7), "+15"), **{space: f"-{space - 7}" for space in range(8, 14)}}
    game = new_game(CastleBoard(length=30, sword=26, spaces=walled_in), ["red"])
    assert find_dead_end(game) is None


@given(castle_boards(longest=12), st.sets(st.sampled_from(["short", "strict-witch"])))
def test_the_short_cut_agrees_with_a_plain_search(board, house):
    game = new_game(board, ["red"], house=house)
    start = game.start().state
    states, sources, openings = {repr(start): start}, {}, {repr(start)}
    for name in (queue := [repr(start)]):
        for answer in game.answers(states[name]):
            step = game.apply(states[name], answer)
            after = repr(step.state)
            sources.setdefault(after, set()).add(name)
            if any(event.kind == "turn" for event in step.events):
                openings.add(after)
            if after not in states:
                states[after] = step.state
                queue.append(after)
    winning = [name for name, state in states.items() if state.outcome]
    for name in winning:
        winning.extend(sources.pop(name, ()))

    assert openings <= set(map(repr, game.turn_openings()))
    assert (find_dead_end(game) is None) == (set(winning) == set(states))


def test_the_figures_match_a_game_that_can_be_worked_out_by_hand():
    # A turn wins unless it rolls 1 from the start, so the first seat wins 5/6 + 1/216 of games.
    report = check_board(RaceBoard(length=2), games=3000)
    assert (report.percentile(50), report.percentile(95)) == (1, 2)
    assert report.first_player_edge == pytest.approx(5 / 6 + 1 / 216 - 1 / 3, abs=0.02)
    assert report.landings == pytest.approx((0, 1 / 6 + 1 / 36 + 1 / 216, 1), abs=0.03)


def test_games_that_drag_on_are_given_up_and_counted():
    one_way_through = {space: "to 0" for space in range(1, 120) if space % 6}
    assert check_board(RaceBoard(length=120, spaces=one_way_through), games=1).unfinished == 1


@pytest.mark.parametrize(("name", "mark"), [("a.png", b"PNG"), ("a.svg", b"<svg"), ("a.pdf", b"%PDF")])
def test_the_command_prints_json_and_plots(name, mark, tmp_path, capsys):
    assert main(["check", "deep-dark-wood", "--games", "20", "--json", "--plot", str(tmp_path / name)]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["ok"] is True
    assert 10 < report["turns"]["median"] <= report["turns"]["p95"]
    assert mark in (tmp_path / name).read_bytes()[:300]


def test_the_command_explains_an_unwinnable_board(tmp_path, capsys):
    (tmp_path / "wall.toml").write_text(board_to_toml(WALL))
    assert main(["check", str(tmp_path / "wall.toml"), "--json"]) == 2
    printed = capsys.readouterr()
    assert not printed.out
    assert re.fullmatch(r".*wall\.toml: No win can be reached from: red on 0\..*\n", printed.err)
