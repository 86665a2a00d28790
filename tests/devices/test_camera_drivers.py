import sys
from itertools import islice
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import cv2
import numpy as np
import pytest

from pi_companion.devices.camera import discovery, find_camera, mains, pi_module, webcam
from pi_companion.devices.camera.exposure import ExposureHold
from pi_companion.errors import DeviceError


def brightness(pictures, count):
    return [int(picture[-1, -1, 0]) for picture in islice(pictures, count)]


@pytest.mark.parametrize(
    ("model", "mode", "shape"), [("2", (1640, 1232), (1232, 1640, 3)), ("3", (2304, 1296), (1066, 1896, 3))]
)
def test_the_sensor_mode_is_named_so_that_nothing_is_cropped(module, model, mode, shape):
    (module / "model").write_text(model)
    picture = next(pi_module.pictures(10))
    camera = sys.modules["picamera2"].Picamera2.latest
    assert camera.config["sensor"] == {"output_size": mode, "bit_depth": 10}
    assert camera.controls["FrameDurationLimits"] == (100_000, 100_000)
    assert (picture.shape, picture[0, 0].tolist()) == (shape, [255, 0, 0])

    camera.configure(camera.create_video_configuration(main={"size": (640, 480), "format": "RGB888"}))
    assert camera.capture_array()[0, 0].tolist() == [100, 100, 100], "an unnamed mode loses the corner"


@pytest.mark.parametrize(("model", "scans"), [("2", 0), ("3", 2)])
def test_exposure_ignores_a_passing_shadow_and_follows_a_lamp(module, model, scans):
    (module / "model").write_text(model)
    pictures = pi_module.pictures(10)
    assert brightness(pictures, 15) == [100] * 15
    (module / "lamp").write_text("0.5")
    assert brightness(pictures, 8) == [50] * 8
    (module / "lamp").write_text("1")
    assert brightness(pictures, 3) == [100] * 3
    (module / "lamp").write_text("4")
    assert brightness(pictures, 70)[-10:] == pytest.approx([100] * 10, abs=2)
    camera = sys.modules["picamera2"].Picamera2.latest
    assert (camera.controls["AwbEnable"], camera.scans) == (False, scans)


@pytest.mark.parametrize("model", ["2", "3"])
def test_a_lamp_in_a_dim_room_blinds_it_only_for_a_while(module, monkeypatch, model):
    monkeypatch.setattr(pi_module, "MOST_PIXELS", 64 * 48)
    (module / "model").write_text(model)
    pictures = pi_module.pictures(10)
    assert brightness(pictures, 15) == [100] * 15
    for lux in ("300", "1"):
        (module / "lamp").write_text(lux)
        assert brightness(pictures, 120)[-1] == pytest.approx(100, abs=3)
        assert sys.modules["picamera2"].Picamera2.latest.controls["AwbEnable"] is False


@pytest.mark.parametrize("level", [0, 255])
def test_a_clipped_picture_is_never_held(level):
    exposure = ExposureHold()
    assert not any(exposure.watch(np.full((64, 64, 3), level, np.uint8)) for _ in range(100))


@pytest.mark.parametrize(("hertz", "micros"), [(50, 10000), (60, 8333)])
def test_the_module_is_told_how_lamps_flicker(module, hertz, micros):
    next(pi_module.pictures(10, hertz))
    controls = sys.modules["picamera2"].Picamera2.latest.controls
    assert (controls["AeFlickerMode"], controls["AeFlickerPeriod"]) == (1, micros)


@pytest.mark.parametrize(
    ("setting", "zone", "language", "hertz"),
    [
        ("auto", "America/New_York", "en_GB.UTF-8", 60),
        ("auto", "US/Pacific", "C", 60),
        ("auto", "Asia/Seoul", "", 60),
        ("auto", "Europe/Berlin", "en_US.UTF-8", 50),
        ("auto", "America/Argentina/Buenos_Aires", "en_US.UTF-8", 50),
        ("auto", "Etc/UTC", "pt_BR.UTF-8", 60),
        ("auto", "Etc/UTC", "C.UTF-8", 50),
        ("60", "Asia/Tokyo", "ja_JP.UTF-8", 60),
        ("50", "America/New_York", "en_US.UTF-8", 50),
    ],
)
def test_the_mains_are_the_setting_or_else_the_countrys(
    tmp_path, monkeypatch, setting, zone, language, hertz
):
    (tmp_path / "localtime").symlink_to(tmp_path / "zoneinfo" / zone)
    monkeypatch.setattr(mains, "TIME_ZONE", tmp_path / "localtime")
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.setenv("LANG", language)
    assert mains.mains_hertz(setting) == hertz


