import pytest

from pi_companion.errors import UserError
from pi_companion.shelf.draft import BoardDraft
from pi_companion.web.draft_store import DraftStore
from tests.kit.filming import THROWING_PLACES
from tests.vision.test_taught_die import table_with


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
