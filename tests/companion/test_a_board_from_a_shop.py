"""Our own layout is not played over a board that the camera doesn't know."""

import pytest

from pi_companion.companion.seating import Seats


@pytest.fixture
def asked(evenings):
    """Our wood has been picked, with its players, and GO is pressed."""
    evening = evenings()
    evening.companion.greet(evening.table("deep-dark-wood"), Seats(("red", "blue")))
    evening.wait(1)
    evening.press("go")
    assert "Did you print this board?" in evening.heard()
    return evening


def test_no_leads_to_teaching_and_starts_no_game(asked):
    asked.press("left")
    assert "a grown-up must teach it to me first" in asked.heard()
    assert (asked.companion.game_state(), asked.companion.view().table) == (None, None)


def test_yes_plays_as_the_camera_may_be_wrong(asked):
    asked.press("right")
    assert asked.companion.game_state()["positions"] == {"red": 0, "blue": 0}
