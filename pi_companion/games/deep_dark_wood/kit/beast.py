"""The big beast of the wood, our own invention, and the five pictures that hide under the trees.

He is a shaggy, lop-eared fellow with a striped tummy, twigs for antlers and a bird that nests in them.
"""

from pi_companion.kit.art.animals import bird, eye, fox, owl, snake
from pi_companion.kit.art.scenery import leaf
from pi_companion.kit.palette import (
    BLUSH,
    CREAM,
    HEATHER,
    INK,
    MINT,
    PINE,
    PLUM,
    ROSE,
    TEAL,
    WATER,
    WHITE,
    WOOD,
)
from pi_companion.kit.pen import Pen, box, scallops


def beast(pen: Pen) -> None:
    for _ in pen.both_sides():
        pen.tube("M9 -26 Q13 -38 23 -45 M15 -37 L27 -36 M14 -36 L11 -46", WOOD, 2.6, rim=1.5)
        pen.oval(16, 44, 13, 5.5, PINE)
        pen.tube("M26 12 Q40 12 42 0", TEAL, 9)
        pen.line("M38 -5 l-1 -4 M42.5 -6 l0 -4 M46 -4 l2 -4")
    pen.put(bird, 29, -42, 17, flip=True)
    pen.shape(scallops(0, 7, 29, 35, 20, 1.11), TEAL)
    tummy = "M-18 28 C-18 10 18 10 18 28 C18 44 -18 44 -18 28 Z"
    pen.shape(tummy, MINT, None)
    with pen.inside(tummy):
        pen.line("M-20 21 Q0 26 20 21 M-20 28 Q0 33 20 28 M-20 35 Q0 40 20 35", WATER, 3)
    for _ in pen.both_sides():
        pen.shape("M19 -22 C36 -30 42 -14 35 -5 Q25 -6 19 -22 Z", PINE)
        pen.oval(8, -14, 7, 8, WHITE)
        eye(pen, 7, -13)
    pen.shape("M-17 0 Q0 5 17 0 C14 17 -14 17 -17 0 Z", PLUM)
    for _ in pen.both_sides():
        pen.shape(box(1.5, 2.4, 6, 5.5, 1), WHITE, weight=1.3)
    pen.oval(0, -4, 6.5, 4.2, BLUSH)


def claws(pen: Pen) -> None:
    pen.shape("M-17 47 L-18 20 L18 20 L17 47 l-8 -4 l-9 5 l-9 -5 Z", TEAL)
    for turn in (-48, -16, 16, 48):
        with pen.at(0, 12, turn=turn):
            pen.shape("M-6 -36 Q-7 -50 3 -59 Q2 -48 6 -36 Z", CREAM)
            pen.tube("M0 -10 L0 -31", TEAL, 13)
    pen.shape(scallops(0, 13, 25, 21, 12, 1.14), TEAL)
    pen.shape("M0 3 C12 3 20 24 9 25 Q0 21 -9 25 C-20 24 -12 3 0 3 Z", BLUSH)


def eyes(pen: Pen) -> None:
    pen.shape(scallops(0, 0, 43, 33, 14, 1.17), TEAL)
    for _ in pen.both_sides():
        pen.shape("M3 9 C2 -22 36 -22 38 4 Q22 20 3 9 Z", WHITE)
        eye(pen, 17, 1, 8)
        pen.tube("M6 -17 Q20 -29 34 -19", PINE, 4, rim=1.5)
    for x, y, turn in ((-32, 32, -50), (-12, 35, -15), (12, 36, 20), (33, 31, 55)):
        pen.put(leaf, x, y, 26, turn)


def teeth(pen: Pen) -> None:
    pen.shape(scallops(0, 0, 44, 37, 16, 1.15), TEAL)
    mouth = "M-37 -13 Q0 -3 37 -13 C34 40 -34 40 -37 -13 Z"
    pen.shape(mouth, PLUM)
    with pen.inside(mouth):
        pen.oval(0, 24, 17, 13, ROSE, None)
        for _ in pen.both_sides():
            pen.shape(box(1, -16, 14, 22, 4), WHITE)
            pen.shape(box(16, -18, 12, 19, 4), WHITE)
            pen.shape(box(12, 11, 11, 20, 4), WHITE)
    pen.line(mouth)
    pen.oval(0, -23, 11, 7, BLUSH)


def _wide_eye(pen: Pen, x: float, y: float, size: float) -> None:
    """Painted over a calm one."""
    pen.oval(x, y, size * 0.92, size, WHITE)
    pen.oval(x, y, size * 0.25, size * 0.25, INK, None)


def frightened_animals(pen: Pen) -> None:
    """The fox, the owl and the snake."""
    with pen.at(4, -22, 0.56):
        owl(pen)
        for _ in pen.both_sides():
            _wide_eye(pen, 13.5, -15, 13)
    with pen.at(-18, 19, 0.64, turn=-6):
        fox(pen)
        pen.oval(-12, 19, 4, 5, INK, None)
        with pen.at(-12, 0):
            for _ in pen.both_sides():
                _wide_eye(pen, 13, -10, 8.5)
    with pen.at(29, 22, 0.52, turn=6):
        snake(pen)
        with pen.at(-10, -29, 0.54, turn=8):
            pen.oval(0, 14, 21, 10, HEATHER, None)
            pen.oval(0, 15, 8, 10, INK, None)
            for _ in pen.both_sides():
                _wide_eye(pen, 16, -20, 15)
    pen.line("M-22 -30 L-31 -39 M-26 -20 L-38 -24 M30 -30 L39 -39 M33 -19 L45 -23", weight=2.6)
    pen.shape("M-46 -8 Q-52 3 -46 4 Q-40 3 -46 -8 Z", WATER, weight=1.4)
