import io
import re
import wave
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from starlette.testclient import TestClient

from pi_companion.companion.remote import Spoken, View
from pi_companion.devices.audio.page_speaker import PageSpeaker
from pi_companion.devices.clock import ManualClock
from pi_companion.shelf.library import Shelf
from pi_companion.virtual.routes import routes
from pi_companion.virtual.table import VirtualTable
from pi_companion.web.app import build_app
from pi_companion.web.auth.pairing import Pairing
from tests.virtual.streams import state_of

VIEW = View(scene="game", asking="move", moves_due={"red": 4}, said=(Spoken(1, "Hop <four>."),))


@pytest.fixture
def page(home):
    clock = ManualClock()
    table, speaker = VirtualTable(clock, seed=1), PageSpeaker(clock, lambda: None)
    # It has no `send`: a route that told the companion anything would fail.
    remote = SimpleNamespace(view=lambda: VIEW)
    extra = routes(table, speaker, remote, stopping=lambda: True)
    app = build_app(remote, Shelf(home), Pairing(home, clock), home, public=False, extra_routes=extra)
    client = TestClient(app, base_url="http://127.0.0.1:8080")

    def act(action, **details):
        assert client.post("/table/act", json={"action": action, **details}).is_success
        return state_of(client)

    yield SimpleNamespace(
        clock=clock,
        table=table,
        speaker=speaker,
        client=client,
        get=lambda path: client.get(f"/table{path}"),
        act=act,
        state=lambda: state_of(client),
    )
    speaker.close()


def decoded(reply):
    return cv2.imdecode(np.frombuffer(reply.content, np.uint8), cv2.IMREAD_UNCHANGED)


def test_all_that_the_page_links_to_is_served(page):
    links = set(re.findall(r'(?:src|href)="([^"]+)"', page.get("").text))
    assert {"/#play", "/table/static/main.js"} <= links
    assert {link: page.client.get(link).status_code for link in links} == dict.fromkeys(links, 200)


def test_the_state_shows_the_companion_and_keeps_the_trees_secret(page):
    state = page.state()
    assert state["companion"]["movesDue"] == {"red": 4}
    assert state["companion"]["said"] == [{"number": 1, "text": "Hop <four>.", "phrase": ""}]
    assert "picture-" not in str(state)
    assert str(page.act("turn-over", spot=2)).count("picture-") == 1
    assert "picture-" not in str(page.act("swap", spots=[2, 0]))


def test_changing_the_board_changes_layout_and_scenery(page):
    wood = decoded(page.get("/scenery.jpg"))
    page.act("lay-board", board="witchs-castle")
    assert len(page.get("/layout").json()["spaces"]) == 56
    assert not np.array_equal(decoded(page.get("/scenery.jpg")), wood)
    things = page.act("put", name="sword", space=3)["table"]["things"]
    assert [thing["place"] for thing in things if thing["name"] == "sword"] == [3]


@pytest.mark.parametrize(("board", "dice"), [("rainbow-trail", 1), ("goose-chase", 2)])
def test_a_throw_is_a_film_of_each_die_with_a_frame_for_each_point_of_its_path(page, board, dice):
    page.act("lay-board", board=board)
    die = page.act("throw")["table"]["die"]
    assert (die["throws"], die["rolling"]) == (1, True)
    path = die["each"][0]["path"]
    assert path[-1] == pytest.approx(page.table.scene().tosses[0].end, abs=0.1)
    height, width, channels = decoded(page.get("/throw.png")).shape
    assert (width / height * dice, channels) == (len(path), 4)
    assert "+".join(each["face"] for each in die["each"]) == page.table.scene().thrown


@pytest.mark.parametrize(("button", "seconds", "held"), [("go", 0.1, False), ("oops", 1.2, True)])
def test_buttons_go_through_the_real_panel(page, button, seconds, held):
    panel = page.table.pins.open_panel(page.clock)
    page.act("down", button=button)
    page.clock.advance(seconds)
    page.act("up", button=button)
    page.clock.advance(0.1)
    assert [(press.button, press.held) for press in panel.poll()] == [(button, held)]


def test_lights_are_read_off_the_pins(page):
    page.table.pins.open_panel(page.clock).light(["right"], [2])
    lights = page.state()["lights"]
    assert (len(lights), {name for name, level in lights.items() if level}) == (8, {"right", "lamp3"})


def test_the_speakers_samples_arrive_unchanged(page):
    samples = np.arange(-500, 500, dtype=np.int16)
    page.speaker.play(samples)
    (number,) = page.state()["sound"]["clips"]
    with wave.open(io.BytesIO(page.get(f"/sounds/{number}.wav").content)) as sound:
        assert sound.readframes(sound.getnframes()) == samples.tobytes()


def test_a_sound_that_is_over_is_no_error_but_an_unknown_picture_is(page):
    assert page.get("/sounds/7.wav").status_code == 204
    assert page.get("/sprites/unicorn.png").status_code == 404


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ("", "request"),
        ('{"action": "dance"}', "request"),
        ('{"action": "throw", "value": 6}', "value"),
        ('{"action": "down", "button": "stop"}', "button"),
        ('{"action": "put", "name": "red", "space": 1.5}', "space"),
        ('{"action": "put", "name": "red", "space": 99}', "0 to 30"),
    ],
)
def test_a_bad_action_is_refused_with_its_cause(page, body, named):
    before = page.table.scene()
    reply = page.client.post("/table/act", content=body)
    assert reply.status_code == 400
    assert named in reply.json()["error"]
    assert page.table.scene() == before


def test_each_board_has_its_rules_and_its_own_prize(page):
    prizes = set()
    for board in page.get("/layout").json()["boards"]:
        page.act("lay-board", board=board["key"])
        rules = page.get("/layout").json()["rules"]
        assert len(rules) >= 4 and not any("*" in str(rule["sentences"]) for rule in rules)
        assert decoded(page.get(f"/rules/{len(rules) - 1}.png")).any()
        assert page.get(f"/rules/{len(rules)}.png").status_code == 404
        prizes.add(page.get("/prize.png").content)
    assert len(prizes) > 1
