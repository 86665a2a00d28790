"""What a race is thrown with: the `dice`, `faces`, `colours` and `opening` of its board file."""

import re
from collections.abc import Collection, Mapping

from pi_companion.rules.board_sheet import BoardError, read_colour, read_number
from pi_companion.rules.die import MOST_DICE, PIPS, Die, Sign, read_face
from pi_companion.rules.spelling import either, keyword, plain, quoted, suggestion, whole_number
from pi_companion.rules.track_board import TrackSheet

MOST_FACES = 200
MOST_COLOURS = 1000
HIGHEST_FACE = 20

_JUMP = re.compile(r"(?:to|go-?to|jump|jump-to)-?([0-9]{1,9})")


def read_jump(value: object, what: str, length: int) -> str | None:
    """A jump as `to 14`, or None if the value is no jump."""
    jump = _JUMP.fullmatch(keyword(value))
    if not jump:
        return None
    if re.search(r"\s-[0-9]", str(value)):
        raise BoardError("{what} jumps to before the start, which is 0.", what=what)
    if int(jump[1]) > length:
        raise BoardError(
            "{what} jumps to {jump}, past the end: the length is {length}.",
            what=what,
            jump=jump[1],
            length=length,
        )
    return f"to {int(jump[1])}"


def read_colours(sheet: TrackSheet) -> tuple[str, ...]:
    return tuple(map(read_colour, sheet.words("colours", MOST_COLOURS)))


def read_die(sheet: TrackSheet, colours: Collection[str]) -> Die:
    count = read_number(sheet.values.get("dice", 1), "the number of dice")
    if not 1 <= count <= MOST_DICE:
        raise BoardError("the number of dice must be 1 or {most}, not {count}.", most=MOST_DICE, count=count)
    faces = tuple(
        _read_face(face, dict.fromkeys(colours), sheet.length) for face in sheet.words("faces", MOST_FACES)
    )
    die = Die(faces or PIPS, count)
    if count > 1 and die.named_faces:
        raise BoardError(
            "two dice are added up, but the face {named_faces} is no number.",
            named_faces=quoted(die.named_faces[0]),
        )
    return die


def read_opening(sheet: TrackSheet, die: Die) -> dict[str, int]:
    """Each throw is spelt with its lower die first."""
    table = sheet.values.get("opening", {})
    if not isinstance(table, Mapping):
        raise BoardError('write the opening as throws and their spaces: opening = { "3+6" = 26 }.')
    opening: dict[str, int] = {}
    for written, space in table.items():
        throw = die.read(plain(written))
        if throw is None:
            raise BoardError(
                "the opening {written} can't be thrown. A throw is {in_words}.",
                written=quoted(written),
                in_words=die.in_words,
            )
        if die.in_order(throw) in opening:
            raise BoardError(
                "the opening {written} is given twice. Either order counts.", written=quoted(written)
            )
        opening[die.in_order(throw)] = sheet.space(space, f"the opening {quoted(written)}")
    return opening


def _read_face(face: str, colours: Collection[str], length: int) -> str:
    if (number := whole_number(face)) is not None:
        if not 1 <= number <= HIGHEST_FACE:
            raise BoardError(
                "a face's number must be 1 to {most}, not {number}.", most=HIGHEST_FACE, number=number
            )
        return str(number)
    if jump := read_jump(face, f"the face {quoted(face)}", length):
        return jump
    if isinstance(sign := read_face(plain(face), colours), Sign) and sign.word in colours:
        return plain(face)
    if not colours:
        raise BoardError(
            "the face {face} is no number and no jump, and the spaces have no colours. "
            'List those from space 1 on, such as colours = ["red", "blue", "green"].',
            face=quoted(face),
        )
    twice = [f"{colour} {colour}" for colour in colours]
    advice = suggestion(face, [*twice, *colours]) if len(colours) > 1 else f"Use {either(colours)}."
    raise BoardError(
        "the face {face} is none of the spaces' colours. {advice}", face=quoted(face), advice=advice
    )
