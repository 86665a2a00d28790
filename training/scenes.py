"""Whole labelled scenes: dice and pieces on a tabletop, under a lamp, through a poor camera."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from training import paint
from training.faces import paint_picture_die
from training.paint import Array, Chance, clouds, floats, log_uniform, turn
from training.solids import SPRITE, UNIT, Solid, die_solid, piece_solid
from training.sprites import Lamp, Make, paint_die, paint_piece, random_make
from training.tabletops import tabletop
from training.toys import scatter_toys

SIZE = 256
ILLEGIBLE = 7
"""The value of a die whose pips can't be made out. Taught on those, a network learns to imagine pips."""
PICTURE_DIE = 1
"""The value of every die that has no pips. Its faces are taught by the family, and not here."""
_WITH_TOYS, _STEEP, _LOW_SUN, _ON_SPACES = 0.55, 0.2, 0.25, 0.3


@dataclass(frozen=True)
class Scene:
    picture: Array
    things: Array
    """A row for each thing: x and y of its top's centre, its side, and its value (0: not a die)."""


@dataclass(frozen=True)
class Standing:
    solid: Solid
    at: Array
    axes: Array
    """From the solid's own picture to the scene."""
    side: float
    is_die: bool

    def place(self, points: Array) -> Array:
        placed: Array = self.solid.project(points) @ self.axes.T + self.at
        return placed

    @cached_property
    def top(self) -> Array:
        return self.place(floats(0, 0, 1 if self.is_die else -0.3))

    def hides(self, other: "Standing") -> bool:
        apart = other.top - self.at
        return bool(
            apart @ apart < 4 * self.side**2 and np.hypot(*np.linalg.solve(self.axes, apart)) < 2.35 * UNIT
        )

    def lamp(self, towards: Array, ambient: float) -> Lamp:
        """The scene's lamp, turned so that every shadow falls the same way."""
        level = np.linalg.solve(self.axes @ self.solid.view[:2, :2], towards[:2])
        level *= np.linalg.norm(towards[:2]) / np.linalg.norm(level)
        return Lamp(floats(*level, towards[2]), ambient)


