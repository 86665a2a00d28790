"""Things from the toy box that have spots and are no dice: dominoes, cards, bricks, Go stones and dolls.

Dice are drawn here too, in just the same way. Otherwise a network would learn the manner of the drawing.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from training import paint
from training.paint import Array, Chance, clouds, floats, log_uniform, turn
from training.sprites import PIPS

UNIT = 48
"""A toy's own pixels to the side of the die that it could be taken for."""
_FEW_SPOTS = {0: [], **PIPS}
_MANY_SPOTS = {7: [*PIPS[6], (0, 0)], 8: [*PIPS[6], (0, -1), (0, 1)], 9: [*PIPS[6], (0, -1), (0, 0), (0, 1)]}


@dataclass(frozen=True)
class Toy:
    top: Array
    """From above, as BGRA with premultiplied alpha."""
    height: float
    """In units."""
    edge: Array
    """The colour of its sides."""
    faces: Array
    """A row for each part that is like a die: x and y from the middle and its side, in units, and its value.

    The value is 0 unless it is one.
    """


class _Drawing:
    """Measured in units from its middle."""

    def __init__(self, width: float, length: float) -> None:
        self.pixels = np.zeros((round((length + 0.2) * UNIT), round((width + 0.2) * UNIT), 4), np.uint8)

    def fill(self, outline: Array, colour: Array) -> None:
        corners = (outline * UNIT + (np.array(self.pixels.shape[1::-1]) - 1) / 2) * 16
        ink = [*np.clip(colour * 255, 0, 255).tolist(), 255]
        cv2.fillPoly(self.pixels, [corners.astype(np.int32)], ink, cv2.LINE_AA, 4)

    def disc(self, at: Array, radius: float, colour: Array) -> None:
        self.fill(at + _ring(20) * radius, colour)

    def slab(self, at: Array, half: Array, rounding: float, colour: Array) -> None:
        ring = _ring(24)
        self.fill(at + ring * rounding + np.sign(ring) * (half - rounding), colour)

    def as_toy(self, rng: Chance, height: float, edge: Array, faces: Sequence[tuple[float, ...]]) -> Toy:
        top = self.pixels.astype(np.float32) / 255
        mottle = cv2.resize(clouds(rng, 32, log_uniform(rng, 2, 20)), top.shape[1::-1])
        top[..., :3] *= 1 + mottle[..., None] * rng.uniform(0, 0.05)
        return Toy(top, height, edge * rng.uniform(0.45, 1), np.array(faces, np.float32).reshape(-1, 4))


def _ring(count: int) -> Array:
    angles = (np.arange(count) + 0.5) * 2 * np.pi / count
    return np.column_stack([np.cos(angles), np.sin(angles)])


@dataclass(frozen=True)
class _Tiles:
    """What the dominoes of one set, or the dice, have in common."""

    body: Array
    inks: list[Array]
    radius: float
    spread: float
    rounding: float
    glint: float
    bevel: float

    @classmethod
    def by_chance(cls, rng: Chance) -> "_Tiles":
        body = [*[paint.pale] * 6, paint.dark, paint.dark, paint.wooden, paint.vivid][rng.integers(10)](rng)
        inks = [paint.contrasting(rng, body)] * 10
        if rng.random() < 0.2 and paint.brightness(body) > 0.6:
            inks = [paint.vivid(rng) * 0.8 for _ in inks]
        radius = rng.uniform(0.07, 0.125)
        spread = rng.uniform(max(0.22, 2.1 * radius), 0.31)
        glint, bevel = rng.uniform(-0.6, 1), rng.uniform(0.7, 1.05)
        return cls(body, inks, radius, spread, rng.uniform(0.03, 0.22), glint, bevel)

    def draw_body(self, drawing: _Drawing, at: Array, half: Array) -> None:
        drawing.slab(at, half, self.rounding, self.body * self.bevel)
        drawing.slab(at, half - 0.025, self.rounding, self.body)

    def draw_pips(self, drawing: _Drawing, at: Array, value: int, *, across: bool) -> None:
        for pip in (_FEW_SPOTS | _MANY_SPOTS)[value]:
            centre = at + np.array(pip[:: -1 if across else 1]) * self.spread
            drawing.disc(centre, self.radius, self.inks[value])
            if self.glint > 0:
                shine = self.inks[value] + (1 - self.inks[value]) * self.glint
                drawing.disc(centre + 0.3 * self.radius, 0.27 * self.radius, shine)


