"""The one board that is being taught. It is kept on disk, so a reload or a restart loses no work."""

import hashlib
import secrets
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from pi_companion.companion.board_draft import BoardDraft
from pi_companion.errors import UserError
from pi_companion.formats.models import Versioned, parse_versioned
from pi_companion.kit.plan import plain_board
from pi_companion.rules.spelling import quoted
from pi_companion.storage import read_or_recover, write_with_spare
from pi_companion.store.board_library import Table
from pi_companion.vision.board.alignment import align
from pi_companion.vision.calibration import MAX_PIECES, Calibration, check_spaces
from pi_companion.vision.photos import decode_photo, encode_photo
from pi_companion.vision.sightings import Face, Image, Point
from pi_companion.vision.stills import read_table
from pi_companion.vision.teaching.lessons import Lesson, teach, teach_faces
from pi_companion.web.drawn_draft import plain_path

USUAL_LENGTH = 24
Piece = Literal["red", "blue", "green", "yellow", "orange", "purple", "pink", "white", "black", "brown"]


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
    """One more for each change that another phone could undo unawares."""
    author: str = ""
    """The page that made that change, by a name that it gave itself."""
    table: str | None = None
    """The key of the saved board that is being changed, if it isn't a new one."""
    kept: list[str] = Field(default_factory=list)
    """That board's pieces that stay as they were learnt."""
    faces: list[str] = Field(default_factory=list)
    """Those of the die that have been shown, now or when the board was saved."""
    drawn: bool = False
    """It is made up on the page, and its `photo` is a drawing of its path."""

    @property
    def is_blank(self) -> bool:
        return not (self.plan.name or self.plan.spots or self.photo)


