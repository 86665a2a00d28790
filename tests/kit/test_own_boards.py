import itertools
import math
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import cv2
import numpy as np
import pypdfium2
import pytest

from pi_companion.boards import BUNDLED, bundled_board
from pi_companion.boards.board_file import parse_board
from pi_companion.errors import UserError
from pi_companion.games.race.board import RaceBoard
from pi_companion.kit.catalog import kit_for
from pi_companion.kit.printed import printed_board, printed_calibration
from pi_companion.kit.raster import picture_of
from pi_companion.kit.sheets.pdf import make_kit
from pi_companion.kit.sizes import BOARD_HEIGHT, BOARD_WIDTH
from pi_companion.kit.tracks.rows import LONGEST
from pi_companion.rules.catalog import GAMES, TRACKS

ROOT = Path(__file__).parents[2]
PRINTS = sorted(ROOT.glob("tests/kit/printed/*.jpg"))


def sheets_of(board):
    pages = pypdfium2.PdfDocument(make_kit(board, "a4"))
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]


@pytest.mark.parametrize("game", ["race", "deep-dark-wood"])
def test_a_path_of_any_length_fits_the_paper_with_room_on_each_space(game):
    for length in [*range(2, LONGEST, 3), LONGEST]:
        kit = kit_for(GAMES[game].board_type(length=length))
        spaces = np.array(kit.places)
        assert len(spaces) == length + 1
        assert ((spaces > 14) & (spaces < (BOARD_WIDTH - 14, BOARD_HEIGHT - 14))).all(), length
        assert min(itertools.starmap(math.dist, itertools.combinations(kit.places, 2))) > 22, length
        assert all(math.dist(tree, space) > 40 for tree in kit.cover_spots for space in kit.places), length


def test_a_longer_board_is_refused():
    with pytest.raises(UserError, match=r"up to 100 spaces.*has 101"):
        make_kit(RaceBoard(length=101), "a4")


def test_a_copy_of_a_bundled_board_is_that_board_until_it_is_changed():
    board = bundled_board("snakes-and-ladders")
    assert kit_for(replace(board)).key == "snakes-and-ladders"
    assert kit_for(replace(board, six_again=False)).key.startswith("own-")


def test_the_rules_are_those_that_the_board_uses():
    rules, *_ = sheets_of(
        parse_board('game = "race"\nname = "<b>Zoë</b>"\nlength = 9\ndice = 2\n[spaces]\n4 = "swap"')
    )
    assert "How to play <b>Zoë</b>" in rules
    assert all(words in rules for words in ("Change places", "two ordinary dice", "add them up"))
    assert "Wait until" not in rules


@pytest.mark.parametrize(
    ("lines", "last_sheet"),
    [
        ('game = "race"\nname = "美咲"\nfaces = [1, 2, 3]', "The die, and a spare"),
        (
            'game = "race"\ncolours = "rot, dragon"\nfaces = "rot, rot rot, dragon, to 4, 9"',
            "The throws",
        ),
        (
            'game = "witchs-castle"\nsword = 6\nburrows = [[5, 2]]\nfences = [3]\ndeck = "forward-99"',
            "Costumes",
        ),
        (f'game = "deep-dark-wood"\nname = "{"a" * 200}"', "The five trees"),
    ],
    ids=["cube", "deck", "castle", "wood"],
)
def test_any_board_gets_what_it_is_played_with(lines, last_sheet):
    assert sheets_of(parse_board(f"length = 9\n{lines}"))[-2].startswith(last_sheet)


@pytest.mark.parametrize("names", [("Гонка", "Маша"), ("小明", "美咲"), ("سباق", "ليلى")], ids=range(3))
def test_a_name_in_another_script_is_printed_in_its_own_letters(names):
    """Letters that no font had would all come out as the same box, or as nothing."""
    headings, ribbons = [], []
    for name in (name[:2] for name in names):
        page = pypdfium2.PdfDocument(make_kit(RaceBoard(name=name, scenery="Я", length=2), "a4"))[0]
        picture = page.render().to_numpy()
        headings.append(picture[:75, :400].tobytes())
        ribbons.append(picture[80:110, :280].tobytes())
    assert len(set(headings)) == len(set(ribbons)) == 2


def test_a_pair_of_dice_with_numerals_is_not_left_to_a_camera_that_reads_one():
    board = parse_board('game = "race"\nlength = 9\nfaces = [1, 8]')
    assert [face.name for face in printed_calibration(board).faces] == [1, 8]
    assert not printed_calibration(replace(board, dice=2)).faces


@pytest.mark.parametrize("game", TRACKS)
def test_each_kind_of_space_has_a_picture_of_its_own(game):
    kinds = dict(enumerate(TRACKS[game].kinds, 2))
    kit = kit_for(replace(bundled_board(next(iter(GAMES[game].boards))), spaces=kinds))
    painter = Mock()
    for space in kinds:
        kit.paint_space(painter, space)
    figures = [call.args[1].figure for call in painter.marked_space.call_args_list]
    assert len({picture_of(figure, 32).tobytes() for figure in figures}) == len(kinds)


def test_a_strip_has_one_picture_a_button_and_only_where_there_is_something_to_match():
    assert [list(kit_for(key).strip) for key in ("deep-dark-wood", "witchs-castle", "goose-chase")] == [
        ["left", "middle", "right"],
        ["left", "right"],
        [],
    ]


@pytest.mark.parametrize("picture", PRINTS, ids=lambda path: path.stem)
def test_a_board_looks_as_families_have_printed_it(picture):
    """Before a picture is changed on purpose, keep the old one for `test_other_prints.py`."""
    then, name = cv2.imread(str(picture)), picture.stem
    board = name if name in BUNDLED else parse_board((ROOT / f"calibration/{name}.toml").read_text("utf-8"))
    now = cv2.resize(printed_board(board).image, then.shape[1::-1], interpolation=cv2.INTER_AREA)
    assert cv2.absdiff(cv2.blur(now, (6, 6)), cv2.blur(then, (6, 6))).max() < 16
