"""The table as `play` finds it after a restart."""

import argparse
from contextlib import closing
from types import SimpleNamespace

import pytest
from starlette.applications import Starlette
from starlette.testclient import TestClient

from pi_companion.cli import play, play_live
from pi_companion.cli.play_options import PlayOptions
from pi_companion.companion.remote import View
from pi_companion.devices.clock import ManualClock
from pi_companion.shelf.library import Shelf
from pi_companion.store.journal import Input, Journal, Record
from pi_companion.virtual.table import VirtualTable
from tests.virtual.streams import state_of


def start(home, *options):
    parser = argparse.ArgumentParser()
    play.add_arguments(parser)
    order = PlayOptions(parser.parse_args(options), Shelf(home))
    play_live._draw_the_board(order)
    place = play_live._virtual_table(order, ManualClock(), lambda: None)
    client = TestClient(Starlette(routes=place.virtual_routes(SimpleNamespace(view=View), lambda: True)))

    def act(action, **details):
        client.post("/table/act", json={"action": action, **details})
        return state_of(client)

    return act


def look_at(act):
    """Where Red stands, and the picture under each tree."""
    tables = [act("turn-over", spot=spot)["table"]["things"] for spot in range(5)]
    red = next(thing["place"] for thing in tables[0] if thing["name"] == "red")
    return red, [things[spot]["sprite"] for spot, things in enumerate(tables)]


@pytest.fixture
def left(home):
    """A game is under way."""
    act = start(home)
    act("put", name="red", space=3)
    act("swap", spots=[0, 4])
    wood = Shelf(home).get("deep-dark-wood")
    with closing(Journal(home)) as journal:
        players, inputs = ("red", "blue"), (Input("3"),)
        journal.save(
            Record(game=wood.key, table=wood.key, board=wood.board_text, players=players, inputs=inputs)
        )
    return look_at(act)


def test_a_game_that_is_carried_on_finds_its_trees_and_pieces_as_they_were(home, left):
    assert left[0] == 3
    assert look_at(start(home)) == look_at(start(home)) == left


def test_a_game_on_a_board_file_is_carried_on_without_the_file_and_nothing_is_shelved(home, tmp_path):
    (file := tmp_path / "mine.toml").write_text('game = "race"\nname = "Mine"\nlength = 9')
    key = start(home, "--board", str(file))("put", name="red", space=3)["table"]["board"]
    with closing(Journal(home)) as journal:
        game = Record(game="race", table=key, board=file.read_text(), players=("red",), inputs=(Input("3"),))
        journal.save(game)
    file.unlink()
    table = start(home)("roughen", faults=[])["table"]
    assert (table["board"], table["things"][0]["place"]) == (key, 3)
    assert all(table.printed for table in Shelf(home).tables())


def test_a_game_on_a_board_that_was_taught_from_the_table_finds_that_board_lying_there(home):
    act, ladders = start(home), Shelf(home).get("snakes-and-ladders")
    act("lay-board", board=ladders.key)
    act("put", name="red", space=2)
    taught = Shelf(home).add("Ours", ladders.calibration(), ladders.board_text)
    with closing(Journal(home)) as journal:
        players, inputs = ("red",), (Input("2"),)
        journal.save(
            Record(game="race", table=taught.key, board=taught.board_text, players=players, inputs=inputs)
        )
    table = start(home)("roughen", faults=[])["table"]
    assert (table["board"], table["things"][0]["place"]) == (ladders.key, 2)


def test_a_new_game_is_set_out_afresh(home, left):
    assert look_at(start(home, "--players", "red,blue"))[0] == 0


@pytest.mark.parametrize(
    ("text", "is_left_alone"),
    [
        ("{", False),
        ('{"board": "deep-dark-wood", "places": {"red": 99}, "trees": []}', False),
        ('{"version": 2}', True),
    ],
)
def test_a_file_that_cannot_be_used_does_not_stop_play(home, left, text, is_left_alone):
    for path in home.glob("virtual-table.json*"):
        path.write_text(text)
    assert look_at(start(home))[0] == 0
    assert ((home / "virtual-table.json").read_text() == text) == is_left_alone


def test_a_look_at_another_board_leaves_the_trees_but_setting_out_again_shuffles_them():
    table = VirtualTable(ManualClock(), seed=1)
    trees = table.as_left().hidden
    table.lay_board("snakes-and-ladders")
    table.lay_board("deep-dark-wood")
    assert table.as_left().hidden == trees
    table.lay_board("deep-dark-wood")
    assert table.as_left().hidden != trees
