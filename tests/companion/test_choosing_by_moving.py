"""Harvest and Ludo at the table, where the piece that a child moves is the answer."""

import pytest

from pi_companion.companion.remote import Choose, Place
from pi_companion.companion.seating import Seats
from pi_companion.vision.sightings import MaybeThrow
from tests.companion.conftest import inputs

ORCHARD = 'game = "harvest"\nraven = 2\nbasket = 1\n[trees]\nred = 2\nblue = 2\ngreen = 1\nyellow = 1'
BLUE_TREE, BASKET = 4, 7
ROW = 'game = "ludo"\nstyle = "row"'
BLUES_YARD = 57


@pytest.fixture
def orchard(begin):
    return begin(ORCHARD)


@pytest.fixture
def ludo(begin):
    """Red has pieces on places 2 and 5, and blue on 8."""
    evening = begin(ROW)
    for piece, place in {"red": 2, "red#2": 5, "blue": 8}.items():
        evening.sight.pieces[piece] = place
        evening.companion.send(Place(piece, place))
        evening.wait(0.1)
    evening.heard()
    return evening


def test_the_fruit_that_is_taken_is_the_choice(orchard):
    orchard.throw("basket")
    orchard.move("blue", BASKET)
    assert inputs(orchard) == ["basket", "pick blue"]
    assert orchard.heard().endswith("Just one blue one is on the tree. Your turn, Blue. Throw the die.")


def test_where_the_camera_cannot_tell_the_panel_offers_all_four_colours(orchard):
    orchard.sight.clear = frozenset()
    orchard.throw("basket")
    orchard.move("blue", BASKET)
    orchard.wait(9)
    assert "A red one? A blue one? A green one? A yellow one? Or tap the square button" in orchard.heard()
    for _ in range(4):
        orchard.press("middle")
    orchard.press("go")
    orchard.move("yellow", BASKET)
    orchard.wait(2)
    assert inputs(orchard) == ["basket", "pick yellow"]
    assert orchard.view.asking == "throw"


def test_a_page_can_choose_too(orchard):
    orchard.throw("basket")
    for text in ("place raven 1", "pick green"):
        orchard.companion.send(Choose(text))
    orchard.wait(0.1)
    assert inputs(orchard) == ["basket", "pick green"]


def test_a_wrong_fruit_gets_a_kind_word(orchard):
    orchard.throw("red")
    orchard.heard()
    orchard.move("blue", BASKET)
    orchard.wait(4)
    assert "That one has to wait a little. Put one blue fruit back on its tree." in orchard.heard()
    orchard.move("blue", BLUE_TREE)
    orchard.move("red", BASKET)
    assert (inputs(orchard), orchard.view.state["turn"], orchard.view.asking) == (["red"], "blue", "throw")


def test_a_second_fruit_is_not_taken_for_the_next_childs_throw(orchard):
    orchard.throw("red")
    orchard.sight.pieces["blue"] = BASKET
    orchard.move("red", BASKET)
    orchard.wait(3)
    assert "Put one blue fruit back on its tree." in orchard.heard()
    assert inputs(orchard) == ["red"]


def test_nobody_loses_until_the_raven_has_really_arrived(orchard):
    orchard.throw("raven")
    orchard.move("raven", 1)
    orchard.throw("raven")
    orchard.wait(20)
    assert orchard.view.scene == "game"
    orchard.move("raven", 2)
    assert "just how the die fell" in orchard.heard()


def test_undo_puts_the_fruit_back_and_a_restart_carries_on(orchard, evenings):
    orchard.throw("red")
    orchard.move("red", BASKET)
    orchard.throw("basket")
    again = evenings()
    again.sight.board, again.sight.pieces = "ours", orchard.sight.pieces
    again.companion.greet(again.table(ORCHARD))
    again.press("go")
    assert again.view.asking == "pick"
    orchard.press("oops")
    orchard.press("oops")
    assert "Put one red fruit back on its tree." in orchard.heard()


def test_one_child_alone_is_offered_company_and_can_do_without(evenings):
    evening = evenings()
    evening.companion.greet(evening.table(ORCHARD), Seats(("red",)))
    evening.press("go")
    evening.press("left")
    assert (evening.view.scene, evening.view.players) == ("game", ("red",))


