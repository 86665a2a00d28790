"""The witch, her castle and the cup, which any story may borrow."""

from pi_companion.kit.art.animals import eye
from pi_companion.kit.art.scenery import star
from pi_companion.kit.palette import (
    BARK,
    HEATHER,
    INK,
    LILAC,
    MINT,
    MIST,
    PLUM,
    ROSE,
    RUST,
    STONE,
    STRAW,
    WOOD,
)
from pi_companion.kit.pen import Pen, box


def witch(pen: Pen) -> None:
    pen.tube("M-28 30 L47 21", WOOD, 3, rim=1.6)
    pen.shape("M-24 27 Q-36 18 -49 22 L-44 29 L-49 34 L-43 36 L-46 43 Q-32 42 -24 33 Z", STRAW)
    pen.tube("M10 30 L8 42 L16 43", INK, 3)
    pen.shape("M2 -2 Q-10 12 -24 14 Q-16 34 20 33 Q22 12 14 -2 Z", PLUM)
    pen.tube("M11 8 Q18 20 29 21", HEATHER, 5, rim=1.6)
    pen.shape("M-2 -22 Q-12 -12 -25 -12 Q-20 -6 -15 -6 Q-20 -1 -22 2 Q0 6 6 -8 Z", RUST)
    pen.oval(9, -10, 13, 12, MINT)
    pen.shape("M19 -13 Q33 -9 30 -6 L19 -6", MINT)
    eye(pen, 14, -12, 2.4)
    pen.line("M8 -5 Q12 0 17 -3", weight=1.6)
    pen.shape("M-6 -22 Q-4 -36 -18 -44 Q8 -52 19 -24 Z", PLUM)
    pen.line("M-4 -25 L16 -27", STRAW, 3.5)
    pen.tube("M-15 -17 Q6 -23 29 -22", PLUM, 3, rim=1.6)


def tower(pen: Pen, x: float, top: float, width: float) -> None:
    half = width / 2
    with pen.at(x, top):
        pen.shape(box(-half, 0, width, 46 - top), MIST, weight=0.9)
        pen.line("M0 -18 L0 -26", weight=0.8)
        pen.shape("M0 -26 q4 0 8 2.5 q-4 1 -8 2.5 Z", ROSE, weight=0.7)
        pen.shape(f"M{-half - 3} 1 Q-3 -7 0 -20 Q3 -7 {half + 3} 1 Q0 4 {-half - 3} 1 Z", PLUM, weight=0.9)
        pen.line("M-4 -3 q2 2 4 0 q2 2 4 0 M-2 -8 q2 2 4 0", LILAC, 0.6)
        pen.shape("M-2.5 15 L-2.5 9 Q0 4 2.5 9 L2.5 15 Z", STRAW, weight=0.8)
        pen.line("M-5 20 l4 0 M1 23 l4 0 M-4 27 l3 0", STONE, 1)


def castle(pen: Pen) -> None:
    for x, top, width in ((-19, -8, 13), (20, -13, 13), (0, -23, 17)):
        tower(pen, x, top, width)
    battlements = " ".join(["l0 -4 l4.6 0 l0 4 l4 0"] * 7)
    pen.shape(f"M-32 46 L-32 16 {battlements} l0 -4 l4 0 L32 46 Z", LILAC, weight=0.9)
    for _ in pen.both_sides():
        tower(pen, 38, 8, 15)
        pen.line("M16 23 l5 0 M21 28 l5 0 M15 34 l5 0 M21 40 l5 0", HEATHER, 1.2)
    gate(pen)


def gate(pen: Pen) -> None:
    """As it stands in the castle, with its foot at y = 46."""
    pen.shape("M-12 46 L-12 32 C-12 16 12 16 12 32 L12 46 Z", STONE, weight=0.9)
    pen.shape("M-9 46 L-9 32 C-9 20 9 20 9 32 L9 46 Z", WOOD, weight=0.9)
    pen.line("M0 23 L0 46 M-4.5 25 L-4.5 46 M4.5 25 L4.5 46", BARK, 0.7)


def trophy(pen: Pen) -> None:
    for _ in pen.both_sides():
        pen.tube("M26 -30 C50 -34 44 -2 18 0", STRAW, 4)
    pen.shape("M-5 8 L-7 30 L7 30 L5 8 Z", STRAW)
    pen.shape("M-29 -42 L29 -42 C32 32 -32 32 -29 -42 Z", STRAW)
    pen.shape(box(-22, 29, 44, 14, 3), WOOD)
    pen.put(star, 0, -18, 30)
