"""Small picture operations that the rest of vision shares."""

from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
"""OpenCV's own annotations lose the element type, so working arrays don't claim one."""
Window = tuple[slice, slice]
"""Rows and columns."""
_THREE_IN_A_ROW = np.ones((1, 3), np.uint8)


@cache
def disc(radius: int) -> Array:
    """A round structuring element."""
    y, x = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    return np.asarray(x * x + y * y <= (radius + 0.4) ** 2, np.uint8)


def shrink(image: Array, factor: int) -> Array:
    """Average each square of `factor` pixels, dropping any remainder at the right and bottom."""
    if factor <= 1:
        return image
    height, width = max(1, image.shape[0] // factor), max(1, image.shape[1] // factor)
    return cv2.resize(
        image[: height * factor, : width * factor], (width, height), interpolation=cv2.INTER_AREA
    )


def fit_within(image: Array, longest: int) -> tuple[Array, float]:
    """The picture with no side over `longest`, and the scale at which it now is."""
    scale = longest / max(image.shape[:2])
    if scale >= 1:
        return image, 1.0
    size = max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale))
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA), scale


def strongest_channel(image: Array) -> Array:
    """Spreading each value to its neighbours in memory takes half the time of splitting the channels."""
    spread = cv2.dilate(image.reshape(len(image), -1), _THREE_IN_A_ROW)
    return cv2.extractChannel(spread.reshape(image.shape), 1)


def edges_of(picture: Array) -> Array:
    return strongest_channel(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, disc(1)))


def project(homography: Array, points: Array) -> Array:
    """Where a 3 by 3 matrix takes n by 2 points."""
    mapped = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(mapped[:, :2] / mapped[:, 2:])


def shift_by(offset: Array) -> Array:
    """The homography that only moves a picture."""
    return np.array([[1.0, 0, offset[0]], [0, 1, offset[1]], [0, 0, 1]])


def window(centre: Array | tuple[float, float], reach: float) -> Window:
    """Rows and columns within `reach` of a point, cut short at the top and left of the picture."""
    x, y = centre
    return (
        slice(max(0, round(y - reach)), max(0, round(y + reach) + 1)),
        slice(max(0, round(x - reach)), max(0, round(x + reach) + 1)),
    )


def paint_disc(image: Array, centre: Array | tuple[float, float], radius: float, value: float) -> None:
    cv2.circle(image, (round(centre[0]), round(centre[1])), round(radius), (value,), cv2.FILLED)


def use_one_core() -> None:
    """On pictures this small, OpenCV's worker threads spend more on waiting than they save."""
    cv2.setNumThreads(1)
