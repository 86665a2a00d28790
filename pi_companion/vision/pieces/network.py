"""The network that spots pieces, and the form of its input and output, which training shares."""

import cv2
import numpy as np

from pi_companion.vision.network import Floats, Network
from pi_companion.vision.pixels import Array

SPOTTER = Network("spotter", "pieces", channels=8)
"""From the board as it is and as it would be empty, an answer for each square of STRIDE pixels."""

SPOTTER_PITCH = 32
"""The network's pixels from one space to the next."""
STRIDE = 4
BLOCK = 16
"""The input's width and height must be multiples of this many pixels."""

# The output's channels.
FOOT = 0
"""The log-odds that the middle of a piece's base is here."""
OFFSET = slice(1, 3)
"""The way to that middle, in strides."""
COLOUR = slice(3, 6)
"""The piece's colour, as `LEVELS` has it. For a card in a stand, the stand's."""
RADIUS = 6
"""The log of its base's radius, over USUAL_RADIUS."""
COVERED = 7
"""The log-odds that a hand or something else large hides the board here."""
COLOUR_DOUBT = 8
"""The log of how far out that colour is likely to be, over USUAL_ERROR. Glare and a crowd raise it."""
CHANNELS = 9

USUAL_RADIUS = 0.25
"""As a share of the step between spaces."""
USUAL_ERROR = 0.1
"""In LEVELS, for each of blue, green and red."""
LEVELS = np.log((np.arange(256, dtype=np.float32) + 20) / 110)
"""Pixel values on a log scale, where a shadow is the same step on any print."""


def spotter_input(seen: Array, empty: Array, lean: Array) -> Floats:
    """Channels first. `lean` is how far the top of an upright thing is displaced, for each unit of height."""
    planes = np.empty((8, *seen.shape[:2]), np.float32)
    for channel, (now, before) in enumerate(zip(cv2.split(seen), cv2.split(empty), strict=True)):
        planes[channel] = cv2.LUT(now, LEVELS)
        planes[3 + channel] = 2 * (planes[channel] - cv2.LUT(before, LEVELS))
    planes[6:] = np.broadcast_to(lean, (*seen.shape[:2], 2)).transpose(2, 0, 1)
    return planes


def colour_from(levels: Array) -> tuple[int, int, int]:
    blue, green, red = np.interp(levels, LEVELS, np.arange(256)).round().astype(int).tolist()
    return blue, green, red
