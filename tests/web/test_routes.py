"""What the page asks for during play."""

import io
import json
import zipfile
from dataclasses import replace
from types import MappingProxyType

import numpy as np
import pytest

from pi_companion.companion.remote import (
    ChangeSeat,
    ChangeSettings,
    NewGame,
    Place,
    PressButton,
    ShelfChanged,
    TryVoice,
)
from pi_companion.kit.sheets.pdf import make_kit
from pi_companion.speech.recordings import Recordings
from pi_companion.vision.photos import decode_photo
from tests.web.fakes import SHORT_RACE, hum, small_calibration

WOOD = "deep-dark-wood"


def ask(client, path, body):
    return client.request("PATCH" if path == "settings" else "POST", f"/api/{path}", json=body)


@pytest.mark.parametrize(
    ("path", "body", "request_sent"),
    [
        ("press", {"button": "oops", "held": True}, PressButton("oops", held=True)),
        ("press", {"button": "go", "held": True}, PressButton("go")),
        ("place", {"player": "red", "space": 29}, Place("red", 29)),
        ("seat", {"piece": "green", "change": "join"}, ChangeSeat("green", "join")),
        ("say", {"text": "Neev"}, TryVoice("Neev")),
        ("settings", {"changes": {"volume": 5}}, ChangeSettings({"volume": 5})),
        ("new-game", {"table": WOOD}, NewGame(WOOD)),
        (
            "new-game",
            {"table": WOOD, "players": ["red", "blue"], "robot": "blue"},
            NewGame(WOOD, ("red", "blue"), "blue"),
        ),
    ],
)
def test_a_request_reaches_the_companion(client, remote, path, body, request_sent):
    assert ask(client, path, body).status_code == 200
    assert remote.sent == [request_sent]


@pytest.mark.parametrize(
    ("path", "body", "complaint"),
    [
        ("press", {"button": "eject"}, "button"),
        ("press", [], "request"),
        ("place", {"player": "green", "space": 3}, "not in this game"),
        ("place", {"player": "red", "space": 30}, "to 29"),
        ("seat", {"piece": "green", "change": "leave"}, "can't leave"),
        ("redo", {}, "no OOPS to take back"),
        ("go-back", {"key": "gone"}, "no longer be had back"),
        ("say", {"text": "a" * 301}, "300"),
        ("settings", {"changes": {"volume": 11}}, "volume"),
        ("settings", {"changes": {"version": 2}}, "no setting called version"),
        ("settings", {"changes": {"language": "fr"}}, "no phrasebook"),
        ("settings", {"changes": {"house": {WOOD: ["short"]}}}, "not house rules"),
        ("settings", {"changes": {"children": {"red": {"name": "a\nb"}}}}, "red name"),
        ("settings", {"changes": {"lead_in": 4}}, "The seconds of silence first can be at most 3."),
        ("settings", {"changes": {"chatter": 4}}, "can't be used. Reload the page and try again."),
        ("new-game", {"table": WOOD, "players": [*"abcde"]}, "There can be at most 4 players."),
        ("new-game", {"table": "gone"}, "no longer on the shelf"),
        ("new-game", {"table": WOOD, "players": ["pink"]}, "this board's pieces"),
        ("new-game", {"table": WOOD, "players": ["red"], "robot": "red"}, "someone to play with"),
    ],
)
def test_a_senseless_request_is_explained_and_goes_no_further(client, remote, path, body, complaint):
    assert complaint in ask(client, path, body).json()["error"]
    assert remote.sent == []


def test_a_position_is_not_corrected_behind_a_menu(client, remote):
    remote.showing = replace(remote.showing, scene="menu")
    assert "during play" in client.post("/api/place", json={"player": "red", "space": 3}).json()["error"]


def test_the_view_is_json_whatever_mappings_it_holds(client, remote):
    remote.showing = replace(remote.showing, seen=MappingProxyType({"red": None}))
    view = client.get("/api/view").json()
    assert (view["seen"], view["settings"]["volume"]) == ({"red": None}, 3)


def test_frames_are_shrunk_for_a_phone_and_a_dead_camera_is_named(client, remote):
    assert "camera" in client.get("/api/camera/annotated").json()["error"]
    remote.look = lambda: np.zeros((1232, 1640, 3), np.uint8)
    assert decode_photo(client.get("/api/camera/annotated").content).shape == (721, 960, 3)
    assert [advice["kind"] for advice in client.get("/api/camera/aim").json()] == ["dark"]


def test_the_doubtful_pictures_come_as_a_bundle_with_no_names(client, remote):
    assert client.get("/api/camera/doubts").status_code == 404
    remote.doubtful = [("two dice", np.zeros((30, 40, 3), np.uint8))]
    remote.showing = replace(remote.showing, names={"red": "Niamh"})
    with zipfile.ZipFile(io.BytesIO(client.get("/api/camera/doubts").content)) as bundle:
        assert json.loads(bundle.read("report.json"))["doubts"] == {"doubt-1.jpg": "two dice"}
        assert b"Niamh" not in bundle.read("report.json")
        assert decode_photo(bundle.read("doubt-1.jpg")).shape == (30, 40, 3)


def test_a_board_is_exported_removed_and_imported(client, remote, shelf):
    key = shelf.add('庭 "a"/b', small_calibration(), SHORT_RACE).key
    exported = client.get(f"/api/tables/{key}/export")
    assert exported.headers["content-disposition"].endswith("%E5%BA%AD%20%22a%22%2Fb.board.zip")
    client.delete(f"/api/tables/{key}")
    assert client.post("/api/import", content=exported.content).json()["name"] == '庭 "a"/b'
    assert remote.sent == [ShelfChanged(), ShelfChanged()]
    assert client.get("/api/pieces").json() == ["red", "blue", "green", "yellow", "pink"]


def test_a_kit_is_a_download(client):
    assert client.get("/api/tables/snakes-and-ladders/kit/letter").content.startswith(b"%PDF")
    to_colour_in = client.get("/api/tables/snakes-and-ladders/kit/a4?colour-in=yes").content
    assert to_colour_in == make_kit("snakes-and-ladders", "a4", colour_in=True)
    assert "a4 or letter" in client.get("/api/tables/snakes-and-ladders/kit/a0").json()["error"]


def test_a_line_is_recorded_heard_and_removed(client, home):
    path, line = "/api/voices/recording", {"text": "Zoë wins!"}
    assert "never says" in client.put(path, params={"text": "Boo"}, content=hum()).json()["error"]
    assert client.put(path, params=line, content=b"not sound").status_code == 400
    client.put(path, params=line, content=hum())
    assert client.get("/api/voices").json()["recorded"] == Recordings(home).texts() == ["Zoë wins!"]
    assert client.get(path, params=line).content.startswith(b"RIFF")
    client.delete(path, params=line)
    assert client.get(path, params=line).status_code == 404