def dominoes(rng: Chance, count: int | None = None) -> Toy:
    """One, or a few laid end to end, across or side by side."""
    tiles, drawing, faces = _Tiles.by_chance(rng), _Drawing(6.6, 6.6), []
    bar, reach = log_uniform(rng, 0.004, 0.045), rng.uniform(0.33, 0.47)
    ink = tiles.inks[0] if rng.random() < 0.75 else tiles.body * rng.uniform(0.4, 0.8)
    has_a_pin, gap = rng.random() < 0.3, 1 + rng.uniform(0, 0.08)
    at, along = floats(0, 0), floats(1, 0)
    for _ in range(count or int(rng.choice([1, 1, 2, 3]))):
        aside = along[::-1]
        tiles.draw_body(drawing, at, along + aside / 2)
        drawing.slab(at, along * bar + aside * reach, bar, ink)
        if has_a_pin:
            drawing.disc(at, 0.055, floats(0.3, 0.65, 0.8))
        for half in (at - along * 0.51, at + along * 0.51):
            value = int(rng.integers(10 if rng.random() < 0.1 else 7))
            tiles.draw_pips(drawing, half, value, across=bool(along[0]))
            faces.append((*half, 1, 0))
        step, along = [(aside, along), (along * 1.5, aside), (along * 2, along)][rng.integers(3)]
        at = at + step * gap
        if np.abs(at).max() > 2.2:
            break
    return drawing.as_toy(rng, rng.uniform(0.15, 0.45), tiles.body, faces)


def flat_dice(rng: Chance) -> Toy:
    """One, or two that touch, which is as like a domino as dice get."""
    tiles, drawing, faces = _Tiles.by_chance(rng), _Drawing(2.8, 2), []
    apart = floats(rng.uniform(0.51, 0.62), rng.normal(0, 0.1))
    for at in [floats(0, 0)] if rng.random() < 0.6 else [apart, -apart]:
        value = int(rng.integers(1, 7))
        drawing.slab(at, floats(0.52, 0.52), tiles.rounding + 0.08, tiles.body * 0.55)
        drawing.slab(at, floats(0.49, 0.49), tiles.rounding + 0.08, tiles.body)
        tiles.draw_pips(drawing, at, value, across=rng.random() < 0.5)
        faces.append((*at, 1, value))
    return drawing.as_toy(rng, 1, tiles.body, faces)


def _suit(kind: int) -> Array:
    """The outline of a diamond, a heart, a spade or a club."""
    angles = np.arange(32) * 2 * np.pi / 32
    if kind == 0:
        return np.array([(0.8, 0), (0, 1.1), (-0.8, 0), (0, -1.1)])
    if kind == 3:
        return np.asarray(_ring(32) * (0.7 + 0.3 * np.abs(np.cos(1.5 * (angles + np.pi / 2))))[:, None])
    dip = 0.8 * np.cos(angles) - 0.3 * np.cos(2 * angles) - 0.13 * np.cos(3 * angles)
    return np.column_stack([np.sin(angles) ** 3, dip * (1 if kind == 2 else -1)])


def playing_cards(rng: Chance, count: int | None = None) -> Toy:
    """One, or a few dealt out side by side."""
    width, paper = log_uniform(rng, 0.75, 2.4 if rng.random() < 0.35 else 1.1), paint.pale(rng)
    half = floats(0.5, rng.uniform(0.58, 0.8)) * width
    places = [floats(0, 0), *(rng.choice([-1, 1], 2) * 2.3 * half * floats(*way) for way in ((1, 0), (0, 1)))]
    drawing, faces = _Drawing(*(7 * half)), []
    for at in places[: count or rng.integers(1, 4)]:
        drawing.slab(at, half, 0.06 * width, paper)
        _draw_suits(rng, drawing, at, half)
        faces += [(*at, 1.1 * width, 0)] * 3 + [(at[0], at[1] + 0.3 * half[1], 0.8 * width, 0)]
    return drawing.as_toy(rng, 0.01, paper, faces)


def _draw_suits(rng: Chance, drawing: _Drawing, at: Array, half: Array) -> None:
    width, kind, count = 2 * half[0], int(rng.integers(4)), int(rng.integers(1, 11))
    ink = paint.dark(rng) if kind > 1 else paint.from_hsv(rng.normal(0.98, 0.02), 0.85, rng.uniform(0.6, 1))
    rows = {4: 2, 5: 2, 6: 3, 7: 3, 8: 3, 9: 4, 10: 4}.get(count, 0)
    places = [(x, y) for x in (-1, 1) for y in np.linspace(-1, 1, rows)]
    left = count - len(places)
    places += [(0, y) for y in (np.linspace(-1, 1, left) * (0.55 if rows else 1) if left > 1 else [0] * left)]
    spread, size = half * floats(*rng.uniform((0.36, 0.55), (0.52, 0.7))), width * rng.uniform(0.08, 0.145)
    for x, y in places:
        drawing.fill(at + spread * (x, y) + _suit(kind) * size * (-1 if y > 0 else 1), ink)
    for corner in (-1, 1):
        drawing.fill(at + half * (0.82, 0.62) * corner + _suit(kind) * size * 0.4, ink)
        drawing.slab(at + half * (0.82, 0.82) * corner, floats(0.03, 0.055) * width, 0.02, ink)


