"""Whether a frame follows on from the last."""

import cv2
import numpy as np
import pytest

from pi_companion.vision.tracking.continuity import Continuity, Step
from tests.vision.scenes import Scene, with_noise

CLEAN = Scene(die=(130, 500, 4, 10), noise=0).photo()


class Camera:
    def __init__(self, noise):
        self.continuity, self.noise, self.frames = Continuity(), noise, 0
        self.steps = [self.show() for _ in range(10)]

    def show(self, picture=CLEAN, *, again=False, after=1):
        self.frames += after
        if not again:
            self.last = with_noise(picture, self.noise, self.frames) if picture is CLEAN else picture
        return self.continuity.follow(self.last, self.frames / 10)


@pytest.mark.parametrize("noise", [0, 2])
def test_a_still_table_follows_on(noise):
    camera = Camera(noise)
    assert camera.steps == [Step.BREAK] + [Step.ONWARD] * 9
    assert (camera.continuity.tells_repeats, camera.continuity.blind) == (noise > 0, False)


def test_a_repeated_frame_is_nothing_new_and_in_the_end_it_is_blindness():
    camera = Camera(2)
    assert {camera.show(again=True) for _ in range(25)} == {Step.NOTHING_NEW}
    assert not camera.continuity.blind
    assert {camera.show(again=True) for _ in range(10)} == {Step.NOTHING_NEW}
    assert camera.continuity.blind
    assert (camera.show(), camera.continuity.blind) == (Step.BREAK, False)


@pytest.mark.parametrize("shape", [(1, 1), (1, 3000), (50, 2)])
def test_a_dot_or_a_sliver_is_no_picture(shape):
    camera = Camera(2)
    assert camera.show(np.full((*shape, 3), 200, np.uint8)) is Step.NOTHING_NEW
    assert (camera.continuity.blind, camera.show()) == (True, Step.BREAK)


def test_a_lamp_that_is_dimmed_under_a_noiseless_camera_does_not_leave_it_stuck():
    camera = Camera(0)
    for step in range(6):
        camera.show(cv2.convertScaleAbs(CLEAN, alpha=1 - step / 20))
    assert {camera.show(again=True) for _ in range(50)} == {Step.ONWARD}


@pytest.mark.parametrize(("frames", "step"), [(3, Step.ONWARD), (15, Step.AFTER_A_GAP), (40, Step.BREAK)])
def test_missing_frames(frames, step):
    assert Camera(2).show(after=frames) is step


@pytest.mark.parametrize(
    "picture",
    [
        cv2.flip(CLEAN, 1),
        cv2.flip(CLEAN, 0),
        cv2.flip(CLEAN, -1),
        cv2.rotate(CLEAN, 0),
        CLEAN[::2, ::2].copy(),
    ],
    ids=["mirrored", "flipped", "upside down", "on its side", "smaller"],
)
def test_another_view_is_a_break(picture):
    assert Camera(2).show(picture) is Step.BREAK


@pytest.mark.parametrize(("turned", "step"), [(False, Step.ONWARD), (True, Step.BREAK)])
def test_a_hand_that_comes_in_does_not_hide_that_a_bare_table_has_turned(turned, step):
    camera, table = Camera(0), np.full_like(CLEAN, 180)
    cv2.circle(table, (150, 400), 25, (20, 20, 20), cv2.FILLED)
    camera.show(table)
    reached_over = cv2.flip(table, -1) if turned else table.copy()
    reached_over[:150, :300] = 90
    assert camera.show(reached_over) is step


def test_darkness_is_blindness_and_then_a_break():
    camera = Camera(2)
    assert (camera.show(np.zeros_like(CLEAN)), camera.continuity.blind) == (Step.NOTHING_NEW, True)
    assert (camera.show(), camera.continuity.blind) == (Step.BREAK, False)
