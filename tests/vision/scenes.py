"""A small scene maker: a board on a table with pieces, a die and hands, seen through a camera."""

from dataclasses import dataclass, field, replace
from functools import cache

import cv2
import numpy as np

from pi_companion.vision.board.recognition import recognise, sign_of
from pi_companion.vision.teaching.lessons import Lesson, teach

WIDTH, HEIGHT = 1120, 840
MIDDLE = np.array([WIDTH / 2, HEIGHT / 2])
COLOURS = {"red": (35, 35, 200), "blue": (185, 75, 30), "green": (55, 140, 35), "yellow": (30, 195, 230)}
_BRIGHT = tuple(COLOURS.values())
PRINTED = {3: (62, 58, 205), 6: (200, 105, 70), 9: (100, 165, 65), 12: (65, 200, 228)}
"""Spaces printed in the pieces' own colours."""
SPACES = [
    (290 + 76 * (column if row % 2 == 0 else 7 - column), 255 + 165 * row + 14 * (column % 3))
    for row in range(3)
    for column in range(8)
]
BOARD = np.s_[170:690, 215:905]
CHEQUERED = 99
"""The board of that number is bare squares, 65 pixels wide."""
DIE_SIDE = 34
SKIN = (130, 160, 215)
SOUTH, NORTH = (500, HEIGHT + 400), (700, -400)
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0)]


