import io
import json
import struct
import zlib

import cv2
import numpy as np
import PIL.Image
import pytest

from pi_companion.cli import main
from pi_companion.vision import photos
from pi_companion.vision.calibration import Calibration
from tests.vision.films import Film
from tests.vision.scenes import HEIGHT, SPACES, WIDTH, Scene, taught

SCENE = Scene({"red": 2, "blue": 17}, die=(130, 400, 5, 20))
LONE_DIE = Scene(board=None, die=SCENE.die)
TOKENS = {"red": 2, "blue": 17, "green": None, "yellow": None}
PLAN = {
    "empty": "empty.jpg",
    "spaces": SPACES,
    "photos": [{"file": "in/a.jpg", "tokens": SCENE.tokens, "die": 5}],
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    cv2.imwrite("empty.jpg", Scene().photo())
    cv2.imwrite("in/a.jpg", SCENE.photo(1))
    taught().save(tmp_path / "table")


@pytest.fixture
def lines(capsys):
    def run(*words):
        assert main([*words, "--json"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


@pytest.fixture
def complaint(capsys):
    def run(*words):
        assert main(words) == 2
        (message,) = capsys.readouterr().err.splitlines()
        return message

    return run


def picture(scene=SCENE):
    return PIL.Image.fromarray(scene.photo()[..., ::-1])


def test_see_gives_a_line_for_each_photo_in_order(lines):
    picture(LONE_DIE).save("die.jpg")
    picture(Scene(board=None)).save("bare.jpg")
    assert lines("see", "die.jpg", "bare.jpg") == [
        {"file": "die.jpg", "dice": [5], "tokens": {}},
        {"file": "bare.jpg", "dice": [], "tokens": {}},
    ]


def test_see_speaks_plainly_without_json(capsys):
    main(["see", "--table", "table", "in/a.jpg"])
    assert "a die showing 5, red on 2, blue on 17, green unknown (not seen)" in capsys.readouterr().out


def test_see_reads_twelve_megapixels_stored_on_their_side(lines):
    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    picture().resize((4000, 3000)).transpose(PIL.Image.Transpose.ROTATE_90).save("big.jpg", exif=exif)
    assert photos.read_photo("big.jpg").shape == (3000, 4000, 3)
    assert lines("see", "--table", "table", "big.jpg") == [{"file": "big.jpg", "dice": [5], "tokens": TOKENS}]


@pytest.mark.parametrize(
    "kind", ["L.jpg", "CMYK.jpg", "RGBA.png", "LA.png", "P.png", "RGB.webp", "16-bit.png"]
)
def test_see_reads_every_kind_of_pixel(lines, kind):
    if kind == "16-bit.png":
        cv2.imwrite(kind, np.asarray(picture(LONE_DIE).convert("L")).astype(np.uint16) * 257)
    else:
        picture(LONE_DIE).convert(kind.split(".")[0]).save(kind)
    assert lines("see", kind)[0]["dice"] == [5]


def test_a_grey_photo_places_no_piece_by_colour(lines):
    picture().convert("L").save("grey.jpg")
    assert set(lines("see", "--table", "table", "grey.jpg")[0]["tokens"].values()) == {None}


def png_claiming(side):
    data = bytearray(photos.encode_photo(np.zeros((1, 1, 3), np.uint8), ".png"))
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


def half_a_jpeg():
    picture().save(buffer := io.BytesIO(), "JPEG")
    return buffer.getvalue()[: buffer.tell() // 2]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (bytes, "not a picture"),
        (lambda: b"dear diary", "not a picture"),
        (half_a_jpeg, "is damaged"),
        (lambda: png_claiming(8000), "52 megapixels"),
        (lambda: png_claiming(90_000), "52 megapixels"),
        (lambda: bytes(photos.MAX_BYTES + 1), "64 MB"),
    ],
)
def test_see_names_a_bad_photo_and_its_fault(complaint, tmp_path, make, cause):
    (tmp_path / "bad.jpg").write_bytes(make())
    message = complaint("see", "bad.jpg")
    assert "bad.jpg" in message
    assert cause in message


def test_see_names_what_is_missing(complaint):
    assert "nothing.jpg can't be opened" in complaint("see", "nothing.jpg")
    assert "in holds no taught board" in complaint("see", "--table", "in", "empty.jpg")


def test_draw_writes_a_marked_copy_and_never_overwrites_a_photo(lines, complaint, tmp_path):
    lines("see", "--table", "table", "--draw", "one.png", "in/a.jpg")
    marks = (cv2.imread("one.png") != photos.read_photo("in/a.jpg")).any(axis=2)
    assert marks[360:440, 90:170].any()
    assert marks.mean() < 0.1
    lines("see", "--draw", "out", "in/a.jpg", "empty.jpg", "in/a.jpg")
    assert {path.name for path in (tmp_path / "out").iterdir()} == {
        "a-1-seen.jpg",
        "empty-seen.jpg",
        "a-3-seen.jpg",
    }
    assert "would overwrite" in complaint("see", "--draw", "empty.jpg", "empty.jpg")
    assert "needs a folder" in complaint("see", "--draw", "x.png", "empty.jpg", "in/a.jpg")


TIDY = json.dumps(PLAN, indent=1)
AS_PEOPLE_SAVE_IT = {
    "clean": TIDY.encode(),
    "Notepad": TIDY.replace("\n", "\r\n").replace("in/", "in\\\\").encode("utf-16"),
    "BOM and capitals": TIDY.replace('"red"', '" Red"').replace('"die": 5', '"Die": "5"').encode("utf-8-sig"),
    "comments and commas": TIDY.replace('"die": 5', '"die": 5, // five\n/* or so */').encode(),
    "Markdown": f"```json\n{TIDY}\n```\n".encode(),
    "curly quotes": TIDY.replace('"', "\u201d").encode(),
}


@pytest.mark.parametrize("form", AS_PEOPLE_SAVE_IT)
def test_calibrate_reads_the_file_as_people_save_it(lines, tmp_path, form):
    (tmp_path / "teach.json").write_bytes(AS_PEOPLE_SAVE_IT[form])
    assert lines("calibrate", "--from", "teach.json", "--out", "new/board") == [
        {"spaces": 24, "tokens": ["red", "blue"], "die": True}
    ]
    assert list(Calibration.load("new/board").spaces) == SPACES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("[1]", "one object"),
        (TIDY[:-30], "line"),
        ("[" * 100_000, "can't be read as JSON"),
        (" " * 1_000_001, "1 MB"),
        (TIDY.replace('"die": 5', '"die": 7'), "photos.0.die"),
        (TIDY.replace('"spaces"', '"spcaes"'), "at spcaes: extra inputs are not permitted"),
        (TIDY.replace('"blue"', '"red"'), '"red" is given twice'),
        (TIDY.replace("in/a.jpg", "b.jpg"), "b.jpg can't be opened"),
        (TIDY.replace("in/a.jpg", "empty.jpg"), "The red piece can't be seen on space 2 in empty.jpg"),
        (json.dumps(PLAN | {"version": 2}), "later release"),
    ],
    ids=range(11),
)
def test_calibrate_names_the_mistake_and_saves_nothing(complaint, tmp_path, text, cause):
    (tmp_path / "teach.json").write_text(text)
    assert cause in complaint("calibrate", "--from", "teach.json", "--out", "new")
    assert not (tmp_path / "new").exists()


