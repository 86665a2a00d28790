"""The labels on the camera's picture."""

import itertools

import numpy as np

from pi_companion.vision.drawing import draw, free_place, labelled_in
from pi_companion.vision.pieces.placing import without_a_board

BLANK = np.full((1232, 1640, 3), 128, np.uint8)


def test_the_labels_of_a_crowd_in_a_corner_keep_apart_and_in_the_picture():
    feet = [(40, 1190), (80, 1190), (40, 1150), (80, 1150)]
    rings = [(x - 30, y - 30, x + 30, y + 30) for x, y in feet]
    labels = []
    for foot in feet:
        labels.append(free_place((260, 80), foot, 30, [*rings, *labels], within=(1640, 1232)))
    for one, other in [*itertools.combinations(labels, 2), *itertools.product(labels, rings)]:
        assert (
            min(one[2], other[2]) - max(one[0], other[0]) < 1
            or min(one[3], other[3]) - max(one[1], other[1]) < 1
        )
    assert all(left >= 0 and bottom <= 1232 for left, _, _, bottom in labels)


def test_a_label_can_be_read_on_a_phone():
    rows = (draw(BLANK, [], [], None) != BLANK).any(axis=(1, 2)).sum()
    assert rows * 358 / BLANK.shape[1] >= 14


def test_labels_follow_the_language():
    with labelled_in({"Green": "Grün"}):
        translated = draw(BLANK, [], without_a_board(["green"]), None)
    assert np.array_equal(translated, draw(BLANK, [], without_a_board(["Grün"]), None))
    assert not np.array_equal(translated, draw(BLANK, [], without_a_board(["green"]), None))
