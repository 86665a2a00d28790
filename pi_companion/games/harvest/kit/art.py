"""The fruit, the raven and the basket. Nothing has dots for eyes, which the camera might take for pips."""

from pi_companion.kit.art import animals
from pi_companion.kit.palette import (
    BARK,
    CREAM,
    INKS,
    MOSS,
    PINE,
    ROSE,
    RUST,
    SAND,
    STONE,
    STRAW,
    TAN,
    WHITE,
    WOOD,
    mix,
)
from pi_companion.kit.pen import Pen, box, scallops

RAVEN_INK = "#34303e"
_FEATHERS = "#5d5873"

_APPLE = "M0 -28 C22 -46 52 -30 46 6 C42 36 18 52 0 43 C-18 52 -42 36 -46 6 C-52 -30 -22 -46 0 -28 Z"
_PEAR = "M0 -38 C20 -38 18 -18 30 -6 C54 20 36 48 0 48 C-36 48 -54 20 -30 -6 C-18 -18 -20 -38 0 -38 Z"
_PLUM = "M0 -34 C30 -46 48 -14 42 12 C38 34 16 48 0 48 C-16 48 -38 34 -42 12 C-48 -14 -30 -46 0 -34 Z"
_LEMON = (
    "M-49 6 Q-47 -1 -42 -3 C-30 -46 30 -46 42 -3 Q47 -1 49 6 Q47 13 42 15 C30 56 -30 56 -42 15 Q-47 13 "
    "-49 6 Z"
)
_OUTLINES = {"red": _APPLE, "green": _PEAR, "blue": _PLUM, "yellow": _LEMON, "purple": _PLUM, "brown": _PEAR}


def fruit(pen: Pen, colour: str, paleness: float = 0) -> None:
    """`colour` is a key of `INKS`. The four usual ones differ in shape too."""
    ink = mix(INKS[colour], WHITE, paleness)
    dark = mix(mix(INKS[colour], "#000000", 0.5), WHITE, paleness * 0.6)
    pen.line("M0 -28 Q-1 -40 -6 -47", BARK, 5)
    pen.shape(_OUTLINES.get(colour, _APPLE), ink, dark, 3.5)
    pen.shape("M0 -37 Q8 -53 28 -46 Q20 -30 0 -37 Z", MOSS, PINE, 2.5)
    pen.line("M-32 8 Q-32 -2 -26 -8", mix(ink, WHITE, 0.55), 5)
    for _ in pen.both_sides():
        pen.line("M8 10 q6 -8 12 0", dark, 3.5)
    pen.line("M-10 21 Q0 33 10 21", dark, 3.5)


def raven(pen: Pen) -> None:
    """Round, tufted and grinning, with one eyebrow up. It looks to the right."""
    pen.tube("M-10 34 L-12 46 l-7 2 m7 -2 l7 2 M10 34 L11 46 l-6 2 m6 -2 l8 1", RUST, 2.4, rim=1.2)
    pen.shape("M-24 20 L-49 24 L-43 15 L-49 7 L-41 4 L-44 -6 L-22 0 Z", RAVEN_INK, _FEATHERS)
    pen.line("M2 -36 Q0 -46 -9 -47 M5 -36 Q6 -45 3 -48 M8 -36 Q11 -44 17 -44", RAVEN_INK, 4)
    pen.shape(
        "M4 -39 C28 -39 35 -20 34 -2 C36 26 20 39 -2 39 C-44 39 -40 0 -26 -14 C-24 -30 -12 -39 4 -39 Z",
        RAVEN_INK,
        _FEATHERS,
    )
    pen.shape("M-2 8 C-10 -2 -26 2 -31 18 Q-25 19 -23 17 Q-22 26 -15 23 Q-4 30 -2 8 Z", _FEATHERS, None)
    for x, height in ((1, 9.5), (19, 8)):
        pen.oval(x, -17, 8, height, WHITE, None)
        animals.eye(pen, x + 2.5, -16, 4.4)
    pen.line("M-7 -29 Q-1 -35 7 -31 M14 -28 L25 -27", STONE, 2.2)
    pen.shape("M11 1 Q22 16 38 5 Z", RUST, weight=1.6)
    pen.shape("M7 -4 Q26 -16 49 1 Q26 6 7 -4 Z", STRAW, weight=1.6)


def basket(pen: Pen) -> None:
    pen.tube("M-34 -4 C-36 -60 36 -60 34 -4", WOOD, 4.5, rim=1.6)
    bowl = "M-45 -2 C-44 30 -34 44 -24 44 L24 44 C34 44 44 30 45 -2 Z"
    pen.shape(bowl, TAN, None)
    with pen.inside(bowl):
        for row, y in enumerate(range(9, 44, 9)):
            for x in range(-54 + 9 * (row % 2), 50, 18):
                pen.line(f"M{x} {y} q5.5 3 11 0", WOOD, 3)
    pen.line(bowl, weight=1.8)
    pen.shape(box(-48, -8, 96, 11, 5), WOOD, weight=1.8)
    pen.line(" ".join(f"M{x} 0 l5 -5" for x in range(-42, 42, 8)), SAND, 1.6)


def nest(pen: Pen) -> None:
    pen.shape(scallops(0, 0, 44, 44, 11, 1.16), TAN, WOOD)
    for turn in range(0, 360, 40):
        with pen.at(0, 0, turn=turn):
            pen.line("M-20 -38 Q4 -48 30 -38", WOOD, 2)
    pen.oval(0, 0, 34, 34, SAND, None)


def gate(pen: Pen) -> None:
    pen.tube("M-40 -12 L40 -12 M-40 4 L40 4 M-40 20 L40 20 M-40 20 L40 -12", CREAM, 4, rim=1.4)
    for _ in pen.both_sides():
        pen.tube("M42 -22 L42 28", WOOD, 7, rim=1.4)
        pen.oval(42, -27, 6, 6, ROSE)
