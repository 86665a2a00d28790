"""Crosses as makers print them: round spaces on a tinted card, or squares that touch."""

from dataclasses import dataclass

import cv2
import numpy as np

from pi_companion.games.ludo.board import USUAL_SIZES, LudoBoard
from pi_companion.vision.pixels import Array

CELL = 64
"""Pixels of artwork from one space to the next."""
INKS = {
    "red": (40, 40, 205),
    "blue": (190, 95, 35),
    "green": (60, 150, 45),
    "yellow": (35, 200, 240),
    "black": (45, 42, 42),
}
_CARDS = (130, 215, 240), (170, 200, 220), (235, 240, 240), (120, 175, 225), (210, 225, 200)
_QUARTER = np.array([[0, 1], [-1, 0]])


@dataclass(frozen=True, eq=False)
class Artwork:
    """Points are in steps between spaces, from the middle of the board."""

    board: LudoBoard
    picture: Array
    places: Array
    yards: dict[str, Array]
    inks: dict[str, Array]


def draw_cross(style: str, rng: np.random.Generator) -> Artwork:
    """It is the same from all four sides but for its colours, and often in a mirror too."""
    names = ["red", "black" if rng.random() < 0.15 else "blue", "green", "yellow"]
    corners = tuple(rng.permutation(names).tolist())
    sizes = USUAL_SIZES[style]
    board = LudoBoard(style=style, corners=corners, ring=sizes["ring"], home=sizes["home"])
    tip, squares = (5, rng.random() < 0.3) if style == "row" else (7, True)
    inner = [(-1, -1)] * (style == "row")
    arm = [*((-x, -1) for x in range(tip, 1, -1)), *inner, *((-1, -y) for y in range(2, tip + 1)), (0, -tip)]
    ring = np.roll(np.vstack(_all_round(arm)), -(style == "centre"), axis=0)
    lanes = _all_round([(-x, 0) for x in range(tip - 1, 0, -1)])
    middle, gap = (4.5, 0.5) if style == "row" else (4.5, rng.uniform(0.6, 1.1))
    yards = _all_round([(-middle + x * gap, -middle + y * gap) for x in (-1, 1) for y in (-1, 1)])
    inks = {
        name: np.clip(np.multiply(INKS[name], rng.uniform(0.85, 1.1)) + rng.normal(8, 10, 3), 0, 255)
        for name in corners
    }

    card = np.array(_CARDS[rng.integers(len(_CARDS))], float)
    pen = _Pen(2 * tip + 2, card, squares, rng.uniform(0.38, 0.47), int(rng.integers(1, 4)))
    plain = card * 0.9 if squares and rng.random() < 0.3 else np.full(3, 238.0)
    for cell in ring:
        pen.space(cell, plain)
    for turns, (name, lane, yard) in enumerate(zip(corners, lanes, yards, strict=True)):
        if style == "centre":
            pen.polygon(
                _all_round([(-7.5, -7.5), (-1.5, -7.5), (-1.5, -1.5), (-7.5, -1.5)])[turns], inks[name]
            )
            pen.disc(yard.mean(axis=0), 2.3, plain)
            pen.polygon(_all_round([(-1.5, -1.5), (0, 0), (-1.5, 1.5)])[turns], inks[name])
        for cell in (*lane[: board.home], ring[turns * board.ring // 4]):
            pen.space(cell, inks[name])
        for cell in yard:
            pen.disc(cell, 0.42, inks[name])
    if rng.random() < 0.5:
        for cell in ring[8 :: board.ring // 4]:
            pen.star(cell)
    return Artwork(
        board, pen.picture, np.vstack([ring, *lanes]), dict(zip(corners, yards, strict=True)), inks
    )


def _all_round(points: list[tuple[int, int]] | list[tuple[float, float]]) -> list[Array]:
    return [np.array(points, float) @ np.linalg.matrix_power(_QUARTER, turns) for turns in range(4)]


class _Pen:
    def __init__(self, cells: int, card: Array, squares: bool, radius: float, rule: int) -> None:
        self.picture = np.full((cells * CELL, cells * CELL, 3), card, np.uint8)
        self._squares, self._radius, self._rule = squares, radius, rule

    def space(self, middle: Array, ink: Array) -> None:
        if self._squares:
            self.polygon(middle + np.vstack(_all_round([(0.5, 0.5)])), ink)
        else:
            self.disc(middle, self._radius, ink)

    def disc(self, middle: Array, radius: float, ink: Array) -> None:
        self.polygon(middle + radius * _spokes(40), ink)

    def star(self, middle: Array) -> None:
        self.polygon(middle + _spokes(8) * np.tile([0.36, 0.14], 4)[:, None], np.full(3, 150.0))

    def polygon(self, corners: Array, ink: Array) -> None:
        outline = [np.round(16 * (corners * CELL + len(self.picture) / 2 - 0.5)).astype(np.int32)]
        cv2.fillPoly(self.picture, outline, ink.tolist(), cv2.LINE_AA, 4)
        cv2.polylines(self.picture, outline, True, (35, 35, 35), self._rule, cv2.LINE_AA, 4)


def _spokes(count: int) -> Array:
    angles = 2 * np.pi * np.arange(count) / count
    return np.column_stack([np.cos(angles), np.sin(angles)])
