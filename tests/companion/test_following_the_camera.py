"""What the camera is told to expect, what it is unsure of, and starting from where it sees the pieces."""

import pytest

from pi_companion.companion.seating import Seats
from pi_companion.vision.sightings import Expected, MaybeThrow, Throw
from tests.companion.conftest import positions


def expected(evening):
    return {name: piece for name, (piece,) in evening.sight.focused.expected.items()}


def test_each_leg_of_a_move_is_expected_until_it_is_made(wood):
    assert expected(wood) == {"red": Expected(0), "blue": Expected(0)}
    wood.throw(2)
    assert expected(wood) == {"red": Expected(0, (2, 3)), "blue": Expected(0)}
    wood.move("red", 2)
    assert expected(wood)["red"] == Expected(2, (3,))
    wood.move("red", 3)
    assert expected(wood)["red"] == Expected(3)


def test_after_oops_a_piece_is_expected_to_go_back(wood):
    wood.throw(3)
    wood.move("red", 3)
    wood.press("oops")
    assert expected(wood)["red"] == Expected(3, (0,))
    wood.move("red", 0)
    assert expected(wood)["red"] == Expected(0)


def test_after_a_hint_the_wrong_piece_is_expected_to_go_back(wood):
    wood.throw(3)
    wood.move("blue", 3)
    wood.wait(3.2)
    assert expected(wood) == {"red": Expected(0, (3,)), "blue": Expected(3, (0,))}


def test_the_lobby_expects_every_piece_on_the_start_and_the_players_first(evenings):
    evening = evenings()
    evening.companion.greet(evening.parts.shelf.get("deep-dark-wood"), Seats(("yellow", "blue")))
    assert list(expected(evening).items()) == [
        (piece, Expected(0)) for piece in ("yellow", "blue", "red", "green")
    ]


@pytest.mark.parametrize("throw", [Throw(5, (2, 3)), Throw(None, (None, 3))])
def test_two_dice_thrown_together_are_no_roll(wood, throw):
    wood.happen(throw)
    assert wood.heard() == "This game needs just one die. Throw again with one."
    assert (positions(wood), wood.view.asking) == ({"red": 0, "blue": 0}, "throw")


@pytest.mark.parametrize(
    ("reply", "space"),
    [
        (lambda e: e.press("go"), 3),
        (lambda e: e.throw(6), 6),
        (lambda e: (e.press("middle"), e.press("go")), 1),
        (lambda e: (e.throw(None), e.press("go")), 0),
    ],
)
def test_what_may_have_been_a_throw_is_asked_about(wood, reply, space):
    wood.happen(MaybeThrow(3))
    assert wood.heard().startswith("Did Red throw three?")
    reply(wood)
    assert positions(wood) == {"red": space, "blue": 0}


def test_a_die_set_down_while_no_roll_is_wanted_is_passed_over_in_silence(wood):
    wood.throw(4)
    for deed in (lambda: None, lambda: wood.move("red", 4)):
        deed()
        wood.heard()
        before = wood.view.buttons
        wood.happen(MaybeThrow(3))
        assert (wood.heard(), wood.view.buttons) == ("", before)


@pytest.fixture
def from_table(evenings):
    evening = evenings()
    evening.sight.board = "snakes-and-ladders"
    table = evening.parts.shelf.get("snakes-and-ladders")
    evening.companion.begin(table, Seats(("red", "blue"), from_table=True))
    return evening


def inputs(evening):
    return [given.text for given in evening.parts.journal.unfinished().inputs]


def test_a_throw_made_before_the_pieces_are_found_counts_from_where_they_stand(from_table):
    from_table.throw(2)
    from_table.sight.pieces = {"red": 11, "blue": 20}
    from_table.wait(0.1)
    assert inputs(from_table) == ["place red 11", "place blue 20", "2"]
    from_table.press("oops")
    assert positions(from_table) == {"red": 11, "blue": 20}


@pytest.mark.parametrize(("space", "words"), [(None, "I can't see Blue."), (48, "Blue is at the finish.")])
def test_a_piece_that_cannot_be_placed_is_named_and_begins_on_the_start(from_table, space, words):
    from_table.sight.pieces = {"red": 11, "blue": space}
    from_table.wait(5.1)
    assert from_table.heard().startswith(f"Red is on space eleven. {words}")
    assert positions(from_table) == {"red": 11, "blue": 0}


@pytest.mark.parametrize(
    ("answer", "start"), [("right", {"red": 0, "blue": 0, "green": 7}), ("left", {"red": 0, "blue": 0})]
)
def test_the_lobby_offers_to_start_from_where_the_pieces_stand(evenings, answer, start):
    evening = evenings()
    evening.sight.board, evening.sight.pieces = "deep-dark-wood", {"red": 0, "blue": 0, "green": 7}
    evening.companion.greet()
    evening.wait(2)
    assert evening.heard().endswith("Have you begun already? Then press Go.")
    evening.press("go")
    assert evening.heard().endswith("Shall we start from where the pieces are?")
    evening.press(answer)
    assert positions(evening) == start


def test_a_lobby_told_to_start_from_the_table_seats_every_piece_and_does_not_ask(evenings):
    evening = evenings()
    evening.sight.board, evening.sight.pieces = "deep-dark-wood", {"red": 3, "green": 7}
    evening.companion.greet(seats=Seats(from_table=True))
    evening.wait(2)
    evening.press("go")
    assert positions(evening) == {"red": 3, "green": 7}
