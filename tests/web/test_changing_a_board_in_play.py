"""What becomes of a game when the page changes or removes its board."""

from contextlib import closing
from dataclasses import replace

import pytest

from pi_companion.companion.remote import ShelfChanged
from tests.evening import Evening
from tests.web.fakes import SHORT_RACE, small_calibration


@pytest.fixture
def evening(home, shelf):
    """Red has gone to 2 on a taught board."""
    with closing(Evening(home)) as evening:
        evening.begin(shelf.add("Garden", small_calibration(), SHORT_RACE).key, ("red", "pink"))
        evening.throw(2)
        yield evening


def change(evening, text, spaces=5):
    calibration = replace(small_calibration(), spaces=[(30.0 * (n + 1), 60.0) for n in range(spaces)])
    evening.parts.shelf.change(evening.view.table, "Yard", calibration, text)
    evening.companion.send(ShelfChanged())
    evening.wait(0.2)


def test_a_mark_that_nobody_has_met_counts_at_once(evening):
    change(evening, SHORT_RACE + '[spaces]\n1 = "to 3"')
    evening.press("go")
    evening.sight.pieces["red"] = 2
    evening.wait(2)
    evening.throw(1)
    assert evening.view.state["positions"] == {"red": 2, "pink": 3}


def test_a_change_that_would_undo_a_move_waits_and_the_game_keeps_its_spaces(evening, home):
    change(evening, 'game = "race"\nlength = 6\n[spaces]\n2 = "to 5"', spaces=7)
    with closing(Evening(home)) as restarted:
        restarted.companion.greet()
        for each in (evening, restarted):
            assert (each.view.length, each.view.state["positions"]["red"]) == (4, 2)
            assert len(each.sight.focused.table.calibration().spaces) == 5


def test_a_new_name_or_picture_reaches_the_camera_without_a_word(evening):
    change(evening, SHORT_RACE)
    assert (evening.view.scene, evening.sight.focused.table.name) == ("game", "Yard")


def test_a_game_on_a_removed_board_goes_on_by_the_die(evening):
    evening.parts.shelf.remove(evening.view.table)
    evening.companion.send(ShelfChanged())
    evening.wait(2)
    evening.throw(3)
    assert (evening.view.table, evening.view.state["positions"]) == (None, {"red": 2, "pink": 3})
