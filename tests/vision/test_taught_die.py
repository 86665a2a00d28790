"""Dice with no pips, each face shown once. The networks learnt from none of these faces."""

import json
from functools import cache

import cv2
import numpy as np
import pytest

from pi_companion.cli import main
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.sightings import Throw
from pi_companion.vision.stills import read_table
from pi_companion.vision.teaching.errors import TeachingError
from pi_companion.vision.teaching.lessons import Lesson, teach
from pi_companion.vision.watcher import Watcher
from tests.kit.filming import THROWING_PLACES, Set

WOOD = (150, 195, 225)
INKS = {
    "red": (50, 45, 200),
    "orange": (40, 130, 235),
    "yellow": (50, 215, 240),
    "green": (70, 160, 50),
    "blue": (190, 90, 40),
    "purple": (150, 50, 125),
}
STROKES = {
    "tick": [(22, 50), (42, 72), (74, 24)],
    "zigzag": [(24, 26), (72, 26), (24, 70), (72, 70)],
    "bar": [(48, 20), (48, 76)],
    "frame": [(26, 26), (70, 26), (70, 70), (26, 70), (26, 26)],
    "cup": [(26, 24), (26, 70), (70, 70), (70, 24)],
    "kite": [(48, 20), (74, 72), (22, 72), (48, 20)],
}
PIECES = {"red": 2, "blue": 7}
ON_THE_BOARD = (210, 60)


def blank(colour):
    return np.full((96, 96, 3), colour, np.uint8)


DICE = {
    "dots": {name: cv2.circle(blank(WOOD), (48, 48), 28, ink, -1) for name, ink in INKS.items()},
    "painted": {name: cv2.rectangle(blank(WOOD), (6, 6), (89, 89), ink, -1) for name, ink in INKS.items()},
    "signs": {
        name: cv2.polylines(blank(235), [np.array(line)], False, (30, 30, 30), 10)
        for name, line in STROKES.items()
    },
}


@cache
def table_with(die):
    table = Set("little", "a4", die_width=18)
    table.faces = DICE[die]
    return table


def lessons_for(table, names):
    """Each name is taught with the face in the same place in the die's own order."""
    return [
        Lesson(table.photo(PIECES, (face, THROWING_PLACES[count % 3], 13 * count)), PIECES, name)
        for count, (face, name) in enumerate(zip(table.faces, names, strict=False))
    ]


@cache
def taught(die):
    table = table_with(die)
    return teach(table.photo(), table.spaces_in_view(), lessons_for(table, table.faces))


def faces_read(photo, calibration):
    return [die.value for die in read_table(photo, calibration).dice]


@pytest.mark.parametrize("die", DICE)
def test_each_face_is_read_however_it_lies_and_in_another_light(die):
    table, places = table_with(die), [*THROWING_PLACES, ON_THE_BOARD]
    read = {}
    for count, face in enumerate(table.faces):
        photo = table.photo(PIECES, (face, places[(count + 1) % 4], 100 + 47 * count))
        lamp = (0.62, 0.75, 0.9) if count % 2 else (1.25, 1.1, 1.0)
        read[face] = faces_read(cv2.convertScaleAbs(photo * np.float32(lamp)), taught(die))
    assert read == {face: [face] for face in table.faces}


@pytest.mark.parametrize("die", ["dots", "painted"])
def test_a_piece_is_no_die_of_its_colour(die):
    pieces = dict(zip(("red", "blue", "green", "yellow"), (1, 3, 6, 8), strict=True))
    assert faces_read(table_with(die).photo(pieces), taught(die)) == []


def test_a_face_that_was_never_taught_is_not_guessed():
    photo = table_with("signs").photo(PIECES, ("frame", THROWING_PLACES[0], 20))
    assert not any(faces_read(photo, taught("dots")))


def test_a_throw_is_reported_by_its_name_each_time():
    table, watcher = table_with("dots"), Watcher(taught("dots"))
    frames = [table.photo(PIECES)] * 5
    for x, y in THROWING_PLACES[:2]:
        frames += [table.photo(PIECES, ("red", (x + away, y + 8), away)) for away in (70, 30)]
        frames += [table.photo(PIECES, ("green", (x, y), 17))] * 9
    seen = [each for count, frame in enumerate(frames) for each in watcher.watch(frame, count / 5)]
    assert [each for each in seen if isinstance(each, Throw)] == [Throw("green")] * 2


def test_one_face_shown_under_two_names_is_refused():
    table = table_with("dots")
    lessons = [Lesson(table.photo(PIECES, ("red", THROWING_PLACES[1], 9)), PIECES, name) for name in "ab"]
    with pytest.raises(TeachingError, match='"a" and "b" look the same') as refusal:
        teach(table.photo(), table.spaces_in_view(), lessons)
    assert refusal.value.faces == ("a", "b")


def test_a_photo_with_no_die_in_it_is_named():
    table = table_with("dots")
    with pytest.raises(TeachingError, match=r'can\'t be seen in the photo of its "star" face'):
        teach(table.photo(), table.spaces_in_view(), [Lesson(table.photo(PIECES), PIECES, "star")])


def test_the_commands_teach_store_and_name_the_faces(tmp_path, capsys):
    table = table_with("signs")
    cv2.imwrite(str(tmp_path / "empty.jpg"), table.photo())
    photos = []
    for lesson in lessons_for(table, ["Tick", 2]):
        cv2.imwrite(str(tmp_path / f"{lesson.die}.jpg"), lesson.picture())
        photos.append({"file": f"{lesson.die}.jpg", "tokens": PIECES, "die": lesson.die})
    plan = {"empty": "empty.jpg", "spaces": table.spaces_in_view(), "photos": photos}
    (tmp_path / "teach.json").write_text(json.dumps(plan))
    assert main(["calibrate", "--from", str(tmp_path / "teach.json"), "--out", str(tmp_path / "out")]) == 0
    assert [face.name for face in Calibration.load(tmp_path / "out").faces] == ["tick", 2]

    cv2.imwrite(str(tmp_path / "thrown.jpg"), table.photo(PIECES, ("tick", ON_THE_BOARD, 200)))
    capsys.readouterr()
    assert main(["see", "--table", str(tmp_path / "out"), "--json", str(tmp_path / "thrown.jpg")]) == 0
    assert json.loads(capsys.readouterr().out)["dice"] == ["tick"]
