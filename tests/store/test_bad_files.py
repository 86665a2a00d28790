"""A file that is newer, unreadable or mistyped is not damaged, whichever store it is in."""

import numpy as np
import pytest

from pi_companion.devices.clock import ManualClock
from pi_companion.errors import UnreadableError
from pi_companion.shelf.library import Shelf
from pi_companion.speech.recordings import Recordings
from pi_companion.speech.wav import to_wav
from pi_companion.vision.calibration import Calibration
from pi_companion.web.auth.pairing import Pairing
from tests.store.disks import contents, full_disk, read_errors

BOARD = 'version = 1\ngame = "race"\nlength = 9\n'


@pytest.fixture
def shelf(home):
    return Shelf(home)


@pytest.fixture
def garden(shelf):
    spaces = [(30 + 60 * number, 50) for number in range(10)]
    picture = np.full((100, 640, 3), 200, np.uint8)
    return shelf.add("Garden", Calibration.printed(picture, spaces, {"red": (0, 0, 200)}), BOARD)


@pytest.mark.parametrize(("old", "new"), [("version = 1", "version = 2"), ("race", "some-later-game")])
def test_a_board_with_rules_from_a_later_release_is_left_alone(shelf, garden, home, old, new):
    for path in home.rglob("table.json*"):
        path.write_text(path.read_text().replace(old, new))
    before = contents(home)
    assert shelf.get(garden.key) is None
    assert contents(home) == before


@pytest.mark.parametrize(("times", "listed"), [(1, True), (3, True), (1000, False)])
def test_a_read_error_while_listing_is_tried_again(shelf, garden, home, times, listed):
    before = contents(home)
    with read_errors("table.json*", times):
        assert (garden in shelf.tables()) == listed
    assert garden in shelf.tables()
    assert contents(home) == before


@pytest.mark.parametrize("name", Calibration.FILES)
def test_pictures_that_cannot_be_read_just_now_are_kept(garden, name):
    with read_errors(f"{name}*"), pytest.raises(UnreadableError):
        garden.calibration()
    assert len(garden.calibration().spaces) == 10


@pytest.mark.parametrize("name", ["table.json", "calibration.json"])
def test_a_flipped_bit_in_a_version_is_mended_from_the_spare(shelf, garden, home, name):
    path = next(home.rglob(name))
    sound = path.read_bytes()
    path.write_bytes(sound.replace(b"1", b"3", 1))
    assert len(shelf.get(garden.key).calibration().spaces) == 10
    assert path.read_bytes() == sound


def test_a_recording_outlasts_read_errors(home):
    recordings = Recordings(home)
    recordings.save("Hello.", to_wav(np.int16(9000 * np.sin(np.arange(20_000) / 9))))
    with read_errors("*.wav*"):
        assert recordings.samples("Hello.") is None
    assert recordings.texts() == ["Hello."]


def test_paired_phones_outlast_read_errors_and_a_full_disk(home):
    pairing = Pairing(home, ManualClock())
    tokens = [pairing.pair(pairing.code("panel"))]
    with read_errors("pairing.json*"):
        pairing = Pairing(home, ManualClock())
        tokens.append(pairing.pair(pairing.code("panel")))
    with full_disk():
        tokens.append(pairing.pair(pairing.code("panel")))
    pairing.catch_up(0)
    assert all(map(Pairing(home, ManualClock()).phone_with, tokens))
