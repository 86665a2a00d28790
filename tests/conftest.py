import os
import random
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--game-seed", default="0", help="gives the companion other cards and throws of its own")


@pytest.fixture(autouse=True)
def seeded_games(request, monkeypatch):
    """A game's seed fixes its deck and the companion's throws, so each run must draw the same seeds."""
    chance = random.Random(request.config.getoption("--game-seed"))
    seeded = SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex())
    monkeypatch.setattr("pi_companion.store.journal.secrets", seeded)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the family's real data."""
    folder = tmp_path / "home"
    monkeypatch.setenv("PI_COMPANION_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared():
    """The labelled photos, clips and rule cases, which are kept beside the repository."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "score.py").exists():
        pytest.skip("the labelled data is not in ../shared")
    return folder
