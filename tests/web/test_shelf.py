import io
import itertools
import json
import struct
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pi_companion.boards import BUNDLED
from pi_companion.errors import NewerFormatError, UserError
from pi_companion.shelf.archive import MAX_BYTES, ExportedTable, pack, unpack
from pi_companion.shelf.library import Shelf
from pi_companion.vision.stills import read_table
from tests.vision.scenes import Scene, recognised, taught
from tests.web.fakes import SHORT_RACE, small_calibration

EXPORTED = pack(ExportedTable("Garden", small_calibration(), SHORT_RACE))


def repacked(changes, method=zipfile.ZIP_DEFLATED, folder=""):
    """The exported file with these entries replaced, or left out for None."""
    with zipfile.ZipFile(io.BytesIO(EXPORTED)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()} | changes
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, data in files.items():
            if data is not None:
                archive.writestr(folder + name, data)
    return packed.getvalue()


def vast_picture():
    file = io.BytesIO()
    PIL.Image.new("1", (5000, 5000)).save(file, "PNG")
    return file.getvalue()


def understating_its_size():
    data = bytearray(repacked({"reference.jpg": bytes(2 * MAX_BYTES)}))
    return bytes(data.replace(struct.pack("<I", 2 * MAX_BYTES), struct.pack("<I", 100)))


@pytest.fixture
def garden(shelf):
    return shelf.add("Garden", small_calibration(), SHORT_RACE)


def test_printed_tables_come_first_and_taught_ones_outlast_a_restart(garden, home):
    tables = Shelf(home).tables()
    assert [table.key for table in tables] == [*BUNDLED, garden.key]
    assert [table.printed for table in tables] == [*(True for _ in BUNDLED), False]
    assert list(tables[-1].calibration().tokens) == ["red", "pink"]


def test_no_two_tables_share_a_name(shelf, garden):
    assert shelf.add(" garden\n", small_calibration(), SHORT_RACE).name == "garden 2"


def test_the_picture_must_have_as_many_spaces_as_the_board(shelf):
    with pytest.raises(UserError, match=r"10 spaces.* 5 marked"):
        shelf.add("Garden", small_calibration(), 'game = "race"\nlength = 9')


def test_only_taught_tables_are_removed(shelf, garden, home):
    for key in ("deep-dark-wood", "..", ""):
        with pytest.raises(UserError):
            shelf.remove(key)
    shelf.remove(garden.key)
    assert (shelf.get(garden.key), list((home / "tables").iterdir())) == (None, [])


@pytest.mark.parametrize("damage", [b"", b"\xff\x00garbage", b"[]"])
@pytest.mark.parametrize("name", ["table.json", "calibration.json", "reference.jpg"])
def test_a_damaged_file_is_set_aside_and_the_last_good_copy_used(shelf, garden, home, name, damage):
    folder = home / "tables" / garden.key
    (folder / name).write_bytes(damage)
    assert len(shelf.get(garden.key).calibration().spaces) == 5
    assert (folder / f"{name}.damaged-1").read_bytes() == damage


@pytest.mark.parametrize("name", ["table.json", "reference.jpg"])
def test_a_table_with_no_good_copy_is_set_aside_whole(shelf, garden, home, name):
    for path in (home / "tables" / garden.key).glob(f"{name}*"):
        path.write_bytes(b"")
    if table := shelf.get(garden.key):
        with pytest.raises(UserError, match="Garden"):
            table.calibration()
    assert shelf.get(garden.key) is None
    assert (home / "tables" / f"{garden.key}.damaged-1" / "calibration.json").exists()


def test_a_table_from_a_later_release_is_left_alone(shelf, garden, home):
    label = home / "tables" / garden.key / "table.json"
    label.write_text('{"version": 2}')
    assert (shelf.get(garden.key), label.read_text()) == (None, '{"version": 2}')


def test_an_export_serves_another_family(shelf, garden, tmp_path):
    theirs = Shelf(tmp_path / "theirs").import_file(shelf.export(garden.key))
    assert (theirs.name, theirs.board) == ("Garden", garden.board)
    ours, copy = garden.calibration(), theirs.calibration()
    assert (copy.spaces, copy.tokens) == (ours.spaces, ours.tokens)
    assert np.abs(copy.reference.astype(int) - ours.reference).mean() < 2


