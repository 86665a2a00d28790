"""What grows and drifts about the boards. Nothing has spots, which the camera might take for pips."""

from pi_companion.kit.palette import (
    BARK,
    BLUSH,
    CREAM,
    HEATHER,
    LILAC,
    MINT,
    MIST,
    MOSS,
    PEACH,
    PINE,
    ROSE,
    RUST,
    SAGE,
    SAND,
    SLATE,
    STONE,
    STRAW,
    TAN,
    WATER,
    WHITE,
    WOOD,
)
from pi_companion.kit.pen import Pen, box, polar, scallops, through


def tree(pen: Pen, leaves: str = MOSS) -> None:
    pen.shape("M-6 0 Q-4 34 -15 47 L15 47 Q4 34 6 0 Z", WOOD)
    pen.shape(scallops(0, -14, 35, 28, 10), leaves)
    pen.line("M0 22 L0 -8 M0 10 L-13 -3 M0 2 L12 -12", BARK, 3.4)
    pen.line("M-26 -16 q4 6 9 1 M-10 -29 q4 6 9 1 M12 -26 q4 6 9 1 M17 -2 q4 6 9 1", CREAM)


def fir(pen: Pen) -> None:
    pen.shape(box(-5, 30, 10, 18), BARK)
    for top, reach in ((-8, 34), (-28, 27), (-49, 19)):
        hem = top + 24 + reach / 2
        pen.shape(
            f"M0 {top} Q{reach / 3} {hem - 12} {reach} {hem} Q0 {hem + 9} {-reach} {hem} "
            f"Q{-reach / 3} {hem - 12} 0 {top} Z",
            PINE,
        )
        pen.line(f"M-8 {hem - 7} l-3 5 M1 {hem - 5} l0 5 M9 {hem - 7} l3 5", SAGE, 1.8)


def bush(pen: Pen) -> None:
    pen.shape(
        "M-40 28 C-58 14 -42 -10 -28 -4 C-30 -32 6 -38 12 -16 C30 -28 46 -8 36 4 C54 8 50 28 38 28 Z", MOSS
    )
    pen.line("M-26 12 q5 7 11 1 M-10 -10 q5 7 11 1 M12 10 q5 7 11 1", MINT, 3)


def leaf(pen: Pen, colour: str = SAGE) -> None:
    pen.shape("M0 34 C-36 14 -22 -26 0 -46 C22 -26 36 14 0 34 Z", colour, weight=4)
    pen.line("M0 48 L0 -22 M0 14 L-12 0 M0 0 L11 -13", weight=3.5)


def fern(pen: Pen) -> None:
    for turn in (-38, 0, 38):
        with pen.at(0, 42, turn=turn):
            pen.line("M0 0 L0 -74", PINE, 3)
            for height, reach in ((24, 11), (37, 13), (50, 11), (62, 7)):
                pen.line(f"M{-reach} {-height - 9} L0 {-height} L{reach} {-height - 9}", PINE, 4.5)


def grass(pen: Pen) -> None:
    pen.line("M-14 30 Q-18 0 -38 -14 M0 30 Q2 -6 -6 -34 M14 30 Q18 2 36 -20", PINE, 8)


def flower(pen: Pen, petals: str = WHITE) -> None:
    pen.line("M0 0 Q4 26 0 48 M2 38 Q12 24 24 24", PINE, 5)
    pen.shape(scallops(0, -16, 15, 15, 6, 2.35), petals, weight=3.5)
    pen.oval(0, -16, 9, 9, STRAW)


def toadstool(pen: Pen) -> None:
    pen.shape("M-9 0 Q-16 40 -10 42 L12 42 Q17 38 9 0 Z", CREAM, weight=3.4)
    cap = "M-42 4 C-38 -50 38 -50 42 4 Q0 16 -42 4 Z"
    pen.shape(cap, ROSE, None)
    with pen.inside(cap):
        pen.line("M-4 -40 Q-22 -20 -24 12 M0 -40 L0 12 M4 -40 Q22 -20 24 12", PEACH, 6)
    pen.line(cap, weight=3.4)


def rocks(pen: Pen) -> None:
    pen.shape("M-44 24 L-36 -8 L-12 -24 L14 -12 L24 24 Z", STONE, weight=3.4)
    pen.shape("M8 26 L16 6 L36 2 L46 26 Z", MIST, weight=3.4)
    pen.line("M-14 -12 L-18 4 L-8 12", SLATE, 3)


def log(pen: Pen) -> None:
    pen.shape("M-36 -14 L-6 -14 L0 -28 L12 -26 L9 -14 L36 -14 L36 20 L-36 20 C-50 18 -50 -12 -36 -14 Z", WOOD)
    pen.line("M-32 -3 L-4 -3 M-18 9 L14 9", BARK)
    pen.oval(36, 3, 11, 17, SAND)
    pen.oval(36, 3, 5, 9, None, WOOD)


