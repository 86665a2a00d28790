import shutil
import sqlite3
from contextlib import closing

import pytest

from pi_companion.errors import NewerFormatError
from pi_companion.store.journal import Journal, Record
from tests.store.disks import contents, full_disk


def a_game(*inputs, **more):
    given = [(text, False) for text in inputs]
    return Record(game="race", table="ours", board="", players=("red",), inputs=given, **more)


def saved(home, record):
    with closing(Journal(home)) as journal:
        journal.save(record)
    return record


def flip(path, byte, bit):
    data = bytearray(path.read_bytes())
    data[byte] ^= 1 << bit
    path.write_bytes(data)


@pytest.mark.parametrize("name", ["games.sqlite", "games.sqlite.good"])
def test_no_flipped_bit_in_a_header_loses_the_game(home, tmp_path, name):
    record = saved(tmp_path / "sound", a_game("3"))
    for byte, bit in [*((byte, byte % 8) for byte in range(100)), *((63, bit) for bit in range(8))]:
        shutil.copytree(tmp_path / "sound", home)
        flip(home / name, byte, bit)
        with closing(Journal(home)) as journal:
            found = journal.unfinished()
            journal.save(record)
            assert (found, journal.fault) == (record, None), f"bit {bit} of byte {byte}"
        shutil.rmtree(home)


def test_a_later_version_in_both_copies_is_believed(home):
    saved(home, a_game("3"))
    for name in ("games.sqlite", "games.sqlite.good"):
        flip(home / name, 63, 0)
    before = contents(home)
    with pytest.raises(NewerFormatError):
        Journal(home)
    assert contents(home) == before


def test_a_clean_stop_saves_every_game_that_a_full_disk_refused(home):
    won, begun = a_game("6", won=True), a_game("2")
    with closing(Journal(home)) as journal, full_disk():
        journal.save(won)
        journal.save(begun)
        assert journal.fault
    with closing(Journal(home)) as reopened:
        assert (reopened.unfinished(), list(reopened.recent())) == (begun, [begun, won])


def test_a_first_start_on_a_full_disk_catches_up_and_sets_nothing_aside(home):
    with full_disk():
        journal = Journal(home)
        journal.save(record := a_game("2"))
        journal.catch_up(0)
    journal.catch_up(1)
    assert journal.fault
    journal.catch_up(2)
    assert (journal.fault, journal.unfinished()) == (None, record)
    journal.close()
    assert not list(home.glob("*.damaged-*"))


def test_version_1_is_upgraded_in_both_copies_with_its_games(home):
    record, copies = saved(home, a_game("3", "place red 4")), ("games.sqlite", "games.sqlite.good")
    for name in copies:
        with closing(sqlite3.connect(home / name)) as database:
            database.execute("PRAGMA user_version = 1")
    with closing(Journal(home)) as journal:
        assert journal.unfinished() == record
    assert [(home / name).read_bytes()[63] for name in copies] == [2, 2]