class DraftStore:
    """Not for two threads at once."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "teaching"
        self._learnt: tuple[object, Calibration] | None = None
        self._with_die: tuple[object, Calibration] | None = None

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

    def open(self, table: Table) -> Draft:
        """Begin to change a saved board, in place of any draft."""
        saved = table.calibration()
        plan = BoardDraft.of(table.board, table.name, saved.spaces)
        self.clear()
        if table.drawn:
            self._keep(Draft(plan=plan, table=table.key, drawn=True))
            return self._keep(self._with_plain_path(table.board.length))
        saved.save(self._folder / "saved")
        photo = self._keep_photo(saved.reference)
        faces = [str(face.name) for face in saved.faces]
        return self._keep(
            Draft(plan=plan, photo=photo, table=table.key, kept=list(saved.tokens), faces=faces)
        )

    def make_up(self) -> Draft:
        """The board that is being made up, or a new one."""
        if draft := self.find():
            if not draft.drawn:
                raise UserError("Another board is being taught now. Reload the page.")
            return draft
        self._keep(Draft(plan=BoardDraft(game=plain_board("", USUAL_LENGTH).game), drawn=True))
        return self._keep(self._with_plain_path(USUAL_LENGTH))

    def draw(self, length: int, author: str = "") -> Draft:
        if not self.draft().drawn:
            raise UserError("Another board is being taught now. Reload the page.")
        return self._keep_revised(self._with_plain_path(length), author)

    def revise(self, plan: BoardDraft, author: str = "") -> Draft:
        draft = self.draft()
        only_the_step = plan.model_dump(exclude={"step"}) == draft.plan.model_dump(exclude={"step"})
        draft.plan = plan
        return self._keep(draft) if only_the_step else self._keep_revised(draft, author)

    def photograph(self, empty: Image, author: str = "") -> Draft:
        """If the board has moved since the last picture, its spaces go with it."""
        draft = self.draft()
        for spot, (x, y) in zip(draft.plan.spots, self._spaces_in(empty, draft), strict=True):
            spot.x, spot.y = x, y
        draft.photo = self._keep_photo(empty)
        return self._keep_revised(draft, author)

    def show(self, piece: Piece, spot: int, image: Image) -> Draft:
        """Learn a piece, or raise TeachingError and keep nothing."""
        draft = self.draft()
        if spot not in draft.plan.numbers():
            raise UserError("That space is no longer on the board. Tap another.")
        _drop(draft, piece)
        if len(draft.kept) + len(draft.pieces) >= MAX_PIECES:
            raise UserError(f"At most {MAX_PIECES} pieces can be taught.")
        lesson = Lesson(image, {piece: draft.plan.numbers()[spot]}, label="the picture")
        calibration = self._learn(draft, [*self._lessons(draft), lesson])
        dice = read_table(image, calibration).dice
        write_with_spare(self._folder / f"{piece}.jpg", encode_photo(image))
        draft.pieces[piece] = Shown(spot=spot, die=dice[0].value if len(dice) == 1 else None)
        self._learnt = (_ingredients(draft), calibration)
        return self._keep(draft)

    def forget(self, piece: str) -> Draft:
        draft = self.draft()
        _drop(draft, piece)
        return self._keep(draft)

    def show_face(self, face: str, image: Image) -> Draft:
        """Learn a face of the die, or raise TeachingError and keep nothing."""
        draft = self.draft()
        if face not in draft.plan.board().die.faces:
            raise UserError("The die no longer has that face. Reload the page.")
        teach_faces(Calibration(self.picture(), draft.plan.points(), {}), [Lesson(image, {}, face)])
        write_with_spare(self._folder / f"{_file_of(face)}.jpg", encode_photo(image))
        draft.faces = [*(other for other in draft.faces if other != face), face]
        self._with_die = None
        return self._keep(draft)

    def forget_face(self, face: str) -> Draft:
        draft = self.draft()
        draft.faces = [other for other in draft.faces if other != face]
        return self._keep(draft)

    def calibration(self) -> Calibration:
        draft = self.draft()
        if self._learnt is None or self._learnt[0] != _ingredients(draft):
            lessons = self._lessons(draft)
            if not lessons and not draft.kept:
                raise UserError("Show the companion at least one piece first.")
            self._learnt = (_ingredients(draft), self._learn(draft, lessons))
        return self._learnt[1]

    def calibration_with_die(self) -> Calibration:
        """Raises UserError if only some faces are shown: the others would be taken for them."""
        board, draft = self.calibration(), self.draft()
        wanted = draft.plan.board().die.faces_to_show
        if not set(wanted) & set(draft.faces):
            return replace(board, faces=(), die_side=None) if board.faces else board
        if missing := [face for face in wanted if face not in draft.faces]:
            raise UserError(f"Show every face of the die, or none. {quoted(missing[0])} is missing.")
        if self._with_die is None or self._with_die[0] != (board, wanted):
            self._with_die = (board, wanted), self._learn_faces(board, wanted)
        return self._with_die[1]

    def picture(self, name: str = "empty") -> Image:
        image = read_or_recover(self._folder / f"{name}.jpg", decode_photo)
        if image is None:
            raise UserError(
                "There is no picture of the empty board. Go back and take it."
                if name == "empty"
                else f"There is no picture of the {name} piece. Go back and take it."
            )
        return image

    def clear(self) -> None:
        self._learnt = None
        if self._folder.exists():
            shutil.rmtree(self._folder)

    def _spaces_in(self, image: Image, draft: Draft) -> list[Point]:
        """They stay as they are unless the board is found, with all of them in view."""
        with suppress(UserError):
            before = Calibration(self.picture(), draft.plan.points(), {})
            if pose := align(image, before.chart, before.pose_as_taught(image)):
                moved = [(round(x, 1), round(y, 1)) for x, y in pose.to_picture(before.chart.spaces).tolist()]
                check_spaces(image.shape[1], image.shape[0], moved)
                return moved
        return draft.plan.points()

    def _learn(self, draft: Draft, lessons: list[Lesson]) -> Calibration:
        """A saved board keeps all that it knew and hasn't been shown afresh."""
        fresh = teach(self.picture(), draft.plan.points(), lessons)
        if draft.table is None:
            return fresh
        saved = Calibration.load(self._folder / "saved")
        looks = {**saved.tokens, **fresh.tokens}
        return replace(
            saved,
            reference=fresh.reference,
            spaces=fresh.spaces,
            tokens={name: look for name, look in looks.items() if name in (*draft.kept, *fresh.tokens)},
            die_side=saved.die_side if saved.faces else fresh.die_side or saved.die_side,
            die_colour=fresh.die_colour or saved.die_colour,
        )

    def _learn_faces(self, board: Calibration, wanted: Sequence[str]) -> Calibration:
        """A face that hasn't been shown afresh stays as the saved board knew it."""
        lessons = [
            Lesson(self.picture(_file_of(face)), {}, int(face) if face.isdecimal() else face)
            for face in wanted
            if (self._folder / f"{_file_of(face)}.jpg").exists()
        ]
        fresh = teach_faces(board, lessons) if lessons else board
        faces = {str(face.name): face for face in (*board.faces, *fresh.faces)}
        return replace(fresh, faces=tuple(faces[face] for face in wanted if face in faces))

    def _with_plain_path(self, length: int) -> Draft:
        draft = self.draft()
        picture, centres = plain_path(draft.plan.name, length)
        draft.plan.lay_out(centres)
        draft.photo = self._keep_photo(picture)
        return draft

    def _lessons(self, draft: Draft) -> list[Lesson]:
        """A piece whose space has been deleted is left out, and counts again if that is undone."""
        numbers = draft.plan.numbers()
        return [
            Lesson(self.picture(piece), {piece: numbers[shown.spot]}, label="its picture")
            for piece, shown in draft.pieces.items()
            if shown.spot in numbers
        ]

    def _keep_photo(self, empty: Image) -> Photo:
        write_with_spare(self._folder / "empty.jpg", encode_photo(empty))
        return Photo(stamp=secrets.token_hex(4), width=empty.shape[1], height=empty.shape[0])

    def _keep_revised(self, draft: Draft, author: str) -> Draft:
        return self._keep(draft.model_copy(update={"revision": draft.revision + 1, "author": author}))

    def _keep(self, draft: Draft) -> Draft:
        write_with_spare(self._folder / "draft.json", draft.model_dump_json().encode())
        return draft


def _file_of(face: str) -> str:
    """A face's name is whatever was typed, so it is no file name."""
    return f"face-{hashlib.sha256(face.encode()).hexdigest()[:12]}"


def _drop(draft: Draft, piece: str) -> None:
    draft.pieces = {name: shown for name, shown in draft.pieces.items() if name != piece}
    draft.kept = [name for name in draft.kept if name != piece]


def _ingredients(draft: Draft) -> object:
    """All that a calibration depends on."""
    return draft.photo, draft.plan.numbers(), draft.plan.points(), draft.pieces, draft.kept
