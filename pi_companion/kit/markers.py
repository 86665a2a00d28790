"""The pattern by which the camera reads a card or a picture that is held up to it."""

import numpy as np

from pi_companion.kit.palette import INK, WHITE, mix
from pi_companion.kit.pen import Pen, box
from pi_companion.rules.catalog import MARKERS
from pi_companion.vision.cards import draw_marker

MARKER_NUMBERS = {name: number for number, name in MARKERS.items()}


def marker(pen: Pen, name: str) -> None:
    """The pattern that the camera reads, on a white patch."""
    cells = draw_marker(MARKER_NUMBERS[name])
    cell = 80 / len(cells)
    pen.shape(box(-50, -50, 100, 100, 10), WHITE, None)
    # One path for all the cells, so that no hairline shows between them.
    squares = (box(column * cell - 40, row * cell - 40, cell, cell) for row, column in np.argwhere(cells))
    pen.shape(" ".join(squares), mix(INK, "#000000", 0.6), None)
