"""The people, things and signs of the witch's road."""

from functools import partial

from pi_companion.kit.art import animals, scenery, symbols
from pi_companion.kit.palette import (
    BARK,
    BLUSH,
    CREAM,
    HEATHER,
    LILAC,
    MOSS,
    PEACH,
    PLUM,
    ROSE,
    SKY,
    SLATE,
    STONE,
    STRAW,
    TAN,
    TEAL,
    WATER,
    WHITE,
    WOOD,
)
from pi_companion.kit.pen import Figure, Pen, box, polar, scallops, through


def human(pen: Pen) -> None:
    pen.shape("M-12 -2 Q-30 14 -31 36 Q0 28 31 36 Q30 14 12 -2 Z", ROSE)
    for _ in pen.both_sides():
        pen.tube("M7 28 L7 43 L13 44", BARK, 6)
    pen.tube("M11 5 Q24 4 31 -8 M-11 5 Q-20 10 -22 19", TAN, 5.5)
    pen.shape("M-11 -2 L-16 30 L16 30 L11 -2 Z", TEAL)
    pen.line("M-13 19 L13 19", STRAW, 3.5)
    pen.shape(scallops(0, -26, 21, 18, 11), BARK)
    pen.shape("M-18 -24 Q-6 -24 2 -33 Q8 -25 18 -24 C22 6 -22 6 -18 -24 Z", TAN)
    for _ in pen.both_sides():
        animals.eye(pen, 7, -18, 2.7)
        pen.oval(12, -12, 3, 2, BLUSH, None)
    pen.line("M-5 -11 Q0 -5 5 -11", weight=1.8)


def sword(pen: Pen) -> None:
    with pen.at(0, 0, 1.15, turn=45):
        pen.shape("M-7 18 L-8 -38 L0 -52 L8 -38 L7 18 Z", SKY)
        pen.line("M0 -38 L0 14", WATER, 2.6)
        pen.tube("M0 22 L0 40", PLUM, 6)
        pen.tube("M-18 16 Q0 24 18 16", STRAW, 5.5)
        pen.oval(0, 44, 6, 6, STRAW)


def fence(pen: Pen) -> None:
    pen.tube("M-47 -3 L47 -3 M-47 6 L47 6", BARK, 2.5, rim=1.5)
    for x in range(-39, 40, 13):
        pen.shape(f"M{x - 4} 12 l0 -19 l4 -6 l4 6 l0 19 Z", TAN, weight=1.8)


def burrow(pen: Pen) -> None:
    pen.shape("M-48 30 C-42 -42 42 -42 48 30 Z", TAN)
    pen.shape("M-26 30 C-28 -20 28 -20 26 30 Z", BARK)
    pen.line("M-38 16 l5 -3 M34 8 l4 5 M-24 -8 l5 -4 M18 -13 l5 3", WOOD)
    pen.line("M-3 -25 l-4 -8 M1 -25 l0 -11 M5 -25 l5 -8", MOSS, 3)


def burrow_in(pen: Pen) -> None:
    """A rabbit about to go down the hole."""
    pen.put(burrow, 0, 6, 100)
    pen.put(partial(symbols.arrow, colour=CREAM), 0, 14, 40, turn=90)
    pen.put(animals.rabbit, 27, -28, 46, turn=12)


def burrow_out(pen: Pen) -> None:
    """The rabbit pops up."""
    pen.oval(0, 28, 44, 16, TAN)
    pen.oval(0, 27, 31, 9, BARK, None)
    with pen.inside("M-50 -60 L50 -60 L31 27 C28 39 -28 39 -31 27 Z"):
        pen.put(animals.rabbit, 0, 2, 100)


def cauldron(pen: Pen) -> None:
    pen.line("M-12 -28 q-8 -7 0 -12 q6 -4 2 -9 M12 -28 q-8 -7 0 -12 q6 -4 2 -9", HEATHER, 4)
    pen.line("M-20 32 L-27 45 M20 32 L27 45", weight=7)
    pen.shape("M-28 -10 C-56 54 56 54 28 -10 Z", SLATE, weight=3)
    pen.shape(scallops(0, -15, 25, 7, 8, 1.4), LILAC)
    pen.tube("M-31 -9 L31 -9", SLATE, 6)
    pen.line("M-25 8 Q-26 20 -16 26", STONE, 4)


def potion(pen: Pen) -> None:
    pen.shape(box(-8, -46, 16, 14, 3), TAN, weight=3.4)
    flask = "M-11 -34 L11 -34 L11 -12 C52 10 34 44 0 44 C-34 44 -52 10 -11 -12 Z"
    pen.shape(flask, WHITE, None)
    with pen.inside(flask):
        pen.shape("M-50 10 Q-20 0 0 10 T50 10 L50 50 L-50 50 Z", ROSE, None)
    pen.line(flask, weight=3.4)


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
        symbols.arrow(pen, colour)
    for x, number in zip((-33, 0, 33), faces, strict=True):
        with pen.at(x, 31, 0.32):
            symbols.die_face(pen, number)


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
    pen.put(scenery.star, 35, -35, 26)
    pen.put(scenery.sparkle, -37, 34, 28)


FORMS: dict[str, Figure] = {
    "human": human,
    "rabbit": animals.rabbit,
    "hawk": animals.hawk,
    "owl": animals.owl,
    "bear": animals.bear,
}
