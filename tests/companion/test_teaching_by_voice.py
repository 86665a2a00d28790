"""A board is taught with buttons alone, through real pixels."""

import pytest

from pi_companion.boards.board_file import parse_board
from pi_companion.companion.scenes import teach_by_voice
from pi_companion.shelf.draft import BoardDraft
from pi_companion.shelf.library import Shelf
from pi_companion.virtual.table import VirtualTable
from pi_companion.vision.stills import read_table
from pi_companion.vision.teaching.errors import TeachingError
from tests.companion.conftest import choose
from tests.vision import orchards


class Teacher:
    def __init__(self, evening, rules=lambda evening: None):
        self.evening = evening
        self.table = VirtualTable(evening.clock, "snakes-and-ladders", seed=1, on_start=())
        evening.companion.greet()
        evening.open_menu()
        choose(evening, "Teach me")
        choose(evening, "Another race game")
        rules(evening)
        choose(evening, "To begin on the board")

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


def test_two_dice_the_options_and_the_new_spaces_are_taught_by_ear(evenings):
    def rules(evening):
        choose(evening, "Choose the die")
        choose(evening, "Two dice")
        for _ in range(4):
            evening.press("right")
        evening.press("go")
        assert evening.heard().endswith("goes to where the thrower came from. Press Go to change that.")

    teacher = Teacher(evenings(), rules)
    if "Fix that if you can." in teacher.show():
        teacher.show()
    teacher.show(red=0)
    for space, kind in enumerate(["The same throw", "Wait to be", "Swap with"], start=1):
        teacher.show("right", red=space)
        choose(teacher.evening, kind)
    teacher.show("left", red=4)
    choose(teacher.evening, "lucky first throw")
    assert teacher.show("middle", red=5).startswith("Which first throw leads to space four?")
    choose(teacher.evening, "One and three")
    assert "I know this board now!" in teacher.show("middle")
    board = teacher.evening.parts.shelf.tables()[-1].board
    assert (board.dice, board.crowd, board.opening) == (2, "swap", {"1+3": 4})
    assert board.spaces == {1: "same", 2: "wait", 3: "swap"}


def test_colours_are_named_by_ear_and_the_die_may_be_left_for_later(evenings):
    def rules(evening):
        for words in ("Choose the die", "colours or pictures", "Red.", "Orange."):
            choose(evening, words)
        evening.press("oops")
        choose(evening, "The star.")
        evening.press("middle")

    teacher = Teacher(evenings(), rules)
    if "Fix that if you can." in teacher.show():
        teacher.show()
    for space in range(3):
        teacher.show(red=space)
    teacher.show("middle", red=3)
    assert teacher.show("middle").endswith("Put red on top. Then press Go.")
    teacher.evening.press("oops")
    assert "Let's play Our race!" in teacher.evening.heard()
    board = teacher.evening.parts.shelf.tables()[-1].board
    assert board.colours == board.faces == ("red", "star")


def test_a_printed_board_is_shown_a_die_in_mid_game_and_keeps_it(evenings):
    evening = evenings(throwing="tap")
    table, photos = VirtualTable(evening.clock, "rainbow-trail", seed=1, on_start=()), {}
    while len(photos) < 6:
        table.throw()
        evening.clock.advance(5)
        if table.scene().thrown not in photos:
            photos[table.scene().thrown] = table.camera.read(0).image.copy()
    evening.begin("rainbow-trail")
    evening.open_menu()
    choose(evening, "Show me your own die")

    def show(*faces):
        for face in faces:
            evening.sight.image = photos[face]
            evening.press("go")
        return evening.heard()

    heard = show("red", "red", "yellow", "green", "blue", "purple")
    assert heard.endswith("Keep the die out of any glare. Put red on top. Then press Go.")
    assert show("red", "orange").endswith("I know this die now! Throw the die, Red.")
    shelved = evening.parts.shelf.get("rainbow-trail")
    assert evening.sight.focused.table == shelved != Shelf(evening.parts.home / "new").get("rainbow-trail")
    assert read_table(photos["green"], shelved.calibration()).dice[0].value == "green"


def test_a_box_with_no_board_is_taught_by_its_die_alone(evenings):
    evening = evenings()
    evening.companion.greet()
    evening.open_menu()
    choose(evening, "Teach me")
    choose(evening, "Harvest, with ten fruit")
    for lesson in orchards.lessons():
        assert lesson.die in evening.heard()
        evening.sight.image = lesson.photo
        evening.press("go")
    assert "I know this die now!" in evening.heard()
    ours = evening.parts.shelf.tables()[-1]
    assert (ours.printed, ours.board.raven, evening.view.table) == (False, 9, ours.key)
    photo = orchards.BARE.but(die=(600, 300, 3, 5)).photo()
    assert read_table(photo, ours.calibration()).dice[0].value == "green"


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
