import json

import numpy as np
import PIL.Image
import PIL.ImageFile
import PIL.ImageOps
import pytest

from pi_companion.boards.teach_file import teach_from_file
from pi_companion.cli import main
from pi_companion.errors import UnreadableError
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.photos import read_photo, read_reduced
from pi_companion.vision.stills import read_table
from pi_companion.vision.teaching.errors import TeachingError
from tests.vision.scenes import SPACES, Scene, taught


def turned(orientation):
    exif = PIL.Image.Exif()
    exif[0x0112] = orientation
    return exif


@pytest.mark.parametrize("suffix", ["jpg", "png"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_point_of_the_upright_photo_is_found_in_the_reduced_one(tmp_path, orientation, suffix):
    stored = PIL.Image.new("RGB", (1203, 801))
    stored.paste("red", (880, 180, 920, 220))
    stored.save(path := tmp_path / f"a.{suffix}", exif=turned(orientation))
    upright = np.asarray(PIL.ImageOps.exif_transpose(PIL.Image.open(path)))
    photo = read_reduced(path, 350)
    assert np.array_equal(read_photo(path), upright[..., ::-1])
    assert photo.full_size == upright.shape[1::-1] and 280 <= max(photo.image.shape) <= 350
    in_full, in_reduced = (
        np.argwhere(red > 128).mean(0)[::-1] for red in (upright[..., 0], photo.image[..., 2])
    )
    assert photo.from_full_size(in_full) == pytest.approx(in_reduced, abs=1.2)


def test_a_board_is_taught_from_large_photos_in_their_own_pixels(tmp_path):
    for name, scene in (("empty.jpg", Scene()), ("red.jpg", Scene({"red": 2}))):
        photo = PIL.Image.fromarray(scene.photo()[..., ::-1]).transpose(PIL.Image.Transpose.ROTATE_90)
        photo.resize((photo.width * 4, photo.height * 4)).save(tmp_path / name, exif=turned(6))

    def teach(spaces):
        plan = {"empty": "empty.jpg", "spaces": spaces, "photos": [{"file": "red.jpg", "tokens": {"red": 2}}]}
        (tmp_path / "teach.json").write_text(json.dumps(plan))
        return teach_from_file(tmp_path / "teach.json")

    spaces = [(4 * x, 4 * y) for x, y in SPACES]
    assert read_table(Scene({"red": 17}).photo(), teach(spaces)).tokens == {"red": 17}
    with pytest.raises(TeachingError, match=r"\(9000, 10\) is outside"):
        teach([*spaces, (9000, 10)])


def test_running_out_of_memory_is_explained_and_is_not_damage(tmp_path, monkeypatch, capsys):
    def exhausted(_):
        raise MemoryError

    taught().save(tmp_path)
    monkeypatch.setattr(PIL.ImageFile.ImageFile, "load", exhausted)
    assert main(["see", str(tmp_path / "reference.jpg")]) == 2
    assert "not enough memory" in capsys.readouterr().err
    with pytest.raises(UnreadableError):
        Calibration.load(tmp_path)
    assert not list(tmp_path.glob("*.damaged-*"))
