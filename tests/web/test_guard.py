"""Who is let in, and how much they may send."""

import re

import pytest
from starlette.responses import PlainTextResponse
from starlette.routing import Mount, Route

from pi_companion.companion.remote import SayAddress
from pi_companion.web.app import LARGE_BODIES
from pi_companion.web.auth import addresses
from pi_companion.web.auth.guard import ORDINARY_BODY
from pi_companion.web.auth.pairing_routes import OPEN_TO_ALL, STATIC

EXTRA = [Route("/table/frame", lambda _: PlainTextResponse("the table"), methods=["GET", "POST"])]
PRESS = {"button": "go"}


def every_request(client):
    """Read from the app itself, so that a route added later is covered too."""
    for route in client.app.app.routes:
        if isinstance(route, Mount):
            files = (path for path in STATIC.rglob("*") if path.is_file())
            yield from (("GET", f"{route.path}/{path.relative_to(STATIC)}") for path in files)
        else:
            path = re.sub(r"{\w+}", "deep-dark-wood", route.path)
            yield from ((method, path) for method in route.methods)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("cookie", ["", "pi-companion=made-up"])
def test_an_unpaired_client_gets_no_frame_and_changes_nothing(connect, remote, home, cookie):
    client = connect(public=True, extra_routes=EXTRA)
    before = files_in(home)
    closed = [(method, path) for method, path in every_request(client) if path not in OPEN_TO_ALL]
    assert {("GET", "/api/camera/plain"), ("POST", "/table/frame"), ("GET", "/static/main.js")} < set(closed)
    for method, path in closed:
        reply = client.request(method, path, json=PRESS, headers={"Cookie": cookie})
        assert reply.status_code == 401, (method, path)
        as_a_page = client.request(method, path, headers={"Cookie": cookie, "Accept": "text/html"})
        assert method == "HEAD" or "Pair this phone" in as_a_page.text, (method, path)
    assert (remote.looks, remote.sent, files_in(home)) == (0, [], before)


def test_the_open_paths_hold_only_the_pairing_screen(connect, remote, pairing):
    client = connect(public=True)
    assert {path for path in OPEN_TO_ALL if not path.startswith("/static/")} == {
        "/api/pair",
        "/api/pair/say",
        "/api/words",
    }
    for path in OPEN_TO_ALL:
        assert pairing.code not in client.get(path).text + client.post(path).text
    assert (remote.looks, remote.sent) == (0, [SayAddress()])


def test_the_code_opens_the_page_until_phones_are_forgotten(connect, pairing):
    client = connect(public=True, extra_routes=EXTRA)
    cookie = client.post("/api/pair", json={"code": pairing.code}).headers["set-cookie"].lower()
    assert "httponly" in cookie and "samesite=strict" in cookie
    assert client.get("/table/frame").text == "the table"
    assert connect(public=True).get("/api/view").status_code == 401
    client.delete("/api/phones")
    assert client.get("/api/view").status_code == 401


def test_asking_for_the_code_twice_says_it_once(connect, remote):
    client = connect(public=True)
    client.post("/api/pair/say")
    again = client.post("/api/pair/say")
    assert (again.status_code, again.headers["retry-after"], remote.sent) == (429, "15", [SayAddress()])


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