@pytest.mark.parametrize("order", [("red#2", "blue"), ("blue", "red#2")])
def test_a_catch_is_named_and_may_be_lifted_before_or_after(ludo, order):
    ludo.throw(3)  # Red's other piece would land on its own.
    assert inputs(ludo)[-1] == "3"
    for piece in order:
        ludo.move(piece, {"red#2": 8, "blue": BLUES_YARD}[piece])
        ludo.wait(4)
    heard = ludo.heard()
    assert "Red has caught Blue!" in heard and "That happens to everybody." in heard
    assert "belongs" not in heard
    assert (ludo.view.state["turn"], ludo.view.asking) == ("blue", "throw")


def test_the_piece_that_moves_is_the_answer_but_not_while_a_hand_is_on_it(ludo):
    ludo.throw(2)
    ludo.sight.still_since, ludo.sight.pieces["red"] = None, 4
    ludo.wait(1)
    assert ludo.view.asking == "pick"
    ludo.move("red", 4)
    assert inputs(ludo)[-2:] == ["2", "from 3"]


def test_a_child_who_hesitates_hears_the_choices_with_no_number(ludo):
    ludo.throw(2)
    ludo.wait(9)
    assert "You can move the piece at the back. You can move the piece in front. Or tap" in ludo.heard()


def test_an_illegal_move_gets_its_reason(ludo):
    ludo.throw(6)
    ludo.move("red#4", 0)
    ludo.throw(1)
    ludo.move("red#2", 6)
    ludo.wait(4)
    assert "Your start has to be cleared first. Red, hop that piece back one." in ludo.heard()


def test_a_piece_that_the_camera_has_missed_is_not_sent_to_its_yard(ludo):
    ludo.move("blue", None)
    ludo.wait(4)
    ludo.throw(2)
    assert ludo.view.pieces["blue"] == 8


def test_with_no_camera_a_choice_is_tapped_in(ludo):
    ludo.throw(2)
    ludo.sight.fault = "unplugged"
    ludo.press("middle")
    ludo.press("go")
    assert ludo.heard().endswith("Take the piece at the back. Move two spaces!")


def test_a_lone_child_gets_the_companion_and_the_offer_of_a_short_game(evenings):
    evening = evenings()
    evening.sight.dark = True
    evening.companion.greet(evening.table(ROW), Seats(("green",)))
    evening.press("go")
    assert evening.heard().endswith("with two pieces each?")
    evening.press("right")
    assert (evening.view.robot, sorted(evening.view.pieces)) == ("red", ["green", "green#2", "red", "red#2"])


def test_a_game_begun_without_the_companion_is_carried_on_from_the_table(evenings):
    evening = evenings()
    table = evening.table(ROW)
    evening.lay(table, ())
    evening.sight.pieces = {"red": 7, "red#2": 41, "blue": 10, "blue#2": 12}
    evening.companion.begin(table, Seats(("red", "blue"), from_table=True))
    evening.wait(1)
    assert evening.view.state["positions"] == {"red": [0, 0, 8, 42], "blue": [0, 0, 1, 3]}


def test_a_raven_that_is_knocked_into_the_orchard_is_put_back_before_play_goes_on(orchard):
    orchard.move("raven", 2)
    orchard.throw("red")
    assert inputs(orchard) == []
    assert "The raven belongs at the start of its path." in orchard.heard()
    orchard.move("raven", 0)
    orchard.throw("red")
    assert inputs(orchard) == ["red"]


def test_a_piece_that_is_home_may_leave_the_board_but_not_stand_on_the_path(begin):
    evening = begin('game = "ludo"\nstyle = "centre"\npieces = 2')
    centre = evening.sight.focused.table.board.route("red")[-1]
    for piece, place in {"red": centre, "red#2": 5}.items():
        evening.sight.pieces[piece] = place
        evening.companion.send(Place(piece, place))
        evening.wait(0.1)
    before = inputs(evening)
    evening.move("red", 20)
    evening.throw(2)
    assert (inputs(evening), "Its place is in the centre." in evening.heard()) == (before, True)
    evening.move("red", None)
    evening.throw(2)
    assert inputs(evening) == [*before, "2"]


def test_go_then_vouches_for_the_piece_and_not_for_a_throw_that_was_in_doubt(orchard):
    orchard.happen(MaybeThrow("red"))
    orchard.move("raven", 2)
    orchard.throw("blue")
    assert "If it's there already, press Go." in orchard.heard()
    orchard.press("go")
    assert inputs(orchard) == []
