"""The checked reading of a board file's settings."""

import re
from collections.abc import Collection, Mapping

from pi_companion.errors import MistypedError, NewerFormatError
from pi_companion.rules.spelling import keyword, plain, quoted, suggestion, whole_number

MAX_TEXT = 200
_COLOUR = re.compile(r"[^\W\d_](?:[^\W\d_]|[ '-]){0,23}")


class BoardError(MistypedError):
    """The board can't be played. The message says what is wrong, and where."""


class NewerBoardError(BoardError, NewerFormatError):
    """The board file comes from a later release."""


class BoardSheet:
    """A board file's settings, with its name already read."""

    def __init__(self, values: Mapping[str, object]) -> None:
        self.values = values
        self.name = read_text(values.get("name", ""), "the name")

    def required(self, key: str, example: object) -> object:
        if key not in self.values:
            raise BoardError(
                "the {key} is missing. Add a line such as {key} = {example} near the top.",
                key=key,
                example=example,
            )
        return self.values[key]

    def items(self, key: str) -> list[object]:
        """A list that may be left out, or given as its only item."""
        value = self.values.get(key, [])
        return value if isinstance(value, list) else [value]

    def words(self, key: str, most: int) -> list[str]:
        """A list's items, which may also be typed as one text with commas."""
        items = self.items(key)
        if any(isinstance(item, list | dict | bool) for item in items):
            raise BoardError('the {key} must be a simple list, such as {key} = ["red", "blue"].', key=key)
        words = [word for item in items for word in str(item).split(",") if word.strip()]
        if key in self.values and not words:
            raise BoardError("the list of {key} is empty. List some, or leave the line out.", key=key)
        if len(words) > most:
            raise BoardError(
                "there are {number} {key}, and the limit is {most}.",
                number=f"{len(words):,}",
                key=key,
                most=f"{most:,}",
            )
        return words

    def number(self, key: str, least: int, most: int, example: int) -> int:
        number = read_number(self.required(key, example), f"the {key}")
        if not least <= number <= most:
            raise BoardError(
                "the {key} must be {least} to {most}, not {number}.",
                key=key,
                least=least,
                most=most,
                number=f"{number:,}",
            )
        return number


def read_number(value: object, what: str) -> int:
    number = whole_number(value)
    if number is None:
        raise BoardError("{what} must be a whole number, not {value}.", what=what, value=quoted(value))
    return number


def read_word(value: object, known: Collection[str], what: str) -> str:
    if keyword(value) not in known:
        raise BoardError(
            "{what} can't be {value}. {advice}",
            what=what,
            value=quoted(value),
            advice=suggestion(value, known),
        )
    return keyword(value)


def read_colour(value: object) -> str:
    """A picture's name serves as well."""
    if not _COLOUR.fullmatch(colour := plain(value)):
        raise BoardError(
            '{colour} can\'t be a colour. Name each in a word or two, such as "red" or "star".',
            colour=quoted(colour),
        )
    return colour


def read_text(value: object, what: str) -> str:
    if isinstance(value, list | dict):
        raise BoardError("{what} must be some words in quotes.", what=what)
    text = " ".join(str(value).split())
    if len(text) > MAX_TEXT:
        raise BoardError(
            "{what} has {number} letters, and the limit is {most}.",
            what=what,
            number=f"{len(text):,}",
            most=MAX_TEXT,
        )
    if any(letter < " " or "\x7f" <= letter <= "\x9f" for letter in text):
        raise BoardError("{what} holds a control character.", what=what)
    return text


def read_table(table: Mapping[str, object]) -> dict[str, object]:
    """The table with its keys in lower case, joined by underscores."""
    tidy: dict[str, object] = {}
    for key, value in table.items():
        name = keyword(key).replace("-", "_").replace("color", "colour")
        if name in tidy:
            raise BoardError("{name} is given twice.", name=quoted(name))
        tidy[name] = value
    return tidy


def refuse_unknown_keys(table: Mapping[str, object], known: Collection[str], where: str) -> None:
    for key in table:
        if key not in known:
            advice = suggestion(key, known) if whole_number(key) is None else "List spaces under [spaces]."
            raise BoardError(
                "{where} has no setting {key}. {advice}", where=where, key=quoted(key), advice=advice
            )