def reeds(pen: Pen) -> None:
    pen.line("M-4 46 Q-8 0 -20 -20 M4 46 Q4 0 10 -30 M10 46 Q18 14 36 4 M-10 46 Q-18 22 -34 16", PINE, 4)
    pen.tube("M-17 -14 L-26 -33 M9 -24 L12 -43", BARK, 8)


def pumpkin(pen: Pen) -> None:
    pen.tube("M0 -22 Q0 -36 10 -38", MOSS, 6)
    for x, reach in ((-21, 23), (21, 23), (0, 19)):
        pen.shape(f"M{x} -24 a{reach} 31 0 0 0 0 62 a{reach} 31 0 0 0 0 -62 Z", RUST, weight=3.2)


def cloud(pen: Pen) -> None:
    pen.shape(
        "M-34 20 C-54 18 -50 -8 -30 -6 C-30 -30 4 -34 10 -14 C24 -24 40 -12 35 0 C54 2 50 20 36 20 Z",
        WHITE,
        SLATE,
    )


def star_outline(reach: float = 48) -> str:
    return through(polar(reach * (0.5 if n % 2 else 1), 36 * n - 90) for n in range(10)) + " Z"


def disc_outline(reach: float) -> str:
    return f"M{-reach} 0 A{reach} {reach} 0 0 1 {reach} 0 A{reach} {reach} 0 0 1 {-reach} 0 Z"


def star(pen: Pen) -> None:
    pen.shape(star_outline(), STRAW, weight=5)


def sparkle(pen: Pen) -> None:
    pen.shape("M0 -46 Q5 -5 36 0 Q5 5 0 46 Q-5 5 -36 0 Q-5 -5 0 -46 Z", CREAM, HEATHER, 6)


def moon(pen: Pen) -> None:
    pen.shape("M14 -44 C-56 -44 -56 50 14 44 Q30 42 40 28 C-6 36 -18 -18 14 -44 Z", STRAW)
    pen.line("M-26 -4 q5 6 10 0 M-20 16 q8 8 15 3")


def sun(pen: Pen) -> None:
    pen.shape(scallops(0, 0, 34, 34, 12, 1.45), PEACH)
    pen.oval(0, 0, 30, 30, STRAW)
    for _ in pen.both_sides():
        pen.line("M6 -4 q6 -8 12 0")
        pen.oval(18, 6, 5, 3.5, BLUSH, None)
    pen.line("M-10 9 Q0 20 10 9")


def balloon(pen: Pen) -> None:
    pen.line("M-10 20 L-7 36 M10 20 L7 36")
    pen.shape(box(-10, 35, 20, 13, 3), TAN)
    pen.shape("M-11 22 C-62 -22 -22 -48 0 -48 C22 -48 62 -22 11 22 Z", ROSE)
    pen.shape("M-5 22 C-32 -22 -12 -48 0 -48 C12 -48 32 -22 5 22 Z", CREAM)
    pen.shape("M0 22 C-10 -22 -4 -48 0 -48 C4 -48 10 -22 0 22 Z", WATER)


def kite(pen: Pen) -> None:
    pen.line("M6 14 C4 36 -20 22 -28 47")
    pen.shape("M10 -48 L36 -22 L6 14 L-18 -26 Z", LILAC)
    pen.shape("M10 -48 L6 14 L36 -22 L-18 -26 Z", BLUSH)
    pen.shape("M-12 24 L4 34 L2 22 L-10 36 Z M-30 33 L-16 45 L-16 33 L-31 45 Z", ROSE, weight=1.6)


def rainbow(pen: Pen) -> None:
    for reach, colour in ((38, BLUSH), (31, STRAW), (24, SAGE), (17, LILAC)):
        pen.tube(f"M{-reach} 16 A{reach} {reach} 0 0 1 {reach} 16", colour, 6.2, SLATE, 0.8)
    for _ in pen.both_sides():
        pen.put(cloud, 28, 17, 42)


def cottage(pen: Pen) -> None:
    pen.shape(box(16, -40, 11, 24), STONE)
    pen.shape(box(-33, -4, 66, 48), CREAM)
    pen.shape("M-46 2 Q-30 -20 0 -42 Q30 -20 46 2 Q0 -6 -46 2 Z", ROSE)
    pen.line("M-22 -11 q5 6 11 0 q5 6 11 0 q5 6 11 0 q5 6 11 0 M-11 -23 q5 6 11 0 q5 6 11 0", CREAM, 1.8)
    pen.shape("M-23 44 L-23 20 C-23 6 -3 6 -3 20 L-3 44 Z", WOOD)
    pen.shape(box(7, 12, 17, 17, 2), WATER)
    pen.line("M15.5 12 L15.5 29 M7 20.5 L24 20.5", weight=1.6)


def haystack(pen: Pen) -> None:
    pen.shape("M-42 38 C-46 -50 46 -50 42 38 Z", STRAW)
    pen.line("M-22 6 l-4 14 M0 -12 l0 14 M20 8 l4 14 M-2 18 l0 12", WOOD)
