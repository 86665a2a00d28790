"""teach.json: the set-up page's work, written down."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, FiniteFloat, ValidationError

from pi_companion.boards import load_board
from pi_companion.boards.teams import teams_on
from pi_companion.errors import MistypedError, UserError
from pi_companion.rules.board import Board
from pi_companion.rules.spelling import plain, quoted, suggestion
from pi_companion.store.files import read_typed
from pi_companion.store.typed_text import typed_json
from pi_companion.store.versions import check_version
from pi_companion.vision.calibration import Calibration, check_spaces
from pi_companion.vision.photos import ReducedPhoto, decode_photo, encode_photo, read_reduced
from pi_companion.vision.sightings import Image, Point
from pi_companion.vision.teaching.errors import TeachingError
from pi_companion.vision.teaching.lessons import Lesson, teach, teach_die_alone
from pi_companion.vision.teaching.tracing.spaces import find_spaces
from pi_companion.vision.teams import Teams, ring_of

_MAX_BYTES = 1_000_000
_MAX_PHOTOS = 32
_LONGEST_NAME = 40
_VERSION = 1
_LESSON_SIDE = 1640
"""Pixels, as the Pi's camera gives."""


def _point(value: Any) -> Any:
    return (value.get("x"), value.get("y")) if isinstance(value, dict) else value


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, str_min_length=1)


def _face(value: Any) -> Any:
    """A number of pips, or the name of a face."""
    words = " ".join(value.lower().split()) if isinstance(value, str) else value
    if isinstance(words, str) and not words.isdecimal():
        if not 0 < len(words) <= _LONGEST_NAME:
            raise ValueError(f"a face's name needs 1 to {_LONGEST_NAME} letters")
        return words
    if str(words).removesuffix(".0") not in ("None", *"123456"):
        raise ValueError("it must be 1 to 6, or the name of a face")
    return words and int(words)


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


_Points = list[Annotated[tuple[FiniteFloat, FiniteFloat], BeforeValidator(_point)]]


class _Photo(_Strict):
    file: str
    tokens: dict[
        Annotated[str, Field(max_length=_LONGEST_NAME)], Annotated[list[int], BeforeValidator(_listed)]
    ] = {}
    die: Annotated[int | str | None, BeforeValidator(_face)] = None


class _TeachFile(_Strict):
    version: int = _VERSION
    board: str | None = None
    empty: str
    spaces: _Points | None = None
    trace: _Points | None = None
    lanes: dict[str, _Points] = {}
    photos: list[_Photo] = Field(min_length=1, max_length=_MAX_PHOTOS)


@dataclass(frozen=True)
class Taught:
    """`spaces` are in the pixels of the photo as it is stored, which the calibration's may not be."""

    calibration: Calibration
    spaces: list[Point]
    traced: bool


def teach_from_file(path: Path) -> Calibration:
    """Raises UserError for a mistake in the file, and TeachingError for one in the photos."""
    return follow_file(path).calibration


def follow_file(path: Path) -> Taught:
    plan = _read(path)

    def beside(name: str) -> Path:
        return path.parent / name.replace("\\", "/").replace("\0", "")

    board = load_board(beside(plan.board)) if plan.board else None
    teams = teams_on(board) if board else {}
    lanes = _lanes(plan, teams, path)
    lessons = [
        Lesson(_packed(beside(photo.file)), _spaces_of(photo, teams, path), photo.die, photo.file)
        for photo in plan.photos
    ]
    if plan.spaces is None and plan.trace is None:
        if any(photo.tokens for photo in plan.photos) or (board and not board.lies_loose):
            raise _mistake_at_spaces(path, "field required")
        _check_the_faces(lessons, board, path)
        return Taught(teach_die_alone(lessons), [], traced=False)
    empty = read_reduced(beside(plan.empty))
    try:
        spaces = _traced(empty, plan.trace) if plan.trace is not None else plan.spaces or []
        _check_the_count(spaces, board, len(lanes))
        spaces = [*spaces, *lanes]
        check_spaces(*empty.full_size, spaces)  # Before scaling, so that it quotes the file's numbers.
    except UserError as error:
        raise TeachingError(str(error)) from error
    calibration = teach(empty.image, [empty.from_full_size(space) for space in spaces], lessons, teams)
    return Taught(calibration, spaces, traced=plan.trace is not None)


