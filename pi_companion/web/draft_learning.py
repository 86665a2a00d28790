"""Makes a calibration from a draft's pictures. That is slow, so the last one is remembered."""

from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pi_companion.errors import UserError
from pi_companion.rules.spelling import quoted
from pi_companion.vision.board.alignment import align
from pi_companion.vision.calibration import Calibration, check_spaces
from pi_companion.vision.sightings import Image, Point
from pi_companion.vision.stills import read_table
from pi_companion.vision.teaching.lessons import Lesson, teach, teach_faces
from pi_companion.web.draft_folder import Draft, DraftFolder, Piece, Shown


class DraftLearning:
    def __init__(self, folder: DraftFolder) -> None:
        self._folder = folder
        self._learnt: tuple[object, Calibration] | None = None
        self._with_die: tuple[object, Calibration] | None = None

    def calibration(self, draft: Draft) -> Calibration:
        if self._learnt is None or self._learnt[0] != _ingredients(draft):
            lessons = self._lessons(draft)
            if not lessons and not draft.kept:
                raise UserError("Show the companion at least one piece first.")
            self._learnt = (_ingredients(draft), self._learn(draft, lessons))
        return self._learnt[1]

    def calibration_with_die(self, draft: Draft) -> Calibration:
        """Raises UserError if only some faces are shown: the others would be taken for them."""
        board = self.calibration(draft)
        wanted = draft.plan.board().die.faces_to_show
        if not set(wanted) & set(draft.faces):
            return replace(board, faces=(), die_side=None) if board.faces else board
        _check_every_face(wanted, draft.faces)
        if self._with_die is None or self._with_die[0] != (board, wanted):
            self._with_die = (board, wanted), self._learn_faces(board, wanted)
        return self._with_die[1]

    def with_piece(self, draft: Draft, piece: Piece, spot: int, image: Image) -> Draft:
        """The draft, once it has this piece too. Raises TeachingError if the picture won't do."""
        lesson = Lesson(image, {piece: draft.plan.numbers()[spot]}, label="the picture")
        calibration = self._learn(draft, [*self._lessons(draft), lesson])
        dice = read_table(image, calibration).dice
        shown = Shown(spot=spot, die=dice[0].value if len(dice) == 1 else None)
        draft = draft.model_copy(update={"pieces": {**draft.pieces, piece: shown}})
        self._learnt = (_ingredients(draft), calibration)
        return draft

    def try_face(self, draft: Draft, face: str, image: Image) -> None:
        """Raises TeachingError if the picture won't do."""
        teach_faces(Calibration(self._folder.picture(), draft.plan.points(), {}), [Lesson(image, {}, face)])
        self._with_die = None

    def spaces_in(self, image: Image, draft: Draft) -> list[Point]:
        """They stay as they are unless the board is found, with all of them in view."""
        with suppress(UserError):
            before = Calibration(self._folder.picture(), draft.plan.points(), {})
            if pose := align(image, before.chart, before.pose_as_taught(image)):
                moved = [(round(x, 1), round(y, 1)) for x, y in pose.to_picture(before.chart.spaces).tolist()]
                check_spaces(image.shape[1], image.shape[0], moved)
                return moved
        return draft.plan.points()

    def _learn(self, draft: Draft, lessons: list[Lesson]) -> Calibration:
        """A saved board keeps all that it knew and hasn't been shown afresh."""
        fresh = teach(self._folder.picture(), draft.plan.points(), lessons)
        if draft.table is None:
            return fresh
        saved = Calibration.load(self._folder.saved)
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
            Lesson(image, {}, int(face) if face.isdecimal() else face)
            for face in wanted
            if (image := self._folder.face(face)) is not None
        ]
        fresh = teach_faces(board, lessons) if lessons else board
        faces = {str(face.name): face for face in (*board.faces, *fresh.faces)}
        _check_every_face(wanted, faces)  # A picture may have been lost since.
        return replace(fresh, faces=tuple(faces[face] for face in wanted))

    def _lessons(self, draft: Draft) -> list[Lesson]:
        """A piece whose space has been deleted is left out, and counts again if that is undone."""
        numbers = draft.plan.numbers()
        return [
            Lesson(partial(self._folder.picture, piece), {piece: numbers[shown.spot]}, label="its picture")
            for piece, shown in draft.pieces.items()
            if shown.spot in numbers
        ]


def _check_every_face(wanted: Sequence[str], shown: Container[str]) -> None:
    if missing := [face for face in wanted if face not in shown]:
        raise UserError("Show every face of the die, or none. {face} is missing.", face=quoted(missing[0]))


def _ingredients(draft: Draft) -> object:
    """All that a calibration depends on."""
    return draft.photo, draft.plan.numbers(), draft.plan.points(), draft.pieces, draft.kept
