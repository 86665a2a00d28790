"""The panel's and the camera's pages in a real browser, over a companion that does as it is told."""

import itertools
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from pi_companion.companion.remote import PressButton
from pi_companion.devices.camera.phone import PhoneCamera
from pi_companion.shelf.library import Shelf
from pi_companion.web.auth.pairing import Pairing
from pi_companion.web.phones import Phones
from pi_companion.web.server import serve
from tests.browser import TAP_TIMES, launch_chromium
from tests.web.fakes import MID_GAME, FakeRemote

expect.set_options(timeout=30_000)

ASKED = replace(
    MID_GAME, buttons={"left": "gruffalo", "right": "hand-over"}, lights={"left": 0.4, "lamp2": 1.0}
)
COUNT_WAKE_LOCKS = """
window.locks = [];
navigator.wakeLock.request = async () => locks[locks.push({ released: false }) - 1];
"""
STALLING_CAMERA = """
window.taken = 0;
CanvasRenderingContext2D.prototype.drawImage = () => taken++;
HTMLVideoElement.prototype.requestVideoFrameCallback = (tell) => (window.nextPicture = tell);
"""


@pytest.fixture(scope="module")
def browser():
    camera = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    with sync_playwright() as playwright, closing(launch_chromium(playwright, *camera)) as chromium:
        yield chromium


@pytest.fixture
def room(browser, home):
    # Time passes only as pictures come, so a slow machine is not taken for a phone that has gone.
    clock, remote = SimpleNamespace(now=itertools.count(step=0.1).__next__), FakeRemote()
    remote.showing, phones = ASKED, Phones(PhoneCamera(clock))
    server = serve(remote, Shelf(home), Pairing(home, clock), home, public=False, port=0, phones=phones)
    with (
        closing(server),
        closing(browser.new_context(reduced_motion="reduce", base_url=server.url)) as context,
    ):
        errors = []
        context.on("weberror", lambda failure: errors.append(failure.error.message))
        context.add_init_script(TAP_TIMES)
        yield SimpleNamespace(remote=remote, camera=phones.camera, context=context, page=context.new_page())
        assert errors == []


@pytest.fixture
def panel(room):
    room.page.clock.install()
    room.page.goto("/panel")
    room.page.get_by_label("Begin, with sound").click()
    expect(room.page.get_by_label("Round: gruffalo")).to_be_visible()
    return room.page


def test_the_square_shows_the_face_that_go_would_accept_and_go_shows_a_die_when_it_throws(room, panel):
    square, go = (panel.locator(f'[data-button="{name}"] img') for name in ("middle", "go"))
    room.remote.showing = replace(ASKED, buttons={"middle": "count", "go": "accept"}, entered=("red red",))
    expect(square).to_have_attribute("src", "/api/phone/faces/red%20red")
    pictures = {
        panel.request.get(f"/api/phone/faces/{face}").body() for face in ("red", "red red", "to 9", "9")
    }
    assert len(pictures) == 4 and all(picture.startswith(b"\x89PNG") for picture in pictures)
    room.remote.showing = replace(
        ASKED, buttons={"middle": "count"}, entered=("3",)
    )  # The other die is next.
    expect(square).to_have_attribute("src", "/static/phone/pictures/count.svg")
    room.remote.showing = replace(ASKED, buttons={"go": "throw"})
    expect(go).to_have_attribute("src", "/static/phone/pictures/count.svg")


def test_the_panel_fills_the_screen_with_the_real_lights_and_pictures_and_no_words(panel):
    for light, level in [("left", "0.4"), ("right", "0"), ("lamp2", "1")]:
        expect(panel.locator(f'[data-light="{light}"]')).to_have_css("--level", level)
    expect(panel.locator("#choices img:visible")).to_have_count(2)
    panel.wait_for_function("() => [...document.images].every((image) => image.hidden || image.naturalWidth)")
    assert panel.locator("body").inner_text().strip() == ""
    for width, height in [(390, 720), (844, 390), (1024, 768)]:
        panel.set_viewport_size({"width": width, "height": height})
        for button in panel.locator("[data-button]").all():
            expect(button).to_be_in_viewport(ratio=0.99)
            box = button.bounding_box()
            assert min(box["width"], box["height"]) >= 110


def test_oops_needs_a_firm_press_and_a_flat_hand_presses_nothing(panel, room):
    def hold(keys, milliseconds):
        for key in keys:
            panel.keyboard.down(key)
        panel.clock.run_for(milliseconds)
        for key in keys:
            panel.keyboard.up(key)

    panel.clock.pause_at(panel.evaluate("Date.now() / 1000") + 60)
    hold("o", 200)
    hold("13", 200)
    for keys, milliseconds in [("o", 600), ("o", 2000), ("1", 100)]:
        with panel.expect_response("**/press"):
            hold(keys, milliseconds)
    assert room.remote.sent == [PressButton("oops"), PressButton("oops", held=True), PressButton("left")]


def test_the_panel_goes_dark_while_the_connection_is_down(panel, room):
    room.context.set_offline(True)
    expect(panel.get_by_role("alert")).to_be_visible()
    expect(panel.locator('[data-light="left"]')).to_have_css("--level", "0")
    room.context.set_offline(False)
    expect(panel.get_by_role("alert")).to_be_hidden()
    expect(panel.locator('[data-light="left"]')).to_have_css("--level", "0.4")


def start_camera(page):
    page.add_init_script(COUNT_WAKE_LOCKS)
    page.goto("/camera")
    page.get_by_role("button", name="Start the camera").click()
    return page.get_by_role("status")


def test_the_wake_lock_is_asked_for_while_the_question_about_the_camera_is_still_open(room):
    room.page.add_init_script("navigator.mediaDevices.getUserMedia = () => new Promise(() => {})")
    start_camera(room.page)
    assert room.page.evaluate("locks.length") == 1


def test_a_camera_that_has_stalled_sends_its_last_picture_only_once(room):
    room.page.clock.install()
    room.page.add_init_script(STALLING_CAMERA)
    expect(start_camera(room.page)).to_have_text("The companion is watching.")
    room.page.clock.run_for(1000)
    assert room.page.evaluate("taken") == 1
    room.page.evaluate("nextPicture()")
    room.page.wait_for_function("() => taken === 2")


def test_the_camera_outlasts_a_dropped_connection_and_a_sleep_and_gives_way_when_told(room):
    first = start_camera(room.page)
    expect(first).to_have_text("The companion is watching.")
    room.context.set_offline(True)
    expect(first).to_contain_text("can't be reached")
    room.camera.read(0)
    room.context.set_offline(False)
    expect(first).to_have_text("The companion is watching.")
    assert room.camera.read(30).image.shape == (1080, 1440, 3)

    room.page.evaluate("locks[0].released = true; document.dispatchEvent(new Event('visibilitychange'))")
    assert room.page.evaluate("locks.length") == 2
    room.page.evaluate("window.old = document.querySelector('video').srcObject; old.getTracks()[0].stop()")
    room.page.wait_for_function("() => document.querySelector('video').srcObject !== old")
    expect(first).to_have_text("The companion is watching.")

    other = room.context.new_page()
    second = start_camera(other)
    expect(second).to_have_text("Another phone is the camera.")
    other.get_by_role("button", name="Use this phone instead").click()
    expect(second).to_have_text("The companion is watching.")
    expect(first).to_have_text("Another phone is the camera.")
