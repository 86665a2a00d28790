import pytest

from pi_companion.boards.board_file import board_to_toml, parse_board
from pi_companion.boards.check import check_board
from pi_companion.rules.board_sheet import BoardError

RACE = 'game = "race"\nlength = 30\n'
COLOURS = 'colours = ["red", "blue"]\n'


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Colors = [Red, Blue]\nfaces = [red, RED  red]", f'{COLOURS}faces = ["red", "red red"]'),
        ("colours = red, blue\nfaces = 'Go to 9, blue,'", f'{COLOURS}faces = ["to 9", "blue"]'),
        ('faces = ["1", 2.0, "+3"]', "faces = [1, 2, 3]"),
        ("dice = 2\nopening = { 6 + 3 = 26 }", 'dice = 2\nopening = { "3+6" = 26 }'),
        ('dice = "2"\n[opening]\n3+6 = 26', 'dice = 2\nopening = { "3+6" = 26 }'),
        ("crowd = Swap", 'crowd = "swap"'),
    ],
)
def test_dice_as_people_type_them(typed, clean):
    assert parse_board(RACE + typed) == parse_board(RACE + clean)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("dice = 3", "dice must be 1 or 2, not 3"),
        ("dice = true", "dice must be a whole number"),
        ("faces = []", "list of faces is empty"),
        ("faces = [0, 1]", "must be 1 to 20, not 0"),
        ("faces = [[1]]", "faces must be a simple list"),
        (f"faces = {[1] * 201}", "201 faces, and the limit is 200"),
        ('faces = ["red"]', "the spaces have no colours"),
        ('faces = ["to 31"]', "jumps to 31, past the end"),
        (f'{COLOURS}faces = ["bleu"]', '"bleu" is none of .* Did you mean "blue"'),
        (f'{COLOURS}faces = ["red blue"]', "none of the spaces' colours"),
        (f'{COLOURS}faces = ["red"]\ndice = 2', 'added up, but the face "red" is no number'),
        ("colours = [4]", '"4" can\'t be a colour'),
        ('opening = { "3+6" = 26 }', '"3\\+6" can\'t be thrown'),
        ('dice = 2\nopening = { "3+6" = 26, "6+3" = 9 }', "given twice"),
        ('dice = 2\nopening = { "3+6" = 31 }', "past the end"),
        ("opening = 26", "write the opening as"),
        ('crowd = "stat"', 'Did you mean "start"'),
        ('[spaces]\n9 = "back to start"', 'Did you mean "to 0"'),
        ('[spaces]\n9 = "Same again"', 'Did you mean "same"'),
        ('[spaces]\n9 = "prison"', 'Did you mean "wait"'),
    ],
)
def test_a_mistake_is_named(lines, cause):
    with pytest.raises(BoardError, match=cause):
        parse_board(RACE + lines)


def test_a_board_with_an_ordinary_die_is_written_as_the_first_release_reads_it():
    written = board_to_toml(parse_board(RACE)).split()
    assert not {"dice", "faces", "colours", "opening", "crowd"} & set(written)


@pytest.mark.parametrize(
    ("lines", "stuck_on"),
    [('dice = 2\nfinish = "exact"', 29), ('faces = ["to 9"]', 0), ('faces = [2]\n[spaces]\n8 = "to 0"', 0)],
)
def test_check_finds_where_these_dice_can_never_win(lines, stuck_on):
    with pytest.raises(BoardError, match=f"No win can be reached from: red on {stuck_on}"):
        check_board(parse_board(RACE + lines))


def test_a_face_that_is_listed_again_is_thrown_more_often():
    def turns(faces):
        return check_board(parse_board(f"{RACE}faces = {faces}"), games=50).percentile(50)

    assert turns([1] * 9 + [5]) > 1.5 * turns([1, 5])
