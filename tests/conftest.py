import os
from pathlib import Path

import pytest
from hypothesis import settings

from pi_companion.vision.pixels import use_one_core
from tests.seeded import SEED_VARIABLE, fix_chance

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_OFFLINE"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--game-seed", default="0", help="gives the companion other cards and throws of its own")


@pytest.fixture(autouse=True, scope="session")
def one_core():
    use_one_core()


@pytest.fixture(autouse=True)
def seeded_games(request, monkeypatch):
    seed = request.config.getoption("--game-seed")
    monkeypatch.setenv(SEED_VARIABLE, seed)
    fix_chance(seed, monkeypatch.setattr)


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
