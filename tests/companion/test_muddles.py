"""The game and the table part, and come together again."""

import re

import pytest

from pi_companion.companion.remote import Place, Redo
from pi_companion.vision.sightings import DieLost, MaybeThrow
from tests.companion.conftest import WOOD, choose, inputs, positions

LADDERS = 'game = "race"\nlength = 20\nsix_again = true\n[spaces]\n3 = "to 12"\n6 = "miss"'


@pytest.fixture
def ladders(begin):
    return begin(LADDERS)


def after(evening, seconds):
    evening.heard()
    evening.wait(seconds)
    return evening.heard()


def play(evening, piece, roll, space):
    evening.throw(roll)
    evening.move(piece, space)


def put(evening, piece, space):
    evening.companion.send(Place(piece, space))
    evening.move(piece, space)


def restarted(evenings, before, **pieces):
    again = evenings()
    again.sight.board, again.sight.pieces = before.sight.board, pieces
    again.companion.greet(before.sight.focused.table)
    again.wait(0.3)
    again.heard()
    again.press("go")
    return again


# Miscounts


def test_a_miscount_gets_a_hint_then_counting_and_the_fox_waits_for_the_piece(wood):
    play(wood, "red", 4, 3)
    assert after(wood, 2.7) == ""
    assert after(wood, 0.5) == "Red, nearly there! One more hop. That's the fox."
    assert after(wood, 8.2) == "Red, hop on with me. One."
    assert after(wood, 200) == "Red, so close! One more hop. That's the fox. If it's there already, press Go."
    assert wood.view.buttons == {"go": "done"}
    wood.move("red", 4)
    assert re.match(r"Look, it's the fox!.* Listen, Red. Turn over a tree.", wood.heard())


def test_a_miscount_mended_on_to_a_ladder_waits_for_the_climb(ladders):
    play(ladders, "red", 3, 2)
    ladders.wait(4)
    ladders.move("red", 3)
    ladders.wait(5)
    assert ("Blue" in ladders.heard(), ladders.view.moves_due) == (False, {"red": 12})


def test_go_vouches_for_the_rules_and_the_camera_is_not_quoted_again(wood):
    play(wood, "red", 1, 7)
    wood.wait(4)
    wood.press("go")
    play(wood, "blue", 1, 1)
    assert (after(wood, 5), positions(wood)) == ("", {"red": 1, "blue": 1})


def test_with_confirm_the_first_go_after_a_miscount_gives_the_hint(evenings):
    evening = evenings(confirm=True)
    evening.begin(WOOD)
    play(evening, "red", 4, 3)
    evening.press("go")
    assert evening.heard().endswith("That's the fox.")
    evening.press("go")
    assert evening.view.asking == "choice"


def test_with_confirm_the_go_that_ends_a_move_vouches_for_no_other_piece(begin):
    evening = begin(WOOD, confirm=True)
    evening.throw(1)
    evening.move("blue", 3)
    assert "Blue belongs on the start." in after(evening, 4)
    evening.move("red", 1)
    evening.press("go")
    evening.throw(3)
    assert positions(evening) == {"red": 1, "blue": 6}


def test_a_stray_is_named_and_then_let_be_while_only_the_companion_has_turns(evenings):
    evening = evenings()
    evening.begin('game = "race"\nlength = 90\n[spaces]\n1 = "wait"', robot="blue")
    put(evening, "blue", 2)  # Past the wait, where its landing would set Red free.
    evening.throw(1)
    evening.sight.pieces["red"] = 1
    evening.wait(1)
    evening.sight.pieces["red"] = 4

    def companions_turn():
        evening.sight.pieces.update(evening.view.moves_due)
        return after(evening, 10)

    assert re.search(r"Red goes back three\..* Please move my piece", companions_turn())
    assert positions(evening)["red"] == 1
    assert "I'll go by the table." in companions_turn()
    assert positions(evening)["red"] == 4


@pytest.mark.parametrize("roll", [4, 5], ids=["the fox", "the riverbank"])
def test_a_throw_over_the_hint_settles_for_the_table_and_voids_what_the_space_did(wood, roll):
    play(wood, "red", roll, 6)
    after(wood, 4)
    wood.throw(1)
    assert (
        wood.heard()
        == "I'll go by the table. Red stays there. Listen, Blue. Pick up your piece. Move one space!"
    )
    assert inputs(wood) == [str(roll), f"place red 6 instead of {roll}", "1"]
    assert (positions(wood), wood.view.state["turn"]) == ({"red": 6, "blue": 1}, "red")
    for _ in range(2):
        wood.press("oops")
    assert positions(wood) == {"red": roll, "blue": 0}
    assert "tree" not in wood.heard()