def test_calibrate_replaces_another_board_only_when_asked(lines, complaint, tmp_path):
    (tmp_path / "teach.json").write_text(TIDY)
    Calibration(Scene(board=3).photo(), SPACES[:9], {}).save("other")
    before = {path: path.read_bytes() for path in (tmp_path / "other").iterdir()}
    words = "calibrate", "--from", "teach.json", "--out", "other"
    assert "other holds another taught board" in complaint(*words)
    assert {path: path.read_bytes() for path in (tmp_path / "other").iterdir()} == before
    lines(*words, "--replace")
    assert list(Calibration.load("other").spaces) == SPACES


def test_calibrate_fills_an_empty_folder_and_may_teach_that_board_again(lines, tmp_path):
    (tmp_path / "mine").mkdir()
    for tokens in ({"red": 2}, SCENE.tokens):
        photos = [{"file": "in/a.jpg", "tokens": tokens}]
        (tmp_path / "teach.json").write_text(json.dumps(PLAN | {"photos": photos}))
        lines("calibrate", "--from", "teach.json", "--out", "mine")
        assert list(Calibration.load("mine").tokens) == list(tokens)


def test_watch_reports_a_recording_on_its_own_clock(lines):
    video = cv2.VideoWriter("film.avi", cv2.VideoWriter_fourcc(*"MJPG"), 10, (WIDTH, HEIGHT))
    film = Film(taught(), SCENE, on_frame=video.write)
    film.throw(3, (1000, 400))
    film.move("red", 5)
    video.release()
    events = lines("watch", "--table", "table", "film.avi")
    assert [event.pop("t") for event in events] == pytest.approx([at for at, _ in film.log], abs=0.11)
    assert events == [
        {"token": "red", "space": 2},
        {"token": "blue", "space": 17},
        {"roll": 3},
        {"token": "red", "space": 5},
    ]
