"""Several pieces of each colour, on a board that is the same from four sides but for its colours."""

import json

import cv2
import numpy as np
import pytest

from benchmarks.crosses.films import Film
from pi_companion.boards.board_file import board_to_toml
from pi_companion.cli import main
from pi_companion.shelf.archive import ExportedTable, pack, unpack
from pi_companion.vision.board import alignment
from pi_companion.vision.sightings import TokenSeen
from pi_companion.vision.stills import read_table
from tests.vision.crosses import STYLES, photo, table, taught

CROWD = {
    "row": {"red": [3, 4, 5, 41], "blue": [1, 7, 43, 44], "green": [2, 9, 39, 42], "yellow": [1, 8, 40, 41]},
    "centre": {
        "red": [3, 4, 5, 52],
        "blue": [1, 7, 55, 57],
        "green": [2, 9, 51, 53],
        "yellow": [1, 8, 10, 56],
    },
}
NOBODY = {name: [] for name in CROWD["row"]}


def read(style, position, **changes):
    return read_table(photo(style, position, **changes), taught(style)).tokens


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("quarters", "mirrored"), [(0, False), (1, False), (2, False), (3, True)])
def test_all_sixteen_are_read_whichever_way_round_the_board_is_put_back(style, quarters, mirrored):
    turn = table(style).turn + 90 * quarters
    assert read(style, CROWD[style], turn=turn, mirrored=mirrored) == CROWD[style]


def test_a_board_with_no_feature_to_match_is_found_after_any_turn(monkeypatch):
    monkeypatch.setattr(alignment, "_agreed_poses", lambda *_: ())
    assert read("row", CROWD["row"], turn=table("row").turn + 212) == CROWD["row"]


@pytest.mark.parametrize("style", STYLES)
def test_waiting_pieces_are_on_no_space(style):
    assert read(style, {name: [0] * 4 for name in NOBODY}) == NOBODY


def test_a_pile_of_counters_is_one():
    assert read("centre", {"red": [6, 6, 6, 20]}) == NOBODY | {"red": [6, 20]}


def test_two_colours_may_share_a_space():
    first, second, *_ = table("row").art.board.corners
    position = {first: [14], second: [4]}
    assert read("row", position) == NOBODY | position


def test_an_export_carries_the_teams():
    parcel = ExportedTable("Ours", taught("row"), board_to_toml(table("row").art.board))
    assert read_table(photo("row", CROWD["row"]), unpack(pack(parcel)).calibration).tokens == CROWD["row"]


@pytest.fixture
def film():
    return Film(table("row"), {"red": [0, 4, 5, 41], "blue": [0, 0, 7, 43], "green": [2, 0, 0, 0]})


def place(name, step):
    return table("row").art.board.route(name)[step]


def test_the_piece_that_is_moved_leaves_a_clear_space_and_no_other_is_reported(film):
    film.moves_seen.clear()
    assert film.move("red", 1, 9) is not None
    assert film.move("blue", 0, 1) is not None
    seen = film.watcher.occupancy
    assert (seen.on(place("red", 4)), place("red", 4) in seen.clear) == ((), True)
    assert film.moves_seen == [TokenSeen("red", place("red", 9)), TokenSeen("blue", place("blue", 1))]
    assert [film.watcher.in_steps(each).space for each in film.moves_seen] == [9, 1]


def test_a_space_under_a_hand_is_not_clear_until_it_goes(film):
    before, hidden = film.watcher.occupancy, {place("red", 4), place("red", 3)}
    film.wait(0.5)
    assert (film.watcher.occupancy is before, hidden <= before.clear) == (True, True)
    places = table("row").art.places
    hand = film.under_a_hand(places[place("red", 4)], 4 * places[place("red", 1)])
    assert not any(hidden & film.show(hand).clear for _ in range(25))
    film.wait(1.5)
    assert film.watcher.occupancy == before


@pytest.mark.parametrize("colour", [(200, 60, 170), (245, 245, 245)], ids=["purple", "white"])
def test_a_space_with_a_stranger_on_it_is_not_clear(film, colour):
    picture, space = photo("row", film.position), place("red", 41 + 2)
    cv2.circle(picture, np.round(table("row").places[space]).astype(int).tolist(), 16, colour, -1)
    seen = [film.show(picture) for _ in range(15)][-1]
    assert (seen.on(space), space in seen.clear, place("red", 4) in seen.clear) == ((), False, True)


@pytest.fixture
def plan(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    board, places = table("centre").art.board, table("centre").places
    shown = {"red": [0, 3, 4, 54], "blue": [7]}
    cv2.imwrite("empty.jpg", photo("centre", {"green": [0, 0, 0, 0]}))
    cv2.imwrite("teach.jpg", photo("centre", shown))
    (tmp_path / "board.toml").write_text(board_to_toml(board))
    return {
        "board": "board.toml",
        "empty": "empty.jpg",
        "spaces": places[: board.ring],
        "lanes": {
            name.title(): [places[each] for each in board.lane(name)] for name in sorted(board.corners)
        },
        "photos": [{"file": "teach.jpg", "tokens": shown}],
    }


def calibrate(tmp_path, plan):
    (tmp_path / "teach.json").write_text(json.dumps(plan))
    return main(["calibrate", "--from", "teach.json", "--out", "table"])


def test_a_taught_folder_is_all_that_see_needs_to_give_steps(tmp_path, plan, capsys):
    assert calibrate(tmp_path, plan) == 0
    (tmp_path / "board.toml").unlink()
    cv2.imwrite("later.jpg", photo("centre", {"red": [55, 0, 5], "blue": [0], "green": [30]}))
    main(["see", "--table", "table", "--json", "later.jpg"])
    assert json.loads(capsys.readouterr().out.splitlines()[-1])["tokens"] == {"red": [5, 55], "blue": []}


def test_pieces_that_do_not_show_in_their_own_lane_are_no_reason_to_refuse(tmp_path, plan):
    plan["photos"][0]["tokens"]["blue"] = [7, 53, 54, 55]
    assert calibrate(tmp_path, plan) == 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"board": None}, '"board" must name'),
        ({"lanes": {}}, "but 0 are marked"),
        ({"lanes": {"rde": []}}, "red"),
        ({"spaces": [(9, 9), (90, 90)]}, "ring has 52 spaces, but 2"),
        ({"photos": [{"file": "teach.jpg", "tokens": {"red": [58]}}]}, "from 0 to 57"),
        ({"photos": [{"file": "teach.jpg", "tokens": {"red": [2, 3, 4, 5, 6]}}]}, "more than 4"),
        ({"photos": [{"file": "teach.jpg", "tokens": {"red": [30]}}]}, "red's step 30"),
    ],
)
def test_a_mistake_in_the_plan_is_named(tmp_path, plan, capsys, change, cause):
    assert calibrate(tmp_path, plan | change) == 2
    assert cause in capsys.readouterr().err
