"""The installer's steps under a temporary folder. Every program that could change the system is a stub."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import cv2
import numpy as np
import pytest

from tests.appliance.scratch_pi import SYSTEMD, ScratchPi

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer uses GNU's tools")


@pytest.fixture
def pi(tmp_path):
    return ScratchPi(tmp_path / "a pi")


@pytest.fixture
def installed(pi):
    assert pi.install() == 0, pi.said
    (pi.data / "games.sqlite").write_text("a game")
    return pi


def test_one_command_installs_and_starts_it(installed):
    assert installed.ran_in_order(
        "python3-picamera2 python3-lgpio",
        "useradd --system",
        "usermod --append --groups gpio pi-companion",
        "-m venv --system-site-packages",
        "apt_modules.py pin",
        "constraints.txt",
        "apt_modules.py check",
        "systemctl enable pi-companion",
        "pi-companion voice",
        "systemctl restart pi-companion",
    ), installed.log
    started = installed.unit.read_text().partition("ExecStart=/")[2].split()[0]
    assert os.access(installed.root / started, os.X_OK)
    assert "power-off" in (installed.root / "etc/polkit-1/rules.d/50-pi-companion.rules").read_text()


def test_an_upgrade_replaces_the_program_and_keeps_the_data(installed):
    (old,) = installed.releases()
    assert installed.install() == 0
    assert installed.releases() == [(installed.programs / "current").resolve()] != [old]
    assert installed.ran_in_order("apt_modules.py check", "systemctl stop", "systemctl restart")
    assert "useradd" not in installed.log
    assert (installed.data / "games.sqlite").read_text() == "a game"


def test_the_choice_of_camera_outlasts_an_upgrade_until_it_is_taken_back(pi):
    choice = pi.unit.with_name("pi-companion.service.d") / "camera.conf"
    assert pi.install("--camera", "/dev/video2") == pi.install() == 0
    assert choice.read_text().endswith("play --camera /dev/video2\n")
    assert pi.install("--camera", "auto") == 0
    assert not choice.exists()


@pytest.mark.parametrize("way", ["typed", "as an option", "by an earlier release"])
def test_a_streams_password_is_kept_off_the_services_command_line(pi, way):
    address, choice = "rtsp://mum:a%2F$b@camera/live", "etc/systemd/system/pi-companion.service.d/camera.conf"
    if way == "by an earlier release":
        program = "/opt/pi-companion/current/bin/pi-companion"
        pi.write(
            choice,
            f"[Service]\nExecStart=\nExecStart={program} play --camera rtsp://mum:a%%2F$$b@camera/live\n",
        )
    options = {"typed": ["--camera", "stream"], "as an option": ["--camera", address]}.get(way, [])
    assert pi.install(*options, typed=f"{address}\n") == 0
    assert "a%2F" not in pi.said + pi.log
    assert pi.install() == 0
    assert (pi.root / choice).read_text().endswith("play --camera stream\n")
    kept = pi.data / "stream.txt"
    assert (kept.read_text(), kept.stat().st_mode & 0o777) == (f"{address}\n", 0o600)


def test_a_failed_upgrade_leaves_the_old_release_running(installed):
    old = installed.releases()
    assert installed.install(PIP_STATUS="1") == 1
    assert installed.releases() == [(installed.programs / "current").resolve()] == old
    assert "systemctl" not in installed.log


def test_a_voice_that_cannot_be_fetched_does_not_stop_the_install(pi):
    assert pi.install(PROGRAM_STATUS="2") == 0
    assert "pi-companion voice" in pi.said
    assert "systemctl restart" in pi.log


def test_a_voice_is_taken_from_a_folder(pi):
    folder = pi.write("home/my voices/a.onnx", "").parent
    assert pi.install("--voice-from", folder) == 0
    assert f"voice --from {folder}\n" in pi.log


def test_uninstalling_keeps_the_data_until_it_is_purged(installed):
    assert installed.install("--uninstall") == 0
    assert installed.ran_in_order("systemctl stop pi-companion", "systemctl disable pi-companion")
    assert list(installed.root.rglob("*pi-companion*")) == [installed.data]
    assert (installed.data / "games.sqlite").exists()
    assert installed.install("--uninstall", "--purge") == 0
    assert not installed.data.exists()
    assert "userdel" in installed.log


@pytest.mark.parametrize(
    ("options", "environment", "file", "cause"),
    [
        ([], {"USER_ID": "1000"}, None, "sudo"),
        ([], {"ARCHITECTURE": "armhf"}, None, "64-bit"),
        ([], {}, "proc/device-tree/model", "not a Raspberry Pi"),
        ([], {}, "etc/os-release", "Bookworm or Trixie"),
        (["--purge"], {}, None, "goes with --uninstall"),
        (["--voice-from"], {}, None, "needs a folder"),
        (["--camera", "http://camera/a b"], {}, None, "--camera takes"),
        (["--camera", "stream"], {}, None, "begins with http://"),
        (["--unistall"], {}, None, "no option --unistall"),
    ],
)
def test_it_refuses_before_changing_anything(pi, options, environment, file, cause):
    if file:
        pi.write(file, "something else")
    assert pi.install(*options, **environment) == 2
    assert cause in pi.said
    assert "apt-get" not in pi.log


def test_doctor_pauses_the_service_and_starts_it_again_even_after_a_fault(pi):
    assert pi.bash(SYSTEMD / "launcher.sh", "doctor", SERVICE="active", PROGRAM_STATUS="1") == 1
    assert pi.ran_in_order("systemctl stop", "setpriv --reuid pi-companion", "systemctl start")


@pytest.mark.parametrize(("words", "service"), [(["doctor", "--code"], "active"), (["doctor"], "inactive")])
def test_otherwise_the_service_is_left_as_it_is(pi, words, service):
    assert pi.bash(SYSTEMD / "launcher.sh", *words, SERVICE=service) == 0
    assert "setpriv" in pi.log
    assert "caps" not in pi.log
    assert "systemctl st" not in pi.log


def test_doctor_asks_for_sudo_by_itself(pi):
    pi.bash(SYSTEMD / "launcher.sh", "doctor", "--json", USER_ID="1000")
    assert pi.log.endswith(f"sudo {SYSTEMD}/launcher.sh doctor --json\n")


def test_a_tilde_that_the_shell_left_is_still_the_callers_home(pi):
    pi.bash(SYSTEMD / "launcher.sh", "voice", "--from=~/voice", USER_ID="1000", HOME="/home/a & b")
    assert pi.log.endswith("voice --from=/home/a & b/voice\n")


@pytest.mark.parametrize(
    ("command", "right"), [("voice", "dac_override"), ("kit", "dac_override"), ("play", "dac_read_search")]
)
def test_a_command_can_reach_the_callers_files(pi, command, right):
    """`make test-pi` tries it with real users."""
    assert pi.bash(SYSTEMD / "launcher.sh", command, SUDO_GID="1000") == 0
    assert "--reuid pi-companion --init-groups --regid 1000" in pi.log
    assert f"--ambient-caps +{right} " in pi.log


def test_numpy_is_pinned_and_a_replacement_is_caught(tmp_path):
    def step(name):
        system_packages = {"PYTHONPATH": os.pathsep.join([str(packages), *filter(None, sys.path)])}
        command = [tmp_path / "bin/python", SYSTEMD / "apt_modules.py", name]
        return subprocess.run(command, env=system_packages, capture_output=True, text=True)

    venv.create(tmp_path, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": tmp_path}))
    assert step("pin").returncode == step("check").returncode == 0
    pinned = (tmp_path / "constraints.txt").read_text().split()
    assert pinned == [f"numpy=={np.__version__}", f"opencv-python-headless=={cv2.__version__}"]
    assert (packages / f"opencv_python_headless-{cv2.__version__}.dist-info/METADATA").exists()
    (packages / "numpy.py").touch()
    assert "its own numpy" in step("check").stderr
