"""The third look, from further back: whether a face is a whole die's, or part of something else."""

import numpy as np

from pi_companion.vision.dice.finding import Candidate
from pi_companion.vision.dice.networks import CHECKER, cut_out, judge_input
from pi_companion.vision.sightings import Image

_VIEWS = [(0.0, 1.0), (0.8, 0.85)]
"""The turn, in radians, and the zoom of each look."""


def chance_of_a_whole_die(image: Image, place: Candidate) -> float:
    crops = [cut_out(image, place.x, place.y, place.side * zoom, turn, wide=True) for turn, zoom in _VIEWS]
    log_odds = CHECKER(np.ascontiguousarray(judge_input(np.stack(crops)))).mean()
    return float(1 / (1 + np.exp(-log_odds.clip(-20, 20))))
