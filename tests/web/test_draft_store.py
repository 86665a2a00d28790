import pytest

from pi_companion.boards import bundled_board, bundled_text
from pi_companion.errors import UserError
from pi_companion.shelf.draft import BoardDraft, settings_of
from pi_companion.vision.stills import read_table
from pi_companion.web.draft_store import DraftStore
from tests.kit.filming import THROWING_PLACES
from tests.vision import crosses, orchards
from tests.vision.test_taught_die import table_with
from tests.vision.test_teaching_a_ring import rough_taps


def test_a_die_is_not_learnt_without_a_face_whose_picture_has_been_lost(home):
    table, drafts = table_with("dots"), DraftStore(home)
    spots = [{"id": n, "x": x, "y": y} for n, (x, y) in enumerate(table.spaces_in_view())]
    die = {"faces": ["red", "blue"], "colours": ["red", "blue"]}
    drafts.begin()
    drafts.photograph(table.photo())
    drafts.revise(BoardDraft(name="Ours", game="race", spots=spots, other_settings=die))
    drafts.show("red", 2, table.photo({"red": 2}))
    drafts.show_face("blue", table.photo({}, ("blue", THROWING_PLACES[1], 40)))
    for picture in home.glob("teaching/face-*"):
        picture.unlink()
    drafts.show_face("red", table.photo({}, ("red", THROWING_PLACES[0], 10)))
    with pytest.raises(UserError, match='"blue" is missing'):
        drafts.calibration_with_die()


def test_a_saved_die_with_no_board_is_shown_again_as_a_whole(home, shelf):
    drafts = DraftStore(home)
    drafts.open(shelf.add("Ours", orchards.its_die(), bundled_text("harvest")))
    assert drafts.forget_face("raven").faces == []
    with pytest.raises(UserError, match='"red" is missing'):
        drafts.calibration_with_die()
    for face, lesson in zip(reversed(orchards.FACES), orchards.lessons(), strict=True):
        drafts.show_face(face, lesson.photo)
    assert [die.value for die in read_table(lesson.photo, drafts.calibration_with_die()).dice] == ["red"]


def test_an_english_cross_is_taken_as_such_though_the_german_style_was_left_chosen(home):
    drafts = DraftStore(home)
    drafts.begin()
    drafts.revise(BoardDraft(name="Ours", game="ludo", other_settings=settings_of(bundled_board("ludo"))))
    drafts.photograph(crosses.photo("centre", {}))
    board = drafts.lay_cross(rough_taps(crosses.table("centre"))).plan.layout().board
    assert (board.name, board.style, board.ring) == ("Ours", "centre", 52)
