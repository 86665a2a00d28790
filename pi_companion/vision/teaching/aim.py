"""Plain advice on the camera's view."""

from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from pi_companion.errors import Message
from pi_companion.vision.board.alignment import align
from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.board.pose import Pose
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.pieces.colours import tint_and_tone
from pi_companion.vision.pixels import Array, disc, fit_within, strongest_channel
from pi_companion.vision.sightings import Image

_WORKING_SIZE = 820
# In pixel levels.
_DIMMEST = 70  # That the brightest parts of a usable picture reach.
_BURNT, _BRIGHT_RIM = 245, 195  # Of glare, and of the halo that white print lacks.
_FAINT_EDGE, _PLAIN_EDGE = 30, 80

_SOFTEST = 0.6
"""The least `_sharpness` at which pips can be counted."""
_ROOM_FOR_A_PIECE = 0.35
"""Steps between spaces, from a space's middle to the picture's edge."""
_BUSY = 0.02
"""The share of pixels on an edge below which there is no board to see."""
_AS_BUSY = 0.3
"""The share of the middle's edges that a side needs, to be more of the board."""
_SAME_PALETTE, _MORE_ALIKE = 0.7, 0.25
"""The overlap of tints, from 0 to 1, that a side needs with the middle: this, or so much over the least."""


@dataclass(frozen=True)
class Advice:
    kind: Literal["cut-off", "blurred", "dark", "glare"]
    words: str


def judge_aim(image: Image, calibration: Calibration | None = None) -> list[Advice]:
    """What is wrong with the view, if anything. With no calibration, the board is the busy part of it."""
    small, _ = fit_within(image, _WORKING_SIZE)
    if np.percentile(strongest_channel(small)[::4, ::4], 97) < _DIMMEST:
        return [Advice("dark", "It is too dark. Turn on a lamp, and check that nothing covers the lens.")]
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    pose = calibration and align(small, calibration.chart, calibration.pose_as_taught(small))
    advice = []
    if sides := _spaces_out_of_view(pose, small) if pose else _sides_like_the_middle(small, grey):
        where = Message("{one} and {other}", one=sides[0], other=sides[-1]) if sides[1:] else sides[0]
        words = (
            Message("The board is cut off at the {sides}. Centre it, or raise the camera.", sides=where)
            if len(sides) < 3
            else "The board has no table showing around it. Centre it, or raise the camera."
        )
        advice.append(Advice("cut-off", words))
    if _sharpness(grey) < _SOFTEST:
        advice.append(
            Advice("blurred", "The picture is blurred. Wipe the lens, focus it and steady the arm.")
        )
    if _has_glare(small):
        advice.append(Advice("glare", "A light is glaring off the table. Move the lamp to one side."))
    return advice


def _spaces_out_of_view(pose: Pose, image: Array) -> list[str]:
    x, y = pose.to_picture(pose.chart.spaces).T
    gaps = {"left": x, "right": image.shape[1] - x, "top": y, "bottom": image.shape[0] - y}
    return [side for side, gap in gaps.items() if gap.min() < _ROOM_FOR_A_PIECE * PITCH * pose.scale]


def _sides_like_the_middle(image: Array, grey: Array) -> list[str]:
    """The sides at which the pattern and colours of the middle run out of the picture."""
    edges = cv2.Canny(cv2.GaussianBlur(grey, (3, 3), 0), _FAINT_EDGE, _PLAIN_EDGE) > 0
    height, width = edges.shape
    rows, columns = slice(height // 5, height - height // 5), slice(width // 5, width - width // 5)
    if (busyness := edges[rows, columns].mean()) < _BUSY:
        return []
    band = max(1, min(height, width) // 30)
    strips = {
        "left": np.s_[rows, :band],
        "right": np.s_[rows, -band:],
        "top": np.s_[:band, columns],
        "bottom": np.s_[-band:, columns],
    }
    middle = _palette(image[rows, columns])
    shared = {side: np.sqrt(_palette(image[strip]) * middle).sum() for side, strip in strips.items()}
    # Around a small board the middle holds table too, so each side is held against the least alike.
    enough = min(_SAME_PALETTE, min(shared.values()) + _MORE_ALIKE)
    return [
        side
        for side, strip in strips.items()
        if shared[side] > enough and edges[strip].mean() > _AS_BUSY * busyness
    ]


def _palette(image: Array) -> Array:
    """The share of the pixels that have each tint."""
    tints, _ = tint_and_tone(image[::2, ::2].reshape(-1, 3))
    counts = np.histogram2d(tints[:, 0], tints[:, 1], bins=20, range=[(-1.5, 1.5)] * 2)[0]
    return np.asarray(counts / max(counts.sum(), 1))


def _sharpness(grey: Array) -> float:
    """How much steeper the strongest edges are than they would be after a little more blur, from 0 up."""

    def steepest(sigma: float) -> float:
        smooth = cv2.GaussianBlur(grey, (0, 0), sigma)
        slope = cv2.magnitude(cv2.Sobel(smooth, cv2.CV_32F, 1, 0), cv2.Sobel(smooth, cv2.CV_32F, 0, 1))
        return float(np.percentile(slope[::2, ::2], 99.5)) + 4

    return steepest(0.6) / steepest(2.5) - 1


def _has_glare(image: Array) -> bool:
    """Whether a broad patch is burnt out and fades away at its rim. White print ends at a sharp edge."""
    palest = 255 - strongest_channel(255 - image)
    reach = max(2, max(palest.shape) // 60)
    burnt = cv2.morphologyEx((palest >= _BURNT).astype(np.uint8), cv2.MORPH_OPEN, disc(reach))
    rim = cv2.dilate(burnt, disc(reach // 2)) > burnt
    return bool(burnt.any() and (not rim.any() or np.percentile(palest[rim], 10) > _BRIGHT_RIM))
