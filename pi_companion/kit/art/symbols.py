"""Signs that a child who can't read can follow."""

from pi_companion.kit.art.scenery import disc_outline, star_outline
from pi_companion.kit.palette import (
    BLUSH,
    CREAM,
    INK,
    INK_SHAPES,
    INKS,
    MINT,
    PINE,
    PLUM,
    ROSE,
    SAGE,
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
    ink = INKS[colour]
    pen.shape(box(-50, -50, 100, 100), ink, None)
    pen.shape(SHAPES[INK_SHAPES[colour]], mix(ink, WHITE, 0.14), mix(ink, "#000000", 0.5), 7)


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


def signpost(pen: Pen, words: str) -> None:
    pen.tube("M0 20 L0 46", WOOD, 8)
    pen.shape(box(-44, -40, 88, 62, 8), CREAM, weight=4)
    pen.text(words, 0, 9, min(52, 76 / pen.text_width(words, 1)), PLUM)


def refuse(pen: Pen) -> None:
    pen.tube("M-30 -30 L30 30 M30 -30 L-30 30", ROSE, 17, rim=3.5)


def follow(pen: Pen) -> None:
    pen.tube("M-34 4 L-10 30 L35 -30", MINT, 17, PINE, 3.5)


def number_sign(pen: Pen, steps: int, turn: float = 0) -> None:
    """`+3` or `-2` on an arrow, which points right for forward unless it is turned."""
    with pen.at(0, 0, turn=turn + 180 * (steps < 0)):
        outline = "M-42 -29 L12 -29 L12 -46 L54 0 L12 46 L12 29 L-42 29 Z"
        pen.shape(outline, WHITE, weight=2.6)
    pen.text(f"{steps:+}", 0, 14, 40)
