"""Real child processes and the real FFmpeg, reading streams that the tests serve."""

from contextlib import closing

import cv2
import psutil
import pytest

from pi_companion.cli import main
from pi_companion.devices.camera import open_camera, stream
from pi_companion.devices.camera.stream_address import is_at_home, is_stream, name_stream
from pi_companion.devices.camera.supervisor import LONGEST_RETRY_SECONDS, STALL_SECONDS
from pi_companion.errors import DeviceError
from pi_companion.store.files import default_home
from pi_companion.web.auth.certificate import certificate_for
from tests.devices.stream_servers import H264, PASSWORD, Mjpeg, Rtsp, number_of, streaming, transport_stream
from tests.devices.test_camera_process import failure_of, until


def shows(camera, level):
    return until(lambda: (frame := camera.read(0.02)) and abs(frame.image.mean() - level) < 4)


def test_an_mjpeg_stream_is_followed_through_a_drop_and_a_hang(clock, caplog, capfd):
    with (
        streaming(Mjpeg) as app,
        closing(open_camera(f"http://mum:{PASSWORD}@{app.address}/video", clock)) as camera,
    ):
        assert shows(camera, 60)
        app.state = "drop"
        assert str(failure_of(camera)) == f"The stream at {app.address} has stopped."
        app.state, app.level = "", 180
        clock.advance(LONGEST_RETRY_SECONDS)
        assert shows(camera, 180) and camera.fault is None
        app.state = "hang"
        until(lambda: clock.advance(STALL_SECONDS) or (camera.read(0.02) is None and camera.failure))
        assert "app is running" in camera.failure.fix
    assert PASSWORD not in caplog.text + "".join(capfd.readouterr())


def test_an_rtsp_stream_is_read(clock, tmp_path):
    with (
        streaming(Rtsp, transport_stream(tmp_path / "film.ts", 140)) as app,
        closing(open_camera(f"RTSP://{app.address}/live", clock)) as camera,
    ):
        assert shows(camera, 140)


@pytest.mark.skipif(not hasattr(cv2, "CAP_PROP_N_THREADS"), reason="OpenCV 4.6 can't be told")
def test_an_h264_stream_lags_by_one_frame_at_most_with_sixteen_cores(clock, monkeypatch):
    monkeypatch.setenv("OPENCV_FFMPEG_THREADS", "16")
    with streaming(H264) as app, closing(open_camera(f"rtsp://{app.address}/live", clock)) as camera:

        def catches_up(frames):
            """Frames that come in a rush are skipped, so they are sent until one gets through."""
            for sent in frames:
                app.cues.put(sent)
                if any(number_of(frame) >= sent - 1 for frame in iter(lambda: camera.read(0.3), None)):
                    return True
            return False

        for sent in range(45):  # FFmpeg studies the first few.
            app.cues.put(sent)
        until(lambda: camera.read(0.02))
        assert catches_up(range(45, 60))


@pytest.mark.parametrize(("handler", "scheme"), [(Mjpeg, "https"), (Rtsp, "rtsps")])
def test_a_camera_at_home_may_have_made_its_own_certificate(clock, tmp_path, handler, scheme):
    film, certificate = transport_stream(tmp_path / "film.ts", 60), certificate_for(tmp_path, ["camera"])
    with (
        streaming(handler, film, certificate) as app,
        closing(open_camera(f"{scheme}://mum:{PASSWORD}@{app.address}/video", clock)) as camera,
    ):
        assert until(lambda: camera.read(0.02) or camera.failure) and camera.failure is None


def test_only_a_host_on_the_home_network_is_excused_a_signed_certificate():
    assert all(
        is_at_home(f"https://{host}/") for host in ("192.168.1.6", "cam", "cam.local", "cam.fritz.box")
    )
    assert not any(is_at_home(f"https://{host}/") for host in ("cam.example", "cam.local.example", "1.2.3.4"))


def test_a_kept_streams_password_is_on_no_command_line(clock, caplog):
    with streaming(Mjpeg) as app:
        (default_home() / "stream.txt").write_text(
            f"http://mum:{PASSWORD}@{app.address}/video\r\n", "utf-8-sig"
        )
        with closing(open_camera("stream", clock)) as camera:
            assert shows(camera, 60)
            commands = " ".join(word for child in psutil.Process().children() for word in child.cmdline())
    assert "camera.worker" in commands and PASSWORD not in commands and not caplog.text


def test_with_no_stream_kept_it_says_where_to_put_one(home, capsys):
    assert main(["doctor", "--quick", "--camera", "stream"]) == 2
    assert str(home / "stream.txt") in capsys.readouterr().err


def test_a_wrong_password_is_a_fault_that_does_not_repeat_it(clock, caplog, capfd, monkeypatch):
    monkeypatch.setenv("OPENCV_FFMPEG_LOGLEVEL", "56")
    with (
        streaming(Mjpeg) as app,
        closing(open_camera(f"http://mum:sesame@{app.address}/video?pwd=sesame", clock)) as camera,
    ):
        assert str(failure_of(camera)) == f"The stream at {app.address} can't be opened."
    assert app.address in caplog.text
    assert "sesame" not in caplog.text + "".join(capfd.readouterr())


def test_a_server_that_never_answers_is_given_up_on(monkeypatch):
    monkeypatch.setattr("os.environ", {})
    monkeypatch.setattr(stream, "OPEN_SECONDS", 1)
    with streaming(Mjpeg) as app, pytest.raises(DeviceError, match="can't be opened"):
        app.state = "hang"
        next(stream.pictures(f"http://{app.address}/video", 10))


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("ftp://mum:sesame@127.0.0.1/video", "begins with http://"),
        ("mum:sesame@127.0.0.1:8080/video", "begins with http://"),
        ("127.0.0.1:8080/video?pwd=sesame", "begins with http://"),
        ("rtsp://mum:sesame/2@127.0.0.1/live", "%2F"),
        ("http:///sesame", "no host"),
        ("http://127.0.0.1/sesame\udce9", "can be read"),
    ],
)
def test_a_mistyped_address_is_explained_and_not_repeated(address, cause, capsys):
    assert main(["play", "--camera", address]) == 2
    complaint = capsys.readouterr().err
    assert cause in complaint and "sesame" not in complaint


def test_half_a_password_is_never_taken_for_the_host():
    assert name_stream("rtsp://mum:1234/56@camera/live") == "The stream"


def test_a_video_with_an_odd_name_is_still_a_video(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game 18:30@home.mp4").touch()
    assert not any(map(is_stream, ["game 18:30@home.mp4", "missing.mp4", "0", "/dev/video2"]))
