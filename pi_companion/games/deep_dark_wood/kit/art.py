"""The things of the wood."""

from functools import partial

from pi_companion.games.deep_dark_wood.kit import beast
from pi_companion.kit.art import scenery
from pi_companion.kit.palette import BARK, CREAM, MINT, MOSS, SAGE, SAND, SLATE, TAN, TEAL, WHITE, WOOD
from pi_companion.kit.pen import Figure, Pen, scallops

PICTURES: dict[str, Figure] = {
    "gruffalo": beast.beast,
    "claws": beast.claws,
    "eyes": beast.eyes,
    "teeth": beast.teeth,
    "animals": beast.frightened_animals,
}


def hazelnut(pen: Pen) -> None:
    pen.put(scenery.leaf, 26, -30, 40, 62)
    pen.tube("M0 -28 Q-2 -38 4 -45", BARK, 4)
    pen.shape("M-30 -10 C-44 22 -16 38 0 47 C16 38 44 22 30 -10 Z", WOOD)
    pen.line("M-22 10 Q-21 22 -12 29", CREAM, 4)
    pen.line("M6 10 Q8 26 3 38 M19 8 Q21 22 13 32", BARK, 1.6)
    pen.shape("M-37 4 C-42 -42 42 -42 37 4 L27 -5 L19 6 L10 -5 L0 7 L-10 -5 L-19 6 L-27 -5 Z", MOSS)
    pen.line("M-16 -10 L-11 -21 M0 -9 L0 -22 M16 -10 L11 -21", MINT)


def river(pen: Pen) -> None:
    """Waves, and the sleepy letters of a missed turn."""
    for y in (16, 32):
        pen.tube(f"M-40 {y} q10 -10 20 0 t20 0 t20 0 t20 0", WHITE, 4, TEAL)
    pen.line("M-26 -16 l14 0 l-14 15 l14 0 M0 -34 l22 0 l-22 24 l22 0", SLATE, 5)


def beast_parts(pen: Pen) -> None:
    pen.put(beast.claws, 0, -24, 54)
    pen.put(beast.eyes, -25, 26, 48)
    pen.put(beast.teeth, 25, 26, 48)


def standing_tree(pen: Pen) -> None:
    scenery.tree(pen)
    pen.put(scenery.toadstool, 25, 39, 19)
    pen.put(scenery.grass, -23, 42, 16)


def stump(pen: Pen) -> None:
    """Where a tree stands."""
    pen.shape(scallops(0, 0, 41, 41, 13, 1.12), TAN, WOOD)
    pen.shape(scallops(0, 0, 35, 35, 7, 1.08), SAND, None)
    pen.line("M-27 6 C-34 -34 32 -38 28 2 C26 24 4 32 -14 24", TAN, 1.8)
    pen.put(partial(scenery.tree, leaves=SAGE), 0, 0, 42)
