"""Preparing a Pi's card from the grown-up's page."""

import json

import pytest

from pi_companion.web.routes import card as routes
from tests.appliance.cards import flashed, prepare_quickly


@pytest.fixture
def card(tmp_path, monkeypatch):
    prepare_quickly(monkeypatch)
    return flashed(tmp_path / "bootfs")


def test_a_card_is_noticed_prepared_and_later_explains_itself(phone, url, card, monkeypatch):
    drives = []
    monkeypatch.setattr(routes, "folders_of_cards", lambda: drives)
    phone.page.goto(f"{url}/#settings")
    phone.page.get_by_role("link", name="Set up a Raspberry Pi").click()
    phone.sees("Put the card in this computer")
    drives.append(card)
    phone.tap("Prepare this card")
    phone.sees("The card is prepared.")
    order = json.loads((card / "pi-companion/order.json").read_bytes())
    phone.sees(order["code"])
    (card / "PI-COMPANION.txt").write_bytes((card / "pi-companion/no-network.txt").read_bytes())
    (card / "pi-companion/log.txt").touch()
    phone.page.reload()
    phone.sees("The Pi could not reach the internet")


def test_a_folder_may_be_pasted_and_a_wrong_one_is_explained(client, card, monkeypatch):
    assert client.post("/api/card", json={"folder": f' "{card}" '}).json()["has_wifi"]
    assert "not a Raspberry Pi's card" in client.post("/api/card", json={"folder": str(card.parent)}).text
    assert client.post("/api/card", json={"folder": "a\0b"}).status_code == 400
    (card / "kernel7.img").touch()
    monkeypatch.setattr(routes, "folders_of_cards", lambda: [card])
    assert "32-bit" in client.get("/api/card").json()[0]["obstacle"]["wording"]
