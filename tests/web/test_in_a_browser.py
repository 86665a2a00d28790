"""The page in Chromium, at the size of a phone."""

import math
from contextlib import closing
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

from pi_companion.companion.remote import ChangeSeat, ChangeSettings, Spoken, TryVoice
from pi_companion.devices.protocols import SAMPLE_RATE
from pi_companion.speech.recordings import Recordings
from pi_companion.store.settings import Child
from pi_companion.web.server import serve
from tests.browser import launch_chromium
from tests.web.fakes import SHORT_RACE, hum, small_calibration
from tests.web.household import Phone, household

MARKUP = "<img src=x onerror=alert(1)>李"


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
    phone = Phone(browser)
    yield phone
    phone.page.context.close()
    assert phone.errors == []


@pytest.fixture
def url(remote, shelf, pairing, home):
    with closing(serve(remote, shelf, pairing, home, public=False, port=0)) as server:
        yield server.url


def test_a_parent_pairs_teaches_a_board_and_plays_on_it(phone, home, shelf):
    with household(home, "deep-dark-wood") as (family, url, pairing):
        spaces = family.spaces
        phone.page.goto(url)
        phone.pair(pairing.code)
        phone.begin_teaching("A race game", "Our woods")
        assert family.view().scene == "paused"
        phone.tap("Take the picture")

        # One space is missed, one is tapped in the wrong place, and one tap is a slip.
        astray = (1150, 120)
        phone.tap_board(*spaces[:4], *spaces[5:9], astray, *spaces[10:20], (1200, 220))
        phone.tap("Undo")
        phone.page.reload()
        phone.sees("Tap space 19.")
        phone.drag(astray, spaces[9])
        phone.tap_board(spaces[3])
        phone.tap("Insert after")
        phone.tap_board(spaces[4], *spaces[20:])
        phone.tap("Next")

        phone.mark("Jump", spaces[20], spaces[27])
        phone.mark("Miss", spaces[15])
        phone.tap("Next")
        phone.tap("Take the picture")
        phone.sees("The red piece can't be seen")
        phone.show_piece(family, "red", 8)
        phone.show_piece(family, "blue", 18)
        phone.tap("Next")
        family.stand(red=4, blue=9)
        for words in ("Red: space 4", "Blue: space 9", "This board can always be won"):
            phone.sees(words)
        phone.tap("Save the board")
        phone.sees("Which board?")

        taught = shelf.tables()[-1]
        assert (taught.name, taught.board.spaces) == ("Our woods", {15: "miss", 20: "to 27"})
        assert max(map(math.dist, taught.calibration().spaces, spaces)) < 6

        phone.start_red_and_blue(family)
        roll = family.throw()
        phone.sees(f"Moving to space {roll}")
        expect(phone.page.locator("li[aria-current=true]")).to_contain_text("Red")
        family.stand(red=roll, blue=0)
        phone.sees("Blue to throw")
        assert family.view().table == taught.key

        phone.tap("Put right: Red")
        phone.page.get_by_label("Space").select_option("12")
        phone.tap("Put it there")
        phone.sees("On space 12")
        phone.tap("OOPS: undo")
        phone.sees(f"On space {roll}")


def test_taps_made_while_the_wifi_is_down_outlast_a_reload(phone, url, remote, client):
    remote.look = lambda: small_calibration().reference
    draft = client.post("/api/teach").json()
    client.post("/api/teach/photo")
    client.put("/api/teach", json={"id": draft["id"], "plan": {"step": "path"}})
    phone.page.goto(f"{url}/#teach")
    phone.tap("Zoom in")
    phone.page.context.set_offline(True)
    phone.tap_board((100, 60), (130, 60))
    phone.page.locator(".map svg").press("Shift+ArrowDown")
    phone.page.locator(".map svg").press("Enter")
    phone.tap("Next")
    phone.tap("Next")
    phone.sees("can't be reached")
    phone.page.context.set_offline(False)
    with phone.page.expect_response(lambda reply: reply.request.method == "PUT" and reply.ok):
        phone.page.reload()
    spots = client.get("/api/teach").json()["draft"]["plan"]["spots"]
    assert [(spot["x"], spot["y"]) for spot in spots] == [(100, 60), (130, 60), (120, 72)]


