"""The networks, and the form of their input and output, which training shares."""

from typing import NamedTuple

import cv2
import numpy as np

from pi_companion.vision.network import Floats, Network
from pi_companion.vision.sightings import Image

STRIDE = 8
"""The finder answers once for each square of this many pixels."""
FINDER_SIDE = 16.0
"""The finder sees dice from about two thirds of this many pixels to one and a half times it."""
CROP = 40
"""The width of the judge's input, in pixels."""
CROP_SPAN = 1.9
"""The width of the judge's input, in die sides."""
WIDE_CROP, WIDE_SPAN = 48, 2.8
"""The same for the checker, which must see where a thing ends."""

FINDER = Network("finder")
"""For each square: the log-odds of a die, the way to its top's centre in strides, and its log size."""
JUDGE = Network("judge")
"""For each crop: logits of no die and of 1 to 6, the way to the top's centre in sides, and its log size."""
CHECKER = Network("checker")
"""For each wide crop: the log-odds that it is a die, and not part of a domino, a card or a pattern."""


class DieNetworks(NamedTuple):
    finder: Network
    judge: Network


PIPS = DieNetworks(FINDER, JUDGE)
PICTURES = DieNetworks(Network("picture-finder"), Network("picture-judge"))
"""For dice with anything else on their faces. To this judge every die is a 1."""


def finder_input(pictures: Image) -> Floats:
    """From n x height x width x 3 pixels. The square root lifts dice out of shadow."""
    levels = np.sqrt(np.arange(256, dtype=np.float32) / 255) * 4 - 2.5
    lifted = cv2.LUT(pictures.reshape(-1, *pictures.shape[2:]), levels)
    return np.asarray(lifted, np.float32).reshape(pictures.shape).transpose(0, 3, 1, 2)


def judge_input(crops: Image) -> Floats:
    """From n x CROP x CROP x 3 pixels, each brought to the same brightness and contrast."""
    levels = crops.reshape(len(crops), -1).astype(np.float32)
    for each in levels:
        mean, spread = cv2.meanStdDev(each)
        each -= mean.item()
        each /= spread.item() + 4
    return levels.reshape(crops.shape).transpose(0, 3, 1, 2)


def cut_out(
    picture: Image, x: float, y: float, side: float, angle: float = 0.0, *, wide: bool = False
) -> Image:
    """The judge's view of a die at this place, or the checker's `wide` one, turned by `angle` radians."""
    pixels, span = (WIDE_CROP, WIDE_SPAN) if wide else (CROP, CROP_SPAN)
    step = side * span / pixels
    # Sampling finely and then averaging keeps small pips from falling between samples.
    fineness = min(4, int(step + 0.7)) or 1
    cos, sin = np.cos(angle) * step / fineness, np.sin(angle) * step / fineness
    middle = (pixels * fineness - 1) / 2
    to_picture = np.array([[cos, -sin, x - (cos - sin) * middle], [sin, cos, y - (sin + cos) * middle]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    fine = cv2.warpAffine(picture, to_picture, (pixels * fineness,) * 2, None, flags, cv2.BORDER_REPLICATE)
    return np.asarray(cv2.resize(fine, (pixels, pixels), interpolation=cv2.INTER_AREA), np.uint8)
