"""The animals."""

from pi_companion.kit.palette import (
    BARK,
    BLUSH,
    CREAM,
    HEATHER,
    INK,
    LILAC,
    MIST,
    PEACH,
    ROSE,
    RUST,
    SAND,
    SLATE,
    STONE,
    STRAW,
    TAN,
    WHITE,
    WOOD,
)
from pi_companion.kit.pen import Pen


def eye(pen: Pen, x: float, y: float, size: float = 3.2) -> None:
    pen.oval(x, y, size * 0.8, size * 1.1, INK, None)
    pen.oval(x + size * 0.25, y - size * 0.4, size * 0.3, size * 0.3, WHITE, None)


def mouse(pen: Pen) -> None:
    pen.tube("M12 40 C40 48 48 26 36 20 C28 16 28 4 40 2", BLUSH, 2.5, rim=1.6)
    pen.shape("M-14 0 C-28 20 -26 44 0 44 C26 44 28 20 14 0 Z", TAN)
    pen.oval(0, 27, 11, 13, CREAM, None)
    for _ in pen.both_sides():
        pen.oval(13, 44, 9, 4, BLUSH)
        pen.line("M17 15 Q12 24 6 20")
        pen.oval(24, -30, 17, 17, TAN)
        pen.oval(24, -29, 10.5, 10.5, BLUSH, None)
    pen.shape("M0 -30 C20 -30 27 -14 23 -5 Q14 9 0 11 Q-14 9 -23 -5 C-27 -14 -20 -30 0 -30 Z", TAN)
    for _ in pen.both_sides():
        eye(pen, 9, -12)
        pen.line("M13 -1 L33 -4 M13 2 L31 6", weight=1.3)
        pen.line("M0 1 Q3 7 7 3", weight=1.5)
    pen.oval(0, -2, 3.8, 2.8, ROSE, None)


def fox(pen: Pen) -> None:
    tail = "M8 45 C44 52 56 20 42 -6 C38 10 18 14 14 32 Z"
    pen.shape(tail, RUST)
    with pen.inside(tail):
        pen.shape("M20 8 L32 20 L36 13 L42 22 L52 12 L50 -10 Z", CREAM, None)
    pen.line(tail)
    with pen.at(-12, 0):
        pen.shape("M-13 0 C-24 18 -28 46 -14 46 L14 46 C28 46 24 18 13 0 Z", RUST)
        pen.shape("M-11 4 Q-10 22 0 31 Q10 22 11 4 Z", CREAM, None)
        for _ in pen.both_sides():
            pen.tube("M7 36 L7 44", BARK, 5)
            pen.shape("M6 -28 Q14 -42 27 -48 Q31 -32 25 -18 Z", RUST)
            pen.shape("M14 -28 L24 -39 Q25 -30 22 -23 Z", BARK, None)
        head = "M0 -32 C18 -32 26 -22 34 -8 Q18 6 0 12 Q-18 6 -34 -8 C-26 -22 -18 -32 0 -32 Z"
        pen.shape(head, RUST)
        for _ in pen.both_sides():
            pen.shape("M0 12 Q3 -12 18 -13 Q27 -13 34 -8 Q18 6 0 12 Z", CREAM, None)
            pen.line("M10 -6 Q14 -12 19 -7")
        pen.line(head)
        pen.oval(0, 8, 4.5, 3.5, INK, None)


def owl(pen: Pen) -> None:
    pen.tube("M-40 44 Q0 39 40 44", BARK, 4)
    pen.shape(
        "M0 -36 Q16 -36 29 -46 Q33 -34 30 -24 C42 10 32 40 0 40 C-32 40 -42 10 -30 -24 "
        "Q-33 -34 -29 -46 Q-16 -36 0 -36 Z",
        WOOD,
    )
    pen.oval(0, 18, 19, 19, SAND, None)
    for x, y in ((-8, 12), (8, 12), (0, 20), (-9, 27), (9, 27)):
        pen.line(f"M{x - 4} {y} q4 6 8 0", WOOD, 1.8)
    for _ in pen.both_sides():
        pen.shape("M31 -4 C44 6 43 24 31 34 C20 24 20 6 31 -4 Z", BARK)
        pen.oval(13.5, -15, 14, 14, CREAM)
        eye(pen, 12, -15, 6)
        pen.tube("M7 39 L6 45 M12 39 L13 45", STRAW, 2.4, rim=1.3)
    pen.shape("M-5 -7 Q0 -11 5 -7 L0 4 Z", RUST)