def test_an_export_holds_only_the_board_which_is_still_found_and_played(shelf, tmp_path):
    def exported(beside_the_board):
        photo = taught().reference.copy()
        photo[300:500, :120] = beside_the_board
        table = shelf.add("Ours", replace(taught(), reference=photo), 'game = "race"\nlength = 23')
        data = shelf.export(table.key)
        shelf.remove(table.key)
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return data, {name: archive.read(name) for name in archive.namelist()}

    (data, files), (_, with_a_letter) = exported(90), exported(np.arange(360).reshape(120, 3) % 256)
    assert files == with_a_letter
    theirs = Shelf(tmp_path / "theirs").import_file(data).calibration()
    pieces = {"red": 0, "blue": 17, "green": 9, "yellow": 23}
    photo = np.ascontiguousarray(np.rot90(Scene(pieces, die=(130, 400, 5, 20), push=(30, 10)).photo(1), 2))
    reading = read_table(photo, theirs)
    assert recognised(photo, {"theirs": theirs}) == "theirs"
    assert (reading.tokens, [die.value for die in reading.dice]) == (pieces, [5])


@pytest.mark.parametrize("folder", ["Garden/", "../../"])
def test_names_in_the_archive_never_become_paths(shelf, home, tmp_path, folder):
    table = shelf.import_file(repacked({"stray.txt": b"stray"}, folder=folder))
    written = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {path.parent for path in written} == {home / "tables" / table.key}
    assert "stray.txt" not in [path.name for path in written]


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: b"", "not an exported board"),
        (lambda: bytes(MAX_BYTES + 1), "too large"),
        (lambda: EXPORTED[:-40], "damaged"),
        (lambda: repacked({"manifest.json": None}), "not an exported board"),
        (lambda: repacked({}, zipfile.ZIP_BZIP2), "not an exported board"),
        (lambda: repacked({"calibration.json": None}), "damaged"),
        (lambda: repacked({"calibration.json": b"{}"}), "damaged"),
        (lambda: repacked({"reference.jpg": bytes(MAX_BYTES)}), "unpacks to more than"),
        (understating_its_size, "damaged"),
        (lambda: repacked({"reference.jpg": vast_picture()}), "megapixels"),
        (lambda: repacked({"board.toml": b'game = "race"\nlength = 9'}), "5 marked"),
        (lambda: repacked({"board.toml": b'game = "chess"'}), "chess"),
    ],
)
def test_a_bad_import_is_refused_and_leaves_nothing(shelf, home, make, complaint):
    with pytest.raises(UserError, match=complaint):
        shelf.import_file(make())
    assert not list(home.rglob("*"))


def test_an_export_from_a_later_release_is_refused(shelf):
    with pytest.raises(NewerFormatError):
        shelf.import_file(
            repacked({"manifest.json": json.dumps({"format": "pi-companion board", "version": 2})})
        )


@given(st.integers(-400, 400), st.binary(min_size=1, max_size=4))
def test_a_garbled_export_is_read_rightly_or_refused(at, garble):
    data = bytearray(EXPORTED)
    start = at % len(data)
    data[start : start + len(garble)] = garble
    try:
        parcel = unpack(bytes(data))
    except UserError:
        return
    assert (parcel.name, parcel.board_text) == ("Garden", SHORT_RACE)


def shorter():
    calibration = small_calibration()
    return replace(calibration, spaces=calibration.spaces[:4]), 'game = "race"\nlength = 3\n'


def test_a_changed_table_keeps_its_key_and_a_game_keeps_its_spaces(shelf, garden, home):
    shelf.change(garden.key, "Garden", *shorter())
    shelf.change(garden.key, "Yard", *shorter())
    assert [(table.key, table.name, table.edition) for table in shelf.tables()[len(BUNDLED) :]] == [
        (garden.key, "Yard", 3)
    ]
    begun_before = Shelf(home).for_game(garden.key, SHORT_RACE)
    assert (begun_before.key, len(begun_before.calibration().spaces)) == (garden.key, 5)
    shelf.remove(garden.key)
    assert list((home / "tables").iterdir()) == []


@pytest.mark.parametrize(("renames", "name"), [(0, "Garden"), (1, "Garden"), (2, "Yard")])
def test_a_change_that_is_cut_short_leaves_one_whole_table(shelf, garden, home, monkeypatch, renames, name):
    rename, count = Path.replace, itertools.count()

    def until_the_plug_is_pulled(path, target):
        if path.is_dir() and next(count) == renames:
            raise KeyboardInterrupt
        return rename(path, target)

    monkeypatch.setattr(Path, "replace", until_the_plug_is_pulled)
    with pytest.raises(KeyboardInterrupt):
        shelf.change(garden.key, "Yard", *shorter())
    (table,) = Shelf(home).tables()[len(BUNDLED) :]
    assert (table.name, len(table.calibration().spaces)) == (name, table.board.length + 1)
    assert Shelf(home).for_game(garden.key, SHORT_RACE).board == garden.board
