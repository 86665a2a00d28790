import cv2
import numpy as np
import pytest

from pi_companion.devices.camera import phone
from pi_companion.devices.camera.phone import CameraTakenError, PhoneCamera, TooFastError
from pi_companion.devices.clock import ManualClock
from pi_companion.errors import UserError


def scene(seed=1):
    blotches = np.random.default_rng(seed).integers(0, 255, (6, 8, 3), np.uint8)
    return cv2.resize(blotches, (320, 240))


def jpeg(picture):
    return cv2.imencode(".jpg", picture)[1].tobytes()


def is_like(frame, picture):
    return frame.image.shape == picture.shape and cv2.absdiff(frame.image, picture).mean() < 4


@pytest.fixture
def clock():
    return ManualClock()


@pytest.fixture
def camera(clock):
    return PhoneCamera(clock)


@pytest.fixture
def send(camera, clock):
    def send(picture, sender="mine", **options):
        clock.advance(0.1)
        camera.offer(sender, picture if isinstance(picture, bytes) else jpeg(picture), **options)

    return send


def test_a_slow_reader_gets_the_newest_picture_and_no_backlog(camera, send, clock):
    for seed in range(5):
        send(scene(seed))
    frame = camera.read(0)
    assert is_like(frame, scene(4)) and frame.at == clock.now()
    assert camera.read(0) is None


def test_the_fault_follows_the_phone_as_it_comes_and_goes(camera, send, clock):
    assert camera.fault == phone.NO_PHONE_YET
    send(scene())
    assert camera.fault is None
    clock.advance(phone.STALL_SECONDS + 0.1)
    assert camera.fault == phone.PHONE_GONE
    send(scene())
    assert camera.fault is None


def test_the_table_stays_put_however_the_screen_turns(camera, send):
    for quarter_turns in (0, 1, 1, 3, 2, 0, 2, 1, 0):
        send(np.rot90(scene(), quarter_turns))
        assert is_like(camera.read(0), scene()), quarter_turns


def test_a_hand_over_half_the_table_turns_nothing(camera, send):
    covered = scene()
    covered[:, :160] = (120, 150, 200)
    for picture in (scene(), covered, scene(), np.zeros_like(covered), scene()):
        send(picture)
        assert is_like(camera.read(0), picture)


def test_a_second_phone_has_the_camera_only_if_it_insists_or_the_first_has_gone(camera, send, clock):
    send(scene(1), "first")
    with pytest.raises(CameraTakenError):
        send(scene(2), "second")
    assert is_like(camera.read(0), scene(1))
    send(scene(2), "second", take_over=True)
    with pytest.raises(CameraTakenError):
        send(scene(1), "first")
    assert is_like(camera.read(0), scene(2))
    clock.advance(phone.STALL_SECONDS)
    send(scene(3), "first")
    assert is_like(camera.read(0), scene(3))


def test_the_rate_is_bounded(camera, clock):
    taken = 0
    for _ in range(64):
        clock.advance(1 / 64)
        try:
            camera.offer("mine", jpeg(scene()))
        except TooFastError:
            continue
        taken += 1
    assert 10 <= taken <= phone.MOST_A_SECOND


def claiming_to_be(side):
    whole = jpeg(scene())
    size = whole.index(b"\xff\xc0") + 5
    return whole[:size] + side.to_bytes(2) * 2 + whole[size + 4 :]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "whole JPEG"),
        (cv2.imencode(".png", scene())[1].tobytes(), "whole JPEG"),
        (jpeg(scene())[:3000], "whole JPEG"),
        (claiming_to_be(60_000), "60000 by 60000"),
        (jpeg(scene()[:8]), "320 by 8"),
    ],
    ids=["empty", "png", "cut short", "vast", "sliver"],
)
def test_a_bad_picture_is_refused_with_its_cause(camera, send, body, cause):
    with pytest.raises(UserError, match=cause):
        send(body)
    assert camera.read(0) is None
