"""The one board that is being taught. It is kept on disk, so a reload or a restart loses no work."""

import secrets
import shutil
from functools import partial
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from pi_companion.companion.board_draft import BoardDraft
from pi_companion.errors import UserError
from pi_companion.formats.models import Versioned, parse_versioned
from pi_companion.storage import read_or_recover, write_with_spare
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.photos import decode_photo, encode_photo
from pi_companion.vision.sightings import Image
from pi_companion.vision.stills import read_table
from pi_companion.vision.teaching.lessons import Lesson, teach

Piece = Literal["red", "blue", "green", "yellow", "orange", "purple", "pink", "white", "black", "brown"]


class Photo(BaseModel):
    """Of the empty board. `stamp` tells a retaken one from the last."""

    stamp: str
    width: int
    height: int


class Shown(BaseModel):
    """A piece has been photographed on this spot, with a die that was read as `die`."""

    spot: int
    die: int | None = None


class Draft(Versioned):
    id: str = Field(default_factory=lambda: secrets.token_hex(4))
    plan: BoardDraft = BoardDraft()
    photo: Photo | None = None
    pieces: dict[Piece, Shown] = Field(default_factory=dict)


class DraftStore:
    """Not for two threads at once."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "teaching"
        self._learnt: tuple[object, Calibration] | None = None

    def find(self) -> Draft | None:
        return read_or_recover(
            self._folder / "draft.json", partial(parse_versioned, Draft, "The half-taught board")
        )

    def draft(self) -> Draft:
        draft = self.find()
        if draft is None:
            raise UserError("That board has been saved or thrown away since. Reload the page.")
        return draft

    def begin(self) -> Draft:
        """The draft under way, or a new one."""
        return self.find() or self._keep(Draft())

    def revise(self, plan: BoardDraft) -> Draft:
        return self._keep(self.draft().model_copy(update={"plan": plan}))

    def photograph(self, empty: Image) -> Draft:
        draft = self.draft()
        height, width = empty.shape[:2]
        write_with_spare(self._folder / "empty.jpg", encode_photo(empty))
        draft.photo = Photo(stamp=secrets.token_hex(4), width=width, height=height)
        return self._keep(draft)

    def show(self, piece: Piece, spot: int, image: Image) -> Draft:
        """Learn a piece, or raise TeachingError and keep nothing."""
        draft = self.draft()
        if spot not in draft.plan.numbers():
            raise UserError("That space is no longer on the board. Tap another.")
        draft.pieces.pop(piece, None)
        lesson = Lesson(image, {piece: draft.plan.numbers()[spot]}, label="the picture")
        calibration = teach(self.picture(), draft.plan.points(), [*self._lessons(draft), lesson])
        dice = read_table(image, calibration).dice
        write_with_spare(self._folder / f"{piece}.jpg", encode_photo(image))
        draft.pieces[piece] = Shown(spot=spot, die=dice[0].value if len(dice) == 1 else None)
        self._learnt = (_ingredients(draft), calibration)
        return self._keep(draft)

    def forget(self, piece: str) -> Draft:
        draft = self.draft()
        draft.pieces = {name: shown for name, shown in draft.pieces.items() if name != piece}
        return self._keep(draft)

    def calibration(self) -> Calibration:
        draft = self.draft()
        if self._learnt is None or self._learnt[0] != _ingredients(draft):
            lessons = self._lessons(draft)
            if not lessons:
                raise UserError("Show the companion at least one piece first.")
            self._learnt = (_ingredients(draft), teach(self.picture(), draft.plan.points(), lessons))
        return self._learnt[1]

    def picture(self, name: str = "empty") -> Image:
        image = read_or_recover(self._folder / f"{name}.jpg", decode_photo)
        if image is None:
            subject = "empty board" if name == "empty" else f"{name} piece"
            raise UserError(f"There is no picture of the {subject}. Go back and take it.")
        return image

    def clear(self) -> None:
        self._learnt = None
        if self._folder.exists():
            shutil.rmtree(self._folder)

    def _lessons(self, draft: Draft) -> list[Lesson]:
        """A piece whose space has been deleted is left out, and counts again if that is undone."""
        numbers = draft.plan.numbers()
        return [
            Lesson(self.picture(piece), {piece: numbers[shown.spot]}, label="its picture")
            for piece, shown in draft.pieces.items()
            if shown.spot in numbers
        ]

    def _keep(self, draft: Draft) -> Draft:
        write_with_spare(self._folder / "draft.json", draft.model_dump_json().encode())
        return draft


def _ingredients(draft: Draft) -> object:
    """All that a calibration depends on."""
    return draft.photo, draft.plan.numbers(), draft.plan.points(), draft.pieces
