"""What counts as a throw, with other dice and other people about."""

import numpy as np
import pytest

from pi_companion.vision.dice import reading
from pi_companion.vision.sightings import DieLost, MaybeThrow, Throw
from tests.vision.films import Film
from tests.vision.scenes import Scene, taught

TABLE = Scene(tokens={"red": 0}, die=(130, 500, 4, 10))
SPARE = (1000, 600, 6, 40)


@pytest.mark.parametrize("rate", [5, 10, 30])
@pytest.mark.parametrize("second_stops_at", [1, 0.4], ids=["together", "one long after the other"])
def test_dice_thrown_together_are_one_event(rate, second_stops_at):
    film = Film(None, Scene(board=None), rate)

    def second(share):
        rolled = min(1, share / second_stops_at)
        return {"other_dice": ((-20 + 420 * rolled, 600, 3 if rolled == 1 else 2, 25 + 150 * (1 - rolled)),)}

    film.tumble((-20, 200), (700, 300), 5, seconds=1, meanwhile=second)
    film.wait(2)
    assert film.dice == [Throw(8, (3, 5))]


def test_a_spare_die_is_not_the_one_that_was_thrown_or_lost():
    film = Film(taught(), TABLE.but(other_dice=(SPARE,)))
    film.throw(2, (130, 300))
    film.pick_up_die()
    film.withdraw()
    film.tumble((400, 860), (-200, 600), 2, seconds=0.8)
    film.show(die=None)
    film.wait(5)
    assert film.dice == [Throw(2), DieLost()]


def toss_the_same_number(rate, from_the_fingertips):
    film = Film(taught(), TABLE, rate)
    film.pick_up_die()
    film.reach(from_the_fingertips)
    film.wait(0.6)
    x, y = from_the_fingertips
    film.tumble((x, y - 35), (x + 10, y - 110), 4, seconds=max(0.2, 2 / rate))
    film.wait(1)
    return film.dice


@pytest.mark.parametrize("rate", [5, 10, 30])
def test_a_short_toss_counts_even_with_the_same_number(rate):
    assert toss_the_same_number(rate, (1000, 660)) == [Throw(4)]


def test_a_short_toss_that_could_as_well_be_a_push_is_a_question():
    """The arm still hides where the die lay, and it comes straight on from there with the same face up."""
    assert toss_the_same_number(10, (130, 450)) == [MaybeThrow(4)]


def test_nothing_is_lost_before_a_die_has_been_seen():
    film = Film(taught(), TABLE.but(die=None))
    for x in range(1100, 300, -90):
        film.show(trees=((x, 770),))
    film.show(trees=())
    film.move("red", 9)
    film.wait(1.5)
    assert film.dice == []


def test_what_crossed_the_table_before_the_die_was_picked_up_was_not_the_die():
    film = Film(taught(), TABLE)
    film.wait(1)
    for x in range(1100, 300, -90):
        film.show(trees=((x, 770),))
    film.wait(0.4)
    film.show(die=None)
    film.wait(2)
    assert film.dice == []


def test_a_child_who_fidgets_while_the_die_is_in_a_hand_throws_nothing():
    film = Film(taught(), TABLE)
    film.pick_up_die()
    film.withdraw()
    for at in np.arange(0, 6, 0.1):
        film.show(hands=(((700 + 120 * np.sin(2 * at), 800 + 25 * np.sin(5 * at)), (700, 1300)),))
    assert film.dice == []
    assert film.watcher.still_since is not None


def test_a_throw_that_shows_no_die_is_a_question(monkeypatch):
    film = Film(taught(), TABLE)
    film.pick_up_die()
    film.withdraw()
    film.wait()
    monkeypatch.setattr("pi_companion.vision.dice.search.find_faces", lambda *_, **__: [])
    film.tumble((-20, 740), (500, 760), 3)
    film.wait(1.8)
    assert film.dice == [Throw(None)]


def test_a_frame_from_mid_throw_leaves_nothing_behind():
    film = Film(taught(), TABLE.but(die=(60, 300, 1, 70), hands=(((130, 420), (100, 1240)),)))
    film.withdraw()
    film.tumble((60, 300), (150, 100), 6)
    film.wait()
    film.throw(2, (130, 440))
    assert film.dice == [Throw(6), Throw(2)]


def test_a_piece_that_is_set_down_is_no_throw():
    film = Film(taught("counter"), TABLE.but(style="counter"))
    film.pick_up_die()
    film.withdraw()
    film.move("red", 15)
    assert (film.dice, film.moves_of("red")) == ([], [0, 15])


def test_a_die_that_is_blurred_as_it_lands_is_read_a_moment_later(monkeypatch):
    film = Film(taught(), TABLE)
    film.pick_up_die()
    film.withdraw()
    with monkeypatch.context() as blurred:
        blurred.setattr("pi_companion.vision.dice.search.find_faces", lambda *_, **__: [])
        film.tumble((-20, 740), (600, 770), 2)
        film.wait(0.3)
    film.wait(0.8)
    assert film.dice == [Throw(2)]


def test_an_arm_that_passes_over_two_lying_dice_throws_neither():
    film = Film(None, Scene(board=None, die=(400, 400, 2, 10), other_dice=((460, 420, 6, 40),)))
    for _ in range(2):
        film.reach((430, 300))
        film.wait(1.5)
        film.withdraw()
    film.wait(1.5)
    assert film.dice == []


def test_a_die_that_is_carried_in_plain_view_and_set_down_is_not_played():
    film = Film(taught(), TABLE.but(die=None))
    for y in (800, 700, 600, 520, 500, 500, 500):
        film.show(die=(1000, y - 40, 5, 10), hands=(((1000, y), (1000, 1300)),))
    film.withdraw()
    film.wait(1)
    assert film.dice == [MaybeThrow(5)]


def test_one_of_a_pair_is_no_sum_after_a_break_in_the_picture():
    film = Film(None, Scene(board=None))
    film.tumble(
        (-20, 200), (500, 300), 5, meanwhile=lambda share: {"other_dice": ((400 * share, 600, 2, 0),)}
    )
    film.wait(1)
    film.frames += 5 * film.rate
    film.show(die=None, other_dice=())
    film.wait(1)
    film.tumble((-20, 200), (500, 300), 4)
    film.wait(2)
    assert film.dice == [Throw(7, (2, 5)), Throw(None, (4, None))]


def test_one_of_two_that_were_picked_up_is_no_sum_at_the_first_throw():
    film = Film(None, Scene(board=None, die=(400, 400, 2, 10), other_dice=((460, 420, 6, 40),)))
    film.reach((430, 400))
    film.show(die=None, other_dice=())
    film.withdraw()
    film.wait(1)
    film.tumble((-20, 200), (700, 300), 4)
    film.wait(2)
    assert film.dice == [Throw(None, (4, None))]


def test_a_face_that_passes_the_checker_only_once_is_not_played(monkeypatch):
    film, chances = Film(None, Scene(board=None)), iter([0.9])
    film.tumble((-20, 200), (700, 300), 4)
    monkeypatch.setattr(reading, "chance_of_a_whole_die", lambda *_: next(chances, 0.2))
    film.wait(2)
    assert film.dice == [Throw(None)]


def test_a_pair_of_which_one_leaves_the_view_is_no_short_sum():
    film = Film(None, Scene(board=None))
    film.tumble(
        (-20, 200), (500, 300), 5, meanwhile=lambda share: {"other_dice": ((1400 * share, 600, 2, 0),)}
    )
    film.wait(2)
    assert film.dice == [Throw(None, (5, None))]
