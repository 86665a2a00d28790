"""Phones in a real browser, over https, as they are paired, handed to a child and forgotten."""

import random
from contextlib import closing
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from pi_companion.companion.remote import PressButton, Spoken
from pi_companion.devices.clock import ManualClock
from pi_companion.shelf.library import Shelf
from pi_companion.web.auth.pairing import Pairing
from pi_companion.web.server import serve
from tests.browser import launch_chromium
from tests.released.test_stored_data import RELEASES, stored_by
from tests.web.fakes import MID_GAME, FakeRemote
from tests.web.household import PHONE, Phone


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright, closing(launch_chromium(playwright)) as chromium:
        yield chromium


@pytest.fixture
def phone(browser):
    with closing(Phone(browser, reduced_motion="reduce")) as phone:
        yield phone


@pytest.fixture
def remote():
    return FakeRemote()


@pytest.fixture
def pairing(home):
    return Pairing(home, ManualClock())


def a_pi(remote, pairing, home):
    return closing(serve(remote, Shelf(home), pairing, home, public=True, port=0, interface="127.0.0.1"))


@pytest.fixture
def pi(remote, pairing, home):
    with a_pi(remote, pairing, home) as server:
        yield server


def is_the_panel(phone):
    expect(phone.page.get_by_label("Begin, with sound")).to_be_enabled()


def test_back_from_the_panel_does_not_lead_to_settings_and_only_a_new_code_does(phone, pi, pairing):
    phone.page.goto(f"http://{pi.spoken_address}")
    phone.pair(pairing.code("grown-up"))
    phone.tap("Settings", "link")
    phone.tap("Pair a phone, or forget one", "link")
    phone.tap("Use this screen as the panel", "link")
    phone.tap("Make this phone the child's panel")
    is_the_panel(phone)
    for _ in ("the phones", "the settings"):
        with phone.page.expect_response("**/api/pair"):
            phone.page.evaluate("history.back()")
        is_the_panel(phone)

    phone.page.goto(f"http://{pi.spoken_address}")
    phone.sees("This phone is the child's panel.")
    expect(phone.page.get_by_text("Say the code aloud")).to_be_hidden()
    phone.pair(pairing.code("grown-up"))
    phone.sees("Settings")
    assert [each.role for each in pairing.phones] == ["grown-up"]


def test_a_forgotten_phone_is_told_why_and_a_fresh_qr_link_works_in_its_open_tab(phone, browser, pi, pairing):
    phone.page.goto(f"{pi.url}/panel#{pairing.invite('panel')}")
    is_the_panel(phone)
    with closing(Phone(browser)) as parent:
        parent.page.goto(f"{pi.url}/pair#{pairing.invite('grown-up')}")
        parent.sees("Settings")
        parent.page.goto(f"{pi.url}/phones")
        parent.page.get_by_role("listitem").filter(has_text="The child's panel").get_by_role("button").tap()
        parent.tap("Forget")
        expect(parent.page.get_by_role("listitem")).to_contain_text(["This phone"])
    phone.sees("A grown-up told the companion to forget this phone.")
    phone.page.goto(f"{pi.url}/panel#{pairing.invite('panel')}")
    is_the_panel(phone)
    assert phone.page.url == f"{pi.url}/panel"


def test_a_phone_that_was_paired_before_roles_is_told_to_pair_again(phone, remote, home):
    token = stored_by(RELEASES[-1], home)["token"]
    with a_pi(remote, Pairing(home, ManualClock()), home) as pi:
        old_address = f"http://{pi.spoken_address}"
        phone.page.context.add_cookies([{"name": "pi-companion", "value": token, "url": old_address}])
        phone.page.goto(old_address)
        phone.sees("The companion has been updated")
        assert phone.page.url == f"{pi.url}/"


def test_a_toddler_at_the_panel_phone_makes_only_presses_and_is_shown_no_word(phone, pi, pairing, remote):
    page, chance, asked = phone.page, random.Random(4), set()
    code = Spoken(1, f"Zoë, the code is {pairing.code('grown-up')}.", "page.code")
    remote.showing = replace(MID_GAME, buttons={"left": "previous", "go": "choose"}, said=(code,))
    page.clock.install()
    page.goto(f"{pi.url}/panel#{pairing.invite('panel')}")
    is_the_panel(phone)
    page.on("request", lambda request: request.method != "GET" and asked.add(urlsplit(request.url).path))
    fingers, screen = page.context.new_cdp_session(page), PHONE["viewport"]
    oops = page.get_by_label("OOPS").bounding_box()

    def somewhere():
        if chance.random() < 0.2:
            return {"x": oops["x"] + oops["width"] / 2, "y": oops["y"] + oops["height"] / 2}
        return {"x": chance.uniform(0, screen["width"]), "y": chance.uniform(0, screen["height"])}

    for _ in range(40):
        points = [{"id": finger, **somewhere()} for finger in range(chance.choice([1, 1, 1, 2, 3]))]
        fingers.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points})
        page.clock.fast_forward(chance.choice([50, 50, 600, 2000, 6000]))
        fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        assert (page.url, page.evaluate("document.body.innerText.trim()")) == (f"{pi.url}/panel", "")
    assert asked == {"/api/phone/state", "/api/phone/press"}
    assert {type(request) for request in remote.sent} == {PressButton}
    assert PressButton("oops", held=True) in remote.sent and remote.looks == 0
