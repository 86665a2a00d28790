"""Finding spaces from a finger's trace or a grid's corners. benchmarks/tracing.py tries many more traces."""

import json
from pathlib import Path

import cv2
import numpy as np
import pytest

from benchmarks.tracing import NEAR_ENOUGH, photographed, wobbling_trace, worst_miss
from pi_companion.cli import main
from pi_companion.errors import UserError
from pi_companion.kit.printed import printed_board
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.photos import read_photo
from pi_companion.vision.teaching.tracing.grid import find_grid
from pi_companion.vision.teaching.tracing.spaces import find_spaces
from tests.vision.scenes import SPACES, Scene
from tests.vision.traced_boards import STYLES, drawn_board, drawn_grid

TABLES = Path(__file__).parents[3] / "shared" / "tables"


@pytest.mark.parametrize(("seed", "style"), list(enumerate(STYLES)))
def test_every_space_is_found_whatever_its_shape(seed, style):
    photo, spaces = photographed(*drawn_board(style, seed), seed)
    assert worst_miss(find_spaces(photo, wobbling_trace(spaces, seed)), spaces) < NEAR_ENOUGH


def test_spaces_are_found_under_snakes_and_ladders():
    board = printed_board("snakes-and-ladders")
    photo, spaces = photographed(board.image, board.spaces, seed=1)
    assert worst_miss(find_spaces(photo, wobbling_trace(spaces, seed=0)), spaces) < NEAR_ENOUGH


def test_a_trace_may_be_sparse_and_may_start_early_and_stop_short():
    photo, spaces = photographed(*drawn_board("discs that touch", 0), 0)
    trace = np.array(spaces)
    trace[0] += 0.45 * (trace[0] - trace[1])
    trace[-1] += 0.35 * (trace[-2] - trace[-1])
    assert worst_miss(find_spaces(photo, [*trace[:-1:2], trace[-1]]), spaces) < NEAR_ENOUGH


@pytest.mark.skipif(not TABLES.exists(), reason="the labelled tables are not in ../shared")
@pytest.mark.parametrize(("seed", "name"), list(enumerate(["wood", "grid"])))
def test_every_space_of_a_labelled_table_is_found(seed, name):
    spaces = json.loads((TABLES / name / "teach.json").read_text())["spaces"]
    found = find_spaces(read_photo(TABLES / name / "empty.jpg"), wobbling_trace(spaces, seed))
    assert worst_miss(found, spaces) < NEAR_ENOUGH


@pytest.mark.parametrize(
    ("trace", "complaint"),
    [
        ([(10, 10)], "from 2 to"),
        ([(10, 10), (10, 10)], "No spaces"),
        ([(10, 10), (300, 200)], "No spaces"),
        ([(900, 10), (990, 200)], "outside the 320 by 240 photo"),
        ([(0, 0), (320, 240)] * 50, "far too long"),
    ],
)
def test_a_trace_of_no_path_is_refused(trace, complaint):
    with pytest.raises(UserError, match=complaint):
        find_spaces(np.full((240, 320, 3), 200, np.uint8), trace)


@pytest.mark.parametrize(("columns", "rows"), [(7, 7), (10, 10), (9, 4), (6, 8)])
def test_a_grid_is_counted_from_its_corners(columns, rows):
    image, corners, middles = drawn_grid(columns, rows)
    photo, points = photographed(image, [*corners, *middles], seed=columns)
    tapped = points[:4] + np.random.default_rng(rows).uniform(-8, 8, (4, 2))
    for order in ([0, 1, 2, 3], [0, 1, 3, 2]):
        assert worst_miss(find_grid(photo, tapped[order]).spaces(), points[4:]) < NEAR_ENOUGH
    with pytest.raises(UserError, match="make no grid"):
        find_grid(photo, tapped[[0, 2, 1, 3]])


def test_calibrate_takes_a_trace_and_prints_the_spaces_in_the_photos_own_pixels(tmp_path, capsys):
    scene, spaces = Scene({"red": 2}), 3 * np.array(SPACES)
    cv2.imwrite(str(tmp_path / "empty.jpg"), cv2.resize(Scene().photo(), None, fx=3, fy=3))
    cv2.imwrite(str(tmp_path / "red.jpg"), scene.photo(1))
    photos = [{"file": "red.jpg", "tokens": scene.tokens}]
    plan = {"empty": "empty.jpg", "trace": wobbling_trace(spaces, seed=0), "photos": photos}
    (tmp_path / "teach.json").write_text(json.dumps(plan))
    assert main(["calibrate", "--from", str(tmp_path / "teach.json"), "--out", str(tmp_path), "--json"]) == 0
    assert worst_miss(json.loads(capsys.readouterr().out)["spaces"], spaces) < NEAR_ENOUGH
    assert len(Calibration.load(tmp_path).spaces) == len(SPACES)
