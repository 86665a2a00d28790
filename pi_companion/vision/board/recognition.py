"""Which of the known boards is under the camera."""

from collections.abc import Mapping

from pi_companion.vision.board.alignment import Search
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.sightings import Image


def recognise(image: Image, calibrations: Mapping[str, Calibration]) -> str | None:
    """The key of the board that the picture shows, any way round, or None."""
    search = Search(image)
    for thorough in (False, True):
        search.thorough = thorough
        matches = {
            key: found[1] for key, board in calibrations.items() if (found := search.find(board.chart))
        }
        if matches:
            return max(matches, key=matches.__getitem__)
    return None
