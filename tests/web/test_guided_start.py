"""What the guided start keeps, and what `play` makes of it. `tests/phones` goes through its steps."""

import argparse
import json

import pytest

from pi_companion.cli import play, play_watching
from pi_companion.cli.play_options import PlayOptions
from pi_companion.cli.play_watching import Watching
from pi_companion.store.start import Choices, StartFile
from pi_companion.web.guided_start import GuidedStart
from tests.web.fakes import StillTable


def order_of(shelf, flags=""):
    parser = argparse.ArgumentParser()
    play.add_arguments(parser)
    return PlayOptions(parser.parse_args(flags.split()), shelf)


@pytest.mark.parametrize(
    ("flags", "chosen", "on_pi", "source", "takes_phones"),
    [
        ("", {}, False, "virtual", False),
        ("", {}, True, "auto", True),
        ("", {"watcher": "phone"}, False, "phone", True),
        ("", {"watcher": "phone"}, True, "phone", True),
        ("", {"watcher": "virtual"}, True, "auto", True),
        ("", {"watcher": "webcam", "webcam": 1}, False, "/dev/video2", False),
        ("", {"watcher": "webcam", "webcam": 3, "takes_phones": True}, False, "/dev/video2", True),
        ("--virtual", {"watcher": "phone"}, False, "virtual", False),
        ("--rough", {"watcher": "webcam"}, False, "virtual", False),
        ("--camera 5", {"watcher": "phone"}, False, "5", False),
        ("--camera phone", {"watcher": "virtual"}, False, "phone", True),
    ],
)
def test_flags_win_over_what_was_chosen(shelf, monkeypatch, flags, chosen, on_pi, source, takes_phones):
    monkeypatch.setattr(play_watching, "webcams", lambda: ["/dev/video0", "/dev/video2"])
    order = order_of(shelf, flags)
    watching = Watching.of(order, Choices(**chosen), on_pi=on_pi)
    assert ("virtual" if watching.watcher == "virtual" else watching.source(order)) == source
    assert watching.takes_phones == takes_phones


@pytest.fixture
def start(connect, home):
    return lambda *on_offer: connect(start=GuidedStart(StartFile(home), "virtual", on_offer))


def test_it_is_wanted_until_it_has_been_gone_through_with_a_camera_of_its_own_choosing(start):
    assert start("phone").get("/api/start").json()["is_wanted"]
    assert not start().patch("/api/start", json={"finished": True}).json()["is_wanted"]
    assert start("phone").get("/api/start").json()["is_wanted"]
    start("phone").patch("/api/start", json={"watcher": "phone"})
    assert not start("phone").get("/api/start").json()["is_wanted"]


@pytest.mark.parametrize(
    "changes", [{"watcher": "webcam"}, {"box": "chess"}, {"table": "gone"}, {"webcam": 9}]
)
def test_a_choice_that_is_not_on_offer_changes_nothing(start, home, changes):
    assert start("phone").patch("/api/start", json={"finished": True, **changes}).is_client_error
    assert StartFile(home).choices == Choices()


def test_a_damaged_file_gives_way_to_its_spare_and_a_later_releases_is_left_alone(home):
    StartFile(home).change(watcher="phone")
    (home / "start.json").write_text("{")
    assert StartFile(home).choices.watcher == "phone"
    (home / "start.json").write_text(later := json.dumps({"version": 2, "watcher": "drone"}))
    file = StartFile(home)
    file.change(watcher="webcam")
    assert (file.choices.watcher, (home / "start.json").read_text()) == ("webcam", later)


def test_our_board_is_not_seen_where_another_lies(client, remote):
    picture = StillTable("snakes-and-ladders").picture
    remote.look = lambda: picture
    keys = ("snakes-and-ladders", "deep-dark-wood")
    assert [client.get(f"/api/camera/board/{key}").json()["seen"] for key in keys] == [True, False]
