import cv2
import numpy as np
import pytest

from pi_companion.cli import main
from pi_companion.devices.clock import ManualClock
from pi_companion.virtual.rough_camera import FAULTS, RoughCamera
from pi_companion.virtual.table import VirtualTable

SPECKLED = cv2.resize(np.random.default_rng(0).integers(60, 180, (50, 80, 3), np.uint8), (320, 200))
GREY = np.full_like(SPECKLED, 128)
SPECKLED.flags.writeable = GREY.flags.writeable = False


def filmed(faults, image=SPECKLED, seed=1, rate=10, seconds=25):
    camera = RoughCamera(faults, seed)
    return np.array([camera.film(image, frame / rate) for frame in range(seconds * rate)])


def test_a_seed_fixes_the_film():
    assert np.array_equal(filmed(FAULTS, seconds=4), filmed(FAULTS[::-1], seconds=4))
    assert not np.array_equal(filmed(FAULTS, seconds=4), filmed(FAULTS, seed=2, seconds=4))


def test_with_no_faults_the_picture_is_untouched():
    assert RoughCamera(()).film(SPECKLED, 3) is SPECKLED


def test_the_film_is_the_same_at_any_frame_rate():
    slow, quick = filmed(FAULTS, rate=5, seconds=10), filmed(FAULTS, rate=30, seconds=10)
    assert cv2.absdiff(slow, quick[::6]).mean() < 1


def test_sway_moves_the_picture_a_little():
    clean = np.float32(SPECKLED[..., 0])
    shifts = [np.hypot(*cv2.phaseCorrelate(clean.copy(), np.float32(f[..., 0]))[0]) for f in filmed(["sway"])]
    assert 0.3 < max(shifts) < 4


def test_the_onlooker_stays_at_the_edge_but_the_shadow_reaches_further():
    frames = filmed(["onlooker"], GREY)
    inner = frames[:, 20:-20]
    assert 95 < inner.min() < 110 and np.ptp(inner, axis=3).max() == 0
    assert np.ptp(frames, axis=3).max() > 20


def test_exposure_makes_up_for_a_dark_sleeve_but_not_at_once():
    camera, sleeve = RoughCamera(["exposure"], 1), GREY.copy()
    sleeve[:, :80] = 20
    levels = [camera.film(sleeve if frame else GREY, frame / 10)[0, -1, 1] for frame in range(15)]
    assert levels[0] == 128 < levels[1] < 145 < levels[-1]


def test_focus_is_lost_briefly():
    blurred = [not np.array_equal(frame, SPECKLED) for frame in filmed(["focus"])]
    assert 0.02 < np.mean(blurred) < 0.12


def test_flicker_is_level_bands_that_roll():
    first, *_, last = filmed(["flicker"], GREY, seconds=1)
    assert np.ptp(first, axis=1).max() <= 1 and np.ptp(first) >= 10
    assert not np.array_equal(first, last)


@pytest.mark.usefixtures("noiseless")
def test_the_table_films_through_the_chosen_faults():
    clock = ManualClock()
    table = VirtualTable(clock, seed=1)

    def picture(faults):
        table.roughen(faults)
        clock.advance(0.1)
        return table.camera.read(0).image

    clean, rough, clean_again = picture([]), picture(["Flicker "]), picture([])
    assert np.array_equal(clean, clean_again) and rough.mean() < clean.mean() - 2


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["demo", "--rough", "fog"], "no fault 'fog'"),
        (["play", "--rough", "--camera", "0"], "Leave out --camera"),
    ],
)
def test_a_mistaken_flag_is_explained(words, cause, capsys):
    assert main(words) == 2
    assert cause in capsys.readouterr().err
