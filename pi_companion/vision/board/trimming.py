"""A taught board's photo with nothing in it but the board, fit to give to another family."""

from dataclasses import replace

import cv2
import numpy as np

from pi_companion.vision.board.chart import pitch_of
from pi_companion.vision.calibration import Calibration

_MARGIN = 1.1
"""In steps between spaces, from the middles of the outermost. It takes in the board's own edge."""


def trimmed(calibration: Calibration) -> Calibration:
    """The rest is painted over and not cut off, as the camera's slant is judged from the whole frame."""
    if calibration.flat or calibration.is_loose:
        return calibration
    photo, outline = (
        calibration.reference,
        cv2.convexHull(np.array(calibration.spaces).round().astype(np.int32)),
    )
    board = np.zeros(photo.shape[:2], np.uint8)
    cv2.fillConvexPoly(board, outline, (1,))
    cv2.polylines(board, [outline], True, (1,), round(2 * _MARGIN * pitch_of(calibration.spaces)))
    plain = np.array(cv2.mean(photo, board)[:3], np.uint8)
    return replace(calibration, reference=np.where(board[..., None], photo, plain))
