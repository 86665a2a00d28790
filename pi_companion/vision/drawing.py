"""Marks a picture with what was seen in it."""

import unicodedata
from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.board.pose import Pose
from pi_companion.vision.dice import Die
from pi_companion.vision.pieces.colours import Colour
from pi_companion.vision.pieces.placing import Placing
from pi_companion.vision.sightings import Image, Point

_SURE, _UNSURE, _WHITE, _INK = (120, 235, 120), (40, 190, 255), (255, 255, 255), (30, 25, 25)
_FONT = cv2.FONT_HERSHEY_SIMPLEX


def draw(image: Image, dice: Sequence[Die], placings: Mapping[str, Placing], pose: Pose | None) -> Image:
    pen = _Pen(image)
    if pose:
        for space in pose.to_picture(pose.chart.spaces):
            pen.ring(space, 3 * pen.unit, _WHITE)
    notes = [] if dice else ["no die"]
    for name, placing in placings.items():
        if placing.foot is None or pose is None:
            notes.append(f"{name}: {placing.doubt}")
        else:
            words = f"{name}: {placing.doubt}" if placing.doubt else f"{name} {placing.space}"
            pen.mark(placing.foot, 0.33 * PITCH * pose.scale, words, sure=not placing.doubt)
    for die in dice:
        pen.mark(die.centre, 0.95 * die.side, str(die.value or die.doubt), sure=die.value is not None)
    for note in notes:
        pen.label((0, 0), note, _UNSURE)
    return pen.picture


class _Pen:
    def __init__(self, image: Image) -> None:
        self.picture = image.copy()
        self.unit = max(0.7, max(image.shape[:2]) / 1100)
        self._labels: list[tuple[int, int, int, int]] = []

    def ring(self, centre: Point, radius: float, colour: Colour) -> None:
        middle = round(centre[0]), round(centre[1])
        for shade, width in ((_INK, 3.5), (colour, 1.6)):
            cv2.circle(self.picture, middle, round(radius), shade, round(width * self.unit), cv2.LINE_AA)

    def mark(self, centre: Point, radius: float, words: str, *, sure: bool) -> None:
        colour = _SURE if sure else _UNSURE
        self.ring(centre, radius, colour)
        self.label((centre[0], centre[1] + radius + 3 * self.unit), words, colour)

    def label(self, top_middle: Point, words: str, colour: Colour) -> None:
        """Write on a dark plate, kept inside the picture and moved down past any earlier label."""
        words = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode()
        size, weight, pad = 0.55 * self.unit, max(1, round(self.unit)), round(5 * self.unit)
        (width, height), _ = cv2.getTextSize(words, _FONT, size, weight)
        width, height = width + 2 * pad, height + 2 * pad
        left = int(np.clip(top_middle[0] - width / 2, 0, max(0, self.picture.shape[1] - width)))
        top = int(np.clip(top_middle[1], 0, max(0, self.picture.shape[0] - height)))
        for x, y, right, bottom in sorted(self._labels, key=lambda box: box[1]):
            if x < left + width and left < right and y < top + height and top < bottom:
                top = bottom + 1
        self._labels.append((left, top, left + width, top + height))
        cv2.rectangle(self.picture, (left, top), (left + width, top + height), _INK, cv2.FILLED)
        cv2.putText(
            self.picture, words, (left + pad, top + height - pad), _FONT, size, colour, weight, cv2.LINE_AA
        )
