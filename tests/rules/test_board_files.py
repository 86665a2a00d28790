import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pi_companion.boards import BUNDLED, bundled_board, bundled_text, load_board
from pi_companion.boards.board_file import board_to_toml, parse_board
from pi_companion.errors import NewerFormatError
from pi_companion.rules.board_sheet import BoardError
from pi_companion.rules.catalog import GAMES
from tests.rules.strategies import BOARDS

ROOT = Path(__file__).resolve().parents[2]
WOOD = 'game = "deep-dark-wood"\nlength = 12\n'
CASTLE = 'game = "witchs-castle"\nlength = 12\nsword = 9\n'
RACE = 'game = "race"\nlength = 12\n'


@pytest.mark.parametrize("key", GAMES)
@given(data=st.data())
def test_a_written_board_reads_back_unchanged(key, data):
    board = data.draw(BOARDS[key])
    assert parse_board(board_to_toml(board)) == board


@pytest.mark.parametrize("key", BUNDLED)
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" = ", "\xa0=\xa0").encode("cp1252"),
        lambda text: re.sub(r'"(.*?)"', "\u201c\\1\u201d", text),
        lambda text: re.sub(r'"(.*?)"', r'" \1 "', text),
        lambda text: f"```toml\n{text}```\n",
    ],
)
def test_a_board_reads_the_same_however_it_was_saved(key, save):
    assert parse_board(save(bundled_text(key))) == bundled_board(key)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ('Game = "Deep Dark Wood"\nLENGTH = "12"\n[Spaces]\n2 = "Step On"', WOOD + '[spaces]\n2 = "step-on"'),
        (WOOD + '[spaces]\n02 = fox  # sly\n3 = "plain"', WOOD + '[spaces]\n2 = "fox"'),
        ('game = "Witch\u2019s Castle"\nlength = 12\nsword = 9\nfences = 4', CASTLE + "fences = [4]"),
        (CASTLE + '[spaces]\n3 = 2\n4 = "\u2212 3"', CASTLE + '[spaces]\n3 = "+2"\n4 = "-3"'),
        (CASTLE + 'deck = ["Forward 2"]', CASTLE + 'deck = ["forward-2"]'),
        (RACE + "Six-Again = Yes", RACE + "six_again = true"),
        (
            RACE + '[spaces]\n1 = "Go to 5"\n2 = "miss a turn"\n3 = "roll again"\n4 = "Miss 2 turns"',
            RACE + '[spaces]\n1 = "to 5"\n2 = "miss"\n3 = "again"\n4 = "miss 2"',
        ),
    ],
)
def test_a_board_reads_the_same_however_it_was_typed(typed, clean):
    assert parse_board(typed) == parse_board(clean)


