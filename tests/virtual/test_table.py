import itertools
import math
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from pi_companion.boards import BUNDLED, bundled_board
from pi_companion.boards.board_file import parse_board
from pi_companion.devices.clock import ManualClock
from pi_companion.errors import UserError
from pi_companion.games.deep_dark_wood.rules import PICTURES
from pi_companion.kit.printed import PIECE_COLOURS
from pi_companion.rules.catalog import TRACKS
from pi_companion.shelf.library import Shelf
from pi_companion.virtual.cubes import Cube
from pi_companion.virtual.die import SIDE, Toss
from pi_companion.virtual.layout import MAT
from pi_companion.virtual.table import VirtualTable
from pi_companion.vision.dice import read_dice
from pi_companion.vision.stills import read_table


@pytest.fixture
def clock():
    return ManualClock()


@pytest.fixture
def table(clock):
    return VirtualTable(clock, seed=1)


def film(table, clock, frames):
    pictures = []
    for _ in range(frames):
        clock.advance(0.1)
        pictures.append(table.camera.read(0).image)
    return pictures


def things(table):
    return {thing.name: thing for thing in table.scene().things}


def pictures_under_trees(table):
    found = []
    for spot in range(5):
        table.turn_over(spot)
        (shown,) = (thing.sprite for thing in table.scene().things if thing.sprite.startswith("picture"))
        found.append(shown.removeprefix("picture-"))
    table.turn_over(4)
    return found


def test_the_camera_takes_ten_frames_a_second_and_never_waits_on_a_manual_clock(table, clock):
    moments = []
    for _ in range(100):
        if frame := table.camera.read(timeout=3600):
            moments.append(frame.at)
        clock.advance(0.01)
    assert moments == pytest.approx([n / 10 for n in range(10)])
    table.close()
    assert table.camera.read(0) is None


@pytest.mark.usefixtures("noiseless")
def test_a_still_table_is_not_drawn_again(table, clock):
    first, second = film(table, clock, 2)
    assert first is second


@pytest.mark.usefixtures("noiseless")
def test_moving_things_leaves_no_trace_and_spoils_no_earlier_frame(table, clock):
    (before,) = film(table, clock, 1)
    kept = before.copy()
    table.put("red", 9)
    table.put("green", 0)
    table.swap(0, 3)
    assert not np.array_equal(film(table, clock, 5)[-1], kept)
    assert np.array_equal(before, kept)
    table.put("red", 0)
    table.put("green", None)
    assert np.array_equal(film(table, clock, 5)[-1], kept)


@pytest.mark.parametrize("key", [key for key in BUNDLED if bundled_board(key).game in TRACKS])
def test_each_track_is_set_out_ready_to_play(clock, key):
    table = VirtualTable(clock, key, seed=1)
    places = {name: thing.place for name, thing in things(table).items()}
    trees = {f"tree-{n}": n for n in range(5) if key == "deep-dark-wood"}
    sword = {"sword": bundled_board(key).sword} if key == "witchs-castle" else {}
    assert places == {"red": 0, "blue": 0, "green": None, "yellow": None, **trees, **sword}
    assert len(table.scene().layout.spaces) == bundled_board(key).length + 1


def test_a_new_board_keeps_the_players(table):
    table.put("red", None)
    table.put("yellow", 12)
    table.lay_board("snakes-and-ladders")
    assert [name for name, thing in things(table).items() if thing.place == 0] == ["blue", "yellow"]


@pytest.mark.parametrize("crowd", [2, 3, 4])
def test_a_crowd_stands_side_by_side_on_its_space(table, crowd):
    names = list(PIECE_COLOURS)[:crowd]
    for name in names:
        table.put(name, 7)
    layout, centres = table.scene().layout, [things(table)[name].centre for name in names]
    for (x, y), (u, v) in itertools.combinations(centres, 2):
        assert max(abs(x - u), abs(y - v)) >= things(table)["red"].size
    for centre in centres:
        assert np.argmin([math.dist(centre, space) for space in layout.spaces]) == 7


def test_trees_hide_the_five_pictures_in_an_order_that_the_seed_fixes(clock):
    one, again, other = (pictures_under_trees(VirtualTable(clock, seed=seed)) for seed in (1, 1, 2))
    assert sorted(one) == sorted(PICTURES)
    assert one == again != other


def test_a_swap_carries_the_pictures_and_stands_the_trees_up(table):
    a, b, c, d, e = pictures_under_trees(table)
    table.turn_over(1)
    table.swap(1, 4)
    assert [thing.sprite for thing in table.scene().things[:5]] == ["tree"] * 5
    assert pictures_under_trees(table) == [a, e, c, d, b]


