"""Things with spots that are no dice."""

import cv2
import numpy as np
import pytest

from pi_companion.vision.dice import read_dice, reading
from pi_companion.vision.dice.networks import CHECKER
from training import checks, toys


def pictures_of(kind, count=12):
    rng = np.random.default_rng(1_000_002)
    for _ in range(count):
        picture = np.full((256, 256, 3), rng.uniform(0.15, 0.5, 3), np.float32)
        spin = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), 34)[:, :2]
        toys.lay(
            picture, kind(rng), np.array([128.0, 128.0]), spin, np.array([2.0, 3.0]), np.array([9.0, 6.0])
        )
        yield cv2.convertScaleAbs(picture, alpha=255)


def fooled_by(kind):
    return sum(any(die.value for die in read_dice(picture)) for picture in pictures_of(kind))


@pytest.mark.parametrize(
    "kind", [toys.dominoes, toys.playing_cards, toys.brick, toys.go_corner, toys.doll, toys.spotted_cloth]
)
def test_a_toy_is_hardly_ever_a_die(kind):
    """A square brick with four dark studs can be drawn very like one."""
    assert fooled_by(kind) <= (kind is toys.brick)


def test_dice_that_are_drawn_in_the_same_way_are_dice():
    assert fooled_by(toys.flat_dice) >= 10


def test_without_the_checker_dominoes_are_dice(monkeypatch):
    monkeypatch.setattr(reading, "chance_of_a_whole_die", lambda *_: 1)
    assert fooled_by(toys.dominoes) > 4


def test_the_checkers_lessons_match_the_checker_that_ships(tmp_path):
    checks.write_checks(tmp_path, seed=1_000_001, count=12, poses=8)
    crops, are_dice = checks.load_checks(tmp_path)
    answers = CHECKER(np.ascontiguousarray(checks.checker_batch(np.random.default_rng(0), crops))).ravel() > 0
    assert answers[are_dice].mean() > 0.85
    assert answers[~are_dice].mean() < 0.15
