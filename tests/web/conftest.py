import pytest
from starlette.testclient import TestClient

from pi_companion.devices.clock import ManualClock
from pi_companion.store.board_library import Shelf
from pi_companion.web.app import build_app
from pi_companion.web.auth.pairing import Pairing
from tests.web.fakes import FakeRemote


@pytest.fixture
def remote():
    return FakeRemote()


@pytest.fixture
def shelf(home):
    return Shelf(home)


@pytest.fixture
def clock():
    return ManualClock()


@pytest.fixture
def pairing(home, clock):
    return Pairing(home, clock)


@pytest.fixture
def connect(remote, shelf, pairing, home):
    """Each call starts the page afresh, as a restart would."""

    def connect(public=False, **more):
        app = build_app(remote, shelf, pairing, home, public=public, **more)
        return TestClient(app, base_url="http://localhost:8080")

    return connect


@pytest.fixture
def client(connect):
    return connect()
