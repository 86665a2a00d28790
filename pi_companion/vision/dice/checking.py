"""The third look, from further back: whether a face is a whole die's, or part of something else."""

import numpy as np

from pi_companion.vision.dice.finding import Candidate
from pi_companion.vision.dice.networks import CHECKER, cut_out, judge_input
from pi_companion.vision.sightings import Image


def chance_of_a_whole_die(image: Image, place: Candidate) -> float:
    crop = cut_out(image, place.x, place.y, place.side, wide=True)
    log_odds = CHECKER(np.ascontiguousarray(judge_input(np.stack([crop, crop[::-1]])))).mean()
    return float(1 / (1 + np.exp(-log_odds.clip(-20, 20))))
