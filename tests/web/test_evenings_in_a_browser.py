"""The odds, bedtime and forgetting, as a grown-up meets them on the page."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from pi_companion.boards import check
from pi_companion.companion.remote import Forget, LastGame
from pi_companion.store.settings import Settings

FAMILY = Settings(children={"red": {"name": "Mia", "younger": True}, "blue": {"name": "Tom"}})


@pytest.fixture(autouse=True)
def family(remote, monkeypatch):
    monkeypatch.setattr(check, "USUAL_INPUTS", 5_000)
    remote.showing = replace(remote.showing, settings=FAMILY)


def test_the_odds_follow_the_rule_that_is_ticked_and_the_rule_is_kept(phone, url, remote):
    remote.showing = replace(remote.showing, state=None)
    phone.page.goto(f"{url}/#new-game")
    for name in ("Mia", "Tom"):
        phone.page.get_by_role("checkbox", name=name, exact=True).check()
    mia = phone.page.get_by_role("meter", name="Mia")
    expect(mia).to_have_attribute("value", re.compile(r"0\.[78]"))
    phone.page.get_by_role("checkbox", name="Even chances").check()
    expect(mia).to_have_attribute("value", re.compile(r"0\.[45]"))
    phone.tap("Start the game")
    phone.page.wait_for_url("**/#play")
    assert remote.view().settings.house == {"deep-dark-wood": ("even-chances",)}
    phone.page.goto(f"{url}/#settings")
    expect(phone.page.get_by_role("meter")).to_have_count(4)


def test_a_grown_up_calls_the_last_game_and_clears_a_childs_games(phone, url, remote):
    phone.page.goto(f"{url}/#play")
    with phone.page.expect_response("**/api/last-game"):
        phone.tap("One last game")
    remote.showing = replace(remote.showing, last_game=True)
    phone.sees("This is the last game.")
    phone.page.goto(f"{url}/#family")
    phone.page.get_by_role("region", name="Tom").get_by_role("button", name="Forget their games").tap()
    with phone.page.expect_response("**/api/forget"):
        phone.tap("Forget them")
    assert remote.sent == [LastGame(True), Forget("Tom")]


@pytest.mark.parametrize(
    ("changes", "words"),
    [({"table": "gone"}, "no longer on the shelf"), ({"house": ["rigged"]}, "no house rule")],
)
def test_odds_that_cannot_be_given_say_why(client, changes, words):
    reply = client.post("/api/odds", json={"table": "ludo", "house": [], "younger": [True, False], **changes})
    assert (reply.status_code, words in reply.text) == (400, True)
