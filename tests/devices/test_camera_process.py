"""Real child processes, on the fake picamera2."""

import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from pi_companion.devices.camera import open_camera, slot, supervisor
from pi_companion.devices.camera.supervisor import LONGEST_RETRY_SECONDS, STALL_SECONDS
from pi_companion.store.files import write_atomically

PATIENCE_SECONDS = 60


def until(condition):
    """Wait for another process. The limit is there only so that a failure ends."""
    give_up = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < give_up
    return result


def set_state(module, state):
    write_atomically(module / "state", state.encode())


def failure_of(camera):
    return until(lambda: camera.read(0.02) is None and camera.failure)


def comes_back(camera, module, clock):
    set_state(module, "")
    clock.advance(LONGEST_RETRY_SECONDS)
    until(lambda: camera.read(0.02))
    return camera.fault is None


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def open_files():
    """Windows counts threads and locks among them, and keeps some for later."""
    return 0 if sys.platform == "win32" else psutil.Process().num_fds()


@pytest.fixture
def connect(module, clock):
    (module / "frame seconds").write_text("0.02")
    cameras = []

    def open_with(state="", source="pi", mains="auto"):
        set_state(module, state)
        cameras.append(open_camera(source, clock, mains))
        return cameras[-1]

    yield open_with
    for camera in cameras:
        camera.close()


def test_the_mains_setting_reaches_the_module(connect, module):
    camera = connect(mains="60")
    until(lambda: camera.read(0.02))
    assert (module / "flicker").read_text() == "8333"


def test_pictures_arrive_whole_and_closing_leaves_nothing_behind(connect, module, clock):
    files_before = open_files()
    camera = connect()
    frame = until(lambda: camera.read(0.02))
    assert (frame.image.shape, camera.fault) == ((1232, 1640, 3), None)
    assert (frame.image[0, 0].tolist(), frame.image[-1, -1].tolist()) == ([255, 0, 0], [100, 100, 100])
    camera.close()
    assert not psutil.pid_exists(int((module / "pid").read_text()))
    assert open_files() <= files_before
    assert camera.read(0) is None


def test_a_frame_that_waited_to_be_read_has_the_time_when_it_came(connect, clock, monkeypatch):
    camera = connect()
    monkeypatch.setattr(supervisor, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + 100))
    clock.advance(2)
    assert until(lambda: camera.read(0.02)).at <= 2 - 100


def test_a_picture_is_taken_from_the_slot_once_with_its_own_time_and_shape():
    with slot.new() as (ours, name), slot.join(name) as theirs:
        for came_at, shape in [(1.5, (4, 6, 3)), (1.6, (2, 3, 3))]:
            slot.put(theirs, np.ones(shape, np.uint8), came_at)
        picture, came_at = slot.take(ours, after=1.4)
        assert (picture.shape, came_at) == ((2, 3, 3), 1.6)
        assert slot.take(ours, after=came_at) is None
    assert not Path(name).exists()


def test_the_wrong_numpy_is_named_with_its_fix(connect):
    failure = failure_of(connect("wrong numpy"))
    assert "dtype size changed" in str(failure)
    assert "NumPy. Run the installer again" in failure.fix


def test_a_hung_camera_is_restarted_while_the_buttons_carry_on(connect, module, clock, pins, panel):
    camera = connect()
    until(lambda: camera.read(0.02))
    hung = int((module / "pid").read_text())
    set_state(module, "hang")
    until(lambda: camera.read(0.02) is None and (module / "hung").exists() and camera.read(0) is None)
    pins.down("go")
    clock.advance(STALL_SECONDS)
    assert camera.read(0) is None
    assert camera.fault == "The camera stopped sending pictures."
    assert [press.button for press in panel.poll()] == ["go"]
    assert comes_back(camera, module, clock)
    assert not psutil.pid_exists(hung)


def test_no_camera_process_survives_its_parent(module):
    set_state(module, "hang")
    script = (
        "from pi_companion.devices import camera, clock;"
        "held = camera.open_camera('pi', clock.SystemClock()); input()"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE) as parent:
        until(lambda: time.sleep(0.02) or (module / "hung").exists())
        parent.kill()
    child = int((module / "pid").read_text())
    assert until(lambda: has_ended(child))


def test_a_busy_camera_is_tried_again(connect, module, clock):
    camera = connect("busy")
    assert str(failure_of(camera)) == "The camera is busy."
    assert comes_back(camera, module, clock)


@pytest.mark.parametrize(
    ("state", "problem"),
    [("unplugged", "No camera module"), ("crash", "crashed"), ("broken", "Input/output error")],
)
def test_a_fault_is_named_and_clears_when_the_camera_returns(connect, module, clock, state, problem):
    camera = connect(state)
    failure = failure_of(camera)
    assert problem in str(failure)
    assert failure.fix
    assert comes_back(camera, module, clock)


@pytest.mark.skipif(sys.platform != "linux", reason="only there has a webcam a path")
def test_a_missing_webcam_is_named(connect, tmp_path):
    assert "There is no webcam" in str(failure_of(connect(source=str(tmp_path / "video7"))))
