"""teach.json: the set-up page's work, written down."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, FiniteFloat, ValidationError

from pi_companion.errors import MistypedError, UserError
from pi_companion.formats.text import typed_json
from pi_companion.formats.versions import check_version
from pi_companion.storage import read_typed
from pi_companion.vision.calibration import Calibration, check_spaces
from pi_companion.vision.photos import read_reduced
from pi_companion.vision.teaching.lessons import Lesson, TeachingError, teach

_MAX_BYTES = 1_000_000
_MAX_PHOTOS = 32
_VERSION = 1
_LESSON_SIDE = 1640
"""Pixels, as the Pi's camera gives. All the lessons are in memory at once."""


def _point(value: Any) -> Any:
    return (value.get("x"), value.get("y")) if isinstance(value, dict) else value


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, str_min_length=1)


class _Photo(_Strict):
    file: str
    tokens: dict[Annotated[str, Field(max_length=40)], int] = {}
    die: int | None = Field(None, ge=1, le=6)


class _TeachFile(_Strict):
    version: int = _VERSION
    empty: str
    spaces: list[Annotated[tuple[FiniteFloat, FiniteFloat], BeforeValidator(_point)]]
    photos: list[_Photo] = Field(min_length=1, max_length=_MAX_PHOTOS)


def teach_from_file(path: Path) -> Calibration:
    """Raises UserError for a mistake in the file, and TeachingError for one in the photos."""
    plan = _read(path)

    def beside(name: str) -> Path:
        return path.parent / name.replace("\\", "/").replace("\0", "")

    empty = read_reduced(beside(plan.empty))
    try:
        check_spaces(*empty.full_size, plan.spaces)  # Before scaling, so that it quotes the file's numbers.
    except UserError as error:
        raise TeachingError(str(error)) from error
    lessons = [
        Lesson(read_reduced(beside(photo.file), _LESSON_SIDE).image, photo.tokens, photo.die, photo.file)
        for photo in plan.photos
    ]
    return teach(empty.image, [empty.from_full_size(space) for space in plan.spaces], lessons)


def _read(path: Path) -> _TeachFile:
    text = read_typed(path, _MAX_BYTES)
    if not text.strip():
        raise MistypedError(f"{path} is empty.")
    try:
        content = typed_json(text)
    except ValueError as error:
        raise MistypedError(f"{path} can't be read as JSON: {error}.") from error
    if not isinstance(content, dict):
        raise MistypedError(f'{path} must hold one object, with "empty", "spaces" and "photos".')
    check_version(content.get("version", _VERSION), _VERSION, str(path))
    try:
        return _TeachFile.model_validate(content)
    except ValidationError as error:
        faults = (
            f"{'.'.join(map(str, fault['loc']))}: {fault['msg'].lower()}" for fault in error.errors()[:3]
        )
        raise MistypedError(f"{path} has a mistake at {'; '.join(faults)}.") from error
