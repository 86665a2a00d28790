"""What other users of the computer, and systemd's journal, get to see."""

import os
import re
import stat
import subprocess

import httpx2
import pytest

from pi_companion.cli import main
from pi_companion.devices.clock import ManualClock
from pi_companion.store.files import default_home
from pi_companion.web.auth.pairing import Pairing
from tests.devices.test_camera_process import until
from tests.seeded import COMMAND


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("is_from_before", [False, True])
def test_the_data_folder_is_closed_to_other_users(home, is_from_before):
    if is_from_before:
        home.mkdir(exist_ok=True)
        home.chmod(0o755)
    assert main(["doctor", "--code"]) == 0
    assert mode_of(home) == 0o700


def test_a_folder_that_all_users_share_is_left_open(home):
    home.mkdir(exist_ok=True)
    home.chmod(0o1777)
    assert mode_of(default_home()) == 0o1777


def test_the_log_of_a_damaged_file_does_not_quote_it(home, caplog):
    code = Pairing(home, ManualClock()).code("grown-up")
    path = home / "pairing.json"
    path.write_text(path.read_text().partition(',"panel"')[0])
    assert Pairing(home, ManualClock()).code("grown-up") == code
    assert "is damaged" in caplog.text and code not in caplog.text


def test_the_journal_gets_no_spoken_line_and_no_key(tmp_path):
    journal = tmp_path / "journal"
    options = ["--virtual", "--no-browser", "--panel", "phone", "--listen", "127.0.0.1", "--port", "0"]
    with journal.open("w") as stream:
        named = os.fstat(stream.fileno())
        environment = os.environ | {"JOURNAL_STREAM": f"{named.st_dev}:{named.st_ino}"}
        command = [*COMMAND, "play", *options]
        with subprocess.Popen(command, stdout=stream, stderr=stream, env=environment) as play:
            try:
                url = until(lambda: re.search(r"http://\S+(?=/table )", journal.read_text()))[0]
                with httpx2.Client(base_url=url, trust_env=False, timeout=60) as page:
                    said = [each["text"] for each in until(lambda: page.get("/api/view").json()["said"])]
                    key = page.get("/api/phone/links").json()["panel"]["link"].partition("#")[2]
            finally:
                play.terminate()
    assert [secret for secret in (*said, key, "█") if secret in journal.read_text()] == []
