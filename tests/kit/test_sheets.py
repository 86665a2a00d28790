import itertools

import cv2
import numpy as np
import pypdfium2
import pytest

from pi_companion.boards import BUNDLED, bundled_board
from pi_companion.cli import main
from pi_companion.kit.printed import PIECE_COLOURS, printed_board
from pi_companion.kit.sheets.pdf import PAPERS
from pi_companion.shelf.library import Shelf
from tests.kit import printing

SHEETS = {
    "deep-dark-wood": 8,
    "witchs-castle": 10,
    "snakes-and-ladders": 7,
    "goose-chase": 7,
    "rainbow-trail": 8,
    "dragons": 8,
    "harvest": 8,
    "big-harvest": 9,
    "ludo": 7,
    "english-ludo": 7,
}
PAPER_POINTS = {"a4": (841.9, 595.3), "letter": (792, 612)}
every_kit = pytest.mark.parametrize(("key", "paper"), list(zip(SHEETS, itertools.cycle(PAPERS))))


def words_on(pdf, number):
    return " ".join(pypdfium2.PdfDocument(pdf)[number].get_textpage().get_text_range().split())


@every_kit
def test_every_sheet_keeps_within_a_home_printers_margins(key, paper):
    document = pypdfium2.PdfDocument(printing.kit_pdf(key, paper))
    assert len(document) == SHEETS[key]
    for number, page in enumerate(document):
        assert page.get_size() == pytest.approx(PAPER_POINTS[paper], abs=0.1)
        inked = printing.render(key, paper, number, dots_per_mm=1).min(axis=2) < 250
        assert inked.sum() == inked[11:-11, 11:-11].sum() > 2000


@every_kit
def test_the_joined_tiles_are_the_board_that_the_camera_expects(key, paper):
    joined, expected = (
        cv2.GaussianBlur(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), (0, 0), 2)
        for picture in (
            printing.joined_board(key, paper, slip=0),
            printed_board(printing.board_of(key)).image,
        )
    )
    assert np.corrcoef(joined.ravel(), expected.ravel())[0, 1] > 0.98


@pytest.mark.parametrize("colour", PIECE_COLOURS)
def test_a_pieces_top_is_printed_in_its_own_colour(colour):
    top, _ = printing.piece_faces("deep-dark-wood", "letter", colour)
    seen = np.median(top, axis=(0, 1))
    assert min(PIECE_COLOURS, key=lambda name: np.linalg.norm(seen - PIECE_COLOURS[name])) == colour


@pytest.mark.parametrize("key", BUNDLED)
def test_the_rules_say_whose_work_the_kit_is(key):
    words = words_on(printing.kit_pdf(key, "a4"), 0)
    assert f"How to play {bundled_board(key).name}" in words
    assert "unofficial" in words
    assert "our own invention" in words


@pytest.mark.parametrize(
    ("game", "paper", "key"),
    [("race", "letter", "snakes-and-ladders"), ("Witch's Castle", "A4", "witchs-castle")],
)
def test_the_command_writes_the_kit(game, paper, key, tmp_path, capsys):
    out = tmp_path / "new folder" / "kit.pdf"
    assert main(["kit", "--game", game, "--paper", paper, "--out", str(out)]) == 0
    assert out.read_bytes() == printing.kit_pdf(key, paper.lower())
    assert str(out) in capsys.readouterr().out


def test_a_board_file_is_printed_under_its_files_name_and_shelved_once(home, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "toms_big-race.toml").write_text('game = "race"\nlength = 9', encoding="utf-16")
    for option in ("--game", "--board"):
        assert main(["kit", option, "toms_big-race.toml"]) == 0
    assert "Toms big race" in words_on((tmp_path / "toms_big-race.pdf").read_bytes(), 0)
    assert "on the shelf" in capsys.readouterr().out
    assert [table.name for table in Shelf(home).tables() if table.drawn] == ["Toms big race"]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [("length = 101", "up to 100 spaces"), ('length = 9\nfaces = [2]\nfinish = "exact"', "No win")],
)
def test_a_board_that_cannot_be_played_is_neither_printed_nor_shelved(lines, cause, tmp_path, capsys):
    (board := tmp_path / "mine.toml").write_text(f'game = "race"\n{lines}')
    assert main(["kit", "--game", str(board), "--out", str(tmp_path / "mine.pdf")]) == 2
    error = capsys.readouterr().err
    assert "mine.toml" in error and cause in error
    assert list(tmp_path.iterdir()) == [board]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--game", "witch-castle"], 'Did you mean "witchs-castle"?'),
        (["--game", "race", "--paper", "a3"], "letter"),
        (["--game", "race", "--out", "."], "is a folder"),
        (["--game", "race", "--out", "notes.txt"], "must end in .pdf"),
        (["--game", "race", "--out", "notes.txt/kit.pdf"], "notes.txt/kit.pdf could not be written"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_lost(words, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("keep me")
    assert main(["kit", *words]) == 2
    assert message in capsys.readouterr().err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["keep me"]
