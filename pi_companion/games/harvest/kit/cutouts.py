"""The fruit and the raven. Each is a strip that folds into a tent, whose ridge small fingers can pinch."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from pi_companion.games.harvest.kit import art
from pi_companion.games.harvest.kit.plan import RAVEN_WIDTH
from pi_companion.kit.palette import INKS, MIST, SLATE, WHITE, mix
from pi_companion.kit.pen import Figure, Pen, box
from pi_companion.kit.sheets.sheet import Sheet, cut
from pi_companion.vision.sightings import Point

_TAB = 7
_ROW = 3 * RAVEN_WIDTH + _TAB + 6
_TENTS_ACROSS, TENTS_A_SHEET = 11, 22


class Tent(NamedTuple):
    figure: Figure
    ink: str
    side: float


def _fruit_tent(colour: str, width: float) -> Tent:
    """Its picture is hardly paler than its ground, so that from above it is one colour."""
    return Tent(partial(art.fruit, colour=colour, paleness=0.16), INKS[colour], width)


def _tent(pen: Pen, tent: Tent) -> None:
    """Two slopes that meet at the ridge, a floor and a tab."""
    side = tent.side
    tab = f"M0 {3 * side} l3 {_TAB} h{side - 6} l3 {-_TAB}"
    pen.shape(box(0, 0, side, 3 * side), tent.ink, None)
    pen.shape(f"{tab} Z", MIST, None)
    for panel, turn in ((0.5, 180), (1.5, 0), (2.5, 0)):
        pen.put(tent.figure, side / 2, panel * side, side - 2.5, turn)
    pen.text("glue", side / 2, 3 * side + 4.6, 3, SLATE)
    cut(pen, f"M{side} {3 * side} V0 H0 V{3 * side} {tab}")
    for panel in (1, 2, 3):
        pen.dashes(f"M1 {panel * side} h{side - 2}", WHITE, 0.3, 1.4)


def tent_corner(place: int) -> Point:
    row, column = divmod(place, _TENTS_ACROSS)
    return 0.5 + column * RAVEN_WIDTH, 1 + row * _ROW


def _tents(pen: Pen, tents: Sequence[Tent]) -> None:
    for place, tent in enumerate(tents):
        with pen.at(*tent_corner(place)):
            _tent(pen, tent)


def tent_sheets(crops: Mapping[str, int], width: float) -> list[Sheet]:
    """`crops` are by the key of `INKS`. Spares fill any room that is left, one for each tree."""
    raven = Tent(art.raven, mix(art.RAVEN_INK, SLATE, 0.25), RAVEN_WIDTH)
    spares = [_fruit_tent(colour, width) for colour in crops]
    tents = [
        *(_fruit_tent(colour, width) for colour, crop in crops.items() for _ in range(crop)),
        raven,
        *spares,
    ]
    sheets = math.ceil((len(tents) - len(spares)) / TENTS_A_SHEET)
    advice = (
        "Cut the strips apart. Fold each into a tent, printed side out, and glue the tab inside. Any "
        "after the raven are spares."
    )
    return [
        Sheet("The fruit and the raven", advice, partial(_tents, tents=tents[first : first + TENTS_A_SHEET]))
        for first in range(0, sheets * TENTS_A_SHEET, TENTS_A_SHEET)
    ]
