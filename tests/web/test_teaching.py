"""Teaching through the routes, with the real vision code."""

import numpy as np
import pytest

from pi_companion.boards import BUNDLED, bundled_text
from pi_companion.boards.board_file import parse_board
from pi_companion.companion.remote import ShelfChanged
from pi_companion.errors import UserError
from pi_companion.shelf.draft import BoardDraft
from tests.web.fakes import SHORT_RACE, StillTable, small_calibration


def plan_of(game, marks, length=9, **more):
    """Ids differ from numbers, as they do once a space has been inserted."""
    spots = [{"id": 100 - n, "x": n, "y": 0, **marks.get(n, {})} for n in range(length + 1)]
    return BoardDraft(game=game, spots=spots, **more)


def test_a_castle_gets_its_sword_fences_and_burrows():
    marks = {1: {"kind": "+3"}, 2: {"to": 94}, 3: {"kind": "card", "fence": True}, 7: {"sword": True}}
    board = plan_of("witchs-castle", marks).board()
    assert (board.sword, board.fences, board.burrows) == (7, (3,), ((2, 6),))
    assert board.spaces == {1: "+3", 3: "card"}


def test_a_race_gets_its_jumps_and_its_words_stay_words():
    words = 'Up "we" go \\ 🐍 }\n[spaces]'
    marks = {2: {"to": 93, "say": words}, 4: {"kind": "miss 2"}, 5: {"say": "Hello"}}
    board = plan_of("race", marks, name='"; length = 3', finish="bounce", six_again=True).board()
    assert board.spaces == {2: "to 7", 4: "miss 2", 5: "say"}
    assert board.lines[2] == words.replace("\n", " ")
    assert (board.name, board.length, board.finish, board.six_again) == ('"; length = 3', 9, "bounce", True)


@pytest.mark.parametrize(
    ("game", "marks", "complaint"),
    [
        ("witchs-castle", {}, "where the sword lies"),
        ("witchs-castle", {4: {"sword": True, "kind": "card"}}, "space 4 is the sword's home"),
        ("race", {2: {"to": 95}, 5: {"to": 98}}, "endless loop"),
        ("deep-dark-wood", {3: {"kind": "card"}}, "space 3"),
    ],
)
def test_marks_that_make_no_game_are_explained(game, marks, complaint):
    with pytest.raises(UserError, match=complaint):
        plan_of(game, marks).board()


class Teacher:
    def __init__(self, client, remote):
        self.client, self.table = client, StillTable()
        remote.look = lambda: self.table.picture
        self.id = client.post("/api/teach").json()["id"]
        client.post("/api/teach/photo")
        self.spots = [{"id": n, "x": x, "y": y} for n, (x, y) in enumerate(self.table.spaces)]
        self.revise()

    def revise(self):
        plan = {"name": "Ours", "game": "race", "spots": self.spots}
        return self.client.patch("/api/teach", json={"changes": plan})

    def show(self, piece, spot, **standing):
        self.table.stand(**standing)
        return self.client.post("/api/teach/pieces", json={"piece": piece, "spot": spot}).json()


@pytest.fixture
def teacher(client, remote):
    return Teacher(client, remote)


def test_a_missing_piece_is_named_at_once_and_not_kept(teacher, client):
    assert "red piece can't be seen on space 6" in teacher.show("red", 6)["error"]
    teacher.show("red", 6, red=6)
    assert "pink piece can't be seen on space 12" in teacher.show("pink", 12)["error"]
    assert list(client.get("/api/teach").json()["draft"]["pieces"]) == ["red"]


def test_teaching_outlasts_a_restart_and_an_inserted_space(teacher, connect, remote, shelf, home):
    skipped = teacher.spots.pop(2)
    teacher.revise()
    teacher.show("blue", 12, blue=12)
    teacher.spots.insert(2, skipped)
    teacher.revise()
    teacher.table.stand(blue=20)
    client = connect()
    assert client.get("/api/teach/try").json()["pieces"] == {"blue": 20}
    table = shelf.get(client.post("/api/teach/save").json()["key"])
    assert (table.name, table.board.length, remote.sent) == ("Ours", 30, [ShelfChanged()])
    assert not (home / "teaching").exists()


