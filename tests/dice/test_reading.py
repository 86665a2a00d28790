import csv
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from pi_companion.vision.dice import read_dice
from pi_companion.vision.dice.networks import FINDER, JUDGE
from training.scenes import ILLEGIBLE, SceneMaker
from training.sprites import PIPS

WHITE, BLACK, RED, FELT = (240, 244, 246), (25, 25, 25), (40, 30, 200), (70, 120, 60)


def table(width=480, height=360):
    return np.full((height, width, 3), FELT, np.uint8)


def draw_die(picture, centre, side, value, body=WHITE, ink=BLACK, degrees=20):
    """A flat drawing, unlike the ray-marched dice that the networks learnt from."""
    turn = np.exp(1j * np.radians(degrees)) * side / 2

    def fine(x, y):
        at = (complex(*centre) + complex(x, y) * turn) * 16
        return round(at.real), round(at.imag)

    for shift, colour in ((0.12, (35, 60, 30)), (0, body)):
        corners = np.array(
            [fine(x + shift, y + shift) for x, y in [(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)]]
        )
        cv2.fillPoly(picture, [corners], colour, cv2.LINE_AA, 4)
        cv2.polylines(picture, [corners], True, colour, round(side * 0.2), cv2.LINE_AA, 4)
    for x, y in PIPS[value]:
        cv2.circle(picture, fine(x * 0.52, y * 0.52), round(side * 1.45), ink, -1, cv2.LINE_AA, 4)
    return picture


def values(picture, side=None):
    return [die.value for die in read_dice(picture, side)]


@pytest.mark.parametrize("value", PIPS)
@pytest.mark.parametrize(("body", "ink"), [(WHITE, BLACK), (BLACK, WHITE), (RED, WHITE)])
def test_reads_every_face_of_light_dark_and_coloured_dice(value, body, ink):
    assert values(draw_die(table(), (200, 150), 44, value, body, ink)) == [value]


@pytest.mark.parametrize("side", [22, 31, 45, 64, 90, 130, 190, 300])
def test_finds_the_place_and_size_of_a_die_of_any_size(side):
    (die,) = read_dice(draw_die(table(640, 480), (330, 235), side, 5))
    assert (die.value, die.doubt) == (5, "")
    assert die.centre == pytest.approx((330, 235), abs=side * 0.1)
    assert die.side == pytest.approx(side, rel=0.2)


def test_reads_touching_dice_from_left_to_right():
    picture = table()
    for place, value in enumerate([6, 1, 4]):
        draw_die(picture, (150 + 53 * place, 180), 50, value, degrees=0)
    assert values(picture) == [6, 1, 4]


@pytest.mark.parametrize("expected_side", [30, 38, 48])
def test_a_rough_size_is_enough_to_read_a_small_crop(expected_side):
    assert values(draw_die(table(90, 80), (47, 38), 38, 3), expected_side) == [3]


def test_a_smeared_die_is_never_given_a_wrong_value():
    for value in PIPS:
        smeared = cv2.blur(draw_die(table(), (200, 150), 40, value), (17, 17))
        assert set(values(smeared, 40)) <= {value, None}


@pytest.mark.parametrize("shape", [(0, 0), (1, 1), (3, 900), (900, 3), (360, 480)])
@pytest.mark.parametrize("side", [None, 38])
def test_an_empty_picture_of_any_shape_has_no_dice(shape, side):
    assert read_dice(table(*shape), side) == []


def test_five_dice_set_out_like_a_five_are_five_dice():
    picture = table(640, 640)
    cv2.rectangle(picture, (140, 140), (500, 500), BLACK, -1)
    for value, (x, y) in zip([2, 3, 4, 5, 6], PIPS[5], strict=True):
        draw_die(picture, (320 + 95 * x, 320 + 95 * y), 56, value)
    assert sorted(values(picture)) == [2, 3, 4, 5, 6]


def test_dots_and_counters_are_not_dice():
    picture = table()
    for x in range(20, 240, 24):
        for y in range(20, 360, 24):
            cv2.circle(picture, (x, y), 5, WHITE, -1, cv2.LINE_AA)
    for y, colour in ((70, WHITE), (170, RED), (270, BLACK)):
        cv2.circle(picture, (360, y), 24, colour, -1, cv2.LINE_AA)
    assert values(picture) == []


def test_threads_can_read_at_once():
    pictures = [draw_die(table(200 + 40 * value), (100, 150), 40, value) for value in PIPS] * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(values, pictures)) == [[value] for value in PIPS] * 3


def test_reads_generated_scenes_that_it_never_trained_on():
    maker, verdicts = SceneMaker(seed=1_000_000, poses=30), Counter()
    for scene in (maker.scene() for _ in range(40)):
        dice = scene.things[scene.things[:, 3] > 0]
        verdicts["dice"] += (dice[:, 3] != ILLEGIBLE).sum()
        for die in read_dice(scene.picture):
            there = dice[np.hypot(*(dice[:, :2] - die.centre).T) < die.side / 2, 3]
            if die.value and ILLEGIBLE not in there:
                verdicts["right" if die.value in there else "wrong"] += 1
    assert verdicts["right"] > 0.85 * verdicts["dice"]
    assert verdicts["wrong"] < 0.02 * verdicts["dice"]


@pytest.mark.thorough
def test_reads_real_photographs(shared):
    folder, verdicts = shared / "dice-photos", Counter()
    rows = list(csv.DictReader((folder / "labels.csv").read_text().splitlines()))
    for row in rows:
        true, read = Counter(map(int, row["values"].split())), values(cv2.imread(str(folder / row["file"])))
        verdicts["right"] += Counter(read) == true
        verdicts["wrong"] += bool(Counter(filter(None, read)) - true)
    assert verdicts["right"] >= 0.92 * len(rows)
    assert verdicts["wrong"] <= 0.02 * len(rows)


def test_the_networks_stay_under_two_megabytes():
    assert FINDER.path.stat().st_size + JUDGE.path.stat().st_size < 2_000_000