@pytest.mark.usefixtures("noiseless")
def test_a_throw_tumbles_in_rests_and_cannot_be_snatched_back(table, clock):
    table.throw()
    toss = table.scene().tosses[0]
    pictures = film(table, clock, 5)
    table.throw()
    assert (table.scene().tosses[0], table.scene().rolling) == (toss, True)
    pictures += film(table, clock, 9)
    moving = [not np.array_equal(*pair) for pair in itertools.pairwise(pictures)]
    assert all(moving[3:10])
    assert not any(moving[11:])
    assert not table.scene().rolling


def test_the_real_reader_sees_the_number_that_was_thrown(table, clock):
    unread = {1, 2, 3, 4, 5, 6}
    for _ in range(24):
        table.throw()
        clock.advance(2)
        value = table.scene().tosses[0].value
        (die,) = read_dice(table.camera.read(0).image[MAT.slices], SIDE)
        assert die.value in (value, None)
        unread.discard(die.value)
    assert not unread


def test_the_die_is_fair_and_lands_somewhere_new_on_the_mat():
    chance = random.Random(0)
    tosses = [Toss.by_chance(chance)]
    while len(tosses) < 6000:
        tosses.append(Toss.by_chance(chance, tosses[-1]))
    assert np.bincount([toss.value for toss in tosses])[1:] == pytest.approx([1000] * 6, abs=100)
    for last, toss in itertools.pairwise(tosses):
        assert math.dist(last.end, toss.end) > SIDE
        assert MAT.left + SIDE < toss.end[0] < MAT.right - SIDE
        assert MAT.top + SIDE < toss.end[1] < MAT.bottom - SIDE


@pytest.mark.parametrize(
    "dice", ["dice = 2", "faces = [1, 2, 3]", 'colours = "red, owl"\nfaces = "red, owl, red red, to 4, 9"']
)
def test_the_real_reader_sees_any_throw(clock, home, dice):
    shelf = Shelf(home)
    own = shelf.add_drawn(f'game = "race"\nlength = 9\n{dice}')
    table, calibration = VirtualTable(clock, own.key, seed=1, shelf=shelf), own.calibration()
    for _ in range(3):
        table.throw()
        clock.advance(2)
        read = read_table(table.camera.read(0).image, calibration).dice
        assert sorted(str(die.value) for die in read) == sorted(table.scene().thrown.split("+"))


@pytest.mark.parametrize("faces", [[1, 2, 3], [1, 1, 2, 9], [1, 2, 2, 3, 4, 5, 6, 7, 7, 7]])
def test_each_face_comes_up_as_often_as_it_is_listed(faces):
    board, chance = parse_board(f'game = "race"\nlength = 9\nfaces = {faces}'), random.Random(0)
    thrown = Counter(Toss.by_chance(chance, cube=Cube.for_throw(board, chance)).face for _ in range(3000))
    listed = {face: 3000 * times / len(faces) for face, times in Counter(board.die.outcomes).items()}
    assert thrown == pytest.approx(listed, abs=80)


def test_the_box_follows_the_shelf(clock, home):
    shelf, text = Shelf(home), 'game = "race"\nname = "Mine"\nlength = 9'
    table = VirtualTable(clock, seed=1, shelf=shelf)
    key = shelf.add_drawn(text).key
    table.lay_board(key)
    table.put("red", 4)

    def after_a_while():
        clock.advance(2)
        table.restock()
        return table.scene()

    changes = after_a_while().changes
    shelf.redraw(key, replace(shelf.get(key).board, dice=2))
    scene = after_a_while()
    assert (len(scene.tosses), things(table)["red"].place, scene.changes > changes) == (2, 4, True)
    shelf.remove(key)
    assert list(after_a_while().box) == [*BUNDLED, key]
    table.lay_board(BUNDLED[0])
    assert list(after_a_while().box) == list(BUNDLED)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda table: table.put("purple", 1), "no 'purple'"),
        (lambda table: table.put("sword", 1), "no 'sword'"),
        (lambda table: table.put("red", 31), "0 to 30"),
        (lambda table: table.put("red", -1), "0 to 30"),
        (lambda table: table.turn_over(5), "on spot 5"),
        (lambda table: table.swap(0, -1), "on spot -1"),
        (lambda table: table.lay_board("chess"), "no printed board called 'chess'"),
    ],
)
def test_an_impossible_deed_is_refused_and_changes_nothing(table, mistake, message):
    before = table.scene()
    with pytest.raises(UserError, match=message):
        mistake(table)
    assert table.scene() == before
