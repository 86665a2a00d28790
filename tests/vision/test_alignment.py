"""Finding the board from a slant and in other light, and never a space off."""

import numpy as np
import pytest

from pi_companion.vision.board.alignment import align
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.pixels import project
from pi_companion.vision.stills import read_table
from tests.vision.scenes import CHEQUERED, COLOURS, MIDDLE, SPACES, Scene, taught, tilted

SQUARES = [
    (247 + 65 * (column if row % 2 == 0 else 9 - column), 202 + 65 * row)
    for row in range(8)
    for column in range(10)
]


def find(scene, board):
    photo = scene.photo(3)
    return photo, align(photo, board.chart, board.pose_as_taught(photo))


@pytest.mark.parametrize(("tilt", "turn"), [(20, 0), (40, 0), (40, 120), (-40, 200)])
def test_pieces_are_placed_from_a_slant(tilt, turn):
    scene = Scene({"red": 2, "blue": 12, "green": 21}, "counter", tilt=tilt, turn=turn, slant=0.25)
    assert read_table(scene.photo(3), taught("counter")).tokens == dict.fromkeys(COLOURS) | scene.tokens


@pytest.mark.parametrize("taught_from", [0, 30])
@pytest.mark.parametrize("tilt", [0, 30])
def test_the_point_under_the_camera_follows_from_the_perspective(taught_from, tilt):
    spaces = project(tilted(taught_from), np.array(SQUARES, float))
    board = Calibration(Scene(tilt=taught_from).photo(), spaces.tolist(), {})
    photo, pose = find(Scene(tilt=tilt), board)
    beneath = MIDDLE + np.array([0, 950 * np.tan(np.radians(tilt))])
    assert np.hypot(*(pose.to_picture(pose.under_camera(photo)[None])[0] - beneath)) < 130


@pytest.mark.parametrize("push", [(130, 0), (65, 65), (-130, 0), (20, -12)])
def test_a_chequered_board_is_not_taken_to_be_some_squares_off(push):
    board = Calibration(Scene(board=CHEQUERED).photo(), SQUARES, {})
    _, pose = find(Scene(board=CHEQUERED, push=push, lamp=(0.6, 0.7, 0.8)), board)
    assert np.abs(pose.spaces - np.add(SQUARES, push)).max() < 4


def test_a_short_straight_path_is_located_by_what_is_around_it():
    path = [(x, 420) for x, _ in SPACES[:4]]
    scene = Scene(push=(30, -20), turn=8)
    _, pose = find(scene, Calibration(Scene().photo(), path, {}))
    assert np.abs(pose.spaces - [scene.place(point) for point in path]).max() < 3