def test_a_hand_that_stays_does_not_release_the_exposure():
    exposure, table = ExposureHold(), np.full((320, 320, 3), 100, np.uint8)
    assert sum(exposure.watch(table) for _ in range(20)) == 1
    table[:, :100] = 220
    assert not any(exposure.watch(table) for _ in range(100))


@pytest.mark.parametrize(
    ("state", "problem"), [("timeout", "stopped"), ("only a webcam", "No camera module")]
)
def test_a_module_that_fails_says_to_check_the_ribbon(module, state, problem):
    (module / "state").write_text(state)
    with pytest.raises(DeviceError, match=problem) as raised:
        next(pi_module.pictures(10))
    assert "ribbon" in raised.value.fix


@pytest.fixture
def capture(monkeypatch, tmp_path):
    capture = mock.create_autospec(cv2.VideoCapture, instance=True)
    capture.retrieve.return_value = (True, np.zeros((4, 4, 3), np.uint8))
    capture.path = str(tmp_path / "video0")
    (tmp_path / "video0").touch()
    monkeypatch.setattr(cv2, "VideoCapture", lambda path, backend: capture)
    return capture


@pytest.mark.parametrize(("its_rate", "decoded"), [(5, 50), (10, 100), (15, 100), (30, 100)])
def test_a_webcam_is_decoded_ten_times_a_second_until_it_is_unplugged(capture, clock, its_rate, decoded):
    capture.grab.side_effect = lambda: clock.advance(1 / its_rate) or clock.now() < 10.001
    with pytest.raises(DeviceError, match="stopped"):
        list(webcam.pictures(capture.path, 10, clock.now))
    assert capture.retrieve.call_count == pytest.approx(decoded, abs=1)
    assert capture.set.call_args_list[0] == mock.call(cv2.CAP_PROP_FOURCC, int.from_bytes(b"MJPG", "little"))


def test_a_webcam_that_will_not_open_is_busy(tmp_path):
    (tmp_path / "video0").touch()
    with pytest.raises(DeviceError, match="busy"):
        next(webcam.pictures(str(tmp_path / "video0"), 10))


def test_a_mac_is_given_time_to_allow_the_camera_and_a_refusal_is_explained(capture, clock, monkeypatch):
    monkeypatch.setattr(webcam, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(webcam, "time", SimpleNamespace(sleep=clock.advance))
    monkeypatch.setattr(webcam, "device_path", lambda _: Path(capture.path))
    monkeypatch.setattr(cv2, "VideoCapture", mock.Mock(return_value=capture))
    capture.isOpened.side_effect = lambda: clock.now() >= 8
    assert next(webcam.pictures("0", 10, clock.now)).shape == (4, 4, 3)
    capture.isOpened.side_effect = lambda: False
    with pytest.raises(DeviceError) as refused:
        next(webcam.pictures("0", 10, clock.now))
    assert "Privacy & Security" in refused.value.fix


def test_a_module_is_preferred_to_a_webcam_and_a_codec_is_neither(tmp_path, monkeypatch):
    def plug_in(number, name, driver, index):
        node = tmp_path / f"video{number}"
        (node / "device").mkdir(parents=True)
        (node / "device/driver").symlink_to(tmp_path / driver)
        (node / "name").write_text(f"{name}\n")
        (node / "index").write_text(f"{index}\n")

    monkeypatch.setattr(discovery, "VIDEO_DEVICES", tmp_path)
    plug_in(10, "bcm2835-codec-decode", "bcm2835-codec", 0)
    assert find_camera() is None
    plug_in(1, "HD Webcam", "uvcvideo", 1)
    plug_in(2, "HD Webcam", "uvcvideo", 0)
    assert find_camera() == "/dev/video2"
    plug_in(4, "rp1-cfe-csi2_ch0", "rp1-cfe", 0)
    assert find_camera() == "pi"
