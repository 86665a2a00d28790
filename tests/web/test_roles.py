"""What each role may reach. The routes are read from the app itself, so one added later is walked too."""

import re
from dataclasses import replace

import pytest
from starlette.responses import PlainTextResponse
from starlette.routing import Mount, Route

from pi_companion.companion.remote import SayAddress, Spoken
from pi_companion.devices.audio.page_speaker import PageSpeaker
from pi_companion.devices.audio.phone_speaker import PhoneSpeaker
from pi_companion.web.auth.guard import Guard
from pi_companion.web.auth.roles import CAMERA, GROWN_UP, PANEL, UNPAIRED
from pi_companion.web.phones import Phones

EXTRA = [Route("/table/frame", lambda _: PlainTextResponse("the table"), methods=["POST"])]
FOR_ANYONE = {"GET /static", "GET /api/words", "GET /pair", "GET /api/pair", "POST /api/pair"}
SPEAKING = {"POST /api/phone/state", "GET /api/phone/sounds/{number}"}
ARTWORK = {"GET /api/phone/pictures/{name}", "GET /api/phone/faces/{name}"}
MAY_REACH = {
    UNPAIRED: {*FOR_ANYONE, "POST /api/pair/say"},
    PANEL: {*FOR_ANYONE, *SPEAKING, *ARTWORK, "GET /panel", "POST /api/phone/press"},
    CAMERA: {*FOR_ANYONE, *SPEAKING, "POST /api/pair/say", "GET /camera", "POST /api/phone/frame"},
}


@pytest.fixture
def paired(connect, pairing):
    def paired(role, **more):
        client = connect(public=True, extra_routes=EXTRA, **more)
        if role != UNPAIRED:
            assert client.post("/api/pair", json={"code": pairing.code(role)}).json() == {"role": role}
        return client

    return paired


def every_request(client):
    """Each route's name, with a method and a path that lead to it."""
    for route in (restricted.route for restricted in client.app.routes):
        if isinstance(route, Mount):
            yield f"GET {route.path}", "GET", f"{route.path}/icon.svg"
        else:
            for method in route.methods - {"HEAD"}:
                yield f"{method} {route.path}", method, re.sub(r"{[^}]+}", "piece-red", route.path)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("role", MAY_REACH)
def test_a_phone_reaches_the_routes_of_its_role_and_no_other(paired, remote, home, role):
    client, reached, refused = paired(role), set(), set()
    before = files_in(home)
    for name, method, path in every_request(client):
        status = client.request(method, path, json={}).status_code
        (refused if status == (401 if role == UNPAIRED else 403) else reached).add(name)
        if name in refused and method == "GET":
            assert "Pair this phone" in client.get(path, headers={"Accept": "text/html"}).text, name
    assert reached == MAY_REACH[role]
    assert {"GET /api/camera/plain", "GET /api/view", "DELETE /api/phones", "POST /table/frame"} < refused
    assert (remote.looks, remote.sent, files_in(home)) == (0, [], before)


def test_a_grown_up_is_refused_only_what_makes_a_phone_the_panel_or_the_camera(paired):
    client = paired(GROWN_UP)
    requests = [request for request in every_request(client) if request[0] != "DELETE /api/phones"]
    refused = {name for name, *request in requests if client.request(*request).status_code in (401, 403)}
    assert refused == (MAY_REACH[PANEL] | MAY_REACH[CAMERA]) - MAY_REACH[UNPAIRED] - ARTWORK


def test_a_route_that_declares_no_roles_is_never_served():
    with pytest.raises(TypeError, match="must declare"):
        Guard(EXTRA, lambda _: GROWN_UP, {})


def test_a_made_up_cookie_is_no_pairing(paired):
    headers = {"Cookie": "__Host-pi-companion=made-up"}
    assert paired(UNPAIRED).get("/api/view", headers=headers).status_code == 401


def test_the_panel_is_sent_words_only_while_it_has_to_speak_them_itself(paired, remote, clock):
    speaker = PhoneSpeaker(PageSpeaker(clock, lambda: None), clock, lambda: None)
    panel = paired(PANEL, phones=Phones(speaker=speaker))
    said = (Spoken(1, "Your turn, Zoë."), Spoken(2, "The code is 4, 7, 1, 1.", "page.code"))
    remote.showing = replace(remote.showing, names={"red": "Zoë"}, said=said, faults={"camera": "10.0.0.9"})

    def state(voice):
        return panel.post("/api/phone/state", json={"page": "one", "voice": voice}).text

    assert not re.search(r"Zoë|4, 7|10\.0\.0\.9", state("eager"))
    remote.showing = replace(remote.showing, faults={"speaker": "There is no speech engine."})
    assert "Zoë" in state("eager") and "Zoë" not in state("none")


@pytest.mark.parametrize("role", [PANEL, CAMERA])
def test_a_grown_ups_phone_that_takes_a_part_gives_up_the_rest_and_what_it_was_shown(paired, pairing, role):
    phone = paired(GROWN_UP)
    old_cookies, code, key = dict(phone.cookies), pairing.code(GROWN_UP), pairing.invite(GROWN_UP)
    phone.post("/api/pair/become", json={"role": role})
    assert [each.role for each in pairing.phones] == [role]
    assert phone.get("/api/view").status_code == 403
    assert phone.post("/api/pair/become", json={"role": GROWN_UP}).status_code == 403
    assert [phone.post("/api/pair", json=old).status_code for old in ({"code": code}, {"key": key})] == [
        400
    ] * 2
    phone.cookies = old_cookies
    assert phone.get("/api/view").status_code == 401


def test_a_grown_up_sees_the_phones_and_forgets_one_which_is_told_why(paired):
    mine, panel, camera = paired(GROWN_UP), paired(PANEL), paired(CAMERA)
    listed = mine.get("/api/phones").json()
    assert [(each["role"], each["is_this_one"]) for each in listed] == [
        (GROWN_UP, True),
        (PANEL, False),
        (CAMERA, False),
    ]
    mine.delete(f"/api/phones/{listed[1]['id']}")
    assert (panel.get("/panel").status_code, camera.get("/camera").status_code) == (401, 200)
    assert panel.get("/api/pair").json() == {"role": UNPAIRED, "forgotten": "by-a-grown-up"}
    mine.delete("/api/phones")
    assert (mine.get("/api/view").status_code, camera.get("/camera").status_code) == (401, 401)


def test_the_code_that_is_spoken_is_that_of_the_role_asked_for_and_not_twice_running(paired, remote, pairing):
    client = paired(UNPAIRED)
    first, again = (client.post("/api/pair/say", json={"role": PANEL}) for _ in range(2))
    assert (first.json(), again.status_code, again.headers["retry-after"]) == ({}, 429, "15")
    assert remote.sent == [SayAddress(pairing.code(PANEL))]
