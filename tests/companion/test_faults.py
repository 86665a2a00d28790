import random
import sqlite3
from contextlib import closing

import pytest

from pi_companion.companion.remote import ChangeSettings
from pi_companion.devices.protocols import NO_PHONE_YET
from pi_companion.errors import NewerFormatError
from pi_companion.speech.fakes import SilentVoice
from pi_companion.store import files, journal
from pi_companion.store.journal import Journal, Record
from pi_companion.store.settings import Settings
from pi_companion.store.settings_file import load_settings, save_settings
from tests.companion.conftest import WOOD, positions
from tests.store.disks import full_disk

DAMAGE = {
    "empty": lambda data: b"",
    "truncated": lambda data: data[: len(data) // 2],
    "garbage": lambda data: random.Random(1).randbytes(len(data)),
    "one wrong letter": lambda data: data.replace(b'"3"', b'"4"'),
}


def a_record(**changes):
    return Record(game="deep-dark-wood", table="ours", board=WOOD, players=("red",), **changes)


def test_buttons_carry_the_game_while_the_camera_is_away(wood):
    wood.sight.fault = "unplugged"
    wood.wait(4.2)
    assert wood.heard().startswith("My camera has stopped.")
    wood.press("middle")
    wood.press("go")
    wood.wait(4)
    assert (positions(wood)["red"], wood.view.asking) == (1, "number")
    wood.sight.fault = None
    wood.wait(0.1)
    assert "I can see again." in wood.heard()
    assert wood.view.asking == "throw"


def test_a_phone_that_has_not_come_yet_is_asked_for_and_is_no_failure(wood):
    wood.sight.fault = NO_PHONE_YET
    wood.wait(4.2)
    assert wood.heard().startswith("I'm waiting for a phone to be my camera. My page is at")
    wood.sight.fault = None
    wood.wait(0.1)
    assert wood.heard().startswith("Now I can see.")
    wood.sight.fault = "gone"
    wood.wait(4.2)
    assert wood.heard().startswith("My camera has stopped.")


def drop_the_camera(evening, times=1):
    for fault in ("hung", None) * times:
        evening.sight.fault = fault
        evening.wait(5)
    return evening.heard().count("My camera has stopped.")


def test_every_drop_of_the_camera_is_announced_to_a_family_that_is_playing(wood):
    assert drop_the_camera(wood, times=2) == 2
    for _ in range(3):
        wood.press("go")
        assert drop_the_camera(wood) == 1


def test_a_flickering_camera_does_not_nag_an_empty_room(wood):
    assert drop_the_camera(wood, times=8) == 2


def test_a_dead_panel_makes_it_speak_the_address_and_code(wood):
    wood.pins.unplug()
    wood.throw(1)
    wood.wait(3)
    assert "My buttons aren't working. Use the ones on my page. My page is at" in wood.heard()
    wood.pins.plug_in()
    wood.wait(12)
    assert "My buttons are back." in wood.heard()


def test_a_speaker_that_comes_back_repeats_the_question(evenings):
    class Flaky(SilentVoice):
        fault = "unplugged"

    evening = evenings(voice=lambda clock: Flaky())
    evening.begin(WOOD)
    evening.wait(3)
    assert evening.view.faults == {"speaker": "unplugged"}
    evening.heard()
    Flaky.fault = None
    evening.wait(0.1)
    assert evening.heard() == "I can talk again. Throw the die, Red."


@pytest.mark.parametrize("refusal", ["PRAGMA query_only = ON", "PRAGMA max_page_count = 1"])
def test_a_refusal_that_passes_at_once_costs_nothing_and_is_not_mentioned(wood, home, refusal):
    wood.parts.journal._main.execute(refusal)
    wood.companion._latest_match().record = wood.companion.game_record().model_copy(
        update={"board": WOOD + "#" * 20_000}  # Too big for the pages that the file already has.
    )
    wood.throw(1)
    wood.move("red", 1)
    wood.throw(3)
    assert "save" not in wood.heard()
    with closing(Journal(home)) as reopened:
        assert [given.text for given in reopened.unfinished().inputs] == ["1", "3"]


def test_what_a_full_disk_refused_is_saved_within_seconds_of_there_being_room(wood, home):
    with full_disk():
        wood.throw(1)
        wood.companion.send(ChangeSettings({"volume": 2}))
        wood.wait(5)
        assert "I can't save just now." in wood.heard()
    wood.wait(3)
    assert "I can save again." in wood.heard()
    assert load_settings(home).volume == 2
    with closing(Journal(home)) as reopened:
        assert [given.text for given in reopened.unfinished().inputs] == ["1"]


def test_a_home_that_cannot_be_made_is_a_fault_and_no_crash(tmp_path):
    (tmp_path / "file").touch()
    with closing(Journal(tmp_path / "file" / "home")) as broken:
        broken.save(a_record())
        assert "can't be saved" in broken.fault
        assert (broken.unfinished(), list(broken.recent())) == (None, [])


def test_settings_that_cannot_be_saved_still_apply(wood, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(files, "write_with_spare", full)
    wood.companion.send(ChangeSettings({"volume": 2}))
    wood.wait(0.2)
    assert wood.view.settings.volume == 2
    assert "I can't save just now." in wood.heard()


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_save_is_set_aside_and_the_last_good_one_is_used(home, damage):
    record = a_record(inputs=(("3", False),))
    with closing(Journal(home)) as first:
        first.save(record)
    path = home / "games.sqlite"
    path.write_bytes(damaged := DAMAGE[damage](path.read_bytes()))
    with closing(Journal(home)) as second:
        assert (second.unfinished(), second.fault) == (record, None)
    assert (home / "games.sqlite.damaged-1").read_bytes() == damaged


@pytest.mark.parametrize("damage", ["empty", "truncated", "garbage"])
def test_damaged_settings_are_set_aside_and_the_last_good_ones_are_used(home, damage):
    save_settings(home, Settings(volume=5))
    path = home / "settings.json"
    path.write_bytes(damaged := DAMAGE[damage](path.read_bytes()))
    assert load_settings(home).volume == 5
    assert (home / "settings.json.damaged-1").read_bytes() == damaged


def test_with_both_copies_damaged_it_starts_afresh_and_keeps_them(home):
    Journal(home).close()
    for name in ("games.sqlite", "games.sqlite.good"):
        (home / name).write_bytes(b"garbage" * 99)
    with closing(Journal(home)) as fresh:
        fresh.save(record := a_record())
        assert fresh.unfinished() == record
    assert len(list(home.glob("*.damaged-1"))) == 2


def test_files_from_a_later_release_are_refused_and_left_alone(home):
    Journal(home).close()
    for name in ("games.sqlite", "games.sqlite.good"):
        with closing(sqlite3.connect(home / name)) as database:
            database.execute(f"PRAGMA user_version = {journal.VERSION + 1}")
    (home / "settings.json").write_text('{"version": 2, "novelty": true}')
    for load in (Journal, load_settings):
        with pytest.raises(NewerFormatError, match="later release"):
            load(home)
    assert not list(home.glob("*.damaged*"))
