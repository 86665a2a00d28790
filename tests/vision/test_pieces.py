import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pi_companion.vision.calibration import Calibration
from pi_companion.vision.pieces.looks import Look
from pi_companion.vision.stills import read_table
from tests.vision.scenes import BOARD, CHEQUERED, COLOURS, SOUTH, SPACES, Scene, artwork, recognised, taught

SPREAD = {"red": 0, "blue": 7, "green": 15, "yellow": 20}
NOBODY = dict.fromkeys(COLOURS)
CONDITIONS = {
    "plain": {},
    "own colours": {"tokens": {"red": 3, "blue": 6, "green": 9, "yellow": 12}},
    "each other's colours": {"tokens": {"red": 6, "blue": 9, "green": 12, "yellow": 3}},
    "three to a space": {"tokens": {"red": 11, "blue": 11, "green": 11, "yellow": 10}},
    "two players beside the others' colours": {"tokens": {"red": 9, "blue": 12}},
    "dim warm lamp": {"lamp": (0.4, 0.55, 0.7), "slant": 0.3, "noise": 4},
    "pushed": {"push": (76, -30), "turn": 6},
    "turned right round": {"turn": 180},
    "bulging lens": {"barrel": 0.08, "turn": 90},
    "trees beside the path": {"trees": ((405, 352), (700, 520)), "tokens": {"red": 2, "blue": 13}},
}


def read(scene, calibration=None):
    return read_table(scene.photo(5), calibration or taught(scene.style))


@pytest.mark.parametrize("style", ["pawn", "card", "counter"])
@pytest.mark.parametrize("condition", CONDITIONS)
def test_every_piece_is_placed(style, condition):
    scene = Scene(SPREAD, style).but(**CONDITIONS[condition])
    assert read(scene).tokens == NOBODY | scene.tokens


@settings(max_examples=12)
@given(
    st.dictionaries(st.sampled_from(list(COLOURS)), st.integers(0, len(SPACES) - 1)),
    st.sampled_from(["pawn", "card", "counter"]),
    st.integers(0, 359),
    st.floats(0.5, 1.1),
)
def test_no_piece_is_ever_placed_wrongly(tokens, style, turn, lamp):
    reading = read(Scene(tokens, style, turn=turn, lamp=(lamp, lamp, lamp)))
    assert reading.pose is not None
    assert all(space in (None, tokens.get(name)) for name, space in reading.tokens.items())


def test_a_hand_hides_a_piece_and_is_not_one():
    scene = Scene({"red": 19, "blue": 0}, hands=((SPACES[19], SOUTH),))
    assert read(scene).tokens == NOBODY | {"blue": 0}


def test_a_red_die_on_a_space_is_not_the_red_piece():
    reading = read(Scene({"blue": 1}, die=(*SPACES[13], 3, 15), die_colour=COLOURS["red"]))
    assert ([die.value for die in reading.dice], reading.tokens) == ([3], NOBODY | {"blue": 1})


@pytest.mark.parametrize("value", range(2, 7))
def test_a_die_on_a_space_of_its_own_colour_is_read(value):
    scene = Scene(die=(*SPACES[15], value, 25), die_colour=(205, 228, 236))
    assert [die.value for die in read(scene).dice] == [value]


def test_two_pieces_of_one_colour_are_a_doubt():
    scene = Scene({"red": 1, "blue": 18}, colours=dict.fromkeys(COLOURS, COLOURS["red"]))
    assert read(scene).placings[0].doubt == "seen in two places"


def test_a_die_printed_on_the_board_is_no_die():
    with_a_picture_of_a_die = Scene(die=(520, 345, 5, 0))
    board = Calibration(with_a_picture_of_a_die.photo(), SPACES, {})
    assert [die.value for die in read(with_a_picture_of_a_die).dice] == [5]
    assert read(with_a_picture_of_a_die, board).dice == []


def test_with_the_board_away_the_die_is_still_read():
    reading = read(Scene(board=None, die=(500, 400, 6, 30)))
    assert ([die.value for die in reading.dice], reading.tokens) == ([6], NOBODY)


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (60, 40)])
def test_a_tiny_picture_shows_nothing(size):
    reading = read_table(np.zeros((*size, 3), np.uint8), taught())
    assert (reading.dice, reading.tokens) == ([], NOBODY)


def printed(seed, scale=2.0):
    corner = BOARD[1].start, BOARD[0].start
    sheet = cv2.resize(artwork(seed)[BOARD], None, fx=scale, fy=scale)
    return Calibration.printed(
        sheet, [tuple(scale * np.subtract(space, corner)) for space in SPACES], COLOURS
    )


@pytest.mark.parametrize("scale", [0.7, 3])
@pytest.mark.parametrize("tokens", [SPREAD, {"red": 3, "green": 6}])
def test_flat_artwork_needs_no_teaching_despite_a_home_printer(scale, tokens):
    scene = Scene(tokens, die=(130, 400, 5, 10), turn=170, lamp=(0.7, 0.8, 0.9), slant=0.2)
    inks = np.array([[0.62, 0.16, 0.02, 22], [0.1, 0.66, 0.1, 18], [0.0, 0.14, 0.72, 20]])
    reading = read_table(cv2.transform(scene.photo(), inks), printed(1, scale))
    assert ([die.value for die in reading.dice], reading.tokens) == ([5], NOBODY | tokens)


@pytest.mark.parametrize(
    ("board", "turn", "known_as"),
    [(1, 0, "taught"), (1, 135, "taught"), (2, 270, "printed"), (None, 0, None)],
)
def test_boards_with_the_same_path_are_told_apart_any_way_round(board, turn, known_as):
    photo = Scene(board=board, turn=turn, lamp=(0.6, 0.7, 0.8)).photo()
    assert recognised(photo, {"taught": taught(), "printed": printed(2)}) == known_as


@pytest.mark.parametrize("way", [0, 1])
def test_a_mirrored_picture_is_read(way):
    photo = cv2.flip(Scene(SPREAD, die=(130, 400, 3, 10), turn=20).photo(), way)
    reading = read_table(photo, taught())
    assert ([die.value for die in reading.dice], reading.tokens) == ([3], SPREAD)
    assert recognised(photo, {"taught": taught(), "printed": printed(2)}) == "taught"


def test_an_unknown_board_is_not_recognised():
    assert recognised(Scene(board=CHEQUERED).photo(), {"taught": taught(), "printed": printed(2)}) is None


DRAB = (245, 245, 245), (30, 30, 30), (125, 125, 125), (105, 160, 205)


@pytest.mark.parametrize("light", [{}, {"lamp": (0.5, 0.6, 0.7), "slant": 0.3}, {"turn": 100}])
def test_white_black_grey_and_wooden_pieces_are_placed(light):
    scene = Scene(SPREAD, colours=dict(zip(COLOURS, DRAB, strict=True)), **light)
    assert read(scene, taught("pawn", DRAB)).tokens == SPREAD


def test_glare_on_a_space_of_a_pieces_colour_is_not_that_piece():
    photo, (y, x) = Scene().photo(), np.ogrid[:840, :1120]
    glare = 110 * np.exp(-((x - SPACES[6][0]) ** 2 + (y - SPACES[6][1]) ** 2) / 50**2)
    assert read_table(np.clip(photo + glare[..., None], 0, 255).astype(np.uint8), taught()).tokens == NOBODY


def test_a_board_taught_by_colour_alone_reads_the_same():
    board = Calibration(
        taught().reference, SPACES, {name: Look(colour, 0.19) for name, colour in COLOURS.items()}
    )
    assert read(Scene(SPREAD), board).tokens == SPREAD
