"""The real `play`, started as systemd starts it, on the fake camera module."""

import os
import socket
import subprocess

import psutil

from tests.seeded import COMMAND


def test_the_game_loop_feeds_the_watchdog_while_the_camera_hangs_and_stops_cleanly(module, tmp_path):
    (module / "state").write_text("hang")
    (tmp_path / "alsa.conf").write_text("pcm.default { type null }")
    address = f"pi-companion-test-{os.getpid()}"
    environment = os.environ | {
        "NOTIFY_SOCKET": f"@{address}",
        "WATCHDOG_USEC": "400000",
        "ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf"),
    }
    command = [*COMMAND, "play", "--camera", "pi", "--port", "0"]
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0{address}")
        systemd.settimeout(60)
        service = subprocess.Popen(command, env=environment)
        try:
            assert systemd.recv(64) == b"READY=1"
            for _ in range(600):
                assert systemd.recv(64) == b"WATCHDOG=1"
                if (module / "hung").exists():
                    break
            assert [systemd.recv(64) for _ in range(3)] == [b"WATCHDOG=1"] * 3
            service.terminate()
            assert b"STOPPING=1" in (systemd.recv(64) for _ in range(600))
            assert service.wait(60) == 0
        finally:
            service.kill()
            service.wait()
    assert not psutil.pid_exists(int((module / "pid").read_text()))
