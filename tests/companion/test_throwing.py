"""Every kind of die, and every way of throwing it."""

import json
from argparse import Namespace
from dataclasses import replace

import pytest

from pi_companion.cli.play_options import PlayOptions
from pi_companion.companion.facade import Companion
from pi_companion.companion.match import Match
from pi_companion.companion.remote import ChangeSettings
from pi_companion.companion.seating import Seats
from pi_companion.store.journal import Record
from pi_companion.store.settings import Settings
from pi_companion.vision.sightings import DieLost, MaybeThrow, Throw
from tests.companion.conftest import CASTLE, WOOD, choose, inputs, positions

TWO_DICE = 'game = "race"\nlength = 40\ndice = 2'
DECK = """
game = "race"
length = 30
colours = ["red", "star", "flower", "teapot"]
faces = ["red", "red", "red", "star", "flower", "teapot", "red red", "to 9", 2]
"""


def test_two_dice_are_named_and_counted_together(begin):
    evening = begin(TWO_DICE)
    evening.throw("4+3")
    assert (
        evening.heard()
        == "We count both dice together. Three and four! Pick up your piece. Move seven spaces!"
    )


@pytest.mark.parametrize("first", [Throw(3), Throw(None, (3, None))], ids=["alone", "beside one unread"])
@pytest.mark.parametrize("mishap", [None, DieLost(), Throw(None)])
def test_one_die_is_kept_while_the_other_is_thrown(begin, first, mishap):
    evening = begin(TWO_DICE)
    evening.happen(first)
    assert evening.heard() == "I can see the three. Throw the other die."
    if mishap:
        evening.happen(mishap)
        assert evening.heard().startswith("I couldn't see that one. Throw just that die again.")
    evening.throw(5)
    assert inputs(evening) == ["3+5"]


@pytest.mark.parametrize(
    ("afresh", "words"),
    [
        (lambda e: e.throw("1+2+6"), "This game needs just two dice."),
        (lambda e: e.press("oops"), "Let's begin that throw again."),
    ],
)
def test_a_die_that_was_kept_is_dropped_by_three_dice_or_oops(begin, afresh, words):
    evening = begin(TWO_DICE)
    evening.throw(3)
    afresh(evening)
    assert words in evening.heard()
    evening.throw(1)
    evening.throw(2)
    assert inputs(evening) == ["1+2"]


def test_both_dice_thrown_again_replace_the_one_that_was_kept(begin):
    evening = begin(TWO_DICE)
    evening.throw(3)
    evening.throw("1+1")
    assert inputs(evening) == ["1+1"]


def test_the_other_die_may_be_tapped_in_or_vouched_for(begin):
    evening = begin(TWO_DICE)
    evening.throw(3)
    evening.happen(MaybeThrow(6))
    assert evening.view.entered == ("3", "6")
    evening.press("middle")
    assert (evening.view.entered, evening.view.next_face) == (("3", "1"), "2")
    evening.press("go")
    assert inputs(evening) == ["3+1"]


@pytest.mark.parametrize(
    ("board", "space", "question"),
    [(TWO_DICE, 9, "Did Red throw nine?"), ("rainbow-trail", 5, "Did it show blue?")],
)
def test_a_move_stands_in_for_any_throw_that_nobody_saw(begin, board, space, question):
    evening = begin(board)
    evening.move("red", space)
    evening.wait(2)
    assert evening.heard().endswith(question)
    evening.press("go")
    assert positions(evening)["red"] == space


def test_a_face_that_this_die_lacks_is_not_taken(begin):
    evening = begin('game = "race"\nlength = 9\nfaces = [1, 1, 2, 2, 3, 3]')
    evening.throw(5)
    assert evening.heard().startswith("I couldn't see that.")
    for _ in range(4):
        evening.press("middle")
    assert (evening.heard(), inputs(evening)) == ("One. Two. Three. One.", [])


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "Two. Red. The star. The flower. Teapot. Red twice. A jump to space nine."),
        ("de", "Zwei. Rot. Der Stern. Die Blume. Teapot. Zweimal Rot. Ein Sprung auf Feld neun."),
    ],
)
def test_taps_name_each_card_of_a_deck_once_and_can_step_back(begin, language, words):
    evening = begin(DECK, throwing="tap", language=language)
    for _ in range(7):
        evening.press("middle")
    assert evening.heard() == words
    evening.press("left")
    evening.press("go")
    assert positions(evening)["red"] == 5


