"""The one board that is being taught, on disk, so that a reload or a restart loses no work."""

import hashlib
import secrets
import shutil
from functools import partial
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from pi_companion.errors import Message, UserError
from pi_companion.shelf.draft import BoardDraft
from pi_companion.store.files import read_or_recover, write_with_spare
from pi_companion.store.versioned_json import Versioned, parse_versioned
from pi_companion.vision.photos import decode_photo, encode_photo
from pi_companion.vision.sightings import Face, Image

Piece = Literal["red", "blue", "green", "yellow", "orange", "purple", "pink", "white", "black", "brown"]
STARTS = "starts"


class Photo(BaseModel):
    """Of the empty board. `stamp` tells a retaken one from the last."""

    stamp: str
    width: int
    height: int


class Shown(BaseModel):
    """A piece has been photographed on this spot, with a die that was read as `die`."""

    spot: int
    die: Face | None = None


class Draft(Versioned):
    id: str = Field(default_factory=lambda: secrets.token_hex(4))
    plan: BoardDraft = BoardDraft()
    photo: Photo | None = None
    pieces: dict[Piece, Shown] = Field(default_factory=dict)
    revision: int = 0
    """One more for each change that a grown-up has made."""
    author: str = ""
    """The page that made that change, by a name that it gave itself."""
    table: str | None = None
    """The key of the saved board that is being changed, if it isn't a new one."""
    kept: list[str] = Field(default_factory=list)
    """That board's pieces that stay as they were learnt."""
    faces: list[str] = Field(default_factory=list)
    """Those of the die that have been shown, now or when the board was saved."""
    starts: str = ""
    """The stamp of a ring's one picture of its pieces, each on its start, once that has been taken."""
    drawn: bool = False
    """It is made up on the page, and its `photo` is a drawing of its path."""

    @property
    def is_blank(self) -> bool:
        """Nobody has done anything to it. A draft that the first release began has no revisions."""
        opened = self.table is not None or self.drawn
        return not (self.revision or self.pieces) and (opened or not (self.plan.name or self.photo))


class DraftFolder:
    def __init__(self, home: Path) -> None:
        self._path = home / "teaching"
        self.saved = self._path / "saved"
        """The calibration of the saved board that is being changed, as it was."""

    def find(self) -> Draft | None:
        return read_or_recover(
            self._path / "draft.json", partial(parse_versioned, Draft, "The half-taught board")
        )

    def keep(self, draft: Draft) -> Draft:
        write_with_spare(self._path / "draft.json", draft.model_dump_json().encode())
        return draft

    def picture(self, name: str = "empty") -> Image:
        image = read_or_recover(self._path / f"{name}.jpg", decode_photo)
        if image is None and name == STARTS:
            raise UserError("There is no picture of the pieces. Go back and take it.")
        if image is None:
            raise UserError(
                "There is no picture of the empty board. Go back and take it."
                if name == "empty"
                else Message("There is no picture of the {piece} piece. Go back and take it.", piece=name)
            )
        return image

    def keep_picture(self, name: str, image: Image) -> None:
        write_with_spare(self._path / f"{name}.jpg", encode_photo(image))

    def keep_empty(self, image: Image) -> Photo:
        self.keep_picture("empty", image)
        return Photo(stamp=secrets.token_hex(4), width=image.shape[1], height=image.shape[0])

    def face(self, face: str) -> Image | None:
        return read_or_recover(self._path / f"{_file_of(face)}.jpg", decode_photo)

    def keep_face(self, face: str, image: Image) -> None:
        self.keep_picture(_file_of(face), image)

    def clear(self) -> None:
        if self._path.exists():
            shutil.rmtree(self._path)


def _file_of(face: str) -> str:
    """A face's name is whatever was typed, so it is no file name."""
    return f"face-{hashlib.sha256(face.encode()).hexdigest()[:12]}"
