"""Boards on the table that are not the camera's own picture of them. `benchmarks.kits` tries many more."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pytest

from pi_companion.cli import main
from pi_companion.kit.printed import PIECE_COLOURS, printed_calibration
from pi_companion.vision.stills import read_table
from tests.kit import printing
from tests.kit.colouring import coloured
from tests.kit.filming import Set
from tests.vision.scenes import recognised

FIRST_RELEASE = sorted(Path(__file__).parents[1].glob("released/*/boards/*.jpg"))
RIVALS = ("deep-dark-wood", "witchs-castle", "snakes-and-ladders")
calibration_of = cache(printed_calibration)


def known_as(photo):
    return recognised(photo, {key: calibration_of(key) for key in RIVALS})


@pytest.mark.parametrize(
    ("key", "sheet", "spaces"),
    [
        ("deep-dark-wood", printing.first_edition, (11, 13, 15, 30)),
        ("witchs-castle", printing.first_edition, (38, 45, 54, 55)),
        ("deep-dark-wood", lambda key: printing.joined_board(key, "a4", colour_in=True), (0, 8, 22, 29)),
        ("witchs-castle", lambda key: coloured(key, "a4", seed=2), (6, 21, 42, 55)),
    ],
    ids=["first wood", "first castle", "blank", "coloured"],
)
def test_it_is_known_and_its_pieces_are_read(key, sheet, spaces):
    pieces = dict(zip(PIECE_COLOURS, spaces, strict=True))
    photo = Set(key, "a4", sheet=sheet(key)).photo(pieces)
    reading = read_table(photo, calibration_of(key))
    assert (known_as(photo), reading.tokens, reading.dice) == (key, pieces, [])


@pytest.mark.parametrize("picture", FIRST_RELEASE, ids=lambda path: path.stem)
def test_a_board_of_the_first_release_is_known(picture):
    sheet = cv2.resize(cv2.imread(str(picture)), (840, 600), interpolation=cv2.INTER_CUBIC)
    assert known_as(cv2.copyMakeBorder(sheet, 60, 60, 60, 60, cv2.BORDER_CONSTANT)) == picture.stem


def test_the_board_to_colour_in_takes_half_the_ink(tmp_path):
    assert main(["kit", "--game", "deep-dark-wood", "--colour-in", "--out", str(tmp_path / "kit.pdf")]) == 0
    assert (tmp_path / "kit.pdf").read_bytes() == printing.kit_pdf("deep-dark-wood", "a4", True)
    full, blank = (
        np.mean(
            [255 - printing.render("deep-dark-wood", "a4", tile, colour_in=colour_in) for tile in range(1, 5)]
        )
        for colour_in in (False, True)
    )
    assert blank < 0.55 * full
