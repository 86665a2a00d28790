"""A board that is one path, from a start to a finish, which every piece follows."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Self

from pi_companion.rules.board import Board
from pi_companion.rules.board_sheet import BoardError, BoardSheet, read_number, read_word
from pi_companion.rules.marks import BoardOption, Mark, mark_for
from pi_companion.rules.model import Place
from pi_companion.rules.spelling import keyword, quoted, whole_number

MAX_LENGTH = 1000


@dataclass(frozen=True, kw_only=True)
class TrackBoard(Board):
    """Its places are the spaces from 0 to `length`. `spaces` holds the kind of each that isn't plain."""

    tables = ("spaces",)
    kinds: ClassVar[Mapping[str, str]]  # each kind of space, or an example of it, and what it does
    other_marks: ClassVar[tuple[Mark, ...]] = ()  # what can be taught of a space besides its kind
    options: ClassVar[tuple[BoardOption, ...]] = ()  # the settings that are taught for the whole board
    for_made_up_games: ClassVar[bool] = False  # a board that a family makes up begins as one of these

    length: int
    spaces: Mapping[int, str] = field(default_factory=dict)

    @classmethod
    def read(cls, sheet: BoardSheet) -> Self:
        return cls.read_track(TrackSheet(sheet.values))

    @classmethod
    @abstractmethod
    def read_track(cls, sheet: "TrackSheet") -> Self: ...

    @classmethod
    def file_keys(cls) -> tuple[str, ...]:
        return "length", *cls.settings, "spaces"

    @classmethod
    def read_kind(cls, space: int, value: object) -> str:
        """The value as one of `kinds`."""
        return read_word(value, cls.kinds, f"space {space}")

    @classmethod
    def marks(cls) -> tuple[Mark, ...]:
        """All that a grown-up can put on a space while teaching."""
        return (*(mark_for(kind, meaning) for kind, meaning in cls.kinds.items()), *cls.other_marks)

    @property
    def watched(self) -> range:
        return range(self.length + 1)

    def route(self, name: str) -> Sequence[Place]:
        return self.watched

    def entry(self, player: str) -> Place | None:
        return 0

    def steps_between(self, name: str, start: Place, end: Place) -> int:
        return end - start

    @property
    def landmarks(self) -> Mapping[Place, str]:
        return {**self.spaces, 0: "start", self.length: "finish"}

    def is_retired(self, name: str, place: Place) -> bool:
        return place == self.length

    def written_settings(self) -> dict[str, object]:
        spaces = {str(space): self.written_space(space) for space in sorted(self.spaces)}
        return super().written_settings() | {"spaces": spaces}

    def written_space(self, space: int) -> object:
        """The space's value in a board file."""
        return self.spaces[space]


class TrackSheet(BoardSheet):
    """A track's board file, with its length already read."""

    def __init__(self, values: Mapping[str, object]) -> None:
        super().__init__(values)
        self.length = read_number(self.required("length", example=30), "the length")
        if self.length > MAX_LENGTH:
            raise BoardError(
                "the length is {length}, and the limit is {most} spaces.",
                length=f"{self.length:,}",
                most=f"{MAX_LENGTH:,}",
            )
        if self.length < 2:
            raise BoardError("the length is {length}, and must be at least 2.", length=self.length)

    def space(self, value: object, what: str) -> int:
        """The number of a space between the start and the finish."""
        space = read_number(value, what)
        if space > self.length:
            raise BoardError(
                "{what} is on {space}, past the end: the length is {length}.",
                what=what,
                space=space,
                length=self.length,
            )
        if not 0 < space < self.length:
            raise BoardError(
                "{what} is on {space}, and must lie between the start (0) and the finish ({length}).",
                what=what,
                space=space,
                length=self.length,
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
                raise BoardError("{key} is no space's number. Settings go above [spaces].", key=quoted(key))
            if keyword(value) in ("", "plain"):
                continue
            space = self.space(key, quoted(value))
            if space in listed:
                raise BoardError("space {space} is listed twice.", space=space)
            listed[space] = value
        return {space: read_kind(space, listed[space]) for space in sorted(listed)}


def as_track(board: Board) -> TrackBoard:
    if not isinstance(board, TrackBoard):
        raise BoardError("That can be done only with a board that has one path from a start to a finish.")
    return board


def read_shift(space: int, value: object) -> str | None:
    """A number space as `+2` or `-3`, or None if the value is no number."""
    shift = whole_number(value)
    if shift is None:
        return None
    if not 0 < abs(shift) <= MAX_LENGTH:
        raise BoardError(
            "space {space} must move a piece by 1 to {most} spaces, not {shift}.",
            space=space,
            most=f"{MAX_LENGTH:,}",
            shift=shift,
        )
    return f"{shift:+}"
