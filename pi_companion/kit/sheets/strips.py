"""The strip of pictures for the panel's three choice buttons."""

from collections.abc import Mapping
from typing import get_args

from pi_companion.kit.palette import CREAM, INK, STONE
from pi_companion.kit.pen import Figure, Pen, box
from pi_companion.rules.inputs import Side

BUTTON_PITCH = 60
STRIP_WIDTH = 3 * BUTTON_PITCH
STRIP_HEIGHT = 40


def picture_strip(pen: Pen, pictures: Mapping[Side, Figure]) -> None:
    pen.shape(box(0, 0, STRIP_WIDTH, STRIP_HEIGHT), CREAM, INK, 0.25)
    for place, side in enumerate(get_args(Side)):
        if place:
            pen.line(f"M{place * BUTTON_PITCH} 4 l0 {STRIP_HEIGHT - 8}", STONE, 0.4)
        if side in pictures:
            pen.put(pictures[side], (place + 0.5) * BUTTON_PITCH, STRIP_HEIGHT / 2, STRIP_HEIGHT - 5)
