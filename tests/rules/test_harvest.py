import pytest

from pi_companion.boards.board_file import board_to_toml, parse_board
from pi_companion.boards.check import check_board
from pi_companion.games.harvest.board import OrchardBoard
from pi_companion.rules.board_sheet import BoardError
from pi_companion.rules.catalog import new_game
from pi_companion.rules.inputs import IllegalInput

FILE = 'game = "harvest"\nraven = 2\nbasket = 2\n[trees]\nred = 2\nblue = 1\n'


def after(*inputs, board=FILE, players=("red", "blue")):
    game = new_game(parse_board(board), players)
    state = game.start().state
    for text in inputs:
        state = game.apply(state, text).state
    return game.summary(state)


def test_a_colour_picks_one_fruit_and_a_bare_tree_gives_none():
    assert after("blue", "blue") == {
        "fruit": {"red": 2, "blue": 0},
        "raven": 0,
        "turn": "red",
        "waiting_for": "roll",
        "outcome": None,
    }


def test_a_basket_is_a_question_only_while_two_trees_have_fruit():
    assert after("basket", "pick red")["waiting_for"] == "pick"
    assert after("basket", "pick blue").items() >= {"fruit": {"red": 1, "blue": 0}, "turn": "blue"}.items()


@pytest.mark.parametrize(("inputs", "outcome"), [(("blue", "basket"), "won"), (("raven", "raven"), "lost")])
def test_everybody_wins_or_nobody_does(inputs, outcome):
    assert after(*inputs, players=["Mia"]).items() >= {"outcome": outcome, "turn": None}.items()
    with pytest.raises(IllegalInput, match="body has won"):
        after(*inputs, "play-on")


@pytest.mark.parametrize("inputs", [["place raven 2"], ["red", "red", "place blue 5"]])
def test_no_correction_ends_the_game(inputs):
    with pytest.raises(IllegalInput, match="only a throw"):
        after(*inputs)


def test_the_chance_of_winning_is_exact():
    """Of two fruit, three faces in four pick the first, and then two in three the last."""
    board = OrchardBoard(raven=1, basket=1, trees={"red": 1, "blue": 1})
    assert check_board(board, games=5).as_json()["chance_of_winning"] == 0.5


def test_a_board_reads_back_as_it_was_written():
    assert parse_board(board_to_toml(parse_board(FILE))) == parse_board(FILE.replace("red", "Red"))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("raven = 2", "", "raven is missing"),
        ("raven = 2", "raven = 21", "1 to 20"),
        ("basket = 2", "basket = 3", "1 to 2"),
        ("blue = 1", "", "2 to 4 trees, not 1"),
        ("blue = 1", "blue = 11", "1 to 10 fruit"),
        ("blue = 1", "blue = 1\nraven = 6", r"goes above \[trees\]"),
        ("blue = 1", "Red = 1", "listed twice"),
        ("[trees]", "length = 3\n[trees]", "no setting"),
    ],
)
def test_a_bad_board_names_its_mistake(old, new, cause):
    with pytest.raises(BoardError, match=cause):
        parse_board(FILE.replace(old, new))
