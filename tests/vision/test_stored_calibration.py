import json

import pytest

from pi_companion.errors import NewerFormatError, UserError
from pi_companion.vision.calibration import Calibration
from tests.vision.scenes import taught


@pytest.fixture
def folder(tmp_path):
    taught().save(tmp_path)
    return tmp_path


@pytest.mark.parametrize("name", Calibration.FILES)
@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: data[::-1]]
)
def test_a_damaged_file_is_set_aside_and_its_spare_is_used(folder, name, damage):
    damaged = damage((folder / name).read_bytes())
    (folder / name).write_bytes(damaged)
    loaded = Calibration.load(folder)
    assert (loaded.spaces, loaded.tokens, loaded.die_side) == (
        taught().spaces,
        taught().tokens,
        taught().die_side,
    )
    assert (folder / f"{name}.damaged-1").read_bytes() == damaged


def test_with_no_good_copy_it_asks_to_be_taught_again(folder):
    for path in folder.glob("reference.*"):
        path.write_bytes(b"junk")
    with pytest.raises(UserError, match="Teach it again"):
        Calibration.load(folder)


def test_a_later_format_is_refused_and_left_alone(folder):
    (folder / "calibration.json").write_text(json.dumps({"version": 2}))
    with pytest.raises(NewerFormatError):
        Calibration.load(folder)
    assert (folder / "calibration.json").exists()
