import signal
import subprocess
import sys

import pytest

from pi_companion.cli import main
from pi_companion.store.locks import clear_leftovers, scratch_folder, sole_use_of
from tests.store.disks import contents

STALLED_DOWNLOAD = """
import signal, sys
from pi_companion.cli import main
from pi_companion.speech import voice_download

def stall(parts, name, scratch):
    (scratch / name).write_text("half a voice")
    print("downloading", flush=True)
    sys.stdin.read()

signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
voice_download._download = stall
sys.exit(main(["voice", "--fetch-only"]))
"""


def test_a_second_companion_on_one_data_folder_is_refused(home, capsys):
    with sole_use_of(home):
        assert main(["play", "--virtual", "--no-browser", "--port", "0"]) == 2
    assert f"already playing from {home}" in capsys.readouterr().err
    with sole_use_of(home):
        assert contents(home) == {}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_download_that_is_stopped_is_cleared(home, stop):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", STALLED_DOWNLOAD], **pipes) as voice:
        assert voice.stdout.readline() == b"downloading\n"
        voice.send_signal(stop)
        voice.wait()
    if stop == signal.SIGKILL:
        assert contents(home)
        clear_leftovers(home)
    assert list((home / "voices").iterdir()) == []


def test_only_what_nobody_is_writing_is_cleared(home):
    with scratch_folder(home / "voices", ".fetching-") as in_use:
        kept = [in_use / "voice.onnx", home / "settings.json", home / "tables/taught-1/table.json"]
        for path in (*kept, home / ".settings.json.7.draft", home / "tables/.taught-2/reference.jpg"):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
        clear_leftovers(home)
        assert contents(home).keys() == set(kept)
