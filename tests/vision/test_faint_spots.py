"""What is made of a spot that the spotter is unsure of. The tests give its answers themselves."""

import cv2
import numpy as np
import pytest

from pi_companion.vision.board.alignment import align
from pi_companion.vision.board.changes import Changes
from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.pieces import network, spotting
from pi_companion.vision.pieces.looks import Look
from pi_companion.vision.pieces.naming import Past, name_spots
from pi_companion.vision.sightings import Expected
from tests.vision.scenes import COLOURS, PRINTED, Scene, taught

SQUARE = network.STRIDE * PITCH // network.SPOTTER_PITCH


def changes_in(scene):
    photo, board = scene.photo(), taught()
    return Changes(photo, align(photo, board.chart, board.pose_as_taught(photo)))


@pytest.fixture
def spots_in(monkeypatch):
    def spots(changes, *feet):
        """Each foot is a chart point, with the spotter's chance and colour for it."""
        answers = np.zeros((1, network.CHANNELS, *(side // SQUARE for side in changes.seen.shape[:2])))
        answers[0, [network.FOOT, network.COVERED]] = -20
        for (x, y), chance, colour in feet:
            answer = answers[0, :, int(y // SQUARE), int(x // SQUARE)]
            answer[network.FOOT] = np.log(chance / (1 - chance))
            answer[network.COLOUR] = network.LEVELS[list(colour)]
        monkeypatch.setattr(spotting, "SPOTTER", lambda _: answers.astype(np.float32))
        return spotting.Survey(changes).spots()

    return spots


@pytest.mark.parametrize(
    ("space", "chance", "past", "placed"),
    [
        pytest.param(6, 0.3, Past(), None, id="faint on its own colour"),
        pytest.param(6, 0.3, Past(6), 6, id="the same, where it stood"),
        pytest.param(6, 0.3, Past(4, expected=Expected(4, (6,))), 6, id="the same, where it is due"),
        pytest.param(6, 0.9, Past(), 6, id="plain on its own colour"),
        pytest.param(3, 0.3, Past(), 3, id="faint on another colour"),
    ],
)
def test_a_colour_that_the_board_has_anyway_does_not_make_a_piece(spots_in, space, chance, past, placed):
    changes, blue = changes_in(Scene()), Look(PRINTED[6], network.USUAL_RADIUS)
    spots = spots_in(changes, (changes.chart.spaces[space], chance, blue.colour))
    assert name_spots(spots, {"blue": blue}, {}, {"blue": [past]})["blue"][0].space == placed


def test_neighbours_that_are_plainly_pieces_cast_no_doubt_on_one_in_their_midst(spots_in):
    changes = changes_in(Scene())
    middle = changes.chart.spaces[10]
    around = middle + 0.65 * PITCH * np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])
    for foot in around.round().astype(int).tolist():
        cv2.circle(changes.seen, foot, PITCH // 3, COLOURS["red"], cv2.FILLED)
    faint = middle, 0.35, COLOURS["blue"]
    among_pieces = spots_in(changes, faint, *((foot, 0.99, COLOURS["red"]) for foot in around))
    assert [spot.chance for spot in among_pieces] == pytest.approx([0.99] * 4 + [0.35], abs=0.02)
    assert sum(spot.chance for spot in spots_in(changes, faint)) < 0.2
