"""Who may be a phone, and what `play` listens on."""

import ssl
from contextlib import ExitStack, closing
from dataclasses import replace
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx2
import pytest

from pi_companion.cli import main
from pi_companion.companion.remote import PressButton
from pi_companion.devices.camera import phone
from pi_companion.devices.clock import ManualClock
from pi_companion.shelf.library import Shelf
from pi_companion.web.auth.pairing import INVITATION_SECONDS, Pairing
from pi_companion.web.phones import Phones
from pi_companion.web.server import serve
from tests.phones.test_phone_camera import jpeg, scene
from tests.web.fakes import FakeRemote


@pytest.fixture
def laptop(home):
    """Its own page, and the one for phones, which a client trusts by the certificate that was kept."""
    clock, remote = ManualClock(), FakeRemote()
    pairing, phones = Pairing(home, clock), Phones(phone.PhoneCamera(clock), invited=True)
    with ExitStack() as opened:
        page = serve(
            remote, Shelf(home), pairing, home, public=False, port=0, interface="127.0.0.1", phones=phones
        )
        opened.enter_context(closing(page))
        trust = ssl.create_default_context(cafile=home / "https" / "certificate.pem")

        def connect(url=page.url_for_phones):
            return opened.enter_context(
                httpx2.Client(base_url=url, verify=trust, trust_env=False, timeout=60)
            )

        def paired():
            client = connect()
            client.post("/api/pair", json={"key": pairing.invite("camera")}).raise_for_status()
            return client

        yield SimpleNamespace(
            clock=clock,
            remote=remote,
            camera=phones.camera,
            own=connect(page.url),
            connect=connect,
            paired=paired,
        )


def send_frame(client, body, page="one"):
    return client.post("/api/phone/frame", params={"page": page}, content=body)


def key_from(laptop):
    return urlsplit(laptop.own.get("/api/phone/links").json()["camera"]["link"]).fragment


def test_only_the_key_of_a_qr_code_lets_a_phone_in(laptop):
    client = laptop.connect()
    for wrong in ("", "guess", key_from(laptop)[:-1]):
        assert client.post("/api/pair", json={"key": wrong}).status_code == 400
    assert send_frame(client, jpeg(scene())).status_code == client.get("/api/phone/links").status_code == 401
    assert laptop.camera.read(0) is None
    cookie = client.post("/api/pair", json={"key": key_from(laptop)}).headers["set-cookie"].lower()
    assert "secure" in cookie and "httponly" in cookie
    assert send_frame(client, jpeg(scene())).status_code == 200
    assert laptop.camera.read(0) is not None


def test_a_key_runs_out_but_its_phone_stays_paired_until_phones_are_forgotten(laptop):
    early, late, old_key = laptop.paired(), laptop.connect(), key_from(laptop)
    laptop.clock.advance(INVITATION_SECONDS)
    assert "run out" in late.post("/api/pair", json={"key": old_key}).json()["error"]
    assert early.get("/camera").status_code == 200
    fresh_key = key_from(laptop)
    laptop.own.delete("/api/phones")
    assert early.get("/camera").status_code == 401
    assert late.post("/api/pair", json={"key": fresh_key}).status_code == 400


def test_each_refusal_of_a_frame_has_its_own_status(laptop):
    client, picture = laptop.paired(), jpeg(scene())
    assert [send_frame(client, picture, page).status_code for page in ("one", "one", "two")] == [
        200,
        429,
        409,
    ]
    laptop.clock.advance(1)
    assert send_frame(client, b"not a picture").status_code == 400
    assert send_frame(client, bytes(phone.MOST_BYTES + 1)).status_code == 413


def test_a_press_that_arrives_late_answers_no_later_question(laptop):
    laptop.remote.showing = replace(laptop.remote.showing, buttons={"left": "low", "go": "done"})
    for button, meaning in [("left", "stay"), ("go", None), ("left", "low"), ("oops", None)]:
        laptop.own.post("/api/phone/press", json={"button": button, "meaning": meaning})
    assert laptop.remote.sent == [PressButton("left"), PressButton("oops")]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--virtual", "--camera", "phone"], "camera of its own"),
        (["--camera", "game.mp4", "--panel", "phone"], "no panel"),
        (["--virtual", "--listen", "127.0.0.1"], "--listen is for phones"),
    ],
)
def test_options_that_contradict_each_other_are_refused(options, cause, capsys):
    assert main(["play", *options]) == 2
    assert cause in capsys.readouterr().err
