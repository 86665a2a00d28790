from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright
from starlette.testclient import TestClient

from pi_companion.devices.clock import ManualClock
from pi_companion.shelf.library import Shelf
from pi_companion.web.app import build_app
from pi_companion.web.auth.pairing import Pairing
from pi_companion.web.server import serve
from tests.browser import launch_chromium
from tests.web.fakes import FakeRemote
from tests.web.household import Phone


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
        return TestClient(app, base_url="https://localhost:8081" if public else "http://localhost:8080")

    return connect


@pytest.fixture
def client(connect):
    return connect()


@pytest.fixture(scope="module")
def browser():
    pretend_microphone = ("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream")
    with (
        sync_playwright() as playwright,
        closing(launch_chromium(playwright, *pretend_microphone)) as chromium,
    ):
        yield chromium


@pytest.fixture
def phone(browser):
    with closing(Phone(browser)) as phone:
        yield phone


@pytest.fixture
def other_phone(browser):
    with closing(Phone(browser)) as phone:
        yield phone


@pytest.fixture
def url(remote, shelf, pairing, home):
    with closing(serve(remote, shelf, pairing, home, public=False, port=0)) as server:
        yield server.url
