"""The five trees, to cut out and fold."""

from functools import partial

from pi_companion.games.deep_dark_wood.kit import art
from pi_companion.kit.markers import marker
from pi_companion.kit.palette import MINT, MIST, SLATE, WHITE, mix
from pi_companion.kit.pen import Pen, box
from pi_companion.kit.sheets.sheet import Sheet, cut, fold
from pi_companion.vision.sightings import Point

TREE_WIDTH, TREE_PANEL = 48, 53


def _tree(pen: Pen, picture: str) -> None:
    """A tent with a floor. The picture is under the floor, so all five look alike while they stand."""
    middle = TREE_WIDTH / 2
    pen.shape(box(0, 0, TREE_WIDTH, 2 * TREE_PANEL), mix(MINT, WHITE, 0.3), None)
    for panel, turn in ((0.5, 180), (1.5, 0)):
        pen.put(art.standing_tree, middle, panel * TREE_PANEL, 49, turn)
    with pen.at(0, 2 * TREE_PANEL):
        pen.put(art.PICTURES[picture], middle, 17.5, 31)
        pen.put(partial(marker, name=picture), middle, TREE_PANEL - 10.5, 20)
        pen.shape(f"M0 {TREE_PANEL} l4 9 l{TREE_WIDTH - 8} 0 l4 -9 Z", MIST, None)
        pen.text("glue", middle, TREE_PANEL + 5.8, 3.2, SLATE)
    cut(pen, f"M0 0 l0 {3 * TREE_PANEL} l4 9 l{TREE_WIDTH - 8} 0 l4 -9 L{TREE_WIDTH} 0 Z")
    for panel in (1, 2, 3):
        fold(pen, f"M0 {panel * TREE_PANEL} l{TREE_WIDTH} 0")


def tree_corner(place: int) -> Point:
    return 1 + place * (TREE_WIDTH + 3), 1


def _trees(pen: Pen) -> None:
    for place, picture in enumerate(art.PICTURES):
        with pen.at(*tree_corner(place)):
            _tree(pen, picture)


def trees_sheet() -> Sheet:
    advice = (
        "Fold each strip into a tent, printed side out, and glue the tab inside. It stands on its picture."
    )
    return Sheet("The five trees", advice, _trees)
