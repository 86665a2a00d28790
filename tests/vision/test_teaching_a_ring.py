"""A Ludo board from a few taps and one photo of its pieces."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.crosses.artwork import INKS
from pi_companion.errors import UserError
from pi_companion.games.ludo.board import USUAL_CORNERS, LudoBoard
from pi_companion.games.ludo.teaching import is_a_cross, lay_cross, lay_ring, learn_pieces
from pi_companion.vision.board.chart import pitch_of
from pi_companion.vision.pieces.colour_words import different_words
from pi_companion.vision.stills import read_table
from pi_companion.vision.teaching.errors import TeachingError
from pi_companion.vision.teaching.tracing.spaces import find_spaces
from tests.vision.crosses import STYLES, photo, table


def rough_taps(scene):
    board, slips = scene.art.board, np.array([(0.3, 0), (-0.2, 0.25), (0, -0.3), (0.2, 0.2)])
    tips = scene.art.places[[board.route(name)[board.last_on_the_ring] for name in board.corners]]
    return scene.pixels(tips + slips)[[2, 0, 1, 3]].tolist()


def as_chosen(scene):
    return replace(scene.art.board, corners=USUAL_CORNERS)


def worst_miss(layout, board, places):
    """In steps between spaces, over every colour's route."""
    ours, true = (
        [points[place] for name in board.corners for place in each.route(name)[1:]]
        for each, points in ((layout.board, layout.places), (board, places))
    )
    return np.linalg.norm(np.subtract(ours, true), axis=1).max() / pitch_of(places)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("mirrored", [False, True], ids=["clockwise", "anticlockwise"])
def test_four_rough_taps_give_every_place_and_the_corners_colours(style, mirrored):
    scene = replace(table(style), slant=30, turn=125, mirrored=mirrored)
    layout = lay_cross(scene.photo({"red": [0, 0, 0, 0]}), as_chosen(scene), rough_taps(scene))
    assert layout.board.corners[0] == "red"
    assert worst_miss(layout, scene.art.board, scene.places) < 0.12


def test_taps_that_make_no_cross_or_one_of_another_size_are_refused():
    scene, empty = table("centre"), photo("centre", {})
    for taps in (rough_taps(scene)[:3], [(50, 50), (60, 60), (300, 300), (500, 500)]):
        with pytest.raises(UserError, match="four arms"):
            lay_cross(empty, as_chosen(scene), taps)
    with pytest.raises(UserError, match="seems to have 52"):
        lay_cross(empty, LudoBoard(), rough_taps(scene))


def test_which_boards_are_crosses():
    sizes = [("row", 40, 4), ("row", 48, 4), ("centre", 52, 5), ("row", 28, 4), ("centre", 52, 3)]
    boards = (LudoBoard(style=style, ring=ring, home=home) for style, ring, home in sizes)
    assert list(map(is_a_cross, boards)) == [True, True, True, False, False]


ROUND = LudoBoard(ring=28, corners=("red", "green", "black", "yellow"))


def on_the_wheel(radius, step):
    angle = 2 * np.pi * step / ROUND.ring
    return 500 + radius * np.cos(angle), 400 + radius * np.sin(angle)


WHEEL = [on_the_wheel(330, step) for step in range(28)]
WHEEL += [on_the_wheel(265 - 62 * step, 7 * corner - 1) for corner in range(4) for step in range(4)]
LANE_ENDS = [(WHEEL[first + 3], WHEEL[first]) for first in (36, 28, 40, 32)]


def wheel():
    picture = np.full((800, 1000, 3), (190, 160, 120), np.uint8)
    for place, middle in enumerate(np.round(WHEEL).astype(int).tolist()):
        ink = INKS[ROUND.corners[(place - 28) // 4]] if place >= 28 else (240, 240, 240)
        cv2.circle(picture, middle, 27, ink, -1, cv2.LINE_AA)
        cv2.circle(picture, middle, 27, (30, 30, 30), 2, cv2.LINE_AA)
    return picture


def test_any_other_ring_is_traced_from_any_start():
    trace = [on_the_wheel(330 + 9 * np.sin(2 * step), step) for step in np.arange(14, 42, 0.1)]
    layout = lay_ring(wheel(), replace(ROUND, corners=USUAL_CORNERS), find_spaces(wheel(), trace), LANE_ENDS)
    assert layout.board == ROUND
    assert worst_miss(layout, ROUND, WHEEL) < 0.12


@pytest.mark.parametrize(
    ("ring", "lanes", "cause"),
    [
        (WHEEL[:27], LANE_ENDS, "but 27 are marked"),
        (WHEEL[:28], LANE_ENDS[:3], "each of the four lanes"),
        (WHEEL[3:28] + WHEEL[:3], LANE_ENDS, "on a colour's start"),
    ],
)
def test_a_ring_that_does_not_fit_the_game_is_refused(ring, lanes, cause):
    with pytest.raises(UserError, match=cause):
        lay_ring(wheel(), ROUND, ring, lanes)


@pytest.mark.parametrize("style", STYLES)
def test_one_photo_teaches_every_colour(style):
    empty = photo(style, {"blue": [0, 0]})
    layout = lay_cross(empty, as_chosen(table(style)), rough_taps(table(style)))
    shown = {"red": [1, 0, 0], "blue": [1], "green": [2, 0], "yellow": [1, 0]}
    position = {"red": [5, 6], "blue": [42], "green": [1, 19], "yellow": [8]}
    calibration = learn_pieces(empty, layout, photo(style, shown))
    assert read_table(photo(style, position), calibration).tokens == position


def test_a_colour_that_is_not_there_is_named_unless_it_was_left_out():
    empty, two = photo("row", {}), photo("row", {"red": [1], "green": [1]})
    layout = lay_cross(empty, as_chosen(table("row")), rough_taps(table("row")))
    assert list(learn_pieces(empty, layout, two, ["red", "green"]).tokens) == ["red", "green"]
    with pytest.raises(TeachingError, match="blue piece"):
        learn_pieces(empty, layout, two, ["red", "blue"])


@pytest.mark.parametrize(
    ("lanes", "words"),
    [
        ([(205, 200, 245), (245, 220, 205), (205, 235, 205), (190, 240, 250)], "red blue green yellow"),
        ([(200, 200, 245), (200, 110, 40), (45, 45, 45), (40, 200, 235)], "red blue black yellow"),
    ],
)
def test_a_pale_lane_has_the_name_of_its_ink(lanes, words):
    usual = ("red", "blue", "green", "yellow")
    assert different_words(list(np.array(lanes, float)), usual) == words.split()
