import pytest

from pi_companion.errors import UserError
from pi_companion.games.deep_dark_wood.rules import WoodBoard
from pi_companion.rules.catalog import new_game
from pi_companion.rules.inputs import IllegalInput
from tests.rules.playing import Playing

BOARD = WoodBoard(length=6, spaces={2: "fox", 4: "riverbank"})


def test_a_win_stops_play_and_playing_on_runs_until_all_are_home():
    game = Playing(BOARD, ["red", "blue", "green"]).play(1, 6)
    assert (game.asks, game.winner) == ((None, None), "blue")
    assert game.play("play-on").state.turn == "green"
    assert (game.play(6).event("home").facts, game.state.turn) == ({"rank": 2}, "red")
    assert (game.play(6).state.home, game.winner) == (("blue", "green", "red"), "blue")
    with pytest.raises(IllegalInput, match="blue has won"):
        game.play("play-on")


def test_placing_triggers_nothing():
    game = Playing(BOARD, ["red", "Mary Ann"]).play("place mary ann 4")
    assert (game.kinds, game.asks, game.state.resting) == (["placed"], ("red", "roll"), ())
    assert game.state.positions == {"red": 0, "Mary Ann": 4}


def test_placing_keeps_the_open_question():
    assert Playing(BOARD).play(2, "place red 3", "gruffalo").event("fooled").facts["creature"] == "fox"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("7", "red's roll"),
        ("", "red's roll"),
        ("claws", "red's roll"),
        ("play-on", "red's roll"),
        ("place red -1", "red's roll"),
        ("place pink 1", "nobody of that name"),
        ("place red 6", "0 to 5"),
    ],
)
def test_an_unwanted_input_is_refused_with_what_is_wanted(text, message):
    with pytest.raises(IllegalInput, match=message):
        Playing(BOARD).play(text)


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        ([], {}, "1 to 4 players"),
        ("abcde", {}, "1 to 4 players"),
        (["red", " "], {}, "needs a name"),
        (["red", "Red"], {}, "Two players"),
        (["red"], {"younger": ["blue"]}, "isn't playing"),
        (["red"], {"house": ["exact-finnish"]}, 'Did you mean "exact-finish"'),
    ],
)
def test_a_new_game_checks_its_names(players, options, message):
    with pytest.raises(UserError, match=message):
        new_game(BOARD, players, **options)
