"""The colours of what lies on a board, with its shadows told apart."""

import cv2
import numpy as np

from pi_companion.vision.board.changes import Changes
from pi_companion.vision.pieces.colours import Colour, tint_and_tone, unlikeness, vividness
from pi_companion.vision.pixels import Array, disc, edges_of

# In pixel levels.
_NOTICEABLE, _PLAIN = 9, 25  # A difference that the light might make, and one that it can't.
_FAINT_EDGE = 12
# On the log scales of `tint_and_tone`.
_SHADE_SLACK = 0.045  # How far shade shifts a tint,
_SLACK_FOR_DIMMING, _SLACK_FOR_EDGES = 0.1, 1 / 1500  # and further with its depth, and beside an edge.
_LIGHTER, _LIGHTER_SLACK = 0.15, 0.2  # Shade never lightens, though levelling may seem to by this much.
_IN_SHADE = 0.2  # The dimming from which a pixel tells the colour of shade,
_TINT_OF_SHADE = 0.35  # if its tint has shifted by less than this share of that.
_STEEPER = 1.8
"""How many times stronger an edge must be in one picture than in the other, to be new or gone."""

_FADED = 0.4, 0.9
"""The least and most of its vividness that a colour keeps, if a home printer has faded it."""
_FEWEST_SHADED = 100
"""Pixels, to tell the colour of shade by."""


class Tints:
    """Worked out only for the pixels that differ from the empty board.

    `tints`, `tones` and the like are flat arrays over those, and `spread` makes a picture of one.
    """

    def __init__(self, changes: Changes) -> None:
        self._changes = changes
        self.differs: Array = (changes.excess > _NOTICEABLE) & (changes.in_view > 0) & (changes.known > 0)
        self._where = np.flatnonzero(self.differs)
        self.tints, self.tones = tint_and_tone(changes.seen.reshape(-1, 3)[self._where])
        printed_tints, printed_tones = tint_and_tone(changes.expected.reshape(-1, 3)[self._where])
        dimming, shift = printed_tones - self.tones, self.tints - printed_tints
        shift -= np.outer(dimming, _colour_of_shade(shift, dimming))
        edges = edges_of(changes.expected).ravel()[self._where]
        slack = _SHADE_SLACK + _SLACK_FOR_DIMMING * np.abs(dimming) + _SLACK_FOR_EDGES * edges
        lightening = np.maximum(-dimming - _LIGHTER, 0) / _LIGHTER_SLACK
        self.unlike_shadow: Array = np.square(shift) @ np.ones(2, np.float32) / slack**2 + lightening**2
        """How badly shade on the print explains each pixel: squared, with 1 a usual distance."""
        excess = changes.excess.ravel()[self._where]
        self.prominence: Array = np.clip((excess - _NOTICEABLE) / np.float32(_PLAIN - _NOTICEABLE), 0, 1)

    def spread(self, values: Array) -> Array:
        picture = np.zeros(self.differs.size, np.float32)
        picture[self._where] = values
        return picture.reshape(self.differs.shape)

    def likeness(self, colour: Colour) -> Array:
        """From 0 to 1, how like this colour each pixel is, whether or not it has faded as the board has."""
        blue, green, red = np.clip(self._changes.rendering @ (*colour, 1), 0, 255).astype(int).tolist()
        faded = blue, green, red
        distance = unlikeness(self.tints, self.tones, colour)
        if _FADED[0] < vividness(faded) / (vividness(colour) + 0.01) < _FADED[1]:
            distance = np.minimum(distance, unlikeness(self.tints, self.tones, faded))
        return np.asarray(np.exp(-0.5 * distance))

    def redrawn(self, rows: slice, columns: slice) -> int:
        """How many pixels here have gained an edge or lost one. Glare and soft shade do neither."""
        seen, printed = (
            edges_of(picture[rows, columns]) for picture in (self._changes.seen, self._changes.expected)
        )
        gained, lost = (
            stronger > _STEEPER * cv2.dilate(weaker, disc(1)) + _FAINT_EDGE
            for stronger, weaker in ((seen, printed), (printed, seen))
        )
        return int(np.count_nonzero(gained | lost))


def _colour_of_shade(shifts: Array, dimming: Array) -> Array:
    """How the tint shifts as the light dims. Out of a yellow lamp's reach, daylight turns things blue."""
    shaded = (dimming > _IN_SHADE) & (np.abs(shifts).max(axis=1, initial=0) < _TINT_OF_SHADE * dimming)
    if shaded.sum() < _FEWEST_SHADED:
        return np.zeros(2, np.float32)
    return np.asarray(np.median(shifts[shaded] / dimming[shaded, None], axis=0))
