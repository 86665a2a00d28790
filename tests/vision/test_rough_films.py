"""A few turns, filmed by a poor camera in a lived-in room."""

import cv2
import numpy as np
import pytest

from pi_companion.virtual.rough_camera import FAULTS, RoughCamera
from pi_companion.vision.sightings import Throw
from pi_companion.vision.watcher import Watcher
from tests.vision.films import Film
from tests.vision.scenes import SPACES, Scene, taught

TABLE = Scene(tokens={"red": 0, "blue": 14}, die=(130, 500, 4, 10))


class HandHeld:
    """It wanders by several spaces, and turns."""

    def film(self, image, at):
        move = cv2.getRotationMatrix2D((560, 420), 6 * np.sin(at / 1.3), 1 + 0.04 * np.sin(at / 0.9))
        move[:, 2] += 40 * np.sin(at / 0.8), 30 * np.sin(at / 1.1)
        return cv2.warpAffine(image, move, image.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def two_turns(film):
    film.throw(4, (140, 350))
    film.move("red", 4)
    film.throw(4, (990, 450))
    film.move("blue", 18)
    film.wait(1)
    return film.dice, film.moves_of("red"), film.moves_of("blue")


@pytest.mark.parametrize(
    ("faults", "rate", "seed"),
    [
        (("sway", "onlooker"), 10, 1),
        (("exposure", "focus", "flicker"), 10, 2),
        (FAULTS, 5, 3),
        pytest.param(FAULTS, 30, 4, marks=pytest.mark.thorough),
    ],
)
def test_every_throw_and_move_is_seen_and_none_invented(faults, rate, seed):
    film = Film(taught(), TABLE, rate, camera=RoughCamera(faults, seed))
    assert two_turns(film) == ([Throw(4), Throw(4)], [0, 4], [14, 18])


def test_a_hand_held_camera_is_followed():
    assert two_turns(Film(taught(), TABLE, camera=HandHeld())) == ([Throw(4), Throw(4)], [0, 4], [14, 18])


def test_a_rough_camera_over_a_still_board_sees_it_still():
    film = Film(taught(), TABLE, camera=RoughCamera(seed=5))
    still = []
    for _ in range(80):
        film.show()
        still.append(film.watcher.still_since is not None and film.tokens["blue"] == 14)
    assert (np.mean(still) > 0.8, film.dice) == (True, [])


def test_a_deeply_coloured_table_under_a_noisy_camera_is_still():
    """A pale board that fills most of the view says nothing of the noise in the dark channels around it."""
    table = np.full((600, 800, 3), (5, 10, 230), np.uint8)
    table[50:550, 80:720] = 200
    watcher, chance = Watcher(), np.random.default_rng(0)
    for frame in range(30):
        noise = 5 * chance.standard_normal(table.shape, np.float32)
        watcher.watch(cv2.add(table, noise, dtype=cv2.CV_8U), frame / 10)
    assert watcher.still_since is not None


def test_a_piece_is_seen_beside_something_that_was_taken_for_a_hand():
    film = Film(taught(), TABLE)
    x, y = SPACES[20]
    for step in range(25):
        film.show(tokens={"red": 20, "blue": 14}, hands=(((x + 20, y + 95 + 8 * (step % 2)), (x, 1300)),))
    assert film.moves_of("red") == [0, 20]


def test_the_spaces_that_a_piece_is_counted_along_are_no_moves():
    film = Film(taught(), TABLE)
    for space in (1, 2, 3, 4):
        film.reach(np.add(SPACES[space], (0, 44)))
        film.show(tokens={"red": space, "blue": 14})
        film.wait(0.9)
    film.withdraw()
    film.wait(1.5)
    assert film.moves_of("red") == [0, 4]