MISTAKES = {
    "empty": "# nothing\n",
    "larger than 1 MB": WOOD + "#" * 1_000_000,
    "not a plain text file": b"\x89PNG\r\n\x1a\n\0\0",
    "game is missing": "length = 3",
    'Did you mean "race"': 'game = "rase"',
    "length is missing": 'game = "race"',
    "limit is 1,000 spaces": 'game = "race"\nlength = 1001',
    "at least 2": 'game = "race"\nlength = 0',
    "length must be a whole number": 'game = "race"\nlength = true',
    'no setting "fence". Did you mean "fences"': CASTLE + "fence = [3]",
    "List spaces under [spaces]": WOOD + '3 = "fox"',
    "Settings go above [spaces]": CASTLE + "[spaces]\nfences = [3]",
    'space 7 can\'t be "riverbnak". Did you mean "riverbank"?': WOOD + '[spaces]\n7 = "riverbnak"',
    "on 13, past the end": WOOD + '[spaces]\n13 = "fox"',
    "between the start (0) and the finish (12)": WOOD + '[spaces]\n12 = "fox"',
    "space 3 is listed twice": WOOD + '[spaces]\n3 = "fox"\n03 = "owl"',
    "line 5": WOOD + '[spaces]\n3 = "fox"\n3 = "owl"\n',
    "line 4": WOOD + '[spaces]\n3 = "fox\n',
    "never closed": CASTLE + "fences = " + "[" * 5000,
    "far too long": WOOD + "a." * 100_000 + "a = 1",
    "sword is missing": 'game = "witchs-castle"\nlength = 12',
    "space 9 is the sword's home": CASTLE + '[spaces]\n9 = "card"',
    "space 2 is a burrow's entrance": CASTLE + 'burrows = [[2, 5]]\n[spaces]\n2 = "card"',
    "an entrance and an exit": CASTLE + "burrows = [2, 5]",
    "two burrows": CASTLE + "burrows = [[2, 5], [2, 6]]",
    "a fence is on 40": CASTLE + "fences = [40]",
    "1 to 200 cards": CASTLE + "deck = []",
    'Did you mean "become-owl"': CASTLE + 'deck = ["become-oil"]',
    "space 3 must move a piece": CASTLE + "[spaces]\n3 = 0",
    "endless loop: 3 to 8 to 6 to 3": RACE + '[spaces]\n3 = "to 8"\n8 = "-2"\n6 = "to 3"',
    "endless loop: 3 to 3": RACE + '[spaces]\n3 = "to 3"',
    "space 3 jumps to 13": RACE + '[spaces]\n3 = "to 13"',
    "before the start": RACE + '[spaces]\n3 = "to -1"',
    "1 to 9 turns": RACE + '[spaces]\n3 = "miss 50"',
    "nothing to do": RACE + "[spaces]\n3 = {}",
    "limit is 200": RACE + f'[spaces]\n3 = {{ say = "{"la" * 101}" }}',
    'Did you mean "bounce"': RACE + 'finish = "bouncy"',
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_named(message):
    with pytest.raises(BoardError, match=f"^mine.toml: .*{re.escape(message)}"):
        parse_board(MISTAKES[message], "mine.toml")


@given(st.sampled_from(BUNDLED), st.randoms(use_true_random=True))
def test_a_mangled_file_gives_a_board_or_a_message(key, chance):
    for _ in range(20):
        data = bytearray(bundled_text(key).encode())
        start = chance.randrange(len(data))
        data[start : start + chance.randrange(4)] = chance.choices(
            b'"[]{}=.,-09a \n\\\xff', k=chance.randrange(3)
        )
        try:
            board = parse_board(bytes(data))
        except BoardError as error:
            assert "\n" not in str(error)
        else:
            assert parse_board(board_to_toml(board)) == board


def test_a_later_version_is_refused(tmp_path):
    (tmp_path / "new.toml").write_text("version = 2\n" + RACE)
    with pytest.raises(NewerFormatError, match="version 2"):
        load_board(tmp_path / "new.toml")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(BoardError, match=r"gone\.toml: No such file"):
        load_board(tmp_path / "gone.toml")


@pytest.mark.parametrize("start", [WOOD, CASTLE, RACE])
def test_every_kind_offered_to_the_set_up_page_can_be_read(start):
    for kind in parse_board(start).kinds:
        assert parse_board(f'{start}[spaces]\n5 = "{kind}"').spaces == {5: kind}


def test_the_example_is_the_bundled_snakes_and_ladders():
    assert (ROOT / "calibration/snakes-and-ladders.toml").read_text() == bundled_text("snakes-and-ladders")


def test_the_commented_example_uses_every_kind_of_space():
    board = load_board(ROOT / "calibration/picnic-race.toml")
    assert {kind.strip("0123456789") for kind in board.spaces.values()} == {
        "say",
        *(kind.strip("0123456789") for kind in board.kinds),
    }


def test_the_boards_in_the_manual_can_be_read():
    examples = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/board-files.md").read_text(), re.DOTALL)
    assert {parse_board(example).game for example in examples} == set(GAMES)


@pytest.mark.parametrize(
    ("name", "encoding"), [("Маша", "cp1251"), ("Оля 2", "cp1251"), ("Αγώνας", "cp1253"), ("小明", "gbk")]
)
def test_a_name_in_another_scripts_encoding_is_refused_and_not_garbled(name, encoding):
    with pytest.raises(BoardError, match=r"line 1 .* Save it as UTF-8"):
        parse_board(f'name = "{name}"\n{RACE}'.encode(encoding))


@pytest.mark.parametrize("name", ["Zoë's Größe", "À la \u201csüß\u201d", "£5 \u2013 Åsa"])
def test_a_western_name_is_read_from_windows_1252(name):
    assert parse_board(f'name = "{name}"\n{RACE}'.encode("cp1252")).name == name


@pytest.mark.parametrize("name", ["Room #3 race", "Room # 3", "Room#3", "We are #best"])
def test_a_name_without_quotes_is_not_cut_short_at_a_hash(name):
    with pytest.raises(BoardError, match="Put the words in quotes"):
        parse_board(f"name = {name}\n{RACE}")
    assert parse_board(f'name = "{name}"\n{RACE}').name == name


def test_a_plain_comment_may_follow_a_name_without_quotes():
    assert parse_board(f"name = Room 3  # what to call it\n{RACE}").name == "Room 3"