def test_a_settled_six_still_gives_another_throw(ladders):
    play(ladders, "red", 6, 5)
    ladders.wait(4)
    ladders.throw(2)
    assert positions(ladders) == {"red": 7, "blue": 0}


def test_play_too_quick_for_a_hint_is_settled_within_the_round(ladders):
    play(ladders, "red", 2, 4)
    play(ladders, "blue", 1, 1)
    ladders.throw(1)
    assert inputs(ladders) == ["2", "1", "place red 4", "1"]


def test_nobody_wins_from_the_wrong_space(ladders):
    put(ladders, "red", 17)
    play(ladders, "red", 4, 15)
    ladders.wait(60)
    ladders.throw(2)
    assert "wins" not in ladders.heard()
    assert (positions(ladders), ladders.view.state["winner"]) == ({"red": 15, "blue": 2}, None)


def test_a_piece_that_strays_on_to_the_finish_must_be_put_back_before_it_throws(ladders):
    ladders.move("red", 20)
    ladders.wait(4)
    ladders.throw(2)
    assert (inputs(ladders), ladders.view.buttons) == ([], {"go": "done"})


def test_go_gets_past_a_piece_left_on_the_finish_by_an_undo(ladders):
    put(ladders, "red", 17)
    play(ladders, "red", 3, 20)
    ladders.press("oops")
    ladders.throw(1)
    ladders.press("go")
    ladders.throw(1)
    assert positions(ladders)["red"] == 18


# Other pieces


def test_when_the_wrong_piece_is_moved_both_are_named(wood):
    play(wood, "blue", 3, 3)
    assert after(wood, 3.2) == "Blue belongs on the start. Listen, Red. Hop along three spaces!"


def test_a_family_that_insists_on_the_wrong_piece_is_not_blocked(ladders):
    play(ladders, "blue", 2, 2)
    ladders.wait(4)
    ladders.throw(5)
    assert inputs(ladders) == ["2"]
    ladders.throw(5)
    assert positions(ladders) == {"red": 0, "blue": 7}


def test_pieces_knocked_over_are_named_and_put_right_in_turn(ladders):
    play(ladders, "red", 4, 4)
    play(ladders, "blue", 2, 2)
    ladders.sight.pieces["blue"] = 15
    ladders.move("red", 9)
    blue = "Blue has wandered off. Stand on space two."
    assert after(ladders, 3.2) == f"Red goes back five. That's space four. {blue}"
    ladders.move("red", 4)
    assert after(ladders, 3.2) == blue
    ladders.move("blue", 2)
    assert ladders.heard() == "Throw the die, Red."


def test_a_moves_reminder_starts_with_a_name(wood):
    wood.throw(5)
    assert after(wood, 8.2) == "Listen, Red. Hop along five spaces! Stop on the riverbank."


# Throws that nobody saw


@pytest.mark.parametrize(
    ("reply", "taken"),
    [
        (lambda e: e.press("go"), ["5"]),
        (lambda e: e.throw(2), ["5", "2"]),
        (lambda e: (e.move("red", None), e.throw(2)), ["5", "2"]),
        (lambda e: (e.press("left"), e.move("red", 0), e.throw(2)), ["2"]),
        (lambda e: (e.move("red", 0), e.throw(2)), ["2"]),
    ],
    ids=["go", "the next throw", "under an arm", "no", "moved back"],
)
def test_a_move_stands_in_for_an_unseen_throw(ladders, reply, taken):
    ladders.move("red", 5)
    assert after(ladders, 6).endswith("Did Red throw five?")
    reply(ladders)
    assert inputs(ladders) == taken


def test_an_unseen_throw_is_followed_up_a_ladder_even_before_it_is_asked_about(ladders):
    ladders.happen(DieLost())
    ladders.move("red", 12)
    ladders.throw(1)
    assert (inputs(ladders), ladders.view.moves_due) == (["3", "1"], {"blue": 1})


def test_a_move_answers_the_question_about_a_die_that_was_set_down(ladders):
    ladders.happen(MaybeThrow(2))
    ladders.move("red", 2)
    ladders.wait(2)
    assert inputs(ladders) == ["2"]


# The board


