"""Draws and reads the ArUco markers on the cards that are held up to the camera. The rules name them."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from pi_companion.vision.sightings import Image

_CELLS = 7
_LONGEST_SIDE = 960

# OpenCV 4.7 replaced the ArUco API. On 4.6 the new `DetectorParameters()` exists but crashes the
# process, so the choice goes by `ArucoDetector`, which only the new API has.
_aruco: Any = cv2.aruco


def _has_detector_class() -> bool:
    return hasattr(_aruco, "ArucoDetector")


@cache
def _dictionary() -> Any:
    return _aruco.getPredefinedDictionary(_aruco.DICT_5X5_50)


def draw_marker(number: int) -> NDArray[np.bool_]:
    """Its cells, border included: True where it is dark."""
    draw = _aruco.generateImageMarker if _has_detector_class() else _aruco.drawMarker
    return np.asarray(draw(_dictionary(), number, _CELLS) == 0, dtype=bool)


def _marker_numbers(grey: NDArray[Any]) -> set[int]:
    modern = _has_detector_class()
    settings = _aruco.DetectorParameters() if modern else _aruco.DetectorParameters_create()
    # One threshold, where the default tries three, and no outline too small to be read anyway.
    settings.adaptiveThreshWinSizeMin = settings.adaptiveThreshWinSizeMax = 15
    settings.minMarkerPerimeterRate = 0.08
    settings.polygonalApproxAccuracyRate = 0.05
    settings.perspectiveRemovePixelPerCell = 6
    settings.perspectiveRemoveIgnoredMarginPerCell = 0.2
    if modern:
        _, numbers, _ = _aruco.ArucoDetector(_dictionary(), settings).detectMarkers(grey)
    else:
        _, numbers, _ = _aruco.detectMarkers(grey, _dictionary(), parameters=settings)
    return set() if numbers is None else set(numbers.ravel().tolist())


def card_in_view(image: Image, markers: Mapping[int, str], *, mirrored: bool = False) -> str | None:
    """The name of the one known marker in view. None if there is none, or two that differ."""
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    while max(grey.shape) > 2 * _LONGEST_SIDE:
        grey = cv2.pyrDown(grey)
    if (shrink := _LONGEST_SIDE / max(grey.shape)) < 1:
        grey = cv2.resize(grey, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_LINEAR)
    names = [
        markers[number]
        for number in _marker_numbers(cv2.flip(grey, 1) if mirrored else grey)
        if number in markers
    ]
    return names[0] if len(names) == 1 else None
