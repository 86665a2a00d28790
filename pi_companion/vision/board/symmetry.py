"""Which way round a board lies, if it is the same from every side but for its colours."""

import cv2
import numpy as np

from pi_companion.vision.board.lighting import logarithm
from pi_companion.vision.board.pose import Pose
from pi_companion.vision.pixels import Array, project
from pi_companion.vision.sightings import Image

_AROUND = np.array([(0, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)]) * 12
"""Chart pixels from a space's middle to where its colour is taken. A piece seldom covers all of them."""
_USUAL_MISFIT = 0.25
"""On a log scale. A larger one is another colour, or a piece, and counts no more for being larger still."""
_CLEAR_LEAD = 0.01
"""The share of the board's spaces that must fit better."""


def better_way_round(image: Image, pose: Pose) -> Pose | None:
    """The board turned or mirrored, if its colours then fit plainly better."""
    chart = pose.chart
    if not chart.symmetries:
        return None
    points = (chart.spaces[:, None] + _AROUND).reshape(-1, 2)
    printed = _colours(chart.picture, points)
    as_it_lies, *others = (
        _misfit(printed, _colours(image, pose.to_picture(project(each, points))))
        for each in (np.eye(3), *chart.symmetries)
    )
    best = int(np.argmin(others))
    if others[best] > as_it_lies - _CLEAR_LEAD:
        return None
    seen = pose.to_picture(project(chart.symmetries[best], chart.spaces))
    return Pose(chart, cv2.findHomography(chart.spaces, seen)[0])


def _colours(picture: Array, points: Array) -> Array:
    """Log colours with their brightness halved, since shade alters that most."""
    x, y = np.clip(points.round().astype(int), 0, np.subtract(picture.shape[1::-1], 1)).T
    logs = logarithm(picture[y, x])
    return np.asarray(logs - logs.mean(axis=1, keepdims=True) / 2)


def _misfit(printed: Array, seen: Array) -> float:
    """The share of the points that are another colour, once the lamp's is taken out."""
    change = seen - printed
    squares = np.square(change - np.median(change, axis=0)).sum(axis=1)
    return float(np.mean(squares / (squares + _USUAL_MISFIT**2)))