def snake_head(pen: Pen, colour: str = HEATHER) -> None:
    """Seen from the front, with its tongue towards the bottom."""
    pen.line("M0 24 L0 40 L-7 48 M0 40 L7 48", ROSE, 4)
    pen.shape("M0 -26 C30 -26 44 0 36 14 Q24 30 0 30 Q-24 30 -36 14 C-44 0 -30 -26 0 -26 Z", colour, weight=4)
    for _ in pen.both_sides():
        pen.oval(16, -20, 15, 16, INK, None)
        pen.oval(16, -20, 11.5, 12.5, WHITE, None)
        eye(pen, 14, -18, 7)
        pen.oval(27, 8, 6, 4, BLUSH, None)
    pen.line("M-17 11 Q0 25 17 11", weight=3.6)


def snake(pen: Pen) -> None:
    for coil in (
        "M-26 37 Q0 45 26 37 Q41 32 42 18",
        "M-20 22 Q0 29 20 22",
        "M-12 9 C24 16 26 -6 8 -8 Q-8 -10 -8 -24",
    ):
        pen.tube(coil, HEATHER, 12)
        pen.dashes(coil, LILAC, 3.5, 4)
    pen.put(snake_head, -10, -29, 54, turn=8)


def rabbit(pen: Pen) -> None:
    pen.oval(23, 35, 8, 8, WHITE)
    pen.shape("M-12 8 C-26 24 -24 45 0 45 C24 45 26 24 12 8 Z", MIST)
    pen.oval(0, 32, 10, 11, WHITE, None)
    for _ in pen.both_sides():
        pen.oval(14, 44, 10, 4.5, WHITE)
        pen.shape("M3 -14 C-1 -34 6 -49 16 -48 C26 -44 22 -26 14 -12 Z", MIST)
        pen.shape("M8 -17 Q7 -38 15 -41 Q19 -32 11 -17 Z", BLUSH, None)
    pen.oval(0, 1, 23, 19, MIST)
    pen.shape("M-3 10 L3 10 L3 15 L-3 15 Z", WHITE, weight=1.3)
    for _ in pen.both_sides():
        eye(pen, 9, -2)
        pen.oval(15, 7, 4, 2.8, BLUSH, None)
        pen.line("M0 6 Q2 12 7 8", weight=1.6)
    pen.shape("M-3 3 L3 3 L0 6.5 Z", ROSE, ROSE)


def hawk(pen: Pen) -> None:
    pen.shape("M-7 14 L-17 40 Q-10 46 -6 41 Q0 48 6 41 Q10 46 17 40 L7 14 Z", RUST)
    for _ in pen.both_sides():
        pen.shape(
            "M8 -8 Q24 -32 48 -36 Q50 -26 43 -22 Q49 -14 39 -9 Q43 0 32 2 Q33 11 22 10 Q19 18 8 14 Z", SLATE
        )
        pen.line("M43 -22 L30 -16 M39 -9 L27 -6 M32 2 L22 1", STONE, 1.8)
    pen.oval(0, 6, 14, 22, CREAM)
    pen.line("M-6 5 l3 3 l3 -3 M1 12 l3 3 l3 -3 M-6 18 l3 3 l3 -3", WOOD, 1.6)
    pen.oval(0, -21, 14, 14, SLATE)
    pen.shape("M-9 -11 Q-6 -27 11 -27 Q17 -14 6 -8.5 Q-3 -6 -9 -11 Z", CREAM, None)
    pen.shape("M10 -25 Q25 -26 23 -11 Q18 -17 10 -15 Z", STRAW)
    eye(pen, 3, -21)
    pen.line("M-2 -27 L8 -25")