def doll(rng: Chance) -> Toy:
    """A little figure, lying down, with buttons or dots on its shirt."""
    drawing, shirt, skin = _Drawing(3, 4.6), paint.any_colour(rng), paint.wooden(rng)
    legs, half = paint.any_colour(rng), floats(*rng.uniform(0.42, 0.56, 2))
    for side in (-1, 1):
        drawing.slab(floats(0.25 * side, 1.05), floats(0.24, rng.uniform(0.5, 0.7)), 0.05, legs)
        drawing.slab(floats(0.65 * side, 0.1), floats(0.15, 0.5), 0.12, skin if rng.random() < 0.5 else shirt)
    drawing.slab(floats(0, -0.9), floats(0.36, 0.38), rng.uniform(0.1, 0.35), skin)
    drawing.slab(floats(0, -1.25), floats(0.45, 0.16), 0.12, paint.any_colour(rng))
    drawing.slab(floats(0, 0), half, 0.05, shirt)
    ink, radius = paint.contrasting(rng, shirt), rng.uniform(0.05, 0.11)
    for dot in PIPS[int(rng.integers(2, 7))]:
        drawing.disc(0.27 * floats(*dot) + rng.normal(0, 0.03, 2), radius, ink)
    for eye in (-0.13, 0.13):
        drawing.disc(floats(eye, -0.92), 0.045, paint.dark(rng))
    return drawing.as_toy(rng, 0.4, shirt, [(0, 0, 1, 0)] * 3)


def brick(rng: Chance) -> Toy:
    """Its studs are of its own colour, or of a smaller brick's, and show by their shade."""
    studs, pitch = np.array([rng.choice([1, 2, 2, 2]), rng.choice([1, 2, 2, 3, 4])]), rng.uniform(0.35, 0.55)
    body = paint.vivid(rng) if rng.random() < 0.7 else paint.any_colour(rng)
    drawing, fall = _Drawing(*(studs * pitch)), rng.normal(0, 0.06, 2) * pitch
    drawing.slab(floats(0, 0), studs * pitch / 2, 0.02, body)
    shade, gleam, hollow = rng.uniform(0.35, 0.85), rng.uniform(0, 0.4), rng.random() < 0.25
    for stud in (np.argwhere(np.ones(studs)) - (studs - 1) / 2) * pitch:
        drawing.disc(stud + fall, 0.33 * pitch, body * shade)
        drawing.disc(stud - fall / 2, 0.3 * pitch, body + (1 - body) * gleam)
        drawing.disc(stud, (0.2 if hollow else 0.27) * pitch, body * (shade if hollow else 1 + gleam / 3))
    return drawing.as_toy(rng, 1.2 * pitch, body, [(0, 0, min(2, studs.min()) * pitch, 0)])


