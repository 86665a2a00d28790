"""A board is taught with buttons alone, through real pixels."""

import pytest

from pi_companion.companion.board_draft import BoardDraft
from pi_companion.companion.scenes import teach_by_voice
from pi_companion.rules.catalog import parse_board
from pi_companion.virtual.table import VirtualTable
from pi_companion.vision.teaching.lessons import TeachingError
from tests.companion.conftest import choose


class Teacher:
    def __init__(self, evening):
        self.evening = evening
        self.table = VirtualTable(evening.clock, "snakes-and-ladders", seed=1, on_start=())
        evening.companion.greet()
        evening.open_menu()
        choose(evening, "Teach me")
        choose(evening, "Another race game")

    def show(self, button="go", **pieces):
        for piece, space in pieces.items():
            self.table.put(piece, space)
        self.evening.wait(2)
        self.evening.sight.image = self.table.camera.read(0).image
        self.evening.heard()
        self.evening.press(button)
        return self.evening.heard()


@pytest.fixture
def teacher(evenings):
    return Teacher(evenings())


def test_walking_a_piece_teaches_the_path_its_jumps_and_the_pieces(teacher):
    evening = teacher.evening
    if "Fix that if you can." in (heard := teacher.show()):
        heard = teacher.show()
    assert heard.startswith("Stand one piece on the start.")
    assert teacher.show().startswith("I couldn't find just one piece.")
    teacher.show(red=0)
    assert teacher.show().startswith("It looks like the same space.")
    assert teacher.show(red=1) == "One."
    teacher.show(red=9)
    evening.press("oops")
    assert teacher.show("right", red=2).startswith("A jump")
    assert teacher.show() == "Two."
    teacher.show(red=3)
    teacher.show(red=4)
    assert teacher.show("middle", red=5).startswith("Where does space two lead?")
    teacher.show(red=4)
    assert teacher.show(red=None, blue=0).startswith("That's blue.")
    assert "I know this board now! Let's play Our race!" in teacher.show("middle")
    taught = evening.parts.shelf.tables()[-1]
    assert (taught.board.length, dict(taught.board.spaces)) == (5, {2: "to 4"})
    assert set(taught.calibration().tokens) == {"red", "blue"}


@pytest.fixture
def walked(teacher):
    """A plain path of four spaces has been walked with the red piece."""
    if "Fix that if you can." in teacher.show():
        teacher.show()
    for space in range(3):
        teacher.show(red=space)
    teacher.show("middle", red=3)
    return teacher


def refuse_once(monkeypatch, error):
    def refuse(*lessons):
        monkeypatch.setattr(teach_by_voice, "teach", teach)
        raise error

    teach = teach_by_voice.teach
    monkeypatch.setattr(teach_by_voice, "teach", refuse)


def test_pieces_of_one_colour_are_named_after_the_free_lamps(walked):
    assert "I'll call this one blue." in walked.show(red=1)
    assert "I'll call this one green." in walked.show(red=2)


def test_an_occupied_empty_picture_is_taken_again_and_the_path_is_kept(walked, monkeypatch):
    refuse_once(monkeypatch, TeachingError("Something stands on the start.", kind="occupied"))
    assert walked.show("middle").endswith("Take everything off the board. Then press Go.")
    assert "I know this board now!" in walked.show(red=None)
    assert walked.evening.parts.shelf.tables()[-1].board.length == 3


def test_a_piece_that_cannot_be_read_back_is_shown_on_another_space(walked, monkeypatch):
    refuse_once(monkeypatch, TeachingError("Red can't be read back.", ["red"], "unreadable"))
    assert walked.show("middle").endswith("Stand red alone on another space. Then press Go.")
    assert "I know this board now!" in walked.show(red=2)
    assert set(walked.evening.parts.shelf.tables()[-1].calibration().tokens) == {"red"}


def test_with_no_camera_it_says_so_and_oops_leaves(teacher):
    teacher.evening.press("go")
    assert teacher.evening.heard().endswith("Please check its cable.")
    teacher.evening.press("oops")
    assert teacher.evening.view.scene == "choose-board"


def test_a_castle_taught_by_ear_reads_as_a_board():
    draft = BoardDraft(game="witchs-castle")
    for space, kind in enumerate(["plain", "burrow", "fence", "-2", "change", "sword", "plain"]):
        draft.add((10 * space, 0), kind)
    draft.link(draft.loose_end(), draft.nearest((41, 3)))
    board = parse_board(draft.board_text())
    assert (board.sword, board.fences, board.burrows) == (5, (2,), ((1, 4),))
    assert board.spaces == {3: "-2", 4: "change"}
