import shutil
import subprocess
from pathlib import Path

import pytest

SYSTEMD = Path(__file__).parents[2] / "systemd"
UNIT = (SYSTEMD / "pi-companion.service").read_text()
SETTINGS = dict(line.split("=", 1) for line in UNIT.splitlines() if "=" in line and not line.startswith("#"))


def run_tool(name, *arguments):
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    done = subprocess.run([name, *arguments], capture_output=True, text=True, cwd=SYSTEMD.parent)
    return done.returncode, done.stdout + done.stderr


def test_the_scripts_pass_shellcheck():
    scripts = [*SYSTEMD.glob("*.sh"), *SYSTEMD.with_name("emulated_pi").rglob("*.sh")]
    assert run_tool("shellcheck", "--external-sources", *scripts) == (0, "")


@pytest.mark.parametrize(("key", "is_sound"), [("WatchdogSec", True), ("WatchdogSecs", False)])
def test_systemd_accepts_the_unit_and_would_notice_a_misspelt_key(tmp_path, key, is_sound):
    unit = tmp_path / "pi-companion.service"
    unit.write_text(UNIT.replace(SETTINGS["ExecStart"], "/bin/true").replace("WatchdogSec", key))
    status, said = run_tool("systemd-analyze", "verify", "--recursive-errors=no", unit)
    assert (status == 0) == is_sound, said


def test_a_stalled_or_dead_companion_is_always_restarted():
    assert [SETTINGS[key] for key in ("Type", "Restart", "StartLimitIntervalSec")] == [
        "notify",
        "always",
        "0",
    ]
    assert int(SETTINGS["WatchdogSec"]) > 0


def test_the_working_directory_is_writable():
    assert SETTINGS["WorkingDirectory"] == f"/run/{SETTINGS['RuntimeDirectory']}"


def test_the_sandbox_leaves_the_camera_pins_sound_and_data_within_reach():
    assert not {"PrivateDevices", "DeviceAllow", "DevicePolicy", "ProtectClock", "ProcSubset"} & set(SETTINGS)
    assert {"AF_NETLINK", "AF_UNIX"} <= set(SETTINGS["RestrictAddressFamilies"].split())
    assert set(SETTINGS["SupplementaryGroups"].split()) == {"gpio", "video", "render", "audio"}
    assert f"PI_COMPANION_HOME=/var/lib/{SETTINGS['StateDirectory']}\n" in UNIT
