import os
from pathlib import Path

import psutil
import pytest

from pi_companion.speech.renderer import Renderer
from tests.audio.support import VOICE, Bell, write_voice


class Desk:
    """What the pretend Piper has been asked, and the gate that "Wait." waits at."""

    def __init__(self, folder):
        self._folder = folder
        (folder / "asked").touch()
        os.mkfifo(folder / "gate")

    @property
    def asked(self):
        return (self._folder / "asked").read_text(encoding="utf-8").splitlines()

    def held(self):
        """Entered once Piper is at the gate, and lets it through on leaving."""
        return (self._folder / "gate").open("wb")

    @property
    def workers(self):
        alive = (child for child in psutil.Process().children() if child.status() != psutil.STATUS_ZOMBIE)
        return [child for child in alive if "piper_worker" in " ".join(child.cmdline())]


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).with_name("pretend_piper")))
    monkeypatch.setenv("PRETEND_PIPER_DESK", str(tmp_path))
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    return Desk(tmp_path)


@pytest.fixture
def piper(home, desk, monkeypatch):
    """The pretend voice, installed, with all the time it needs on a busy machine."""
    monkeypatch.setattr("pi_companion.speech.renderer.PATIENCE", 60)
    write_voice(home / "voices")
    return desk


@pytest.fixture
def no_programs(monkeypatch, tmp_path):
    """Neither espeak-ng nor aplay."""
    monkeypatch.setenv("PATH", str(tmp_path / "nothing"))


@pytest.fixture
def renderer(home):
    renderer = Renderer(home, VOICE, "en-gb")
    yield renderer
    renderer.close()


@pytest.fixture
def bell():
    return Bell()