def bear(pen: Pen) -> None:
    pen.oval(0, 20, 29, 26, BARK)
    pen.oval(0, 24, 16, 16, TAN, None)
    for _ in pen.both_sides():
        pen.tube("M23 6 Q35 12 36 22", BARK, 11)
        pen.oval(22, 39, 11, 9, BARK)
        pen.oval(22, 40, 6, 4.5, TAN, None)
        pen.oval(21, -37, 10, 10, BARK)
        pen.oval(21, -37, 5, 5, TAN, None)
    pen.oval(0, -17, 28, 24, BARK)
    pen.oval(0, -8, 13, 10.5, PEACH, None)
    pen.oval(0, -12, 5, 3.5, INK, None)
    for _ in pen.both_sides():
        eye(pen, 12, -22)
        pen.line("M0 -10 Q0 -1 7 -5", weight=1.7)


def hedgehog(pen: Pen) -> None:
    pen.tube("M-18 22 L-20 29 M12 22 L14 29", TAN, 5)
    pen.shape(
        "M-40 22 L-48 10 L-39 7 L-44 -6 L-33 -6 L-34 -20 L-22 -16 L-18 -30 L-9 -21 L0 -32 L5 -21 "
        "L17 -27 L17 -15 L28 -15 L22 22 Z",
        BARK,
    )
    pen.line("M-26 8 l-5 -6 M-14 -4 l-3 -8 M-8 12 l-4 -7 M2 -6 l0 -8", TAN)
    pen.shape("M22 -10 Q30 4 45 8 Q38 24 10 24 C2 12 8 -6 22 -10 Z", PEACH)
    pen.oval(45, 8, 4, 4, INK, None)
    eye(pen, 24, 7)
    pen.line("M26 16 Q31 19 35 15", weight=1.6)


def snail(pen: Pen) -> None:
    pen.line("M30 -8 L24 -26 M36 -8 L42 -25", weight=2.6)
    pen.shape("M-48 30 Q-30 18 18 16 C18 -18 48 -18 45 4 Q44 32 20 32 Z", STRAW)
    pen.oval(-10, -3, 29, 27, ROSE)
    pen.line("M-30 16 C-42 -20 6 -30 8 -2 C8 18 -22 16 -20 -2 C-18 -12 -4 -10 -7 -1", CREAM, 3)
    eye(pen, 35, 0)
    pen.line("M32 9 Q37 13 42 8", weight=1.8)


def butterfly(pen: Pen) -> None:
    for _ in pen.both_sides():
        pen.shape("M2 2 C40 -2 42 40 20 38 Q6 34 2 2 Z", LILAC, weight=3)
        pen.shape("M2 0 C10 -50 58 -42 44 -12 Q34 4 2 0 Z", BLUSH, weight=3)
        pen.line("M14 -8 L34 -24", WHITE, 6)
        pen.line("M0 -16 Q2 -34 10 -40", weight=3)
    pen.line("M0 -16 L0 24", weight=8)


def bird(pen: Pen) -> None:
    pen.shape("M32 -14 L48 -8 L32 -2 Z", RUST)
    pen.shape("M-48 -14 L-22 -4 Q-4 -4 2 -16 C12 -34 38 -26 35 -4 C32 30 -26 36 -36 6 Z", BLUSH, weight=3)
    pen.shape("M6 4 Q-2 -22 -22 -30 Q-26 8 -4 12 Z", ROSE, weight=3)
    eye(pen, 21, -12, 4)


def bat(pen: Pen) -> None:
    for _ in pen.both_sides():
        pen.shape("M6 -4 Q26 -28 49 -8 Q38 -6 37 6 Q27 0 22 12 Q14 4 6 12 Z", SLATE)
        pen.shape("M3 -12 L12 -26 L13 -6 Z", SLATE)
    pen.oval(0, 2, 14, 17, SLATE)
    for _ in pen.both_sides():
        pen.line("M3 -2 Q6 -7 9 -2", CREAM)
    pen.line("M-5 5 Q0 10 5 5", CREAM)
