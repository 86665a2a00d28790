"""Any board file of the two games that have no track can be printed, and played on."""

import itertools
import math

import cv2
import numpy as np
import pytest

from pi_companion.games.harvest.board import MOST_FRUIT, MOST_STEPS, OrchardBoard
from pi_companion.games.ludo.board import LudoBoard
from pi_companion.kit.catalog import kit_for
from pi_companion.kit.palette import channels
from pi_companion.kit.printed import printed_board, printed_calibration
from pi_companion.kit.sheets.pdf import make_kit
from pi_companion.kit.sizes import BOARD_HEIGHT, BOARD_WIDTH

COLOURS = ("red", "blue", "green", "yellow")


def assert_has_room(points, width):
    """For a piece of that width on each point, all on the paper and with a gap between any two."""
    points = np.array(points)
    assert ((points > width / 2) & (points < np.subtract((BOARD_WIDTH, BOARD_HEIGHT), width / 2))).all()
    apart = np.linalg.norm(points[:, None] - points, axis=2)[np.triu_indices(len(points), 1)]
    assert apart.min() > width * 1.05


def test_any_orchard_has_a_spot_for_each_fruit_and_a_stone_for_each_step():
    for raven in range(1, MOST_STEPS + 1):
        trees = dict.fromkeys(COLOURS[: 4 - raven % 3], raven % MOST_FRUIT + 1)
        kit = kit_for(board := OrchardBoard(raven=raven, basket=1, trees=trees))
        assert len(kit.places) == board.basket_place + 1
        assert {tree: len(kit.spots[place]) for tree, place in board.tree_places.items()} == trees
        assert len(set(kit.spots[board.basket_place])) == sum(trees.values())
        fruit = [spot for place in board.tree_places.values() for spot in kit.spots[place]]
        assert_has_room([*fruit, *kit.places[: raven + 1]], kit.pieces["raven"].width)
        assert min(itertools.starmap(math.dist, itertools.product(fruit, kit.spots[board.basket_place]))) > 80


@pytest.mark.parametrize(("style", "home"), list(itertools.product(["row", "centre"], [2, 4, 5, 8])))
def test_any_ring_has_room_for_a_piece_on_every_place_and_its_routes_join_up(style, home):
    for ring in range(16, 101, 4):
        kit = kit_for(board := LudoBoard(style=style, ring=ring, home=home, pieces=2))
        places, in_yards = kit.places, [spot for spots in kit.spots.values() for spot in spots]
        assert (len(places), len(in_yards)) == (len(board.watched) + 4, 8)
        assert_has_room([*places[: len(board.watched)], *in_yards], kit.pieces["red"].width)
        for colour in board.corners:
            lane = [places[place] for place in board.lane(colour)]
            door = min(
                range(ring), key=lambda place: math.dist(places[place], 2 * np.array(lane[0]) - lane[1])
            )
            assert door == board.route(colour)[board.last_on_the_ring], ring


@pytest.mark.parametrize("key", ["harvest", "big-harvest", "ludo", "english-ludo"])
def test_the_paper_under_a_piece_is_far_from_every_pieces_colour(key):
    kit, printed = kit_for(key), printed_board(key)

    def lab(colours):
        return cv2.cvtColor(np.float32(colours).reshape(1, -1, 3) / 255, cv2.COLOR_BGR2Lab)[0]

    stands = [
        point for place, middle in enumerate(printed.spaces) for point in printed.spots.get(place, [middle])
    ]
    paper = lab([printed.image[int(y) - 20 : int(y) + 20, int(x) - 20 : int(x) + 20] for x, y in stands])
    for ink in lab([channels(look.ink)[::-1] for look in kit.pieces.values()]):
        assert np.quantile(np.linalg.norm(paper - ink, axis=1), 0.02) > 30


def test_the_camera_knows_the_orchards_die_and_each_colours_route_untaught():
    assert [face.name for face in printed_calibration("harvest").faces] == [*COLOURS, "basket", "raven"]
    assert {name: team.size for name, team in printed_calibration("ludo").teams.items()} == dict.fromkeys(
        COLOURS, 4
    )


@pytest.mark.parametrize(
    "board",
    [
        OrchardBoard(raven=20, basket=2, trees={"cherry": 1, "rot": 10, "red": 2, "black": 7}),
        LudoBoard(ring=28, corners=("kiwi", "black", "white", "rot")),
    ],
    ids=lambda board: board.game,
)
def test_colours_that_the_kit_cannot_print_get_inks_of_their_own(board):
    inks = {name: look.ink for name, look in kit_for(board).pieces.items()}
    assert len(set(inks.values())) == len(inks)
    assert inks["rot"] == kit_for("ludo").pieces["red"].ink
    assert make_kit(board, "letter").startswith(b"%PDF")
