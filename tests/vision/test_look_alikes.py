"""Pieces that all look the same are known by where they stood, and by whose move is awaited."""

import pytest

from pi_companion.vision.sightings import Expected
from pi_companion.vision.stills import read_table
from tests.vision.films import Film
from tests.vision.scenes import COLOURS, SPACES, Scene, taught

GREY = (150, 150, 155)
MICE = Scene(colours=dict.fromkeys(COLOURS, GREY))


def mice():
    return taught("pawn", (GREY,) * 4)


def game(**spaces):
    film = Film(mice(), MICE.but(tokens=spaces))
    film.watcher.expect({name: (Expected(space),) for name, space in spaces.items()})
    film.wait(0.2)
    return film


def placed(film):
    return {name: space for name, space in film.tokens.items() if space is not None}


def test_one_picture_cannot_tell_them_apart():
    reading = read_table(MICE.but(tokens={"red": 2, "blue": 17}).photo(), mice())
    assert set(reading.tokens.values()) == {None}


def test_those_on_the_start_are_the_first_that_are_expected_there():
    film = Film(mice(), MICE.but(tokens={"red": 0, "blue": 0}))
    film.watcher.expect({name: (Expected(0),) for name in ("green", "red", "blue", "yellow")})
    film.wait(0.2)
    assert placed(film) == {"green": 0, "red": 0}


@pytest.mark.parametrize("taken", ["red", "blue"])
@pytest.mark.parametrize("ends_on", [4, 5], ids=["as asked", "miscounted"])
def test_whichever_leaves_a_shared_space_is_the_one_whose_move_it_is(taken, ends_on):
    film = game(red=0, blue=0)
    film.watcher.expect({"red": (Expected(0),), "blue": (Expected(0, (4,)),)})
    film.move(taken, ends_on)
    assert placed(film) == {"red": 0, "blue": ends_on}


def test_the_wrong_piece_is_not_passed_off_as_the_right_one():
    film = game(red=1, blue=19)
    film.watcher.expect({"red": (Expected(1, (5,)),), "blue": (Expected(19),)})
    film.move("blue", 5, then_wait=2)
    assert (placed(film), film.moves_of("red")) == ({"red": 1, "blue": 5}, [1])


@pytest.mark.parametrize("due_on", [5, 19], ids=["an empty space", "the other's space"])
def test_a_piece_in_a_hand_is_not_reported_where_it_is_due(due_on):
    film = game(red=1, blue=19)
    film.watcher.expect({"red": (Expected(1, (due_on,)),), "blue": (Expected(19),)})
    film.reach(SPACES[1])
    film.show(tokens={"blue": 19})
    film.withdraw()
    film.wait(3)
    assert (placed(film), film.moves_of("red")) == ({"blue": 19}, [1])
