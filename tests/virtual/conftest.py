import pytest


@pytest.fixture(scope="session")
def drawn_boards(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(autouse=True)
def share_drawn_boards(home, drawn_boards):
    """Drawing a board takes a second, so each test's home borrows the same cache."""
    home.mkdir(parents=True, exist_ok=True)
    (home / "cache").symlink_to(drawn_boards)


@pytest.fixture
def noiseless(monkeypatch):
    """For tests that compare what is drawn, pixel by pixel."""
    monkeypatch.setattr("pi_companion.virtual.camera.VirtualCamera._with_noise", lambda _, picture: picture)
