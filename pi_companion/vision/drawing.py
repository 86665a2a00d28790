"""Marks a picture with what was seen in it, large enough to read on a phone."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from importlib import resources

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.board.pose import Pose
from pi_companion.vision.dice import Die
from pi_companion.vision.pieces.colours import Colour
from pi_companion.vision.pieces.placing import Placing
from pi_companion.vision.pixels import Array
from pi_companion.vision.sightings import Image, Point

_SURE, _UNSURE, _WHITE, _INK = (120, 235, 120), (40, 190, 255), (255, 255, 255), (30, 25, 25)
_LETTERS = 1 / 26
"""Their height as a share of the picture's width: 14 pixels on a phone."""
_WORDS = re.compile(r"[^\W\d]+(?: [^\W\d]+)*")

_translations: ContextVar[Mapping[str, str] | None] = ContextVar("translations", default=None)

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


@contextmanager
def labelled_in(translations: Mapping[str, str]) -> Iterator[None]:
    """What this thread draws meanwhile is in another language. The keys begin with a capital."""
    token = _translations.set(translations)
    try:
        yield
    finally:
        _translations.reset(token)


def draw(image: Image, dice: Sequence[Die], placings: Sequence[Placing], pose: Pose | None) -> Image:
    """Each thing has a short label. The reasons for doubt are listed along the top."""
    pen = _Pen(image)
    if pose:
        for space in pose.to_picture(pose.chart.spaces):
            pen.ring(space, 3 * pen.unit, _WHITE)
    doubts: dict[str, list[str]] = {}
    for placing in placings:
        if placing.doubt:
            doubts.setdefault(placing.doubt, []).append(placing.name)
        if placing.foot is not None and pose:
            words = f"{placing.name} {'?' if placing.doubt else placing.step}"
            pen.mark(placing.foot, 0.33 * PITCH * pose.scale, words, sure=not placing.doubt)
    for die in dice:
        if die.doubt:
            doubts.setdefault(die.doubt, []).append("die")
        pen.mark(die.centre, 0.95 * die.side, str(die.value or "?"), sure=die.value is not None)
    notes = [f"{', '.join(dict.fromkeys(names))}: {doubt}" for doubt, names in doubts.items()]
    return pen.finish(notes if dice else [*notes, "no die"])


def free_place(size: Point, beside: Point, radius: float, taken: Sequence[Box], within: Point) -> Box:
    """The nearest box around a ring that is inside the picture and over nothing else, or over the least."""
    width, height = size
    boxes = []
    for gap in np.arange(0, 6, 0.5) * height:
        for degrees in (90, 270, 0, 180, 45, 135, 315, 225):
            x = beside[0] + math.cos(math.radians(degrees)) * (radius + gap + width / 2)
            y = beside[1] + math.sin(math.radians(degrees)) * (radius + gap + height / 2)
            left = max(0, min(x - width / 2, within[0] - width))
            top = max(0, min(y - height / 2, within[1] - height))
            boxes.append((left, top, left + width, top + height))
    return min(boxes, key=lambda box: round(sum(_overlap(box, other) for other in taken)))


def _overlap(one: Box, other: Box) -> float:
    wide = min(one[2], other[2]) - max(one[0], other[0])
    high = min(one[3], other[3]) - max(one[1], other[1])
    return max(0, wide) * max(0, high)


class _Pen:
    def __init__(self, image: Image) -> None:
        self.picture = image.copy()
        self.unit = max(0.7, max(image.shape[:2]) / 700)
        self._size = image.shape[1], image.shape[0]
        self._marks: list[tuple[Point, float, str, Colour]] = []

    def ring(self, centre: Point, radius: float, colour: Colour) -> None:
        for shade, width in ((_INK, 3.5), (colour, 1.8)):
            cv2.circle(
                self.picture, _whole(centre), round(radius), shade, round(width * self.unit), cv2.LINE_AA
            )

    def mark(self, centre: Point, radius: float, words: str, *, sure: bool) -> None:
        self._marks.append((centre, radius, words, _SURE if sure else _UNSURE))

    def finish(self, notes: Sequence[str]) -> Image:
        """Labels are placed last, so that each can keep clear of every ring."""
        taken: list[Box] = [(x - r, y - r, x + r, y + r) for (x, y), r, _, _ in self._marks]
        plates = []
        left = top = 0
        for note in notes:
            plate = self._plate(note, _UNSURE, 0.85)
            height, width = plate.shape[:2]
            if left and left + width > self._size[0]:
                left, top = 0, top + height
            taken.append((left, top, left + width, top + height))
            plates.append((plate, (left, top)))
            left += width + height // 4
        for centre, radius, words, colour in self._marks:
            plate = self._plate(words, colour)
            box = free_place((plate.shape[1], plate.shape[0]), centre, radius + self.unit, taken, self._size)
            taken.append(box)
            plates.append((plate, _whole(box[:2])))
            self.ring(centre, radius, colour)
            self._tie(centre, radius, box, colour)
        for plate, (left, top) in plates:
            under = self.picture[top : top + plate.shape[0], left : left + plate.shape[1]]
            under[:] = plate[: under.shape[0], : under.shape[1]]
        return self.picture

    def _tie(self, centre: Point, radius: float, box: Box, colour: Colour) -> None:
        """A line from the ring to its label."""
        end = np.add(box[:2], box[2:]) / 2
        start = centre + (end - centre) * radius / max(radius, math.dist(end, centre))
        cv2.line(self.picture, _whole(start), _whole(end), colour, round(1.8 * self.unit), cv2.LINE_AA)

    def _plate(self, words: str, colour: Colour, scale: float = 1.0) -> Image:
        known = _translations.get() or {}
        words = _WORDS.sub(lambda found: known.get(found[0].capitalize(), found[0]), words)
        return _lettered(words, max(11, round(scale * _LETTERS * self._size[0])), colour)


@lru_cache(maxsize=32)
def _lettered(words: str, size: int, colour: Colour) -> Image:
    font = ImageFont.truetype(
        str(resources.files("font_fredoka_one") / "files" / "FredokaOne-Regular.ttf"), size
    )
    plate = Pillow.new("RGB", (round(font.getlength(words) + 0.6 * size), round(1.3 * size)), _INK)
    ImageDraw.Draw(plate).text((plate.width / 2, plate.height / 2), words, colour, font, anchor="mm")
    return np.asarray(plate, np.uint8)


def _whole(point: Point | Array) -> tuple[int, int]:
    return round(point[0]), round(point[1])
