"""What every board has, and the checked reading of a board file's settings."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Self

from pi_companion.errors import MistypedError, NewerFormatError
from pi_companion.rules.die import Die
from pi_companion.rules.marks import BoardOption, Mark, mark_for
from pi_companion.rules.spelling import keyword, quoted, suggestion, whole_number

MAX_LENGTH = 1000
MAX_TEXT = 200


class BoardError(MistypedError):
    """The board can't be played. The message says what is wrong, and where."""


class NewerBoardError(BoardError, NewerFormatError):
    """The board file comes from a later release."""


@dataclass(frozen=True, kw_only=True)
class Board(ABC):
    """A track from 0 to `length`. `spaces` holds the kind of each space that isn't plain."""

    game: ClassVar[str]
    kinds: ClassVar[Mapping[str, str]]  # each kind of space, or an example of it, and what it does
    settings: ClassVar[tuple[str, ...]] = ()  # the game's own keys in the file, each a field of that name
    other_marks: ClassVar[tuple[Mark, ...]] = ()  # what can be taught of a space besides its kind
    options: ClassVar[tuple[BoardOption, ...]] = ()  # the settings that are taught for the whole board

    length: int
    spaces: Mapping[int, str] = field(default_factory=dict)
    name: str = ""
    scenery: str | None = field(default=None, compare=False)  # the name that it was first drawn under

    @classmethod
    @abstractmethod
    def read(cls, sheet: "BoardSheet") -> Self:
        """Build the board from a file's contents, or raise BoardError."""

    @classmethod
    def marks(cls) -> tuple[Mark, ...]:
        """All that a grown-up can put on a space while teaching."""
        return (*(mark_for(kind, meaning) for kind, meaning in cls.kinds.items()), *cls.other_marks)

    @property
    def first_name(self) -> str:
        return self.name if self.scenery is None else self.scenery

    @property
    def picture(self) -> str:
        """All that the kit's path and scenery follow from."""
        return f"{self.game} {self.length} {self.first_name}"

    @property
    def die(self) -> Die:
        return Die()

    def written_settings(self) -> dict[str, object]:
        """The values of its `settings` in a board file."""
        return {key: getattr(self, key) for key in self.settings}

    def written_space(self, space: int) -> object:
        """The space's value in a board file."""
        return self.spaces[space]

    @classmethod
    def read_kind(cls, space: int, value: object) -> str:
        """The value as one of `kinds`."""
        return read_word(value, cls.kinds, f"space {space}")


class BoardSheet:
    """A board file's settings, with the name and length that every board has already read."""

    def __init__(self, values: Mapping[str, object]) -> None:
        self.values = values
        self.name = read_text(values.get("name", ""), "the name")
        self.length = read_number(self.required("length", example=30), "the length")
        if self.length > MAX_LENGTH:
            raise BoardError(f"the length is {self.length:,}, and the limit is {MAX_LENGTH:,} spaces.")
        if self.length < 2:
            raise BoardError(f"the length is {self.length}, and must be at least 2.")

    def required(self, key: str, example: int) -> object:
        if key not in self.values:
            raise BoardError(f"the {key} is missing. Add a line such as {key} = {example} near the top.")
        return self.values[key]

    def items(self, key: str) -> list[object]:
        """A list that may be left out, or given as its only item."""
        value = self.values.get(key, [])
        return value if isinstance(value, list) else [value]

    def space(self, value: object, what: str) -> int:
        """The number of a space between the start and the finish."""
        space = read_number(value, what)
        if space > self.length:
            raise BoardError(f"{what} is on {space}, past the end: the length is {self.length}.")
        if not 0 < space < self.length:
            raise BoardError(
                f"{what} is on {space}, and must lie between the start (0) and the finish ({self.length})."
            )
        return space

    def spaces(self, read_kind: Callable[[int, object], str]) -> dict[int, str]:
        """The `[spaces]` table in order, each kind spelt as `read_kind` gives it."""
        table = self.values.get("spaces", {})
        if not isinstance(table, dict):
            raise BoardError("write [spaces] on a line of its own, then a line for each space.")
        listed: dict[int, object] = {}
        for key, value in table.items():
            if whole_number(key) is None:
                raise BoardError(f"{quoted(key)} is no space's number. Settings go above [spaces].")
            if keyword(value) in ("", "plain"):
                continue
            space = self.space(key, quoted(value))
            if space in listed:
                raise BoardError(f"space {space} is listed twice.")
            listed[space] = value
        return {space: read_kind(space, listed[space]) for space in sorted(listed)}


def read_number(value: object, what: str) -> int:
    number = whole_number(value)
    if number is None:
        raise BoardError(f"{what} must be a whole number, not {quoted(value)}.")
    return number


def read_word(value: object, known: Collection[str], what: str) -> str:
    if keyword(value) not in known:
        raise BoardError(f"{what} can't be {quoted(value)}. {suggestion(value, known)}")
    return keyword(value)


def read_text(value: object, what: str) -> str:
    if isinstance(value, list | dict):
        raise BoardError(f"{what} must be some words in quotes.")
    text = " ".join(str(value).split())
    if len(text) > MAX_TEXT:
        raise BoardError(f"{what} has {len(text):,} letters, and the limit is {MAX_TEXT}.")
    if any(letter < " " or "\x7f" <= letter <= "\x9f" for letter in text):
        raise BoardError(f"{what} holds a control character.")
    return text


def read_table(table: Mapping[str, object]) -> dict[str, object]:
    """The table with its keys in lower case, joined by underscores."""
    tidy: dict[str, object] = {}
    for key, value in table.items():
        name = keyword(key).replace("-", "_").replace("color", "colour")
        if name in tidy:
            raise BoardError(f"{quoted(name)} is given twice.")
        tidy[name] = value
    return tidy


def refuse_unknown_keys(table: Mapping[str, object], known: Collection[str], where: str) -> None:
    for key in table:
        if key not in known:
            advice = suggestion(key, known) if whole_number(key) is None else "List spaces under [spaces]."
            raise BoardError(f"{where} has no setting {quoted(key)}. {advice}")


def read_shift(space: int, value: object) -> str | None:
    """A number space as `+2` or `-3`, or None if the value is no number."""
    shift = whole_number(value)
    if shift is None:
        return None
    if not 0 < abs(shift) <= MAX_LENGTH:
        raise BoardError(f"space {space} must move a piece by 1 to {MAX_LENGTH:,} spaces, not {shift}.")
    return f"{shift:+}"
