import subprocess
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from pi_companion.boards import BUNDLED, bundled_board
from pi_companion.games.deep_dark_wood.rules import PICTURES
from pi_companion.games.witchs_castle.board import PRINTED_CARDS
from pi_companion.kit.markers import MARKER_NUMBERS
from pi_companion.kit.sheets.pdf import PAPERS
from pi_companion.kit.sprites import sprite
from pi_companion.rules.catalog import MARKERS
from pi_companion.vision import cards
from pi_companion.vision.cards import card_in_view, draw_marker
from tests.kit import printing
from tests.kit.filming import THROWING_PLACES, Set

SYSTEM_PYTHON = "/usr/bin/python3"
DECK = bundled_board("witchs-castle").deck


def read_card(image):
    return card_in_view(image, MARKERS)


@pytest.fixture(scope="module")
def wood():
    return Set("deep-dark-wood", "a4")


def showing(*names, cell=8):
    page = np.full((200, 400, 3), 255, np.uint8)
    for place, name in enumerate(names):
        dark = np.kron(draw_marker(MARKER_NUMBERS[name]), np.ones((cell, cell), bool))
        page[40:, 40 + 120 * place :][: len(dark), : len(dark)][dark] = 0
    return page


@pytest.mark.parametrize("paper", PAPERS)
def test_every_printed_card_is_read_at_any_angle(paper):
    table = Set("witchs-castle", paper)
    held = [(printing.card(paper, place), (110 + 14 * place, 170), 53 * place) for place in range(len(DECK))]
    assert tuple(read_card(table.photo(held=card)) for card in held) == DECK


@pytest.mark.parametrize("paper", PAPERS)
def test_every_printed_tree_is_read_when_turned_over(wood, paper):
    held = [(printing.tree_panels(paper, place)[2], (200, 150), 70 * place) for place in range(5)]
    assert [read_card(wood.photo(held=tree)) for tree in held] == list(PICTURES)


def test_trees_differ_only_underneath():
    first, *others = (
        [cv2.GaussianBlur(panel, (0, 0), 3) for panel in printing.tree_panels("a4", place)]
        for place in range(5)
    )
    for other in others:
        assert [cv2.absdiff(*pair).max() > 40 for pair in zip(first, other, strict=True)] == [
            False,
            False,
            True,
        ]


@pytest.mark.parametrize("key", BUNDLED)
def test_a_table_with_nothing_held_up_shows_no_card(key):
    table = Set(key, "a4")
    photo = table.photo(
        {"red": 0, "blue": 3, "green": 9} if key in printing.TRACK_KEYS else {},
        (list(table.faces)[4], THROWING_PLACES[0], 20),
    )
    assert read_card(photo) is None


def test_a_thumb_over_one_marker_does_no_harm(wood):
    card = printing.card("a4", 0).copy()
    cv2.ellipse(card, (190, 300), (45, 70), 20, 0, 360, (120, 150, 205), -1)
    assert read_card(wood.photo(held=(card, (200, 150), 10))) == DECK[0]


@pytest.mark.parametrize("width", [800, 1920, 4056])
def test_any_size_of_frame_will_do(wood, width):
    photo = wood.photo(held=(printing.card("a4", 3), (200, 150), 30))
    assert read_card(cv2.resize(photo, (width, width * 3 // 4))) == DECK[3]


@pytest.mark.parametrize("name", PRINTED_CARDS)
def test_a_card_on_the_screen_reads_as_itself(name):
    assert read_card(sprite(f"card-{name}", 240)[..., :3]) == name


def test_two_different_cards_are_neither():
    assert read_card(showing("claws", "claws")) == "claws"
    assert read_card(showing("claws", "teeth")) is None


def test_a_marker_that_is_not_ours_is_no_card():
    assert card_in_view(showing("eyes"), {MARKER_NUMBERS["teeth"]: "teeth"}) is None


def test_kits_already_printed_keep_their_meaning():
    numbers = {
        "gruffalo": 0,
        "animals": 4,
        "forward-2": 6,
        "back-4": 14,
        "become-human": 17,
        "others-bear": 29,
    }
    assert {name: MARKER_NUMBERS[name] for name in numbers} == numbers


def test_without_aruco_detector_the_crashing_constructor_is_never_called(monkeypatch):
    """The names are those of OpenCV 4.6, where `DetectorParameters()` is there but must not be used."""
    page = showing("eyes")
    old = SimpleNamespace(
        DICT_5X5_50=cv2.aruco.DICT_5X5_50,
        getPredefinedDictionary=cv2.aruco.getPredefinedDictionary,
        DetectorParameters=lambda: pytest.fail("this crashes OpenCV 4.6"),
        DetectorParameters_create=SimpleNamespace,
        detectMarkers=lambda grey, dictionary, parameters: ((), np.array([[3]]), ()),
    )
    monkeypatch.setattr(cards, "_aruco", old)
    assert read_card(page) == MARKERS[3]


def test_cards_are_read_and_drawn_by_debians_opencv(wood, tmp_path):
    if not Path(SYSTEM_PYTHON).exists() or subprocess.run([SYSTEM_PYTHON, "-c", "import cv2"]).returncode:
        pytest.skip("python3-opencv is not installed")
    photo = tmp_path / "held.png"
    cv2.imwrite(str(photo), wood.photo(held=(printing.card("a4", 1), (200, 150), 40)))
    program = (
        "import sys, cv2; from pi_companion.vision.cards import card_in_view, draw_marker; "
        "from pi_companion.rules.catalog import MARKERS; "
        "print(card_in_view(cv2.imread(sys.argv[1]), MARKERS), draw_marker(2).tobytes().hex())"
    )
    root = Path(cards.__file__).parents[2]
    done = subprocess.run([SYSTEM_PYTHON, "-Bc", program, photo], cwd=root, capture_output=True, text=True)
    assert done.stdout.split() == [DECK[1], draw_marker(2).tobytes().hex()], done.stderr