def _mistake_at_spaces(path: Path, mistake: str) -> MistypedError:
    return MistypedError(
        '{path} has a mistake at spaces: {mistake}. Give either "spaces" or a "trace".',
        path=path,
        mistake=mistake,
    )


def _check_the_faces(lessons: list[Lesson], board: Board | None, path: Path) -> None:
    shown = {str(lesson.die) for lesson in lessons}
    for face in board.die.faces if board else ():
        if face not in shown:
            raise MistypedError("{path} has no photo of the die's {face} face.", path=path, face=quoted(face))


def _lanes(plan: _TeachFile, teams: Teams, path: Path) -> list[Point]:
    """The spaces that only one team uses, in the order of their numbers."""
    if plan.lanes and not teams:
        raise MistypedError(
            '{path} has "lanes", so its "board" must name the file of a board that has them.', path=path
        )
    given = {_team(name, teams, f"{path} has a mistake at lanes"): lane for name, lane in plan.lanes.items()}
    ring, points = ring_of(teams), dict[int, Point]()
    for name, team in teams.items():
        own, marked = [space for space in team.route if space not in ring], given.get(name, [])
        if len(marked) != len(own):
            raise MistypedError(
                "{path} has a mistake at lanes: the board has {number} spaces for {name} alone, counting "
                "the one where its pieces finish, but {count} are marked.",
                path=path,
                number=len(own),
                name=name,
                count=len(marked),
            )
        points |= zip(own, marked, strict=True)
    return [points[space] for space in sorted(points)]


def _check_the_count(spaces: list[Point], board: Board | None, in_lanes: int) -> None:
    if board and len(spaces) != (wanted := len(board.watched) - in_lanes):
        part = "ring" if in_lanes else "path"
        raise UserError(
            "The board's {part} has {wanted} spaces, but {number} are marked.",
            part=part,
            wanted=wanted,
            number=len(spaces),
        )


def _spaces_of(photo: _Photo, teams: Teams, path: Path) -> dict[str, list[int]]:
    """A team's pieces are given by their steps, and a waiting one is at step 0."""
    if not teams:
        return photo.tokens
    mistake, spaces = f"{path} has a mistake in the tokens of {photo.file}", {}
    for written, steps in photo.tokens.items():
        route = teams[name := _team(written, teams, mistake)].route
        if not all(0 <= step <= len(route) for step in steps):
            raise MistypedError(
                "{mistake}: {name}'s steps run from 0 to {number}.",
                mistake=mistake,
                name=name,
                number=len(route),
            )
        spaces[name] = [route[step - 1] for step in steps if step]
    return spaces


def _team(written: str, teams: Teams, mistake: str) -> str:
    if plain(written) not in teams:
        raise MistypedError(
            "{mistake}: the board has no place for {written}. {advice}",
            mistake=mistake,
            written=quoted(written),
            advice=suggestion(written, teams),
        )
    return plain(written)


def _packed(path: Path) -> Callable[[], Image]:
    """Held as a small JPEG. A large file takes much memory to decode, so that comes before any study."""
    return partial(decode_photo, encode_photo(read_reduced(path, _LESSON_SIDE).image))


def _traced(empty: ReducedPhoto, trace: list[Point]) -> list[Point]:
    found = find_spaces(empty.image, [empty.from_full_size(point) for point in trace])
    across, down = np.divide(empty.full_size, empty.image.shape[1::-1]).tolist()
    return [(round(x * across, 1), round(y * down, 1)) for x, y in found]


def _read(path: Path) -> _TeachFile:
    text = read_typed(path, _MAX_BYTES)
    if not text.strip():
        raise MistypedError("{path} is empty.", path=path)
    try:
        content = typed_json(text)
    except ValueError as error:
        raise MistypedError("{path} can't be read as JSON: {error}.", path=path, error=error) from error
    if not isinstance(content, dict):
        raise MistypedError('{path} must hold one object, with "empty", "spaces" and "photos".', path=path)
    check_version(content.get("version", _VERSION), _VERSION, str(path))
    if None not in (content.get("spaces"), content.get("trace")):
        raise _mistake_at_spaces(path, "there is a trace too")
    try:
        return _TeachFile.model_validate(content)
    except ValidationError as error:
        faults = (
            f"{'.'.join(map(str, fault['loc']))}: {fault['msg'].lower().removeprefix('value error, ')}"
            for fault in error.errors()[:3]
        )
        raise MistypedError(
            "{path} has a mistake at {listed}.", path=path, listed="; ".join(faults)
        ) from error