def go_corner(rng: Chance) -> Toy:
    """Gleaming stones in huddles, on ruled wood."""
    pitch, wood = log_uniform(rng, 0.24, 0.9), paint.wooden(rng)
    lines = np.arange(-int(2.2 / pitch), int(2.2 / pitch) + 1) * pitch
    drawing, glint, faces = _Drawing(5, 5), rng.normal(0, 0.15, 2) * pitch, []
    drawing.slab(floats(0, 0), floats(2.5, 2.5), 0.03, wood)
    for line in lines:
        for axis in (floats(1, 0), floats(0, 1)):
            drawing.slab(axis * line, axis * 0.02 * pitch + axis[::-1] * lines[-1], 0, wood * 0.3)
    colours, taken = (paint.dark(rng), paint.pale(rng)), rng.uniform(0.15, 0.85)
    for point in np.stack(np.meshgrid(lines, lines), -1).reshape(-1, 2):
        if rng.random() < taken:
            at, colour = point + rng.normal(0, 0.04, 2) * pitch, colours[rng.integers(2)]
            drawing.disc(at - glint / 2, 0.5 * pitch, wood * 0.55)
            drawing.disc(at, 0.47 * pitch, colour * 0.85)
            drawing.disc(at + glint / 2, 0.36 * pitch, colour)
            drawing.disc(at + glint, 0.09 * pitch, (colour + 1) / 2)
            faces.append((*at, 1, 0))
    return drawing.as_toy(rng, 0.3, wood, faces[:: max(1, len(faces) // 4)])


def spotted_cloth(rng: Chance) -> Toy:
    """A doll's shirt or a sock, with dots all over or buttons down it."""
    reach, cloth = log_uniform(rng, 0.6, 1.8), paint.any_colour(rng)
    drawing, ink = _Drawing(2.8 * reach, 2.8 * reach), paint.contrasting(rng, cloth)
    outline = cv2.resize(rng.uniform(0.7, 1.35, (1, int(rng.integers(5, 12)))), (32, 1)).T
    drawing.fill(_ring(32) * outline * reach, cloth)
    shape = drawing.pixels[..., 3:] / 255
    pitch, size, jitter = log_uniform(rng, 0.28, 0.7), rng.uniform(0.13, 0.3), rng.choice([0.02, 0.05, 0.2])
    steps = np.arange(-int(1.4 * reach / pitch), int(1.4 * reach / pitch) + 1)
    dots = np.stack(np.meshgrid(steps, steps if rng.random() < 0.8 else [-0.5, 0.5]), -1).reshape(-1, 2)
    for dot in dots + np.outer(dots[:, 1] % 2, (rng.choice([0, 0.5]), 0)):
        drawing.disc((dot + rng.normal(0, jitter, 2)) * pitch, size * pitch, ink)
    folds = cv2.resize(clouds(rng, 32, 7, 3), shape.shape[1::-1])[..., None] * floats(1, 1, 1, 0)
    drawing.pixels = np.clip(drawing.pixels * shape * (1 + folds * rng.uniform(0, 0.2)), 0, 255)
    return drawing.as_toy(rng, 0.2, cloth, [(0, 0, 1.6 * reach, 0), (*rng.normal(0, 0.3 * reach, 2), 1, 0)])


TOYS: list[Callable[[Chance], Toy]] = [
    *[dominoes] * 6,
    *[flat_dice] * 3,
    *[playing_cards] * 4,
    *[brick, spotted_cloth, doll] * 2,
    go_corner,
]


def lay(picture: Array, toy: Toy, at: Array, axes: Array, lean: Array, shadow: Array) -> None:
    """Draw a toy whose top has its middle `at` a point. `axes` take a unit to the picture's pixels.

    For each unit of height, the top is displaced by `lean` pixels and the shadow by `shadow`.
    """
    middle, size = (np.array(toy.top.shape[1::-1]) - 1) / 2, picture.shape[1::-1]
    smooth = cv2.GaussianBlur(toy.top, (0, 0), max(0.3, 0.4 * UNIT / np.sqrt(abs(np.linalg.det(axes)))))

    def placed(layer: Array, shift: Array) -> Array:
        return cv2.warpAffine(layer, np.column_stack([axes / UNIT, at + shift - axes @ middle / UNIT]), size)

    outline = np.ascontiguousarray(smooth[..., 3])
    swept = (placed(outline, (shadow * share - lean) * toy.height) for share in np.linspace(0.2, 1, 5))
    cast = cv2.blur(np.maximum.reduce(list(swept)), (5, 5))
    picture *= 1 - 0.45 * cast[..., None]
    sides = np.maximum(*(placed(outline, -lean * toy.height * share) for share in (0.25, 0.5)))
    picture += (toy.edge - picture) * sides[..., None]
    top = placed(smooth, floats(0, 0))
    picture[:] = picture * (1 - top[..., 3:]) + top[..., :3]


def scatter_toys(rng: Chance, picture: Array, side: float) -> list[tuple[float, ...]]:
    """Lay a few that don't overlap. Gives x, y, side and value for each of their faces."""
    lean, shadow = rng.normal(0, (0.3, rng.choice([0.3, 1.2])), (2, 2)).T * side
    squash = turn(rng.uniform(0, 7)) * floats(1, rng.uniform(0.75, 1) if rng.random() < 0.4 else 1)
    faces: list[tuple[float, ...]] = []
    taken: list[tuple[Array, float]] = []
    for _ in range(4):
        toy, at = TOYS[rng.integers(len(TOYS))](rng), rng.uniform(0.1, 0.9, 2) * len(picture)
        reach = side * float(
            np.hypot(*toy.faces[:, :2].T).max(initial=0) + 0.7 * toy.faces[:, 2].max(initial=1)
        )
        if all(np.hypot(*(at - other)) > reach + its_reach for other, its_reach in taken):
            taken.append((at, reach))
            axes = squash @ turn(rng.uniform(0, 7)) * side
            lay(picture, toy, at, axes, lean, shadow)
            faces += [(*(at + axes @ face[:2]), face[2] * side, face[3]) for face in toy.faces]
    return faces
