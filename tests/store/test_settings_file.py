import argparse

import pytest

from pi_companion.cli.play_options import PlayOptions
from pi_companion.errors import NewerFormatError, UnreadableError
from pi_companion.shelf.library import Shelf
from pi_companion.store.settings import CHANGEABLE_ON_PAGE, Child, Settings, settings_form
from pi_companion.store.settings_file import SettingsSaver, load_settings, read_settings, save_settings
from tests.store.disks import contents, full_disk, read_errors

OURS = Settings(volume=2, children={"red": Child(name="Zoë")}, house={"witchs-castle": ("strict-witch",)})
EDITED = OURS.changed(speaker="USB")


@pytest.fixture
def edit(home):
    """Names the speaker in an editor, and makes these other changes."""
    save_settings(home, OURS)

    def edit(old="", new="", encoding="utf-8"):
        text = EDITED.model_dump_json(indent=2)
        assert old in text
        (home / "settings.json").write_bytes(text.replace(old, new).encode(encoding))

    return edit


@pytest.mark.parametrize(
    "how",
    [
        {"encoding": "utf-8-sig"},
        {"encoding": "cp1252"},
        {"old": "\n", "new": "\r\n", "encoding": "utf-16"},
        {"old": '"welcomed": false', "new": '"welcomed": false, // not yet'},
        {"old": '"speaker": "USB"', "new": "Speaker: 'USB'"},
        {"old": '"', "new": "\u201d"},
        {"old": '"en"', "new": '" EN"'},
        {"old": '"lgpio"', "new": '"LGPIO"'},
        {"old": '"version": 1,', "new": ""},
    ],
)
def test_an_edit_reads_like_the_clean_file(edit, home, how):
    edit(**how)
    before = contents(home)
    stored = read_settings(home)
    assert (stored.settings, stored.mistakes) == (EDITED, [])
    assert contents(home) == before


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ('"volume": 2', '"volume": 2, "colour": "red"', "no setting colour"),
        ('"volume": 2', '"volum": 4', "Did you mean volume?"),
        ('"volume": 2', '"volume": 11', "volume can't be 11"),
        ('"younger": false', '"younger": "a bit"', "children.red.younger can't be 'a bit'"),
        ('"younger": false', '"younger": false, "shoe": 4', "no setting children.red.shoe"),
        (
            '"other_children": []',
            '"other_children": [{"age": "four"}]',
            "other_children.0.age can't be 'four'",
        ),
        ('"children": {', '"children": {"blue": "Ben", "a\\tb": {},', "children.blue can't be 'Ben'"),
        ('"strict-witch"', '"strict-witch", "shrot"', "no house rule 'shrot'"),
        ('"strict-witch"', "7", "house.witchs-castle can't be 7"),
    ],
)
def test_a_mistake_is_named_and_the_rest_is_kept(edit, home, caplog, old, new, named):
    edit(old, new)
    assert load_settings(home) == EDITED
    assert named in caplog.text


def test_an_edit_that_cannot_be_parsed_is_left_to_be_mended_and_outlasts_the_next_save(edit, home, caplog):
    edit('"volume": 2,', '"volume": 2')
    typed = (home / "settings.json").read_bytes()
    assert load_settings(home) == OURS
    assert "line 4" in caplog.text
    assert (home / "settings.json").read_bytes() == typed
    save_settings(home, OURS)
    assert (home / "settings.json.mistyped-1").read_bytes() == typed


def test_an_edit_in_another_scripts_encoding_is_named_and_left_to_be_mended(edit, home):
    edit(EDITED.child("red").name, "Маша", "cp1251")
    before, stored = contents(home), read_settings(home)
    assert (stored.settings, "Save it as UTF-8" in stored.mistakes[0]) == (OURS, True)
    assert contents(home) == before


def test_a_later_version_is_believed_unless_one_flipped_bit_explains_it(edit, home):
    edit('"version": 1', '"version": 3')
    with pytest.raises(NewerFormatError):
        load_settings(home)
    (home / "settings.json").write_bytes(OURS.changed(version=3).model_dump_json(indent=2).encode())
    assert load_settings(home) == OURS


def test_unreadable_settings_are_never_replaced_by_defaults(home):
    save_settings(home, OURS)
    before = contents(home)
    with read_errors("settings.json"):
        assert load_settings(home) == OURS
    with read_errors("settings.json*"), pytest.raises(UnreadableError, match="just now"):
        load_settings(home)
    assert contents(home) == before


def test_flags_last_for_one_run_and_changes_for_good(home):
    save_settings(home, OURS)
    flags = argparse.Namespace(table=None, board="witchs-castle", younger=("red", "blue"), house=("short",))
    options = PlayOptions(flags, Shelf(home))
    in_force = options.settings(load_settings(home), options.table, None)
    assert in_force.child("blue").younger and in_force.house == {"witchs-castle": ("short",)}
    named = {**in_force.children, "blue": Child(name="Ben", younger=True)}
    SettingsSaver(home, in_force).save(in_force.changed(volume=5, children=named))
    assert load_settings(home) == OURS.changed(
        volume=5, children={**OURS.children, "blue": Child(name="Ben")}
    )


def test_removals_are_saved_and_an_edit_made_during_play_is_kept(edit, home):
    saver = SettingsSaver(home, OURS)
    edit()
    saver.save(OURS.changed(children={}, house={}))
    assert load_settings(home) == Settings(volume=2, speaker="USB")


def test_a_clean_stop_saves_what_a_full_disk_refused(home):
    saver = SettingsSaver(home, Settings())
    with full_disk():
        saver.save(OURS)
    assert "can't be saved" in saver.fault
    saver.close()
    assert (load_settings(home), saver.fault) == (OURS, None)


def test_the_form_and_the_allow_list_follow_from_the_declarations():
    volume = settings_form()[0]
    assert [volume[key] for key in ("label", "type", "minimum", "maximum")] == ["Volume", "integer", 1, 5]
    assert Settings.model_fields.keys() - CHANGEABLE_ON_PAGE.keys() == {
        "version",
        "pin_factory",
        "welcomed",
        "no_buttons",
    }
    assert all(list(setting["choices"]) == setting.get("enum", []) for setting in settings_form())
