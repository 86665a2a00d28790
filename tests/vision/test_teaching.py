import math
import weakref

import cv2
import numpy as np
import pytest

from pi_companion.vision.stills import read_table
from pi_companion.vision.teaching.aim import judge_aim
from pi_companion.vision.teaching.errors import TeachingError
from pi_companion.vision.teaching.lessons import Lesson, teach
from pi_companion.vision.teaching.newcomers import find_newcomer
from tests.vision.scenes import COLOURS, DIE_SIDE, SOUTH, SPACES, Scene, taught

EMPTY = Scene().photo()
MORE_COLOURS = {
    "orange": (20, 125, 240),
    "purple": (150, 40, 115),
    "pink": (185, 135, 250),
    "white": (252, 252, 252),
    "black": (32, 30, 30),
    "brown": (30, 65, 110),
}


def lesson(tokens, **scene):
    return Lesson(Scene(tokens, **scene).photo(1), tokens, label="a.jpg")


def refusal(lessons, spaces=SPACES, empty=EMPTY):
    with pytest.raises(TeachingError) as caught:
        teach(empty, spaces, lessons)
    return caught.value


def test_the_size_of_the_die_is_learnt():
    board = taught()
    assert board.die_pixels(board.pose_as_taught(EMPTY)) == pytest.approx(DIE_SIDE, rel=0.2)


@pytest.mark.parametrize("style", ["pawn", "card", "counter"])
def test_pieces_can_be_taught_together_on_their_own_colours(style):
    board = teach(EMPTY, SPACES, [lesson({"red": 3, "blue": 6, "green": 9, "yellow": 12}, style=style)])
    tokens = {"red": 20, "blue": 0, "green": 14, "yellow": 5}
    assert read_table(Scene(tokens, style).photo(), board).tokens == tokens


def test_pieces_may_be_black_or_white_and_have_any_name():
    colours = {"mouse": MORE_COLOURS["white"], "owl": MORE_COLOURS["black"], "fox": MORE_COLOURS["orange"]}
    board = teach(EMPTY, SPACES, [lesson({"mouse": 6, "owl": 1, "fox": 18}, colours=colours)])
    tokens = {"mouse": 9, "owl": 20, "fox": 5}
    assert read_table(Scene(tokens, colours=colours).photo(), board).tokens == tokens


def test_one_photo_at_a_time_is_held():
    photo, lent = Scene({"red": 3}).photo(1), []

    def read():
        assert all(earlier() is None for earlier in lent)
        lent.append(weakref.ref(copy := photo.copy()))
        return copy

    assert list(teach(EMPTY, SPACES, [Lesson(read, {"red": 3})] * 3).tokens) == ["red"]
    assert len(lent) == 3


def test_the_board_may_be_pushed_between_lessons():
    board = teach(EMPTY, SPACES, [lesson({"red": 1}, push=(50, 20), lamp=(0.7, 0.7, 0.8))])
    assert read_table(Scene({"red": 16}).photo(), board).tokens == {"red": 16}


def test_pieces_that_look_alike_can_be_taught_together():
    colours = {"red": COLOURS["red"], "maroon": (30, 28, 185)}
    assert list(teach(EMPTY, SPACES, [lesson({"red": 1, "maroon": 18}, colours=colours)]).tokens) == list(
        colours
    )


def test_a_piece_in_the_photo_of_the_empty_board_is_pointed_out():
    error = refusal([lesson({"red": 5})], empty=Scene({"red": 0}).photo())
    assert (error.kind, "space 0 in the photo of the empty board" in str(error)) == ("occupied", True)


@pytest.mark.parametrize("space", [3, 15])
def test_a_die_on_the_path_is_not_taken_for_a_piece_that_has_gone(space):
    photo = Scene({"red": 5}, die=(*SPACES[space], 4, 20)).photo(1)
    assert list(teach(EMPTY, SPACES, [Lesson(photo, {"red": 5}, 4)]).tokens) == ["red"]


def test_a_piece_that_stands_between_two_spaces_cannot_be_read_back():
    halfway = tuple(np.add(SPACES[4], (5 * math.cos(0.6), 5 * math.sin(0.6))))
    spaces = [*SPACES[:4], (halfway[0] - 22, halfway[1]), (halfway[0] + 22.5, halfway[1]), *SPACES[6:]]
    errors = [
        refusal([Lesson(Scene({"red": 4}, "counter").photo(1), {"red": space})], spaces) for space in (4, 5)
    ]
    (unreadable,) = (error for error in errors if error.kind == "unreadable")
    assert (unreadable.pieces, "between two spaces" in str(unreadable)) == (("red",), True)
    assert "middle of a plain space" in str(unreadable)


