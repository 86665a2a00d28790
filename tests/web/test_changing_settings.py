"""Each change is applied to the settings as they are now, whatever the page last saw."""

from dataclasses import replace

import pytest

from pi_companion.companion.remote import ChangeSettings
from pi_companion.store.settings import Child
from pi_companion.web.routes import settings as settings_routes

MIA, TOM = Child(name="Mia", age=3), Child(name="Tom")


@pytest.fixture
def change(client, remote):
    remote.send(ChangeSettings({"children": {"red": MIA, "blue": TOM}}))
    return lambda was, changes: client.patch("/api/family", json={"was": was, "changes": changes})


def test_a_child_is_found_by_name_after_changing_pieces(change, remote):
    change({"name": "Tom", "piece": "green"}, {"age": 6})
    assert remote.view().settings.children == {"red": MIA, "blue": Child(name="Tom", age=6)}


@pytest.mark.parametrize(
    ("was", "changes"),
    [
        ({"name": "Mila", "piece": "red"}, {"age": 4}),
        ({"name": "Mila", "piece": "red"}, None),
        ({"name": "Mia", "piece": "red", "age": 2}, {"age": 4}),
    ],
)
def test_what_has_changed_since_is_not_overwritten(change, remote, was, changes):
    assert change(was, changes).status_code == 409
    assert remote.view().settings.children == {"red": MIA, "blue": TOM}


def test_a_new_child_takes_nobodys_piece_and_a_removed_one_goes_alone(change, remote):
    change(None, {"name": "Ada", "piece": "red"})
    change({"name": "Tom", "piece": "blue"}, None)
    settings = remote.view().settings
    assert (settings.children, settings.other_children) == ({"red": MIA}, (Child(name="Ada"),))


def test_two_phones_each_choose_a_house_rule(client, remote):
    for game, rule in (("deep-dark-wood", "exact-finish"), ("deep-dark-wood", "backward-counts")):
        client.patch("/api/house-rules", json={"game": game, "rule": rule, "chosen": True})
    assert remote.view().settings.house == {"deep-dark-wood": ("exact-finish", "backward-counts")}


def test_a_change_is_called_saved_only_once_it_is(client, remote, monkeypatch):
    remote.showing = replace(remote.showing, faults={"storage": "The disk is full."})
    assert client.patch("/api/settings", json={"changes": {"volume": 1}}).json()["stored"] is False
    monkeypatch.setattr(settings_routes, "PATIENCE_SECONDS", 0)
    remote.send = remote.sent.append
    assert client.patch("/api/settings", json={"changes": {"volume": 5}}).status_code == 503
