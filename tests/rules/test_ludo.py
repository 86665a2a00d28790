import random
from dataclasses import replace

import pytest

from pi_companion.boards.board_file import board_to_toml, parse_board
from pi_companion.errors import UserError
from pi_companion.games.ludo.board import LudoBoard
from pi_companion.rules.board_sheet import BoardError
from pi_companion.rules.catalog import new_game
from pi_companion.rules.inputs import AskMove, IllegalInput
from pi_companion.rules.model import Piece

ROW, CENTRE = LudoBoard(), LudoBoard(style="centre", ring=40, home=4)


def after(board, red, blue, *inputs, younger=(), house=()):
    """Blue's start is red's step 11."""
    game = new_game(board, ["red", "blue"], younger, house)
    places = {
        Piece(name, number): board.route(name)[step]
        for name, steps in {"red": red, "blue": blue}.items()
        for number, step in enumerate(steps, start=1)
    }
    state = replace(game.start().state, places=places)
    for text in inputs:
        state = game.apply(state, str(text)).state
    return game.summary(state)


@pytest.mark.parametrize(
    ("board", "red", "blue", "roll", "moves"),
    [
        (ROW, [0, 5, 9], [0], 2, [[5, 7], [9, 11]]),
        (ROW, [3, 5, 9], [0], 2, [[5, 7], [9, 11]]),  # never on to its own
        (ROW, [5, 9, 43], [0], 2, [[5, 7], [9, 11]]),  # nor beyond the last step
        (ROW, [0, 1, 7, 9], [0], 6, [[7, 13], [9, 15]]),  # the start can't be cleared
        (CENTRE, [0, 1, 7], [0], 6, [[0, 1], [1, 7], [7, 13]]),
        (CENTRE, [2, 3, 9], [1, 1], 3, [[2, 5], [3, 6]]),  # a block is not passed
    ],
)
def test_the_moves_that_a_throw_allows(board, red, blue, roll, moves):
    assert after(board, red, blue, roll)["moves"] == moves


@pytest.mark.parametrize(
    ("red", "roll", "then"), [([0, 1, 9], 3, [0, 4, 9]), ([0, 5, 9], 6, [1, 5, 9]), ([1, 9], 3, [1, 9])]
)
def test_in_a_row_game_those_who_wait_come_first(red, roll, then):
    assert after(ROW, red, [0], roll)["positions"]["red"] == then


@pytest.mark.parametrize(
    ("options", "blue"), [({}, [0]), ({"younger": ["blue"]}, [1]), ({"house": ["gentle"]}, [1])]
)
def test_a_rival_is_sent_back_unless_it_is_spared(options, blue):
    assert after(ROW, [8], [1], 3, **options)["positions"] == {"red": [11], "blue": blue}


def test_a_younger_child_comes_out_on_any_throw_but_throws_again_only_on_a_six():
    state = after(CENTRE, [0, 0], [0], 2, younger=["red"])
    assert (state["positions"]["red"], state["turn"]) == ([0, 1], "blue")


@pytest.mark.parametrize(("board", "step", "turn"), [(ROW, 20, "red"), (CENTRE, 14, "blue")])
def test_a_third_six(board, step, turn):
    assert (
        after(board, [2], [0], 6, 6, 6).items()
        >= {"positions": {"red": [step], "blue": [0]}, "turn": turn}.items()
    )


def test_three_tries():
    turns = [after(ROW, [0], [0], *[2] * throws, house=["three-tries"])["turn"] for throws in (1, 2, 3)]
    assert turns == ["red", "red", "blue"]


@pytest.mark.parametrize(("board", "winner"), [(ROW, "red"), (CENTRE, None)])
def test_what_counts_as_home(board, winner):
    assert after(board, [39, 44], [0], 2)["winner"] == winner


def test_a_correction_that_leaves_no_move_ends_the_throw():
    assert after(ROW, [5, 9], [0], 6, "place red 43", "place blue 12")["waiting_for"] == "move"
    assert after(CENTRE, [7, 9], [1, 3], 5, "place blue#2 10")["turn"] == "blue"


@pytest.mark.parametrize(("text", "cause"), [("place red 43", "share"), ("place red 42", "only a throw")])
def test_a_correction_keeps_the_rules(text, cause):
    with pytest.raises(IllegalInput, match=cause):
        after(ROW, [5, 44], [0], text)


@pytest.mark.parametrize(("players", "cause"), [(["red"], "2 to 4"), (["red", "Mia"], 'no place for "mia"')])
def test_it_takes_two_of_the_corners(players, cause):
    with pytest.raises(UserError, match=cause):
        new_game(ROW, players)


def test_the_companion_is_sensible_and_can_be_beaten():
    game, chance, wins = new_game(LudoBoard(ring=20), ["red", "blue"]), random.Random(0), 0
    for _ in range(100):
        state = game.start().state
        while ask := game.asking(state):
            is_advised = isinstance(ask, AskMove) and state.turn == "blue"
            state = game.take(state, game.advice(state) if is_advised else chance.choice(ask.options)).state
        wins += state.home == ("blue",)
    assert 45 <= wins <= 75


def test_a_board_reads_back_and_has_the_usual_sizes():
    english = parse_board('game = "Ludo"\nstyle = "Center"')
    assert parse_board(board_to_toml(english)) == english == LudoBoard(style="centre", ring=52, home=5)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("", "style is missing"),
        ('style = "rows"', 'Did you mean "row"'),
        ('style = "row"\nring = 42', "four corners can't share"),
        ('style = "row"\nring = 104', "16 to 100"),
        ('style = "row"\nhome = 3', "no room for 4"),
        ('style = "row"\ncorners = ["red", "blue"]', "four corners"),
        ('style = "row"\ncorners = "red, blue, Red, green"', 'two corners are "red"'),
    ],
)
def test_a_bad_board_names_its_mistake(lines, cause):
    with pytest.raises(BoardError, match=cause):
        parse_board(f'game = "ludo"\n{lines}')