@dataclass(frozen=True)
class Scene:
    """`die` is (x, y, value, degrees). `hands` are where the fingertips reach, and from where."""

    tokens: dict = field(default_factory=dict)
    style: str = "pawn"
    colours: dict = field(default_factory=lambda: COLOURS)
    die: tuple | None = None
    other_dice: tuple = ()
    die_colour: tuple = (235, 240, 240)
    hands: tuple = ()
    trees: tuple = ()
    board: int | None = 1
    turn: float = 0
    push: tuple = (0, 0)
    lamp: tuple = (1, 1, 1)
    slant: float = 0
    barrel: float = 0
    tilt: float = 0
    noise: float = 2

    def but(self, **changes):
        return replace(self, **changes)

    def place(self, point):
        """Where a point of the board is, once the board has been turned and pushed."""
        return self._placement() @ (*point, 1)

    def _placement(self):
        matrix = cv2.getRotationMatrix2D(tuple(MIDDLE), self.turn, 1)
        matrix[:, 2] += self.push
        return matrix

    def photo(self, seed=0):
        image = _laid_out(self.board, self._placement().tobytes()).copy()
        for tree in self.trees:
            _shadow(image, np.add(tree, (16, 12)), 42)
            for step in range(8):
                _disc(image, tree, 42 - 5 * step, (35 + 3 * step, 105 + 7 * step, 28 + 3 * step))
        feet = {name: self._foot(name) for name in self.tokens}
        for foot in feet.values():
            _shadow(image, foot + ((3, 2) if self.style == "counter" else (11, 8)), 16)
        for name, foot in feet.items():
            _piece(image, foot, self.colours[name], self.style)
        for die in filter(None, (self.die, *self.other_dice)):
            _die(image, *die, self.die_colour)
        for tip, shoulder in self.hands:
            _hand(image, np.array(tip, float), np.array(shoulder, float))
        return self._through_camera(image, seed)

    def _foot(self, name):
        space = self.tokens[name]
        crowd = [other for other, there in self.tokens.items() if there == space]
        angle = 0.6 + 2 * np.pi * crowd.index(name) / len(crowd)
        spread = 19 if len(crowd) > 1 else 5
        return self.place(SPACES[space]) + spread * np.array([np.cos(angle), np.sin(angle)])

    def _through_camera(self, image, seed):
        if self.barrel:
            offsets = np.dstack(np.meshgrid(np.arange(WIDTH), np.arange(HEIGHT))) - MIDDLE
            bulge = 1 + self.barrel * (offsets**2).sum(axis=2, keepdims=True) / (MIDDLE @ MIDDLE)
            where = (MIDDLE + offsets * bulge).astype(np.float32)
            image = cv2.remap(image, where, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
        if self.tilt:
            image = cv2.warpPerspective(image, tilted(self.tilt), (WIDTH, HEIGHT), borderValue=(85, 120, 150))
        image = cv2.GaussianBlur(image, (3, 3), 0)
        if self.slant or self.lamp != (1, 1, 1):
            image = cv2.multiply(image, _light(self.lamp, self.slant), dtype=cv2.CV_8U)
        return with_noise(image, self.noise, seed)


def with_noise(image, strength, seed):
    shift = 7 * seed % 64
    return cv2.add(image, _grain(strength)[shift : shift + HEIGHT], dtype=cv2.CV_8U)


def tilted(degrees):
    """The picture from a camera that has swung this far off the vertical, about the middle of the table."""
    lens = np.array([[950, 0, WIDTH / 2], [0, 950, HEIGHT / 2], [0, 0, 1]])
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return lens @ np.array([[1, 0, 0], [0, cos, 0], [0, -sin, 1]]) @ np.linalg.inv(lens)


@cache
def taught(style="pawn", colours=_BRIGHT):
    scene = Scene(style=style, colours=dict(zip(COLOURS, colours, strict=True)))
    lessons = [
        Lesson(scene.but(tokens={name: space}, die=(130, 400, value, 20)).photo(value), {name: space}, value)
        for value, (name, space) in enumerate(zip(COLOURS, (1, 10, 17, 22), strict=True), 2)
    ]
    return teach(scene.photo(), SPACES, lessons)


@cache
def artwork(seed):
    """The board alone, on a sheet as large as the camera's picture."""
    if seed == CHEQUERED:
        down, across = (np.indices((HEIGHT, WIDTH)) - np.array([170, 215])[:, None, None]) // 65
        return np.where(((down + across) % 2)[..., None], (40, 45, 50), (215, 225, 230)).astype(np.uint8)
    chance = np.random.default_rng(seed)
    image = np.full((HEIGHT, WIDTH, 3), (70, 125, 95), np.uint8)
    for _ in range(1100):
        centre, axes = chance.integers((WIDTH, HEIGHT)), chance.integers((6, 3), (22, 8))
        colour = chance.integers((20, 60, 30), (130, 200, 190)).tolist()
        cv2.ellipse(
            image, centre.tolist(), axes.tolist(), chance.uniform(0, 180), 0, 360, colour, -1, cv2.LINE_AA
        )
    for number, (x, y) in enumerate(SPACES):
        _disc(image, (x, y), 35, (40, 40, 40))
        _disc(image, (x, y), 33, PRINTED.get(number, (195, 222, 232)))
        cv2.putText(
            image, str(number), (x - 14, y + 7), cv2.FONT_HERSHEY_SIMPLEX, 0.65, (40, 40, 40), 2, cv2.LINE_AA
        )
    return image


@cache
def _table():
    grain = cv2.resize(np.random.default_rng(0).normal(1, 0.06, (70, 4)), (WIDTH, HEIGHT))
    return (grain[..., None] * (85, 120, 150)).astype(np.uint8)


@cache
def _laid_out(board, placement):
    if board is None:
        return _table()
    matrix, outline = np.frombuffer(placement).reshape(2, 3), np.zeros((HEIGHT, WIDTH), np.uint8)
    outline[BOARD] = 1
    moved, mask = (cv2.warpAffine(layer, matrix, (WIDTH, HEIGHT)) for layer in (artwork(board), outline))
    return cv2.copyTo(moved, mask, _table().copy())


@cache
def _grain(strength):
    return np.random.default_rng(1).normal(0, strength, (HEIGHT + 64, WIDTH, 3)).round().astype(np.int8)


def _light(lamp, slant):
    row = (1 + slant * np.linspace(-1, 1, WIDTH))[:, None] * lamp
    return np.tile(row.astype(np.float32), (HEIGHT, 1, 1))


def _fixed(points):
    return np.round(np.multiply(points, 16)).astype(np.int32)


def _disc(image, centre, radius, colour):
    cv2.circle(
        image, _fixed(centre).tolist(), round(16 * radius), tuple(map(float, colour)), -1, cv2.LINE_AA, 4
    )


def _polygon(image, corners, colour):
    cv2.fillConvexPoly(image, cv2.convexHull(_fixed(corners)), tuple(map(float, colour)), cv2.LINE_AA, 4)


def _shadow(image, centre, radius):
    left, top = np.maximum(np.subtract(centre, 2 * radius), 0).astype(int)
    patch = image[top : top + 4 * radius, left : left + 4 * radius]
    if patch.size:
        shade = np.zeros(patch.shape, np.uint8)
        _disc(shade, np.subtract(centre, (left, top)), radius, (90, 90, 90))
        patch[:] = patch * (1 - cv2.GaussianBlur(shade, (0, 0), 2) / 255)


def _piece(image, foot, colour, style):
    colour, lean = np.array(colour), (foot - MIDDLE) * 0.06
    _disc(image, foot, 16, colour * 0.9)
    if style == "pawn":
        _disc(image, foot + lean / 2, 11, colour * 0.75)
        _disc(image, foot + lean, 10, colour)
        _disc(image, foot + lean - 3, 2, (colour + 255) / 2)
    if style == "card":
        angle = foot.sum()
        edge = 21 * np.array([np.cos(angle), np.sin(angle)])
        top = foot + 1.5 * lean
        _polygon(image, [foot - edge, foot + edge, top + edge, top - edge], (140, 160, 170))
        cv2.line(image, *_fixed([top - edge, top + edge]).tolist(), (200, 220, 230), 3, cv2.LINE_AA, 4)


def _die(image, x, y, value, degrees, colour):
    centre, angle = np.array([x, y], float), np.radians(degrees)
    axes = DIE_SIDE / 2 * np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    rounded = [
        (a * p, b * q) for a in (-1, 1) for b in (-1, 1) for p, q in ((1, 0.8), (0.94, 0.94), (0.8, 1))
    ]
    top = centre + rounded @ axes
    _shadow(image, centre + 7, 21)
    _polygon(image, [*top, *(top - (centre - MIDDLE) * 0.012)], np.multiply(colour, 0.6))
    _polygon(image, top, colour)
    ink = (25, 25, 25) if sum(colour) > 400 else (240, 240, 240)
    for pip in _CORNERS[: value - value % 2] + [(0, 0)] * (value % 2):
        _disc(image, centre + 0.52 * np.array(pip) @ axes, 3.1, ink)


def _hand(image, tip, shoulder):
    back = (shoulder - tip) / np.linalg.norm(shoulder - tip)
    sideways, palm = np.array([-back[1], back[0]]), tip + 70 * back
    limbs = [(palm, tip + 2000 * back, 64), (palm, palm + 20 * back, 92)]
    limbs += [
        (palm + 22 * n * sideways, tip + 26 * n * sideways - 20 * back, 20) for n in (-1.5, -0.5, 0.5, 1.5)
    ]
    for start, end, width in [*limbs, (palm, tip, 56)]:
        cv2.line(image, *_fixed([start, end]).tolist(), SKIN, width, cv2.LINE_AA, 4)


def recognised(photo, calibrations):
    return recognise(photo, {key: sign_of(calibration) for key, calibration in calibrations.items()})
