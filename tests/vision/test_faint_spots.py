"""What is made of a spot that the spotter is unsure of. Its answers are given here, so that they are."""

import cv2
import numpy as np
import pytest

from pi_companion.vision.board.alignment import align
from pi_companion.vision.board.changes import Changes
from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.pieces import network, spotting
from tests.vision.scenes import COLOURS, PRINTED, Scene, taught

SQUARE = network.STRIDE * PITCH // network.SPOTTER_PITCH


def changes_in(scene):
    photo, board = scene.photo(), taught()
    return Changes(photo, align(photo, board.chart, board.pose_as_taught(photo)))


@pytest.fixture
def chances_of(monkeypatch):
    def chances(changes, *feet):
        """Each foot is a chart point, with the spotter's chance and colour for it. Gives them by colour."""
        answers = np.zeros((1, network.CHANNELS, *(side // SQUARE for side in changes.seen.shape[:2])))
        answers[0, [network.FOOT, network.COVERED]] = -20
        for (x, y), chance, colour in feet:
            answer = answers[0, :, int(y // SQUARE), int(x // SQUARE)]
            answer[network.FOOT] = np.log(chance / (1 - chance))
            answer[network.COLOUR] = network.LEVELS[list(colour)]
        monkeypatch.setattr(spotting, "SPOTTER", lambda _: answers.astype(np.float32))
        return {spot.looks[0].colour: spot.chance for spot in spotting.Survey(changes).spots()}

    return chances


@pytest.mark.parametrize(("space", "chance", "kept"), [(6, 0.3, False), (6, 0.9, True), (3, 0.3, True)])
def test_a_faint_spot_is_dropped_only_on_print_of_its_own_colour(chances_of, space, chance, kept):
    changes = changes_in(Scene())
    assert bool(chances_of(changes, (changes.chart.spaces[space], chance, PRINTED[6]))) is kept


def test_neighbours_that_are_plainly_pieces_cast_no_doubt_on_one_in_their_midst(chances_of):
    changes = changes_in(Scene())
    middle = changes.chart.spaces[10]
    around = middle + 0.65 * PITCH * np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])
    for foot in around.round().astype(int).tolist():
        cv2.circle(changes.seen, foot, PITCH // 3, COLOURS["red"], cv2.FILLED)
    faint = middle, 0.35, COLOURS["blue"]
    among_pieces = chances_of(changes, faint, *((foot, 0.99, COLOURS["red"]) for foot in around))
    assert among_pieces[COLOURS["blue"]] == pytest.approx(0.35, abs=0.02)
    assert chances_of(changes, faint).get(COLOURS["blue"], 0) < 0.2