def test_when_the_first_board_comes_back_it_offers_to_carry_on(evenings):
    evening = evenings()
    evening.begin("deep-dark-wood")
    play(evening, "red", 1, 1)
    evening.sight.board = "witchs-castle"
    evening.wait(5)
    evening.sight.board = "deep-dark-wood"
    assert after(evening, 1).endswith("Press Go to carry on.")
    evening.press("go")
    assert evening.heard() == "Red is on space one. Blue is on the start. Throw the die, Blue."


# Going back


def test_putting_a_piece_back_after_oops_is_no_miscount(wood):
    put(wood, "red", 7)
    play(wood, "red", 3, 10)
    wood.heard()
    wood.press("oops")
    assert "Red goes back three. That's space seven." in wood.heard()
    assert after(wood, 7) == ""
    wood.throw(4)
    assert wood.heard() == "Red goes on one. That's just before the finish."
    assert positions(wood)["red"] == 11


def test_oops_says_that_the_sword_and_a_form_go_back(evenings):
    evening = evenings()
    evening.begin('game = "witchs-castle"\nlength = 20\nsword = 1\n[spaces]\n2 = "change"')
    play(evening, "red", 2, 2)
    evening.press("left")
    evening.throw(6)
    evening.throw(4)
    evening.heard()
    evening.press("oops")
    assert "Red is a human again. Red gets the sword back." in evening.heard()
    for _ in range(3):
        evening.press("oops")
    assert "Lay the sword back on space one." in evening.heard()


def test_a_double_tap_on_oops_is_one_undo(ladders):
    play(ladders, "red", 1, 1)
    play(ladders, "blue", 2, 2)
    for _ in range(2):
        ladders.pins.down("oops")
        ladders.wait(0.1)
        ladders.pins.up("oops")
        ladders.wait(0.1)
    assert inputs(ladders) == ["1"]


def test_undos_are_taken_back_from_the_menu_or_the_page_until_play_goes_on(ladders):
    play(ladders, "red", 1, 1)
    play(ladders, "blue", 2, 2)
    for _ in range(2):
        ladders.press("oops")
    ladders.companion.send(Redo())
    ladders.open_menu()
    assert ladders.heard().endswith("Take back the Oops.")
    ladders.press("go")
    assert (inputs(ladders), ladders.view.asking) == (["1", "2"], "throw")
    ladders.press("oops")
    ladders.throw(4)
    assert not ladders.view.can_redo


def test_oops_can_be_limited_to_the_last_input(evenings):
    evening = evenings(oops_once=True)
    evening.begin(LADDERS)
    play(evening, "red", 1, 1)
    play(evening, "blue", 2, 2)
    for _ in range(3):
        evening.press("oops")
    assert inputs(evening) == ["1"]
    assert "I can go back only one step." in evening.heard()


def test_putting_the_pieces_back_after_a_restart_is_no_miscount(ladders, evenings):
    play(ladders, "red", 4, 4)
    play(ladders, "blue", 2, 2)
    again = restarted(evenings, ladders, red=8, blue=2)
    assert again.heard() == "Blue is on space two. Red goes back four. That's space four. Throw the die, Red."
    assert after(again, 7) == ""


@pytest.mark.parametrize("stands", [17, 20, None])
def test_a_restart_after_the_winning_throw_still_announces_the_win(ladders, evenings, stands):
    put(ladders, "red", 17)
    ladders.throw(3)
    again = restarted(evenings, ladders, red=stands, blue=0)
    assert ("wins" in "".join(again.log)) == (stands == 20)
    again.move("red", 20)
    assert again.heard().count("Red wins!") == 1


# A grown-up's word


def test_the_table_is_right_names_each_piece_that_it_leaves(wood):
    wood.sight.pieces = {"red": 12, "blue": None}
    wood.open_menu()
    choose(wood, "The table is right")
    heard = wood.heard()
    assert "I'll leave Red as before." in heard and "I'll leave Blue as before." in heard


def test_a_piece_put_right_off_the_fox_takes_the_question_with_it(wood, evenings):
    play(wood, "red", 4, 4)
    wood.companion.send(Place("red", 11))
    assert after(wood, 7) == "Red! Stand on space eleven. That's just before the finish. Throw the die, Blue."
    assert restarted(evenings, wood, red=11, blue=0).view.state == wood.view.state


def test_putting_another_piece_right_leaves_a_move_to_be_made(wood):
    wood.throw(4)
    put(wood, "blue", 7)
    assert (wood.view.moves_due, "tree" in wood.heard()) == ({"red": 4}, False)
