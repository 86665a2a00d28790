"""A board while it is being taught, on the page or by voice, and the board file that it amounts to."""

import math
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, JsonValue, field_validator, model_validator

from pi_companion.boards import toml_text
from pi_companion.boards.board_file import board_to_toml, parse_board
from pi_companion.errors import UserError
from pi_companion.rules.board import Board
from pi_companion.rules.board_sheet import MAX_TEXT
from pi_companion.rules.catalog import GAMES, TRACKS
from pi_companion.rules.marks import MOVE_BACK, MOVE_ON, Mark, MarkType
from pi_companion.rules.track_board import MAX_LENGTH, TrackBoard
from pi_companion.shelf.tables import LONGEST_NAME
from pi_companion.vision.sightings import Point

PLAIN = "plain"
FEWEST_SPACES = 3
LONGEST_SHIFT_BY_EAR = 6
_LONGEST_WORD = 20

B = TypeVar("B", bound=Board, covariant=True)


@dataclass(frozen=True)
class Layout(Generic[B]):
    """A board that is no track, as it lies in a photo."""

    board: B
    places: tuple[Point, ...]
    """The middle of each of `board.watched`."""


def settings_of(board: Board) -> dict[str, JsonValue]:
    """A draft's `other_settings` for a board that is no track, with the `faces` that its die must show."""
    written = tomllib.loads(board_to_toml(board))
    faces: list[JsonValue] = list(board.die.faces_to_show)
    return {key: written[key] for key in board.settings if key in written} | {"faces": faces}


def kinds_of(board_type: type[TrackBoard]) -> list[str]:
    """What a space may be when taught by ear, with the common ones near `plain` from either side."""
    marks = [mark for mark in board_type.marks() if mark.type != "words"]
    named = [mark.key for mark in marks if mark not in (MOVE_ON, MOVE_BACK)]
    shifts = range(1, LONGEST_SHIFT_BY_EAR + 1) if MOVE_ON in marks else ()
    return [PLAIN, *named, *(f"+{n}" for n in shifts), *(f"-{n}" for n in reversed(shifts))]


class _Extended(BaseModel):
    """Beside its own fields, it has one for each thing of a sort that any game declares."""

    model_config = ConfigDict(extra="allow", allow_inf_nan=False)

    @classmethod
    def _declared(cls) -> Mapping[str, str | bool]:
        """Each of those fields, with its default."""
        raise NotImplementedError

    @model_validator(mode="after")
    def _holds_what_is_declared(self) -> Self:
        declared, given = self._declared(), self.model_extra or {}
        for key, value in given.items():
            if (
                key not in declared
                or type(value) is not type(declared[key])
                or len(str(value)) > _LONGEST_WORD
            ):
                raise ValueError(f"no game has such a {key}")
        for key, default in declared.items():
            if not hasattr(self, key):
                setattr(self, key, default)
        return self


class DraftSpace(_Extended):
    """Others refer to it by `id`, because its number changes when one is inserted before it.

    It also has a yes or no for each `edge` and `item` mark.
    """

    id: int
    x: float
    y: float
    kind: str = Field(default="", max_length=_LONGEST_WORD)
    """As in a board file."""
    to: int | None = None
    """The space that it leads to: its own id, while that is yet to be shown."""
    say: str = Field(default="", max_length=MAX_TEXT)

    @classmethod
    def _declared(cls) -> Mapping[str, str | bool]:
        marks = (mark for track in TRACKS.values() for mark in track.other_marks)
        return {mark.key: False for mark in marks if mark.type in ("edge", "item")}


