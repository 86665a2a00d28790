"""teach.json: the set-up page's work, written down."""

import json
import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, FiniteFloat, ValidationError

from pi_companion.errors import UserError
from pi_companion.storage import NewerFormatError
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.photos import read_photo
from pi_companion.vision.pixels import fit_within
from pi_companion.vision.teaching.lessons import LONGEST_SIDE, Lesson, teach

_MAX_BYTES = 1_000_000
_MAX_PHOTOS = 32
_VERSION = 1
_FENCE = re.compile(r"^```.*", re.MULTILINE)
_STRING_OR_CLUTTER = re.compile(r'("(?:[^"\\]|\\.)*+")|//[^\n]*+|/\*.*?(?:\*/|\Z)|,(?=\s*+[\]}])', re.DOTALL)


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

    empty = read_photo(beside(plan.empty))
    lessons = [
        Lesson(
            fit_within(read_photo(beside(photo.file)), LONGEST_SIDE)[0], photo.tokens, photo.die, photo.file
        )
        for photo in plan.photos
    ]
    return teach(empty, plan.spaces, lessons)


def _read(path: Path) -> _TeachFile:
    with path.open("rb") as file:
        data = file.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise UserError(f"{path} is too large: the limit is 1 MB.")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    if not text.strip():
        raise UserError(f"{path} is empty.")
    try:
        content = json.loads(_tidy(text), object_pairs_hook=_with_plain_keys)
        if not isinstance(content, dict):
            raise UserError(f'{path} must hold one object, with "empty", "spaces" and "photos".')
        if isinstance(version := content.get("version"), int) and version > _VERSION:
            raise NewerFormatError(f"{path} is for a later release. Upgrade pi-companion.")
        return _TeachFile.model_validate(content)
    except ValidationError as error:
        faults = (
            f"{'.'.join(map(str, fault['loc']))}: {fault['msg'].lower()}" for fault in error.errors()[:3]
        )
        raise UserError(f"{path} has a mistake at {'; '.join(faults)}.") from error
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path} can't be read as JSON: {error}.") from error


def _tidy(text: str) -> str:
    """Straighten a word processor's quotes and spaces, and drop fences, comments and trailing commas."""
    text = _FENCE.sub("", text)
    if '"' not in text:
        text = text.replace("\u201c", '"').replace("\u201d", '"')
    for _ in ("comments", "the commas that they hid"):
        text = _STRING_OR_CLUTTER.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text)
    return text.replace("\u00a0", " ")


def _with_plain_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    plain: dict[str, Any] = {}
    for key, value in pairs:
        if (name := key.strip().lower()) in plain:
            raise ValueError(f'"{name}" is given twice')
        plain[name] = value
    return plain
