"""The webcam's driver over a fake of V4L2's two calls for controls."""

import errno

import cv2
import numpy as np
import pytest

from pi_companion.devices.camera import open_camera, webcam, webcam_controls
from pi_companion.devices.camera.webcam_controls import CONTROL, EXPOSURE, FOCUS, GET_CONTROL, WHITE_BALANCE

HAS = (FOCUS, EXPOSURE, WHITE_BALANCE)
STALE = 40
BOARD = np.random.default_rng(0).integers(60, 140, (16, 16, 1)).repeat(8, 0).repeat(8, 1).repeat(3, 2)


class FakeWebcam:
    """Each automatic closes on 100 by a fifth a frame. `manner` is what it does on being switched off.

    It `stays`; or `reverts` to the last manual value; or `forgets`, and doesn't tell what it had reached.
    """

    def __init__(self, manner):
        self.manner, self.lamp, self.distance = manner, 1.0, 100
        self.reached = dict.fromkeys(HAS, 30.0)
        self.switches = {automatic.switch: automatic.off for automatic in HAS}
        self.power_line = None

    @property
    def held(self):
        return [automatic for automatic in HAS if self.switches[automatic.switch] == automatic.off]

    def ioctl(self, _device, request, packed):
        control, value = CONTROL.unpack(packed)
        if control == webcam_controls.POWER_LINE_FREQUENCY:
            self.power_line = value
            return packed
        automatic = next((one for one in HAS if control in (one.switch, one.value)), None)
        if automatic is None:
            raise OSError(errno.EINVAL, "Invalid argument")
        if request == GET_CONTROL:
            return CONTROL.pack(
                control, round(self.reached[automatic]) if self.manner == "reverts" else STALE
            )
        if control == automatic.value:
            self.reached[automatic] = value
        else:
            self.switches[control] = value
            if value == automatic.off and self.manner != "stays":
                self.reached[automatic] = STALE
        return packed

    def retrieve(self):
        for automatic, right in zip(HAS, (self.distance, 100 / self.lamp, 100), strict=True):
            if automatic not in self.held:
                self.reached[automatic] += (right - self.reached[automatic]) / 5
        focus, exposure, blue = (self.reached[automatic] for automatic in HAS)
        picture = cv2.GaussianBlur(BOARD.astype(np.float32), (0, 0), 0.3 + abs(focus - self.distance) / 15)
        picture *= self.lamp * exposure / 100 * np.array([blue / 100, 1, 1])
        return True, picture.clip(0, 255).astype(np.uint8)

    def grab(self):
        return True

    def set(self, _property, _value):
        return True


@pytest.fixture
def plug_in(monkeypatch, tmp_path):
    def plug(manner):
        camera = FakeWebcam(manner)
        camera.path = tmp_path / "video0"
        camera.path.touch()
        monkeypatch.setattr(webcam, "_open", lambda source, now: camera)
        monkeypatch.setattr("fcntl.ioctl", camera.ioctl)
        seconds = iter(range(10**6))
        pictures = webcam.pictures(str(camera.path), 10, lambda: next(seconds), mains_hertz=60)
        camera.error_after = lambda count: np.abs([next(pictures) for _ in range(count)][-1] - BOARD).mean()
        return camera

    return plug


@pytest.mark.parametrize("manner", ["stays", "reverts"])
def test_it_settles_and_is_held_until_the_light_changes_or_the_arm_is_moved(plug_in, manner):
    camera = plug_in(manner)
    assert camera.error_after(200) < 3
    assert (camera.held, camera.power_line) == (list(HAS), 2)
    camera.lamp = 0.5
    assert camera.error_after(8) > 40, "a passing shadow is not followed"
    for camera.lamp, camera.distance in ((5, 100), (1, 100), (1, 160)):
        assert camera.error_after(250) < 3
    assert camera.held == list(HAS)


def test_a_webcam_that_cannot_be_held_is_left_to_itself(plug_in):
    camera = plug_in("forgets")
    camera.error_after(500)
    assert max(camera.error_after(1) for _ in range(100)) < 3
    assert camera.held == []


def test_closing_gives_the_webcam_back(plug_in, clock):
    camera = plug_in("stays")
    camera.error_after(60)
    assert camera.held == list(HAS)
    open_camera(str(camera.path), clock).close()
    assert camera.held == []
