"""Which hosts and sites are answered, and how much may be sent."""

from types import SimpleNamespace

import pytest
from starlette.responses import PlainTextResponse
from starlette.routing import Route

from pi_companion.web.app import LARGE_BODIES
from pi_companion.web.auth import addresses
from pi_companion.web.auth.guard import ORDINARY_BODY

EXTRA = [Route("/table/frame", lambda _: PlainTextResponse("the table"), methods=["GET", "POST"])]
PRESS = {"button": "go"}


@pytest.mark.parametrize(
    ("host", "on_loopback", "on_the_network"),
    [
        ("localhost:8080", True, True),
        ("127.0.0.1", True, True),
        ("[::1]:8080", True, True),
        ("192.0.2.7:8080", False, True),
        ("Nursery.local:8080", False, True),
        ("nursery-2.local:8080", False, True),
        ("nursery-13.local.", False, True),
        ("nursery.internal", False, True),
        ("nursery.home.internal", False, True),
        ("nursery.speedport.ip", False, True),
        ("nursery-2.fritz.box", False, True),
        ("nursery-2.example", False, False),
        ("nursery-two.local", False, False),
        ("nursery.internal.example", False, False),
        ("nursery.example", False, False),
        ("localhost.example", False, False),
        ("example@localhost", False, False),
        ("[", False, False),
        ("", False, False),
    ],
)
def test_only_our_own_names_are_answered(connect, monkeypatch, host, on_loopback, on_the_network):
    monkeypatch.setattr(addresses.socket, "gethostname", lambda: "nursery")
    for public, welcome in ((False, on_loopback), (True, on_the_network)):
        reply = connect(public=public).get("/static/base.css", headers={"Host": host})
        assert reply.status_code == (200 if welcome else 421)


def test_a_mac_goes_by_its_bonjour_name_and_not_by_the_routers(monkeypatch, tmp_path):
    (tmp_path / "scutil").write_text('#!/bin/sh\n[ "$*" = "--get LocalHostName" ] && echo Annas-MacBook\n')
    (tmp_path / "scutil").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(addresses, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(addresses.socket, "gethostname", lambda: "dhcp-17.lan")
    assert addresses.local_name() == "annas-macbook.local"
    assert all(
        addresses.is_our_host(host, public=True) for host in ("Annas-MacBook.local:8081", "dhcp-17.lan")
    )


@pytest.mark.parametrize("path", ["/api/press", "/table/frame"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://localhost:9000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_site_is_refused(connect, remote, path, headers):
    client = connect(extra_routes=EXTRA)
    assert client.post(path, json=PRESS, headers=headers).status_code == 403
    assert remote.sent == []
    assert client.post(path, json=PRESS, headers={"Origin": "http://localhost:8080"}).status_code == 200


def test_another_site_may_link_to_the_page_but_not_embed_the_camera(client, remote):
    elsewhere = {"Sec-Fetch-Site": "cross-site"}
    assert client.get("/", headers=elsewhere).status_code == 200
    assert (client.get("/api/camera/plain", headers=elsewhere).status_code, remote.looks) == (403, 0)


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(
    ("method", "path"), [("POST", "/api/press"), ("POST", "/api/import"), ("PUT", "/api/voices/recording")]
)
def test_bodies_are_bounded(client, method, path, chunked):
    body = bytes(LARGE_BODIES.get(path, ORDINARY_BODY) + 1)
    reply = client.request(method, path, content=iter([body]) if chunked else body)
    assert reply.status_code == 413
    assert "too large" in reply.json()["error"]


@pytest.mark.parametrize("path", ["/", "/api/view", "/table/frame", "/nowhere"])
def test_every_reply_forbids_foreign_and_inline_code(connect, path):
    headers = connect(extra_routes=EXTRA).get(path).headers
    assert "default-src 'none'; script-src 'self';" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["cache-control"] == "no-store"


def test_a_limit_is_given_as_the_manual_gives_it(client):
    assert "is 8 MB." in client.put("/api/voices/recording", content=bytes(8_000_001)).json()["error"]
