"""A cross on a table under a lamp and a camera, with pawns or counters on it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import cv2
import numpy as np

from benchmarks.crosses.artwork import CELL, INKS, Artwork, draw_cross
from pi_companion.boards.teams import teams_on
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.pixels import Array, project
from pi_companion.vision.sightings import Image, Point
from pi_companion.vision.teaching.lessons import Lesson, teach

Position = Mapping[str, Sequence[int]]
"""The steps of each colour's pieces, with 0 for one that waits."""
_RIM = np.column_stack([np.cos(angles := np.linspace(0, 2 * np.pi, 20, endpoint=False)), np.sin(angles)])
_PAWN = [(0, 1), (0.3, 1), *((0.3 + 0.3 * n, 1 - 0.11 * n) for n in range(1, 7))]
_PAWN += [(2.6 - 0.62 * np.cos(angle), 0.62 * np.sin(angle)) for angle in np.linspace(0.5, 2.9, 7)]
_COUNTER = [(0, 1), (0.15, 1), (0.3, 1), (0.32, 0.88)]
"""Each as layers: a height and a radius, in the base's radii."""


@dataclass(frozen=True, eq=False)
class Table:
    art: Artwork
    seed: int
    counters: bool
    slant: float
    """Degrees off the vertical."""
    turn: float
    """Degrees."""
    size: tuple[int, int] = 1640, 1232
    mirrored: bool = False
    lamp: tuple[float, float] = 0.5, 0.3
    """How far a shadow falls for each unit of height."""

    @classmethod
    def by_chance(cls, style: str, seed: int, size: tuple[int, int] = (1640, 1232)) -> Self:
        rng = np.random.default_rng(seed)
        counters = rng.random() < (0.75 if style == "centre" else 0.2)
        return cls(draw_cross(style, rng), seed, counters, rng.uniform(0, 38), rng.uniform(0, 360), size)

    def later(self, rng: np.random.Generator) -> Self:
        """Under another lamp, with the board put down any way round, often by exact quarter turns."""
        turn = 90 * rng.integers(4) + rng.choice([0, rng.normal(0, 10)])
        return replace(self, turn=self.turn + turn, lamp=(rng.normal(0, 0.5), rng.normal(0, 0.5)))

    @property
    def places(self) -> list[Point]:
        return [(x, y) for x, y in self.pixels(self.art.places).tolist()]

    def taught(self) -> Calibration:
        """From one photo with a piece on each start. The rest wait in their yards, in the empty photo too."""
        board = self.art.board
        starts = {name: board.route(name)[1] for name in board.corners}
        lesson = Lesson(self.photo({name: [1, 0, 0, 0] for name in starts}), starts)
        return teach(self.photo({name: [0, 0] for name in starts}), self.places, [lesson], teams_on(board))

    def position(self, rng: np.random.Generator) -> dict[str, list[int]]:
        """Pieces often stand nose to tail, or on their own colour."""
        board, position = self.art.board, dict[str, list[int]]()
        taken: list[int] = []
        for name in board.corners:
            route, steps = board.route(name), position.setdefault(name, [])
            while len(steps) < board.pieces:
                behind = taken[-1] - 1 if taken else -1
                following = route.index(behind) if behind in route else 0
                in_the_lane = rng.integers(board.last_on_the_ring + 1, len(route))
                step = rng.choice(np.array([0, 1, following, in_the_lane, *rng.integers(1, len(route), 2)]))
                if not step or route[step] not in taken:
                    steps.append(int(step))
                    taken += [route[step]] * bool(step)
        return position

    def photo(self, position: Position) -> Image:
        """With no noise."""
        picture, shade = self._bare.copy(), np.zeros(self._bare.shape[:2], np.uint8)
        pieces = sorted(
            self._pieces(position), key=lambda piece: (piece[2], self.pixels(piece[1][None])[0, 1])
        )
        for _, foot, base in pieces:
            for height, radius in self._layers(base):
                _fill(shade, self.pixels(foot + radius * _RIM + np.multiply(self.lamp, height)), (95,))
        light = cv2.cvtColor(255 - cv2.GaussianBlur(shade, (0, 0), self.size[0] / 700), cv2.COLOR_GRAY2BGR)
        picture = cv2.multiply(picture, light, scale=1 / 255)
        for name, foot, base in pieces:
            self._stand(picture, foot, base, self._plastics[name])
        return np.asarray(cv2.GaussianBlur(picture, (0, 0), 0.8), np.uint8)

    def pixels(self, points: Array, height: float = 0) -> Array:
        return project(self._camera @ np.array([[1, 0, 0], [0, 1, 0], [0, 0, -height], [0, 0, 1]]), points)

    def _pieces(self, position: Position) -> Iterator[tuple[str, Array, float]]:
        """Each one's name, foot and height. Those of a colour pile up, and others huddle."""
        board, piles = self.art.board, Counter[tuple[str, int]]()
        for name, steps in position.items():
            for number, step in enumerate(steps):
                place = board.route(name)[step]
                rng = np.random.default_rng([self.seed, place, 0 if step else number])
                sharers = [
                    each for each in position if place in (board.route(each)[at] for at in position[each])
                ]
                if not step:
                    yield name, self._waiting(name, number, rng), 0
                    continue
                aside = _RIM[10 * sharers.index(name) + 2] * self._radius * (len(sharers) > 1)
                yield name, self.art.places[place] + aside + rng.normal(0, 0.06, 2), 0.32 * piles[name, place]
                piles[name, place] += 1

    def _waiting(self, name: str, number: int, rng: np.random.Generator) -> Array:
        """In its yard, or else close beside the ring."""
        yard = self.art.yards[name]
        if rng.random() < 0.6:
            return np.asarray(yard[number] + rng.normal(0, 0.08, 2))
        beside = np.array([rng.uniform(1.9, 2.3), 2.1 + number])
        return np.asarray(np.sign(yard[0]) * beside)

    def _layers(self, base: float) -> list[tuple[float, float]]:
        layers = _COUNTER if self.counters else _PAWN
        return [((base + height) * self._radius, radius * self._radius) for height, radius in layers]

    def _stand(self, picture: Array, foot: Array, base: float, colour: Array) -> None:
        layers, towards = self._layers(base), -np.array(self.lamp) / (1 + np.hypot(*self.lamp))
        for number, (height, radius) in enumerate(layers, 1):
            lit = 0.7 + 0.25 * number / len(layers)
            for inset, gain in ((0, 0.85), (0.12, 0.95), (0.3, 1.05))[: 2 if self.counters else 3]:
                rim = foot + radius * (inset * towards + (1 - inset) * _RIM)
                _fill(picture, self.pixels(rim, height), (colour * lit * gain).tolist())
        if not self.counters:
            gleam = foot + self._radius * (0.3 * towards + 0.13 * _RIM)
            _fill(picture, self.pixels(gleam, layers[-1][0]), (colour / 2 + 120).tolist())

    @cached_property
    def _radius(self) -> float:
        return float(
            np.random.default_rng(self.seed).uniform(*(0.3, 0.43) if self.counters else (0.23, 0.34))
        )

    @cached_property
    def _plastics(self) -> dict[str, Array]:
        """Some sets match their board's ink closely."""
        rng = np.random.default_rng(self.seed + 1)
        likeness = rng.uniform(0.2, 1)
        return {
            name: likeness * ink + (1 - likeness) * np.multiply(INKS[name], rng.uniform(0.65, 1.05))
            for name, ink in self.art.inks.items()
        }

    @cached_property
    def _camera(self) -> Array:
        (width, height), cells = self.size, len(self.art.picture) / CELL
        lens = np.array(
            [[0.85 * width * (-1 if self.mirrored else 1), 0, width / 2], [0, 0.85 * width, height / 2]]
        )
        tilt, spin = (
            cv2.Rodrigues(np.radians(axis))[0] for axis in ([-self.slant, 0.0, 0.0], [0.0, 0.0, self.turn])
        )
        return np.asarray(np.vstack([lens, (0, 0, 1)]) @ np.column_stack([tilt @ spin, (0, 0, 1.5 * cells)]))

    @cached_property
    def _bare(self) -> Array:
        rng, art = np.random.default_rng(self.seed), self.art.picture
        grain = cv2.resize(
            rng.normal(1, 0.07, (90, 5, 1)) * rng.uniform((50, 80, 110), (120, 150, 190)), self.size
        )
        corner = (0.5 - len(art) / 2) / CELL
        to_table = np.array([[1 / CELL, 0, corner], [0, 1 / CELL, corner], [0, 0, 0], [0, 0, 1]])
        table = grain.clip(0, 255).astype(np.uint8)
        return cv2.warpPerspective(
            art, self._camera @ to_table, self.size, table, borderMode=cv2.BORDER_TRANSPARENT
        )


def _fill(picture: Array, outline: Array, colour: Sequence[float]) -> None:
    cv2.fillConvexPoly(picture, np.round(16 * outline).astype(np.int32), colour, cv2.LINE_AA, 4)
