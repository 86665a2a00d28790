"""A picture that sticks, turns or goes dark makes no throw, and loses none that it shows."""

import cv2
import pytest

from pi_companion.vision.sightings import MaybeThrow, Throw
from tests.vision.films import Film
from tests.vision.scenes import Scene, taught

TABLE = Scene(tokens={"red": 0, "blue": 14}, die=(130, 500, 4, 10))


class Spoiling:
    def __init__(self):
        self.spoil = lambda image: image

    def film(self, image, at):
        self.last = self.spoil(image)
        return self.last

    def stick(self):
        self.spoil = lambda _, last=self.last: last

    def mend(self):
        self.spoil = lambda image: image


@pytest.mark.parametrize(("noise", "seconds"), [(2, 0.2), (2, 0.6), (0, 0.2), (0, 0.6)])
def test_the_face_in_mid_air_is_not_the_throw(noise, seconds):
    film = Film(taught(), TABLE.but(noise=noise), camera=(camera := Spoiling()))
    film.pick_up_die()
    film.withdraw()
    for x in (1100, 1020, 940):
        film.show(die=(x, 760, 6, x))
    camera.stick()
    film.wait(seconds)
    camera.mend()
    film.tumble((900, 760), (760, 760), 4, seconds=0.4)
    film.wait(1)
    assert film.dice == [Throw(4)]


def test_a_throw_while_the_picture_is_stuck_is_a_question():
    film = Film(taught(), TABLE, camera=(camera := Spoiling()))
    camera.stick()
    film.wait(2)
    camera.mend()
    film.show(die=(1000, 400, 2, 30))
    film.wait(1.2)
    assert film.dice == [MaybeThrow(2)]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda image: cv2.flip(image, -1),
        lambda image: cv2.flip(image, 1),
        lambda image: cv2.rotate(image, cv2.ROTATE_90_CLOCKWISE),
        lambda image: cv2.resize(image, None, fx=0.75, fy=0.75),
    ],
    ids=["upside down", "mirrored", "on its side", "smaller"],
)
def test_a_new_view_of_a_lying_die_is_no_throw_and_play_goes_on_in_it(spoil):
    film = Film(taught(), TABLE, camera=(camera := Spoiling()))
    camera.spoil = spoil
    film.wait(2)
    assert (film.dice, film.tokens["blue"]) == ([], 14)
    film.throw(3, (1000, 400))
    assert film.dice == [Throw(3)]


def test_a_die_that_was_thrown_in_the_dark_is_not_played_when_the_light_returns():
    film = Film(taught(), TABLE, camera=(camera := Spoiling()))
    camera.spoil = lambda image: image // 30
    film.throw(6, (1000, 400))
    assert (film.watcher.blind, film.watcher.board_in_view, film.tokens["blue"]) == (
        True,
        False,
        None,
    )
    camera.mend()
    film.wait(2)
    assert (film.dice, film.watcher.blind, film.tokens["blue"]) == ([], False, 14)
    film.throw(6, (130, 300))
    assert film.dice == [Throw(6)]