class SceneMaker:
    """Makes the same scenes for the same seed. More `poses` take longer to prepare and vary more."""

    def __init__(self, seed: int, poses: int, *, pips: bool = True, hard: bool = False) -> None:
        """`hard` scenes are for the checker. They have toys, and dice that look like part of something.

        Such a die shows as much side as top, lies on a space of its own colour, or has a long crisp shadow.
        """
        self._pips, self._hard = pips, hard
        self._rng = np.random.default_rng(seed)
        self._dice = [die_solid(self._rng, steep=hard and pose < _STEEP * poses) for pose in range(poses)]
        self._pieces = [piece_solid(self._rng) for _ in range(poses // 4 + 1)]

    def scene(self) -> Scene:
        rng = self._rng
        # With no crisp, uncluttered dice among them, a network learns that whatever is crisp is printed.
        close_up = rng.random() < 0.6
        side = rng.uniform(30, 56) if close_up else log_uniform(rng, 15, 58)
        if rng.random() < 0.03:
            side = rng.uniform(60, 130)
        picture, decoys = tabletop(rng, SIZE, side, busy=rng.random() < (0.25 if close_up else 0.6))
        bearing, height = rng.uniform(0, 7), np.radians(log_uniform(rng, 14, 88))
        low_sun = self._hard and rng.random() < _LOW_SUN
        if low_sun:
            height, decoys = np.radians(rng.uniform(12, 40)), []
            picture[:] = (
                paint.pale(rng) * rng.uniform(0.7, 1) if rng.random() < 0.7 else paint.any_colour(rng)
            )
        towards = floats(np.cos(bearing) * np.cos(height), np.sin(bearing) * np.cos(height), np.sin(height))
        ambient = rng.uniform(0.2, 0.95)
        toys = scatter_toys(rng, picture, side) if self._hard and rng.random() < _WITH_TOYS else []
        things, dice = [*((*spot, 0) for spot in decoys), *toys], []
        standing = [
            thing
            for thing in self._arrange(side)
            if all(np.hypot(*(thing.at - toy[:2])) > 1.4 * side for toy in toys)
        ]
        table = picture[::16, ::16].mean((0, 1))
        if not self._pips:
            _print_spaces_under(rng, picture, standing)
        shade = _shadows(rng, standing, towards, ambient, side, softest=0.1 if low_sun else 0.4)
        make = random_make(rng, table)
        if self._hard and not low_sun and rng.random() < _ON_SPACES:
            for thing in standing:
                _print_space(rng, picture, thing, make.body * rng.normal(0.95, 0.07), off_centre=0.25)
        picture *= shade[..., None]
        for thing in standing:
            lamp = thing.lamp(towards, ambient)
            if thing.is_die and not self._pips:
                paste(picture, paint_picture_die(rng, thing.solid, _plain_make(rng, table), lamp), thing)
                things.append((thing.top[0], thing.top[1], thing.side, PICTURE_DIE))
            elif thing.is_die:
                make = random_make(rng, table) if rng.random() < 0.6 else make
                die = paint_die(rng, thing.solid, make, int(rng.integers(1, 7)), lamp)
                paste(picture, die.sprite, thing)
                dice.append((thing, thing.place(die.pips), thing.place(die.blank)))
            else:
                paste(picture, paint_piece(rng, thing.solid, paint.any_colour(rng), lamp), thing)
                things.append((thing.top[0], thing.top[1], thing.side, 0))
        photo = _photograph(rng, picture, side, flaws=0.4 if close_up else 1)
        smooth = cv2.GaussianBlur(photo, (0, 0), side / 32)
        for thing, pips, blank in dice:
            value = len(pips) if _legible(smooth, pips, blank) else ILLEGIBLE
            things.append((thing.top[0], thing.top[1], thing.side, value))
        return Scene(photo, np.array(things, np.float32).reshape(-1, 4))

    def _arrange(self, side: float) -> list[Standing]:
        """Scatter pieces and dice, some of them touching, with the dice last so that no top is hidden."""
        rng = self._rng
        stretch = log_uniform(rng, 1, 1.36) if rng.random() < 0.25 else 1
        lens = turn(rng.uniform(0, 7)) * floats(stretch, 1 / stretch)
        placed: list[Standing] = []
        for is_die in [True] * rng.integers(2, 14) + [False] * rng.integers(6):
            solids = self._dice if is_die else self._pieces
            solid, width = solids[rng.integers(len(solids))], side * rng.uniform(0.88, 1.12)
            at, spin = rng.uniform(0.08, 0.92, 2) * SIZE, turn(rng.uniform(0, 7))
            axes, others = lens @ spin * width / (2 * UNIT), placed
            if placed and rng.random() < 0.3:
                last = placed[-1]
                if is_die and rng.random() < 0.6:
                    solid, width, axes, others = last.solid, last.side, last.axes, placed[:-1]
                    at = last.place(floats(*rng.permutation([rng.uniform(2, 2.3), rng.normal(0, 0.4)]), 0))
                else:
                    at = last.at + lens @ spin[0] * side * rng.uniform(1.25, 1.5)
            new = Standing(solid, at, axes, width, bool(is_die))
            if not any(new.hides(other) or other.hides(new) for other in others):
                placed.append(new)
        # Of two dice side by side, the farther is drawn first.
        return sorted(placed, key=lambda thing: (thing.is_die, float(thing.at @ thing.axes[:, 1])))


def _plain_make(rng: Chance, table: Array) -> Make:
    """Most dice with pictures are of wood or white plastic."""
    if rng.random() < 0.25:
        return random_make(rng, table)
    body = paint.wooden(rng) if rng.random() < 0.45 else paint.pale(rng)
    return replace(random_make(rng, table), body=body, ink=paint.contrasting(rng, body), finish="grained")


def _print_spaces_under(rng: Chance, picture: Array, standing: list[Standing]) -> None:
    """A counter on a pale space is very like a die with a dot, and such a die on one is hard to make out."""
    for thing in standing:
        if rng.random() < (0.15 if thing.is_die else 0.6):
            fill = paint.pale(rng) if rng.random() < 0.7 else paint.any_colour(rng)
            _print_space(rng, picture, thing, fill, off_centre=0.4 if thing.is_die else 0.15)


def _print_space(rng: Chance, picture: Array, thing: Standing, fill: Array, off_centre: float) -> None:
    x, y = (thing.at + rng.normal(0, off_centre, 2) * thing.side).astype(int)
    radius = int(thing.side * rng.uniform(0.7, 1.2))
    cv2.circle(picture, (x, y), radius, fill.tolist(), cv2.FILLED)
    cv2.circle(picture, (x, y), radius, paint.dark(rng).tolist(), int(rng.integers(1, 4)))


def _legible(photo: Array, pips: Array, blank: Array) -> bool:
    """Whether every pip is in the picture and stands out from the rest of its face."""
    if pips.min() < 0 or pips.max() > SIZE - 1 or not len(blank):
        return False
    places = np.concatenate([pips, blank]).round().astype(int).clip(0, SIZE - 1)
    colours = photo[places[:, 1], places[:, 0]].astype(np.float32)
    body = np.median(colours[len(pips) :], 0)
    contrast = np.sqrt(np.square(colours - body).mean(1))
    return bool(contrast[: len(pips)].min() > 13 + 0.09 * body.mean() + 2 * np.median(contrast[len(pips) :]))


def _shadows(
    rng: Chance, standing: list[Standing], towards: Array, ambient: float, side: float, softest: float
) -> Array:
    cast, contact = np.zeros((2, SIZE, SIZE), np.uint8)
    for thing in standing:
        for mask, light in ((cast, thing.lamp(towards, ambient).towards), (contact, floats(0, 0, 1))):
            outline = thing.solid.outline
            on_table = outline - light * ((outline[:, 2:] + 1) / light[2])
            cv2.fillConvexPoly(mask, cv2.convexHull(thing.place(on_table).astype(np.int32)), (255,))
    shade = np.ones((SIZE, SIZE), np.float32)
    for mask, depth, blur in (
        (cast, 1 - ambient, log_uniform(rng, 0.04, softest)),
        (contact, 0.7 * rng.random() ** 1.5, 0.2),
    ):
        box = (int(side * blur / 2) * 2 + 1,) * 2
        shade *= 1 - cv2.blur(cv2.blur(mask, box), box).astype(np.float32) * (depth / 255)
    return shade


def paste(picture: Array, sprite: Array, thing: Standing) -> None:
    reach = int(thing.side * 1.35)
    left, top = np.clip(thing.at.astype(int) - reach, 0, SIZE)
    patch = picture[top : max(0, int(thing.at[1]) + reach), left : max(0, int(thing.at[0]) + reach)]
    if patch.size:
        shift = thing.at - (left, top) - thing.axes.sum(1) * (SPRITE - 1) / 2
        smooth = cv2.GaussianBlur(sprite, (3, 3), max(0.45, 19 / thing.side))
        over = cv2.warpAffine(smooth, np.column_stack([thing.axes, shift]), patch.shape[1::-1])
        patch[:] = patch * (1 - over[..., 3:]) + over[..., :3]


def _photograph(rng: Chance, picture: Array, side: float, flaws: float) -> Array:
    """Uneven light, glare, a colour cast, sharpening and JPEG, with blur and noise in step with `flaws`."""
    light = 1 + clouds(rng, SIZE, 2) * rng.uniform(0, 0.2)
    if rng.random() < 0.25:
        light *= 1 - np.clip(clouds(rng, SIZE, 3) * log_uniform(rng, 2, 25), 0, 1) * rng.uniform(0.2, 0.65)
    exposure = rng.uniform(0.7, 1.3) if rng.random() < 0.82 else rng.uniform(0.3, 0.7)
    warmth = rng.normal(0.04, 0.12)
    picture = (
        picture * light[..., None] * (floats(1 - warmth, rng.normal(1, 0.04), 1 + warmth / 2) * exposure)
    )
    if rng.random() < 0.22:
        picture += (np.clip(clouds(rng, SIZE, 3) + 0.5, 0, 2) * rng.uniform(0, 0.17) * exposure)[..., None]
    picture = cv2.GaussianBlur(picture, (0, 0), 0.3 + flaws * side * 0.036 * rng.random() ** 3.5)
    if rng.random() < 0.06 * flaws:
        picture = cv2.blur(picture, (1 + 2 * int(side * rng.uniform(0.02, 0.07)), 1))
    noise = flaws * 0.04 * rng.random() ** 2 * exposure**0.5
    picture += clouds(rng, SIZE, rng.uniform(110, 255))[..., None] * noise
    if rng.random() < 0.35:
        halo = (int(rng.choice([3, 5, 5, 9])),) * 2
        picture += (picture - cv2.blur(picture, halo)) * rng.uniform(0.2, 1.2)
    pixels = cv2.convertScaleAbs(np.maximum(picture, 0), alpha=255)
    jpeg = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(40, 98))])[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