class BoardDraft(_Extended):
    """It may be unfinished: only `board` insists that it makes sense. It also has each board's `options`."""

    step: Literal[
        "game", "photo", "path", "places", "length", "marks", "pieces", "starts", "faces", "try", "preview"
    ] = "game"
    """How far the page has got."""
    name: str = Field(default="", max_length=LONGEST_NAME)
    game: str = next(iter(TRACKS))
    spots: list[DraftSpace] = Field(default=[], max_length=MAX_LENGTH + 1)
    other_settings: dict[str, JsonValue] = {}
    """Those that no mark or option stands for, such as its dice, as a board file has them."""
    laid_out: bool = False
    """Of a board that is no track: `spots` are all of its places, and no longer a path being traced."""

    @classmethod
    def of(cls, board: Board, name: str, centres: Sequence[Point]) -> Self:
        """A saved board, opened to be changed."""
        spots = [DraftSpace(id=number, x=x, y=y) for number, (x, y) in enumerate(centres)]
        if not isinstance(board, TrackBoard):
            own = settings_of(board)
            return cls(name=name, game=board.game, spots=spots, other_settings=own, laid_out=True)
        settings = tomllib.loads(board_to_toml(board))
        for number, written in settings.pop("spaces").items():
            parts = written if isinstance(written, dict) else {"do": written}
            spots[int(number)].kind, spots[int(number)].say = parts.get("do", ""), parts.get("say", "")
        for mark in board.marks():
            _put_on(spots, mark, settings.pop(mark.setting, []))
        options = {option.setting: settings.pop(option.setting, option.default) for option in board.options}
        others = {key: value for key, value in settings.items() if key in board.settings}
        return cls(name=name, game=board.game, spots=spots, other_settings=others, **options)

    @classmethod
    def _declared(cls) -> Mapping[str, str | bool]:
        return {option.setting: option.default for track in TRACKS.values() for option in track.options}

    @field_validator("game")
    @classmethod
    def _is_a_game(cls, game: str) -> str:
        if game not in GAMES:
            raise ValueError("there is no such game")
        return game

    @model_validator(mode="after")
    def _ids_are_sound(self) -> Self:
        numbers = self.numbers()
        if len(numbers) < len(self.spots) or not {spot.to for spot in self.spots} <= {None, *numbers}:
            raise ValueError("each space needs an id of its own, and may lead only to another")
        return self

    def numbers(self) -> dict[int, int]:
        """Each space's number, by its id."""
        return {spot.id: number for number, spot in enumerate(self.spots)}

    def points(self) -> list[Point]:
        return [(spot.x, spot.y) for spot in self.spots]

    def nearest(self, point: Point) -> int:
        """The number of the space that is closest to a point."""
        points = self.points()
        return min(range(len(points)), key=lambda number: math.dist(points[number], point))

    def add(self, centre: Point, kind: str = PLAIN) -> None:
        """Add a space at the end of the path, as one of `kinds_of` its board."""
        spot = DraftSpace(id=max(self.numbers(), default=-1) + 1, x=centre[0], y=centre[1])
        if kind in (mark.key for mark in self._marks("link")):
            spot.to = spot.id
        elif kind in (mark.key for mark in self._marks("edge", "item")):
            setattr(spot, kind, True)
        elif kind != PLAIN:
            spot.kind = kind
        self.spots.append(spot)

    def lay_out(self, centres: Sequence[Point]) -> None:
        """Put the path on these points. The spaces that are still before the finish keep their marks."""
        if len(centres) != len(self.spots):
            self.spots = self.spots[: len(centres) - 1]
        for spot, (x, y) in zip(self.spots, centres, strict=False):
            spot.x, spot.y = x, y
        for spot in self.spots:
            spot.to = spot.to if spot.to in self.numbers() else None
        for centre in centres[len(self.spots) :]:
            self.add(centre)

    def take_layout(self, layout: Layout[Board]) -> None:
        self.spots = [DraftSpace(id=number, x=x, y=y) for number, (x, y) in enumerate(layout.places)]
        self.other_settings, self.laid_out = settings_of(layout.board), True

    def layout(self) -> Layout[Board]:
        board = self.board()
        if not self.laid_out or len(self.spots) != len(board.watched):
            raise UserError("Find the spaces in the picture first.")
        return Layout(board, tuple(self.points()))

    def remove_last(self) -> None:
        """Where each link leads must then be shown again, as it may have been to that space."""
        self.spots.pop()
        for spot in self.spots:
            spot.to = None if spot.to is None else spot.id

    def loose_end(self) -> int | None:
        """The number of the first space that leads elsewhere, without its exit being known yet."""
        return next((number for number, spot in enumerate(self.spots) if spot.to == spot.id), None)

    def link(self, entrance: int, end: int) -> None:
        self.spots[entrance].to = self.spots[end].id

    def board(self) -> Board:
        """Goes through the board file's own reader, so that both refuse the same things in the same words."""
        if self.game not in TRACKS:
            own = {key: self.other_settings.get(key, "") for key in GAMES[self.game].board_type.settings}
            return parse_board("\n".join(_lines({"game": self.game, "name": self.name, **own})), "The board")
        if len(self.spots) < FEWEST_SPACES:
            raise UserError("Lay out the spaces first: the start, the finish, and every one between.")
        for item in self._marks("item"):
            if not self._marked(item):
                raise UserError("Mark the space where the {item} lies.", item=item.key)
        return parse_board(self.board_text(), "Check the marks")

    def board_text(self) -> str:
        """A track's board file, whether or not it can be played."""
        settings: dict[str, object] = {"game": self.game, "name": self.name, "length": len(self.spots) - 1}
        kinds = {number: spot.kind for number, spot in enumerate(self.spots)}
        numbers = self.numbers()
        links = {number: numbers[spot.to] for number, spot in enumerate(self.spots) if spot.to is not None}
        for link in self._marks("link"):
            if link.setting:
                settings[link.setting] = list(links.items())
            else:
                kinds |= {entrance: link.written.format(end) for entrance, end in links.items()}
        settings |= {edge.setting: self._marked(edge) for edge in self._marks("edge")}
        settings |= {item.setting: on[-1] for item in self._marks("item") if (on := self._marked(item))}
        board_type = TRACKS[self.game]
        settings |= {option.setting: getattr(self, option.setting) for option in board_type.options}
        for key in board_type.settings:
            settings.setdefault(key, self.other_settings.get(key, ""))
        spaces = {str(n): _written(kinds[n], spot.say) for n, spot in enumerate(self.spots)}
        return "\n".join([*_lines(settings), "[spaces]", *_lines(spaces)])

    def _marks(self, *types: MarkType) -> list[Mark]:
        return [mark for mark in TRACKS[self.game].marks() if mark.type in types]

    def _marked(self, mark: Mark) -> list[int]:
        return [number for number, spot in enumerate(self.spots) if getattr(spot, mark.key)]


def _put_on(spots: Sequence[DraftSpace], mark: Mark, setting: Any) -> None:
    """The reverse of `board_text`, for a mark that is more than a space's kind."""
    if mark.type in ("edge", "item"):
        for number in setting if isinstance(setting, list) else [setting]:
            setattr(spots[number], mark.key, True)
    elif mark.type == "link" and mark.setting:
        for entrance, end in setting:
            spots[entrance].to = end
    elif mark.type == "link":
        prefix = mark.written.format("")
        for spot in spots:
            if spot.kind.startswith(prefix):
                spot.kind, spot.to = "", int(spot.kind.removeprefix(prefix))


def _written(kind: str, say: str) -> object:
    if not say.strip():
        return kind
    return {"do": kind, "say": say} if kind else {"say": say}


def _lines(values: Mapping[str, object]) -> Iterator[str]:
    return (f"{key} = {toml_text.dump(value)}" for key, value in values.items() if value != "")