def test_a_board_that_cannot_be_won_is_not_saved(teacher, client):
    for spot in teacher.spots[3:9]:
        spot["to"] = 0
    teacher.revise()
    for reply in (
        client.get("/api/teach/proof"),
        client.get("/api/teach/check"),
        client.post("/api/teach/save"),
    ):
        assert "No win can be reached" in reply.json()["error"]


def test_a_forgotten_tab_cannot_overwrite_the_next_board(teacher, client):
    client.delete("/api/teach")
    client.post("/api/teach")
    seen = {"draft": teacher.id, "revision": 0}
    assert (
        client.patch("/api/teach", params=seen, json={"changes": {"spots": teacher.spots}}).status_code == 409
    )
    assert client.get("/api/teach").json()["draft"]["plan"]["spots"] == []


def test_a_stale_phone_changes_nothing_but_looking_makes_nobody_stale(client):
    draft = client.post("/api/teach").json()["id"]

    def change(author, revision, **changes):
        seen = {"draft": draft, "revision": revision, "author": author}
        return client.patch("/api/teach", params=seen, json={"changes": changes})

    assert change("second", 0, step="photo").json() == {"revision": 0}
    assert change("first", 0, spots=[{"id": 1, "x": 5, "y": 5}]).json() == {"revision": 1}
    assert change("first", 0, name="Its answer was lost").json() == {"revision": 2}
    stale = {"draft": draft, "revision": 0, "author": "second"}
    refusals = [change("second", 0, spots=[]), client.delete("/api/teach", params=stale)]
    refusals.append(client.post("/api/teach/save", params=stale))
    assert [reply.status_code for reply in refusals] == [409] * 3
    assert len(client.get("/api/teach").json()["draft"]["plan"]["spots"]) == 1


RACE_WITH_ITS_OWN_DICE = """game = "race"
length = 30
dice = 2
crowd = "swap"
opening = { "4+5" = 20 }
[spaces]
3 = { do = "to 9", say = "Up!" }
5 = { say = "Hello" }
"""
CASTLE_WITH_ITS_OWN_DECK = 'game = "witchs-castle"\nlength = 9\nsword = 5\ndeck = ["back-1"]'


@pytest.mark.parametrize(
    "text", [*map(bundled_text, BUNDLED), RACE_WITH_ITS_OWN_DICE, CASTLE_WITH_ITS_OWN_DECK]
)
def test_a_board_that_is_opened_and_saved_loses_nothing(text):
    board = parse_board(text)
    opened = BoardDraft.of(board, board.name, [(number, 0) for number in board.watched])
    assert BoardDraft.model_validate_json(opened.model_dump_json()).board() == board


def test_a_saved_board_gets_another_picture_and_other_pieces(teacher, client, remote, shelf):
    teacher.show("red", 6, red=6)
    teacher.show("blue", 12, blue=12)
    key = client.post("/api/teach/save").json()["key"]
    client.post("/api/teach/open", json={"table": key})
    remote.look = lambda: np.roll(teacher.table.picture, 25, axis=1)
    teacher.table.stand()
    client.post("/api/teach/photo")
    client.delete("/api/teach/pieces/red")
    teacher.show("green", 9, green=9)
    assert list(shelf.get(key).calibration().tokens) == ["red", "blue"]

    teacher.table.stand(blue=3, green=20)
    assert client.get("/api/teach/try").json()["pieces"] == {"blue": 3, "green": 20}
    assert client.post("/api/teach/save").json() == {"key": key, "name": "Ours"}
    moved = np.subtract(shelf.get(key).calibration().spaces, teacher.table.spaces)
    assert np.abs(moved - (25, 0)).max() < 2


def test_opening_a_board_throws_no_other_work_away(teacher, client, shelf):
    key = shelf.add("Garden", small_calibration(), SHORT_RACE).key
    assert client.post("/api/teach/open", json={"table": key}).status_code == 409
    assert client.get("/api/teach").json()["draft"]["plan"]["name"] == "Ours"
