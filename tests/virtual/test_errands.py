"""Pieces that look alike: the table's own `red#2` need not be the game's."""

import math

import pytest

from pi_companion.companion.remote import Choice, View
from pi_companion.devices.clock import ManualClock
from pi_companion.errors import UserError
from pi_companion.virtual.errands import errands
from pi_companion.virtual.table import VirtualTable

YARD = 56


@pytest.fixture
def ludo():
    table = VirtualTable(ManualClock(), "ludo", seed=1)
    table.put("red", 9)
    table.put("red#4", 5)
    return table


def to_do(table, **view):
    scene = table.scene()
    found = errands(View(table=scene.board_key, length=len(scene.board.watched) - 1, **view), scene)
    return [(errand.things, errand.place) for errand in found]


def test_the_piece_that_is_due_is_the_one_on_the_moves_start_even_with_spares_in_the_yard(ludo):
    due = {"moves_due": {"red": 8}, "places": {"red": 8}, "belongs": {"red": 8, "red#2": 9}}
    assert to_do(ludo, **due) == [(("red#4",), 8)]
    ludo.put("red#4", 7)
    assert to_do(ludo, **due) == [(("red#4",), 8)]
    ludo.put("red#4", 8)
    assert to_do(ludo, **due) == []


def test_choices_are_offered_until_one_is_made(ludo):
    asked = {
        "choices": (Choice("from 0", "red#3", YARD, 0), Choice("from 6", "red", 5, 11)),
        "belongs": {"red": 5, "red#2": 9, "red#3": YARD, "red#4": YARD},
    }
    assert to_do(ludo, **asked) == [(("red#3", "red#2"), 0), (("red#4",), 11)]
    ludo.put("red#2", 0)
    assert to_do(ludo, **asked) == []


def test_a_piece_keeps_to_its_route_is_stacked_on_its_like_and_leaves_for_its_yard(ludo):
    with pytest.raises(UserError, match="never goes there"):
        ludo.put("red", ludo.scene().board.lane("blue")[0])
    ludo.put("red", 5)
    ludo.put("blue", None)
    things = {thing.name: thing for thing in ludo.scene().things}
    assert 0 < math.dist(things["red"].centre, things["red#4"].centre) < things["red"].size / 4
    assert (len(things), things["blue"].place) == (16, YARD + 1)


def test_the_players_are_remembered_across_a_game_in_which_they_have_no_pieces():
    table = VirtualTable(ManualClock(), "ludo", on_start=("green", "yellow"))
    table.lay_board("harvest")
    scene = table.scene()
    assert len({thing.centre for thing in scene.things}) == 17
    assert {thing.place for thing in scene.things} == {0, *scene.board.tree_places.values()}
    table.lay_board("goose-chase")
    assert [thing.name for thing in table.scene().things if thing.place == 0] == ["green", "yellow"]
