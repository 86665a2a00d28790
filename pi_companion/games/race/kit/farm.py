"""The goose, and the places on her way to the pond."""

from pi_companion.kit.art.animals import eye
from pi_companion.kit.art.scenery import reeds
from pi_companion.kit.palette import (
    BARK,
    CREAM,
    INK,
    MIST,
    MOSS,
    PINE,
    PLUM,
    ROSE,
    RUST,
    SAND,
    SLATE,
    STONE,
    STRAW,
    TEAL,
    WATER,
    WHITE,
    WOOD,
)
from pi_companion.kit.pen import Pen, box, scallops


def goose(pen: Pen) -> None:
    """Walks to the right."""
    pen.tube("M-10 26 L-14 44 l10 0 M4 26 L10 43 l10 0", RUST, 3, rim=1.4)
    pen.shape("M30 -40 L48 -33 L30 -27 Z", RUST)
    pen.shape(
        "M-46 -8 Q-30 4 -12 -2 Q8 -6 10 -14 C6 -30 8 -47 22 -47 C36 -46 35 -28 25 -24 "
        "C24 -10 34 0 30 14 C24 38 -40 42 -46 -8 Z",
        WHITE,
    )
    pen.shape("M10 8 Q-8 0 -30 8 Q-22 24 -2 22 Q10 20 10 8 Z", MIST, weight=1.8)
    pen.tube("M11 -16 Q18 -12 26 -15", ROSE, 3, rim=1.3)
    eye(pen, 23, -37, 2.8)


def pond(pen: Pen) -> None:
    pen.shape(scallops(0, 16, 44, 25, 8, 1.14), WATER, TEAL)
    pen.put(reeds, -33, -6, 44)
    with pen.inside(box(-50, -50, 100, 72)):
        pen.put(goose, 6, 4, 74)
    pen.line("M-26 23 q7 -6 14 0 t14 0 t14 0 t14 0", WHITE, 3.5)


def bridge(pen: Pen) -> None:
    pen.line("M-30 36 q7 -7 15 0 t15 0 t15 0 t15 0", TEAL, 5)
    pen.shape("M-48 30 L-48 6 Q0 -34 48 6 L48 30 L26 30 C24 -6 -24 -6 -26 30 Z", STONE)
    pen.line("M-38 14 l8 0 M32 12 l8 0 M-20 -2 l7 -3 M12 -5 l8 3", SLATE)
    pen.tube(
        "M-44 -12 Q0 -48 44 -12 M-44 -12 l0 14 M-16 -28 l0 15 M16 -28 l0 15 M44 -12 l0 14", WOOD, 3, rim=1.4
    )


def bed(pen: Pen) -> None:
    """For turns that are missed."""
    pen.tube("M-42 -4 L-42 40 M42 14 L42 40 M-42 29 L42 29", WOOD, 5)
    pen.oval(-24, 9, 13, 8, WHITE)
    pen.shape("M-14 27 L-14 6 Q14 -2 38 12 L38 27 Z", ROSE)
    pen.line("M-16 -24 l12 0 l-12 13 l12 0 M6 -44 l20 0 l-20 22 l20 0", SLATE, 5)


def well(pen: Pen) -> None:
    pen.tube("M-25 14 L-25 -24 M25 14 L25 -24", WOOD, 4)
    pen.line("M0 -22 L0 -6")
    pen.shape("M-8 -7 L8 -7 L6 7 L-6 7 Z", WATER, weight=1.8)
    pen.shape("M-42 -20 L-24 -45 L24 -45 L42 -20 Z", ROSE)
    pen.shape(box(-33, 12, 66, 34, 5), STONE)
    pen.line("M-33 29 l66 0 M-11 12 l0 17 M11 12 l0 17 M0 29 l0 17 M-22 29 l0 17 M22 29 l0 17", SLATE, 1.8)


def maze(pen: Pen) -> None:
    pen.shape(box(-44, -44, 88, 88, 8), SAND, None)
    hedges = (
        "M-12 42 L-42 42 L-42 -42 L42 -42 L42 42 L12 42 L12 21 M-21 0 L-21 21 L12 21 "
        "M-21 -21 L21 -21 L21 0 L0 0 M-42 0 L-21 0"
    )
    pen.tube(hedges, MOSS, 6, PINE, 1.6)


def tower(pen: Pen) -> None:
    """With a barred window."""
    pen.shape(
        "M-30 46 L-26 -22 L-34 -26 v-18 h14 v8 h12 v-8 h16 v8 h12 v-8 h14 v18 L26 -22 L30 46 Z",
        STONE,
    )
    pen.shape("M-15 22 L-15 0 C-15 -18 15 -18 15 0 L15 22 Z", STRAW)
    pen.line("M-5 22 l0 -34 M5 22 l0 -34 M-15 6 l30 0", INK, 2.6)
    pen.line("M-24 34 l10 0 M10 38 l12 0", SLATE)


def whirlwind(pen: Pen) -> None:
    """It blows a piece back to the start."""
    for x, y, reach in ((-6, 38, 8), (2, 24, 15), (5, 7, 24), (1, -11, 33), (0, -30, 43)):
        pen.oval(x, y, reach, 6 + reach / 6, MIST, PLUM)
    pen.line("M-28 -31 Q0 -22 28 -31", STONE, 3)


def egg(pen: Pen) -> None:
    pen.shape("M0 -38 C24 -38 40 30 0 30 C-40 30 -24 -38 0 -38 Z", CREAM, weight=3)
    pen.tube("M-38 18 Q0 52 38 18 M-32 30 Q0 46 32 30", WOOD, 5, BARK)
