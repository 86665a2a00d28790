"""In the dark, with no camera or with no board in view, taps carry the game and no die counts twice."""

import pytest

from pi_companion.vision.sightings import DieLost, MaybeThrow, Throw
from tests.companion.conftest import inputs, positions

RACE = 'game = "race"\nlength = 40'
WORDS = {
    "dark": "I can't see the table.",
    "stopped": "My camera has stopped.",
    "no board": "I can't see the board.",
}
each_way = pytest.mark.parametrize("way", WORDS)


@pytest.fixture
def race(begin):
    return begin(RACE)


def lose_sight(evening, way):
    sight = evening.sight
    sight.dark, sight.fault = way == "dark", "unplugged" if way == "stopped" else None
    sight.board = None if way == "no board" else sight.board
    evening.wait(4.3)


def regain_sight(evening, **pieces):
    sight = evening.sight
    sight.dark, sight.fault, sight.board = False, None, evening.view.table
    sight.pieces |= pieces
    sight.still_since = evening.clock.now()
    evening.wait(0.1)


@each_way
def test_it_says_so_once_and_takes_taps_for_every_child(race, way):
    lose_sight(race, way)
    assert race.log[-2].endswith("ap the square button for each spot.")
    for throw in ("4", "2", "3"):
        race.tap_in(throw)
        race.wait(40)
    assert (inputs(race), race.heard().count(WORDS[way])) == (["4", "2", "3"], 1)


@each_way
def test_when_sight_is_back_it_says_so_and_asks_for_the_throw(race, way):
    lose_sight(race, way)
    race.heard()
    regain_sight(race)
    race.wait(3)
    assert race.heard().endswith("again. Throw the die, Red.")
    assert race.view.buttons == {}


@each_way
@pytest.mark.parametrize("late", [Throw(4), MaybeThrow(4), Throw(None), DieLost()], ids=repr)
@pytest.mark.parametrize("seconds", [0, 20], ids=["at once", "long after"])
@pytest.mark.parametrize("then", [4, 2])
def test_a_tapped_die_is_not_played_again_and_the_next_throw_counts(race, way, late, seconds, then):
    lose_sight(race, way)
    race.tap_in("4")
    race.wait(seconds)
    regain_sight(race, red=4 if seconds else None)
    race.happen(late)
    race.wait(2)
    assert inputs(race) == ["4"]
    race.move("red", 4)
    race.throw(then)
    assert positions(race) == {"red": 4, "blue": then}


def test_another_number_counts_however_soon_it_comes(race):
    lose_sight(race, "dark")
    race.tap_in("4")
    regain_sight(race, red=4)
    race.throw(2)
    assert inputs(race) == ["4", "2"]


def test_the_same_number_at_once_is_asked_about(race):
    lose_sight(race, "dark")
    race.tap_in("4")
    regain_sight(race, red=4)
    race.throw(4)
    assert "Did Blue throw four?" in race.heard()
    race.press("go")
    assert inputs(race) == ["4", "4"]


@pytest.mark.parametrize("late", [Throw(4), MaybeThrow(6), Throw(None), DieLost()], ids=repr)
def test_a_die_seen_while_it_is_being_tapped_in_is_played_once(race, late):
    lose_sight(race, "stopped")
    for deed in ("middle", "middle", late, "middle", "middle", "go"):
        if deed is late:
            regain_sight(race)
            race.happen(late)
        else:
            race.press(deed)
    assert inputs(race) == ["4"]


def test_the_first_of_two_dice_is_not_taken_for_the_second(begin):
    evening = begin(RACE + "\ndice = 2")
    lose_sight(evening, "dark")
    evening.tap_in("3")
    regain_sight(evening)
    evening.throw(3)
    assert inputs(evening) == []


@each_way
@pytest.mark.parametrize("late", [None, Throw(4), MaybeThrow(4)], ids=repr)
def test_a_throw_and_a_move_that_go_vouched_for_in_the_dark_are_played_once(race, way, late):
    lose_sight(race, way)
    race.press("go")
    race.wait(7)
    race.heard()
    regain_sight(race, red=4)
    if late:
        race.happen(late)
    race.wait(40)
    assert (inputs(race), race.view.state["turn"]) == (["4"], "blue")
    assert "Throw the die, Red." not in race.heard()


@pytest.mark.parametrize("go", [False, True], ids=["nobody pressed", "moved after the light came back"])
def test_any_other_move_is_only_a_question(race, go):
    lose_sight(race, "dark")
    if go:
        race.press("go")
        regain_sight(race)
    regain_sight(race, red=4)
    race.wait(60)
    assert (inputs(race), "Did Red throw four?" in race.heard()) == ([], True)


def test_a_doubt_that_nobody_answers_is_never_played(race):
    race.happen(MaybeThrow(3))
    race.wait(60)
    lose_sight(race, "dark")
    regain_sight(race)
    race.wait(60)
    assert inputs(race) == []


def test_with_the_board_gone_the_first_throw_is_a_question_and_then_the_die_alone_will_do(race):
    lose_sight(race, "no board")
    race.throw(1)
    assert (inputs(race), "Did Red throw one?" in race.heard()) == ([], True)
    race.press("go")
    race.wait(5)
    race.throw(2)
    assert inputs(race) == ["1", "2"]


def test_the_light_going_off_is_no_news_outside_a_game(evenings):
    evening = evenings()
    evening.companion.greet()
    evening.wait(60)
    evening.heard()
    lose_sight(evening, "dark")
    regain_sight(evening)
    assert evening.heard() == ""


def test_a_board_is_not_missed_until_it_has_been_looked_for(race):
    race.sight.has_searched = False
    lose_sight(race, "no board")
    race.wait(20)
    assert WORDS["no board"] not in race.heard()
    race.sight.has_searched = True
    race.wait(4.3)
    assert WORDS["no board"] in race.heard()
