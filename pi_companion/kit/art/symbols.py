"""Signs that a child who can't read can follow."""

from functools import partial

from pi_companion.kit.art.scenery import disc_outline, sparkle, star, star_outline
from pi_companion.kit.palette import (
    BLUSH,
    CREAM,
    HEATHER,
    INK,
    LILAC,
    MINT,
    PEACH,
    PIECE_INKS,
    PIECE_SHAPES,
    PINE,
    PLUM,
    ROSE,
    SAGE,
    TAN,
    WATER,
    WHITE,
    WOOD,
    mix,
)
from pi_companion.kit.pen import Pen, box, polar, scallops, through

SHAPES = {
    "heart": "M0 40 C-70 -8 -26 -60 0 -22 C26 -60 70 -8 0 40 Z",
    "moon": "M12 -40 C-52 -40 -52 46 12 40 Q28 38 38 24 C-4 30 -16 -16 12 -40 Z",
    "triangle": "M0 -38 L40 34 L-40 34 Z",
    "star": star_outline(42),
    "circle": disc_outline(38),
    "diamond": "M0 -46 L32 0 L0 46 L-32 0 Z",
    "square": box(-32, -32, 64, 64, 3),
    "flower": scallops(0, 0, 22, 22, 5, 2.3),
    "cross": "M-13 -40 h26 v27 h27 v26 h-27 v27 h-26 v-27 h-27 v-26 h27 Z",
    "drop": "M0 -44 C60 30 20 40 0 40 C-20 40 -60 30 0 -44 Z",
    "hexagon": through(polar(40, degrees) for degrees in range(0, 360, 60)) + " Z",
}
_CORNERS = ((-1, 1), (1, -1), (-1, -1), (1, 1))
PIP_PLACES = {
    1: ((0, 0),),
    2: _CORNERS[:2],
    3: (*_CORNERS[:2], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}


def piece_top(pen: Pen, colour: str) -> None:
    """The shape is only outlined, so that from above the piece is one solid colour and never a die."""
    ink = PIECE_INKS[colour]
    pen.shape(box(-50, -50, 100, 100), ink, None)
    pen.shape(SHAPES[PIECE_SHAPES[colour]], mix(ink, WHITE, 0.14), mix(ink, "#000000", 0.5), 7)


def solid_shape(pen: Pen, shape: str, ink: str) -> None:
    pen.shape(SHAPES[shape], ink, mix(ink, "#000000", 0.35), 4)


def die_face(pen: Pen, number: int) -> None:
    pen.shape(box(-46, -46, 92, 92, 20), WHITE, weight=5)
    pips(pen, number)


def pips(pen: Pen, number: int) -> None:
    for across, down in PIP_PLACES[number]:
        pen.oval(25 * across, 25 * down, 9.5, 9.5, INK, None)


def arrow(pen: Pen, colour: str = SAGE) -> None:
    """Points right."""
    pen.shape("M-42 -14 L4 -14 L4 -36 L45 0 L4 36 L4 14 L-42 14 Z", colour, weight=4)


def back_arrow(pen: Pen) -> None:
    with pen.at(0, 0, flip=True):
        arrow(pen, BLUSH)


def hop(pen: Pen, colour: str = SAGE) -> None:
    """An arrow that leaps to the right."""
    pen.shape(
        "M-46 24 C-40 -32 16 -40 31 -6 L44 -12 L35 26 L2 8 L15 1 C4 -20 -28 -12 -32 24 Z", colour, weight=3.5
    )


def two_hops(pen: Pen) -> None:
    for x in (-24, 24):
        pen.put(hop, x, 0, 54)
    pen.line("M-46 22 l92 0", PINE, 4)


def throw_again(pen: Pen) -> None:
    """The die has no pips, which the camera might read."""
    pen.tube("M30 -26 A40 40 0 1 0 40 4", SAGE, 7)
    pen.shape("M16 -22 L44 -10 L42 -42 Z", SAGE)
    with pen.at(0, 0, turn=15):
        pen.shape(box(-19, -19, 38, 38, 7), WHITE, weight=3)
        pen.text("?", 0, 11, 32, PLUM)


def swap(pen: Pen) -> None:
    for turn, colour in ((0, SAGE), (180, BLUSH)):
        with pen.at(0, 0, turn=turn):
            pen.put(partial(hop, colour=colour), 0, -22, 78)


def speech_bubble(pen: Pen) -> None:
    pen.shape("M-20 24 C-58 14 -54 -36 0 -36 C58 -36 58 28 0 28 L-28 44 Z", WHITE, weight=3)
    pen.line("M-22 -12 q6 -6 11 0 t11 0 t11 0 t11 0 M-22 6 q6 -6 11 0 t11 0 t11 0", HEATHER, 4)


def signpost(pen: Pen, words: str) -> None:
    pen.tube("M0 20 L0 46", WOOD, 8)
    pen.shape(box(-44, -40, 88, 62, 8), CREAM, weight=4)
    pen.text(words, 0, 9, min(52, 76 / pen.text_width(words, 1)), PLUM)


def swirl(pen: Pen) -> None:
    pen.oval(0, 0, 48, 48, LILAC, PLUM)
    for start, colour in ((0, HEATHER), (180, WHITE)):
        pen.line(through(polar(3 + step * 0.6, start + step * 9) for step in range(61)), colour, 5.5)


def card(pen: Pen) -> None:
    for x, turn, colour in ((-9, -16, PEACH), (7, 10, ROSE)):
        with pen.at(x, 0, turn=turn):
            pen.shape(box(-26, -38, 52, 76, 7), colour, weight=3)
    with pen.at(7, 0, turn=10):
        pen.shape(box(-20, -32, 40, 64, 4), None, CREAM)
        pen.text("?", 0, 17, 50, CREAM)


def _bet(pen: Pen, faces: range, turn: float, colour: str) -> None:
    with pen.at(0, -18, 0.62, turn):
        arrow(pen, colour)
    for x, number in zip((-33, 0, 33), faces, strict=True):
        with pen.at(x, 31, 0.32):
            die_face(pen, number)


def low(pen: Pen) -> None:
    _bet(pen, range(1, 4), 90, WATER)


def high(pen: Pen) -> None:
    _bet(pen, range(4, 7), -90, PEACH)


def stay(pen: Pen) -> None:
    """A raised hand."""
    pen.tube("M-17 6 L-21 -28 M-5 0 L-6 -39 M7 0 L9 -37 M18 6 L23 -24 M-16 26 L-36 6", TAN, 9, rim=3)
    pen.shape("M-23 0 L-25 16 C-22 52 28 52 24 0", TAN, weight=3)
    pen.line("M-22 19 L-30 12", TAN, 8)


def change(pen: Pen) -> None:
    pen.put(swirl, 0, 0, 88)
    pen.put(star, 35, -35, 26)
    pen.put(sparkle, -37, 34, 28)


def refuse(pen: Pen) -> None:
    pen.tube("M-30 -30 L30 30 M30 -30 L-30 30", ROSE, 17, rim=3.5)


def follow(pen: Pen) -> None:
    pen.tube("M-34 4 L-10 30 L35 -30", MINT, 17, PINE, 3.5)
