"""One marked space finds the others with its picture."""

from benchmarks.alike import pictured_spaces, roughly_marked, tally
from pi_companion.vision.teaching.alike import spaces_like


def test_a_tap_for_each_picture_marks_the_whole_wood_and_a_plain_space_is_like_none():
    photo, spaces = board = roughly_marked("deep-dark-wood", seed=1)
    assert tally(board, pictured_spaces("deep-dark-wood")) == {"found": 7}
    assert spaces_like(photo, spaces, 5) == []