def test_names_stay_text_and_every_screen_fits_a_small_phone(phone, url, remote, shelf):
    shelf.add(MARKUP, small_calibration(), SHORT_RACE)
    remote.showing = replace(
        remote.showing, names={"blue": MARKUP}, said=(Spoken(1, MARKUP),), faults={"camera": MARKUP}
    )
    phone.page.set_viewport_size({"width": 320, "height": 568})
    phone.page.goto(f"{url}/#family")
    phone.type("Name", MARKUP)
    phone.type("Sounds like", "Lee")
    phone.tap("Younger child Gentler rules from the next game, and hops counted along", "checkbox")
    phone.sees("Saved")
    with phone.page.expect_response("**/api/say"):
        phone.page.get_by_role("button", name="Say it aloud").first.tap()
    assert TryVoice("Lee") in remote.sent
    assert remote.view().settings.child("red").name == MARKUP
    screens = {"play": MARKUP, "new-game": MARKUP, "boards": MARKUP, "aim": "Aim the camera"}
    screens |= {"settings": "House rules", "voices": "Zoë wins!", "family": "Sounds like", "teach": "Step 1"}
    for screen, words in screens.items():
        phone.page.goto(f"{url}/#{screen}")
        phone.sees(words)
        assert phone.page.locator("img[src=x]").count() == 0
        assert phone.page.evaluate("document.documentElement.scrollWidth") <= 320, screen


def test_a_line_is_uploaded_where_the_browser_allows_no_microphone(phone, url, home):
    phone.page.add_init_script("delete Navigator.prototype.mediaDevices")
    phone.page.goto(f"{url}/#voices")
    phone.sees("Browsers allow no microphone here.")
    phone.type("Find a line", "zoe")
    phone.sees("1 line")
    for data, outcome in ((b"no sound", "can't read that file"), (hum(), "say it your way")):
        with phone.page.expect_file_chooser() as chooser:
            phone.tap("Upload")
        chooser.value.set_files({"name": "memo.wav", "mimeType": "audio/wav", "buffer": data})
        phone.sees(outcome)
    assert len(Recordings(home).samples("Zoë wins!")) / SAMPLE_RATE == pytest.approx(1, abs=0.2)


def test_a_line_is_recorded_from_the_microphone(phone, url, home):
    # Chromium's pretend microphone beeps about twice a second.
    phone.page.add_init_script(
        """const start = MediaRecorder.prototype.start;
        MediaRecorder.prototype.start = function () {
            start.call(this);
            setTimeout(() => (document.body.dataset.spoken = true), 1500);
        };"""
    )
    phone.page.goto(f"{url}/#voices")
    phone.tap("Record")
    expect(phone.page.locator("body")).to_have_attribute("data-spoken", "true")
    phone.tap("Stop and keep")
    phone.sees("say it your way")
    assert Recordings(home).texts() == ["Zoë wins!"]


def test_children_keep_their_profiles_as_pieces_change_hands(phone, url, remote):
    mia, tom = Child(name="Mia", age=3, younger=True), Child(name="Tom", age=6)
    remote.send(ChangeSettings({"children": {"red": mia, "blue": tom}}))
    phone.page.goto(f"{url}/#family")
    with phone.page.expect_response("**/api/settings"):
        phone.page.get_by_role("region", name="Tom").get_by_label("Piece").select_option("red")
    settings = remote.view().settings
    assert (settings.children, settings.other_children) == ({"red": tom}, (mia,))


def test_a_child_leaves_and_another_joins(phone, url, remote):
    phone.page.goto(f"{url}/#play")
    phone.page.get_by_text("Somebody is leaving or joining").tap()
    for words in ("Play on without Blue", "Join with green"):
        with phone.page.expect_response("**/api/seat"):
            phone.tap(words)
    assert remote.sent == [ChangeSeat("blue", "leave"), ChangeSeat("green", "join")]
