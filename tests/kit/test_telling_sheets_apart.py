"""Made-up boards that share a name and a length, through the printer and the camera."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from pi_companion.boards.board_file import board_to_toml, parse_board
from pi_companion.cli import main
from pi_companion.companion.sight.observation import Focus
from pi_companion.companion.sight.vision_thread import CameraSight
from pi_companion.devices.protocols import Frame
from pi_companion.kit.printed import printed_board
from pi_companion.kit.sheets.pdf import make_kit
from pi_companion.shelf.library import Shelf
from tests.kit.filming import Set
from tests.vision.scenes import recognised

# So long a path leaves the least room for scenery, and nothing on a sheet shows this rule.
FIRST = 'game = "race"\nname = "Tom"\nlength = 60\n'
SECOND = f"{FIRST}six_again = true\n"
PIECES = {"red": 3, "blue": 11}
PRINTED_BY_A_RELEASE = Path(__file__).parent / "printed" / "first-edition" / "star-hunt.jpg"


@pytest.fixture
def shelf(home):
    return Shelf(home)


def drawn(shelf):
    return [table for table in shelf.tables() if table.drawn]


def known_as(photo, shelf):
    return shelf.get(recognised(photo, {table.key: table.calibration() for table in drawn(shelf)})).name


def rename(shelf, table, name):
    return shelf.redraw(table.key, replace(table.board, name=name, scenery=None))


def test_two_edits_of_a_file_are_both_kept_and_each_is_printed_as_itself(shelf, tmp_path):
    file, out = tmp_path / "tom.toml", tmp_path / "tom.pdf"
    for text in (FIRST, SECOND, SECOND):
        file.write_text(text.replace("60", "9"))
        assert main(["kit", "--game", str(file), "--out", str(out)]) == 0
    first, second = drawn(shelf)
    assert [(each.name, each.board.six_again) for each in (first, second)] == [
        ("Tom", False),
        ("Tom 2", True),
    ]
    assert out.read_bytes() == make_kit(second.board, "a4")


def test_sheets_that_differ_in_one_rule_are_told_apart_even_after_their_names_are_swapped(shelf):
    first, second = shelf.add_drawn(FIRST), shelf.add_drawn(SECOND)
    photos = [Set(table.board_text, "a4", turn=183).photo(PIECES) for table in (first, second)]
    photos = [cv2.resize(photo, (640, 480), interpolation=cv2.INTER_AREA) for photo in photos]
    assert [known_as(photo, shelf) for photo in photos] == ["Tom", "Tom 2"]
    rename(shelf, first, "Dragons")
    rename(shelf, second, "Tom")
    rename(shelf, shelf.get(first.key), "Tom 2")
    assert [known_as(photo, shelf) for photo in photos] == ["Tom 2", "Tom"]


def test_a_rename_changes_only_the_title_and_does_not_free_the_scenery(shelf):
    text = FIRST.replace("60", "9")
    first = shelf.add_drawn(text)
    before, after = (
        printed_board(each.board).image for each in (first, rename(shelf, first, "Zoë's Dragons"))
    )
    below_the_title = slice(len(before) // 9, None)
    assert np.array_equal(before[below_the_title], after[below_the_title])
    assert not np.array_equal(before, after)
    third = shelf.add_drawn(f"{text}dice = 2")
    assert (third.name, third.board.picture != first.board.picture) == ("Tom", True)


@pytest.mark.parametrize("other", [SECOND, FIRST.replace("60", "63")], ids=["a rule", "the length"])
def test_one_sheet_laid_on_another_is_not_played_as_that_one(shelf, other):
    tables = shelf.add_drawn(FIRST), shelf.add_drawn(other)
    sight, clock = CameraSight(None, lambda: None), iter(np.arange(0, 99, 0.2))
    sight.focus(Focus(tables[0], among=tables))

    def shown(table):
        """The board that is followed and the other that is found, once the table has settled."""
        photo = Set(table.board_text, "a4").photo(PIECES)
        for frame in range(99):
            sight.take_in(Frame(photo + np.uint8(frame % 2), next(clock)))
            (glance,) = sight.glances()
            if glance.recognised or (frame > 12 and glance.table and glance.still_since is not None):
                break
        return glance.table, glance.recognised

    assert shown(tables[0]) == (tables[0].key, None)
    assert shown(tables[1]) == (None, tables[1].key)
    assert shown(tables[0]) == (tables[0].key, None)


def test_a_sheet_that_a_release_printed_is_still_known_beside_a_later_edit(shelf):
    text = (Path(__file__).parents[2] / "calibration" / "star-hunt.toml").read_text("utf-8")
    first = shelf.add_drawn(text)
    shelf.add_drawn(board_to_toml(replace(parse_board(text), crowd="swap")))
    rename(shelf, first, "Ours")
    sheet = cv2.resize(cv2.imread(str(PRINTED_BY_A_RELEASE)), (840, 600), interpolation=cv2.INTER_CUBIC)
    assert known_as(cv2.copyMakeBorder(sheet, 60, 60, 60, 60, cv2.BORDER_CONSTANT), shelf) == "Ours"


def test_an_exported_board_is_printed_as_it_was_and_keeps_the_familys_die(shelf, tmp_path):
    ours = rename(shelf, shelf.add_drawn('game = "race"\nname = "Tom"\nlength = 9\nfaces = [7, 8, 9]'), "Mia")
    faces = ours.calibration().faces[::-1]
    shelf.with_die(ours.key, replace(ours.calibration(), faces=faces))
    theirs = Shelf(tmp_path / "theirs").import_file(shelf.export(ours.key))
    assert (theirs.name, theirs.has_kit) == ("Mia", True)
    assert make_kit(theirs.board, "a4") == make_kit(ours.board, "a4")
    for table in (theirs, rename(shelf, ours, "Zoë")):
        assert [face.name for face in table.calibration().faces] == [9, 8, 7]
