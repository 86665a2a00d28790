"""Draws a script: a table, perhaps a printed board, dice that really tumble, toys, pieces and a hand."""

import math
from collections.abc import Callable
from functools import cache, partial

import cv2
import numpy as np

from benchmarks.hostile.script import HEIGHT, WIDTH, Pose, Script, Thing
from pi_companion.kit.printed import printed_calibration
from pi_companion.virtual import layout
from pi_companion.virtual.die import PICTURE_SIDE, SIDE, DiePose, draw_die
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.sightings import Image
from training import paint, toys
from training.paint import Array, Chance, floats, turn
from training.tabletops import tabletop

BOARDS = "snakes-and-ladders", "deep-dark-wood", "witchs-castle"
_FINGER = 14
"""The width of one in the hand's own picture, in pixels."""
_SLANT = 1100
"""How far from the virtual table's middle a die is drawn, to show its sides as from up to 23 degrees."""
Painter = Callable[[Image, Pose], None]

_calibration = cache(printed_calibration)


class Set:
    """The table as it is laid for one film. With no `calibration` there is no board."""

    def __init__(self, rng: Chance) -> None:
        self._rng, self.side = rng, rng.uniform(22, 38)
        table = tabletop(rng, WIDTH, self.side, busy=False)[0][:HEIGHT]
        table *= max(1, 0.3 / table.mean())
        self._table = np.clip(255 * table, 0, 255).astype(np.uint8)
        self.calibration: Calibration | None = None
        self.spaces: Array = np.zeros((0, 2))
        if rng.random() < 0.65:
            self._lay_board(_calibration(str(rng.choice(BOARDS))))
        self._shadow = rng.normal(0, 0.4, 2) * self.side
        self._exposure = rng.choice([0, 1 / 250, 1 / 100, 1 / 50])
        self._smear: Array = np.zeros(2)
        """How far the thing that is being drawn has moved while the shutter was open."""
        self._painters: dict[Thing, Painter] = {}
        self._colours = self._die_colours()
        self._last: tuple[list[object], Image] = [], self._table

    def draw(self, script: Script, at: float) -> Image:
        poses = {thing: pose for thing in script.things if (pose := thing.pose(at))}
        facts: list[object] = [(thing, *pose.at, pose.spin, pose.value) for thing, pose in poses.items()]
        if facts != self._last[0]:
            self._last = facts, self._table.copy()
            for thing, pose in poses.items():
                self._smear = pose.at - (thing.pose(at - self._exposure) or pose).at
                self._painter(thing)(self._last[1], pose)
        if not (hand := script.hand.pose(at)):
            return self._last[1]
        picture = self._last[1].copy()
        self._painter(script.hand)(picture, hand)
        return picture

    def _lay_board(self, calibration: Calibration) -> None:
        rng, artwork = self._rng, calibration.reference
        scale = rng.uniform(0.72, 0.9) * min(WIDTH / artwork.shape[1], HEIGHT / artwork.shape[0])
        small = cv2.resize(artwork, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        middle = np.array(small.shape[1::-1]) / 2
        placing = cv2.getRotationMatrix2D(middle.tolist(), rng.normal(0, 4) + 180 * rng.integers(2), 1)
        placing[:, 2] += np.array([WIDTH, HEIGHT]) / 2 - middle + rng.normal(0, 12, 2)
        printed = cv2.convertScaleAbs(small, alpha=rng.uniform(0.7, 0.85), beta=12)
        cv2.warpAffine(printed, placing, (WIDTH, HEIGHT), self._table, borderMode=cv2.BORDER_TRANSPARENT)
        self.calibration = calibration
        self.spaces = np.array(calibration.spaces) * scale @ placing[:, :2].T + placing[:, 2]

    def _painter(self, thing: Thing) -> Painter:
        if thing not in self._painters:
            makers = {"die": self._die, "spare": self._spare, "toy": self._toy, "piece": self._piece}
            self._painters[thing] = makers.get(thing.kind, self._hand)()
        return self._painters[thing]

    def _die_colours(self) -> tuple[Array, Array]:
        rng = self._rng
        body = [paint.pale, paint.pale, paint.pale, paint.vivid, paint.wooden, paint.dark][rng.integers(6)](
            rng
        )
        return body, paint.dark(rng) if paint.brightness(body) > 0.45 else paint.pale(rng)

    def _spare(self) -> Painter:
        return self._die(self._die_colours() if self._rng.random() < 0.5 else None)

    def _die(self, colours: tuple[Array, Array] | None = None) -> Painter:
        body, ink = colours or self._colours
        slant, pixels = self._rng.uniform(0.2, 1) * _SLANT, round(PICTURE_SIDE * self.side / SIDE)

        @cache
        def sprite(pose: DiePose) -> Image:
            ivory = draw_die(pose, pixels).astype(np.float32) / 255
            grey = ivory[..., 1:2]
            inked = np.clip((0.42 - grey) / 0.25, 0, 1)
            coloured = (body * grey * (1 - inked) + ink * inked) * np.clip(8 * ivory[..., 3:] - 6, 0, 1)
            return np.asarray(255 * np.dstack([coloured, ivory[..., 3]]).clip(0, 1), np.uint8)

        def draw(picture: Image, pose: Pose) -> None:
            x, y = (pose.at / (WIDTH, HEIGHT) - 0.5) * slant + (layout.WIDTH / 2, layout.HEIGHT / 2)
            drawn = sprite(
                DiePose((round(x, -1), round(y, -1)), pose.height, pose.value, pose.spin, pose.roll)
            )
            _paste(picture, _smeared(drawn, self._smear), pose.at, np.eye(2))

        return draw

    def _toy(self) -> Painter:
        kinds: list[Callable[[Chance], toys.Toy]] = [partial(toys.dominoes, count=1)] * 3 + [
            partial(toys.playing_cards, count=1),
            toys.brick,
            toys.spotted_cloth,
        ]
        toy = kinds[self._rng.integers(len(kinds))](self._rng)
        scale = self.side * self._rng.uniform(0.9, 1.3) / toys.UNIT
        left, top, width, height = cv2.boundingRect((toy.top[..., 3] > 0).astype(np.uint8))
        sprite = _shrunk(toy.top[top : top + height, left : left + width], scale)
        return self._flat(sprite, toy.height)

    def _piece(self) -> Painter:
        assert self.calibration
        pieces = sum(thing.kind == "piece" for thing in self._painters)
        colour = list(self.calibration.tokens.values())[pieces].colour
        disc = np.zeros((48, 48, 4), np.float32)
        for radius, shade in ((22, 0.8), (14, 1)):
            cv2.circle(disc, (24, 24), radius, [*(np.array(colour) * shade / 255), 1], cv2.FILLED)
        return self._flat(_shrunk(disc, 0.5), 0.5)

    def _flat(self, sprite: Image, height: float) -> Painter:
        shade = np.asarray(cv2.blur(sprite, (3, 3)) * floats(0, 0, 0, 0.4), np.uint8)

        def draw(picture: Image, pose: Pose) -> None:
            _paste(picture, shade, pose.at + self._shadow * height, turn(pose.spin))
            _paste(picture, sprite, pose.at, turn(pose.spin))

        return draw

    def _hand(self) -> Painter:
        """Its fingers close round a point, and its arm runs off to the right."""
        rng, finger = self._rng, _FINGER
        skin = paint.from_hsv(rng.uniform(0.02, 0.08), rng.uniform(0.25, 0.55), rng.uniform(0.35, 0.95))
        arm = np.zeros((9 * finger, 64 * finger, 4), np.float32)
        grip = rng.uniform(0.5, 1.1)
        tips = [(1.2, -grip), (1.2, grip), *((rng.uniform(1.3, 3), 1 + 0.8 * n) for n in (0.6, 1.2, 1.8))]
        limbs = [
            (tip, (6, root), 1.0, skin) for tip, root in zip(tips, (-1.7, -0.3, 0.5, 1.1, 1.6), strict=True)
        ]
        limbs += [((6, 0), (8, 0), 4.4, skin), ((8, 0), (70, 0), 3.2, skin)]
        limbs += [((rng.uniform(12, 18), 0), (70, 0), 4.2, paint.any_colour(rng))] * (rng.random() < 0.6)
        for start, end, width, colour in limbs:
            ends = (np.add([start, end], (0, 4.5)) * finger).astype(int).tolist()
            cv2.line(
                arm,
                ends[0],
                ends[1],
                [*(colour * rng.uniform(0.92, 1.05)).tolist(), 1],
                round(width * finger),
            )
        arm[..., :3] *= 0.6 + 0.4 * cv2.blur(arm[..., 3], (9, 9))[..., None]
        sprite = _shrunk(arm, 1)
        shade = np.asarray(cv2.blur(sprite, (13, 13)) * floats(0, 0, 0, rng.uniform(0.1, 0.4)), np.uint8)
        scale = max(1.25, self.side * rng.uniform(0.7, 1) / finger)

        def draw(picture: Image, pose: Pose) -> None:
            axes = turn(pose.spin) * scale
            middle = pose.at + axes[:, 0] * (sprite.shape[1] / 2 - 1.1 * finger)
            _paste(picture, shade, middle + 2.5 * self._shadow, axes)
            _paste(picture, sprite, middle, axes)

        return draw


def _shrunk(sprite: Array, scale: float) -> Image:
    padded = np.pad(
        cv2.resize(sprite, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), [(3,), (3,), (0,)]
    )
    return np.asarray(255 * cv2.GaussianBlur(padded, (3, 3), 0.5).clip(0, 1), np.uint8)


def _smeared(sprite: Image, by: Array) -> Image:
    reach = math.ceil(min(float(np.abs(by).max()), 24) / 2)
    if np.abs(by).max() < 1:
        return sprite
    x, y = (by / np.abs(by).max() * reach).round().astype(int).tolist()
    streak = np.zeros((2 * reach + 1,) * 2, np.float32)
    cv2.line(streak, (reach - x, reach - y), (reach + x, reach + y), (1,))
    return np.asarray(cv2.filter2D(sprite, -1, streak / streak.sum()))


def _paste(picture: Image, sprite: Image, middle: Array, axes: Array) -> None:
    """The sprite is BGRA, with premultiplied alpha."""
    half = np.array(sprite.shape[1::-1]) / 2
    reach = np.abs(axes) @ half
    (left, top), (right, bottom) = np.clip([middle - reach, middle + reach + 1], 0, (WIDTH, HEIGHT)).astype(
        int
    )
    if (part := picture[top:bottom, left:right]).size:
        placing = np.column_stack([axes, middle - (left, top) - axes @ half])
        *colours, cover = cv2.split(cv2.warpAffine(sprite, placing, part.shape[1::-1]))
        part[:] = cv2.add(
            cv2.multiply(part, cv2.merge([cv2.bitwise_not(cover)] * 3), scale=1 / 255), cv2.merge(colours)
        )