@pytest.mark.parametrize(
    ("face", "words"),
    [("red", "zum nächsten roten Feld!"), ("star", "zum nächsten Stern!"), ("flower", "zur nächsten Blume!")],
)
def test_a_colour_move_is_in_good_german_and_is_not_counted_aloud(begin, face, words):
    evening = begin(DECK, language="de", children={"red": {"younger": True}})
    evening.throw(face)
    assert evening.heard().endswith(words)


def test_a_piece_on_the_wrong_colour_is_told_the_colour(begin):
    evening = begin("rainbow-trail")
    evening.throw("blue")
    evening.move("red", 3)
    evening.wait(4)
    assert evening.heard().endswith("Two more hops. It's the blue space.")


@pytest.mark.parametrize("board", [WOOD, CASTLE, TWO_DICE, "rainbow-trail"])
def test_when_go_throws_nobody_is_asked_for_a_die_and_oops_gives_the_same_throw(evenings, board):
    evening = evenings(throwing="companion")
    evening.begin(board)
    evening.throw(1)
    evening.wait(9)
    assert inputs(evening) == []
    evening.press("go")
    thrown = inputs(evening)
    evening.press("oops")
    evening.press("go")
    assert inputs(evening) == thrown != []
    assert [line for line in evening.log if line.startswith("Throw")] == []


def test_the_way_of_throwing_changes_at_once_from_the_menu_or_the_page(wood):
    wood.open_menu()
    choose(wood, "How we throw")
    choose(wood, "I throw for you")
    assert (wood.heard(), wood.view.buttons) == ("Press Go for your throw, Red.", {"go": "throw"})
    wood.companion.send(ChangeSettings({"throwing": "tap"}))
    wood.wait(0.2)
    assert wood.heard() == "Throw or spin, Red. Tap the square button for each spot. Then press Go."


def test_a_die_that_was_never_shown_is_tapped_in_and_the_family_is_told(evenings):
    evening = evenings()
    evening.sight.knows_the_die = False
    evening.begin(DECK)
    evening.throw(2)
    assert evening.heard().count("I don't know this die yet") == 1
    assert (inputs(evening), evening.view.asking) == ([], "number")
    evening.tap_in("star")
    assert inputs(evening) == ["star"]


def test_the_companion_draws_a_likelier_card_more_often(wood):
    records = (
        Record(seed=str(n), game="race", table="", board=DECK, players=("red",), robot="red")
        for n in range(450)
    )
    matches = [Match(record, wood.parts.journal) for record in records]
    for throw in (Match.robot_input, Match.throw_for_a_child):
        assert 120 < [str(throw(match)) for match in matches].count("red") < 180


def test_a_jump_on_a_board_that_the_kit_drew_follows_its_dotted_line(evenings):
    evening = evenings()
    table = replace(evening.table('game = "race"\nlength = 9\n[spaces]\n2 = "to 7"'), drawn=True)
    evening.companion.begin(table, Seats(("red", "blue")))
    evening.throw(2)
    evening.press("go")
    assert evening.heard().endswith("A short cut for Red! Follow the dotted line.")


@pytest.mark.parametrize(
    ("board", "throw", "printed"),
    [
        (WOOD, 3, {"roll": 3}),
        (TWO_DICE, "4+3", {"roll": 7, "dice": [3, 4]}),
        (DECK, "star", {"roll": "star"}),
    ],
)
def test_each_throw_is_printed(evenings, capsys, board, throw, printed):
    evening = evenings()
    listener = PlayOptions(Namespace(table=None, board=None, json=True), evening.parts.shelf).listener(
        lambda: 0
    )
    evening.companion = Companion(evening.parts, Settings(), listener)
    evening.begin(board)
    evening.throw(throw)
    lines = map(json.loads, capsys.readouterr().out.splitlines())
    assert [line for line in lines if "roll" in line] == [{"t": 0, **printed}]