@pytest.mark.parametrize(
    "scene",
    [
        Scene(),
        Scene({"blue": 20}),
        Scene(lamp=(0.6, 0.6, 0.7)),
        Scene({"blue": 4}, hands=((SPACES[4], SOUTH),)),
    ],
    ids=["absent", "elsewhere", "absent under another lamp", "under a hand"],
)
def test_a_piece_missing_from_its_photo_is_named(scene):
    error = refusal([Lesson(scene.photo(3), {"blue": 4}, label="blue.jpg")])
    assert (error.kind, error.pieces) == ("missing", ("blue",))
    assert "space 4 in blue.jpg" in str(error)


@pytest.mark.parametrize(
    ("spaces", "tokens", "cause"),
    [
        (SPACES[:1], {"red": 0}, "from 2 to"),
        ([*SPACES, (5000, 10)], {"red": 0}, "Space 24 at (5000, 10) is outside"),
        ([*SPACES, SPACES[3]], {"red": 0}, "Spaces 3 and 24 are in the same place"),
        ([(10, 10), (11, 10), (12, 10)], {"red": 0}, "too close together"),
        (SPACES, {"red": 24}, "from 0 to 23"),
        (SPACES, {"red": 2, "blue": 2}, "share space 2"),
    ],
)
def test_mistaken_labels_are_explained(spaces, tokens, cause):
    assert cause in str(refusal([Lesson(EMPTY, tokens)], spaces))


def test_a_photo_of_another_board_is_refused():
    assert "can't be found in a.jpg" in str(refusal([lesson({"red": 1}, board=None)]))


def test_a_blank_photo_of_the_board_is_refused():
    assert "Too little shows" in str(refusal([], empty=np.zeros_like(EMPTY)))


@pytest.mark.parametrize("style", ["pawn", "card", "counter"])
@pytest.mark.parametrize("space", [0, 3, 13, 23])
def test_a_new_piece_is_located_by_its_foot(style, space):
    assert math.dist(find_newcomer(EMPTY, Scene({"red": space}, style).photo(1)).foot, SPACES[space]) < 18


@pytest.mark.parametrize("style", ["pawn", "card", "counter"])
def test_the_place_that_a_piece_was_taken_from_is_no_new_piece(style):
    found = find_newcomer(Scene({"red": 22}, style).photo(), Scene({"red": 1}, style).photo(1))
    assert math.dist(found.foot, SPACES[1]) < 18


def test_of_two_new_pieces_the_one_on_the_path_so_far_is_meant():
    both = Scene({"red": 2, "blue": 22}).photo(1)
    assert find_newcomer(EMPTY, both, near=SPACES[:2]).colour == "red"
    assert find_newcomer(EMPTY, both, near=SPACES[20:22]).colour == "blue"
    assert find_newcomer(EMPTY, both, near=[SPACES[1], SPACES[21]]) is None


@pytest.mark.parametrize(
    "scene", [Scene(), Scene({"red": 1, "blue": 20}), Scene({"red": 1}, hands=((SPACES[20], SOUTH),))]
)
def test_nothing_is_located_unless_there_is_exactly_one_new_thing(scene):
    assert find_newcomer(EMPTY, scene.photo(1)) is None


@pytest.mark.parametrize(("name", "colour"), (COLOURS | MORE_COLOURS).items())
def test_a_new_piece_is_named_by_its_colour(name, colour):
    scene = Scene(colours={name: colour}, lamp=(0.68, 0.75, 0.8))
    with_the_piece = scene.but(tokens={name: 9 if name == "white" else 13})
    assert find_newcomer(scene.photo(), with_the_piece.photo(1)).colour == name


def glaring(image):
    y, x = np.ogrid[: image.shape[0], : image.shape[1]]
    shine = 420 * np.exp(-((x - 500) ** 2 + (y - 400) ** 2) / 90**2)
    return np.clip(image + shine[..., None], 0, 255).astype(np.uint8)


@pytest.mark.parametrize("knows_the_board", [False, True])
@pytest.mark.parametrize(
    ("image", "kinds"),
    [
        (EMPTY, []),
        (Scene(push=(-310, 0)).photo(), ["cut-off"]),
        (cv2.GaussianBlur(EMPTY, (0, 0), 4), ["blurred"]),
        (Scene(lamp=(0.2, 0.2, 0.2)).photo(), ["dark"]),
        (glaring(EMPTY), ["glare"]),
    ],
)
def test_aim_advice_names_the_one_fault(image, kinds, knows_the_board):
    advice = judge_aim(image, taught() if knows_the_board else None)
    assert [each.kind for each in advice] == kinds
    assert all("at the left." in each.words for each in advice if each.kind == "cut-off")
