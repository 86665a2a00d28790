"""Makes a calibration from a draft's pictures. That is slow, so the last one is remembered."""

import secrets
from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pi_companion.boards.teams import teams_on
from pi_companion.errors import UserError
from pi_companion.rules.spelling import quoted
from pi_companion.vision.board.alignment import align
from pi_companion.vision.calibration import Calibration, check_spaces
from pi_companion.vision.sightings import Image, Point
from pi_companion.vision.stills import read_table
from pi_companion.vision.teaching.lessons import Lesson, teach, teach_die_alone, teach_faces
from pi_companion.web.draft_folder import STARTS, Draft, DraftFolder, Piece, Shown
from pi_companion.web.ways_to_teach import ring_teaching, way_to_teach


class DraftLearning:
    def __init__(self, folder: DraftFolder) -> None:
        self._folder = folder
        self._learnt: tuple[object, Calibration] | None = None
        self._with_die: tuple[object, Calibration] | None = None

    def calibration(self, draft: Draft) -> Calibration:
        if self._learnt is None or self._learnt[0] != _ingredients(draft):
            learn = self._learn_track if way_to_teach(draft.plan.game) == "track" else self._learn_ring
            self._learnt = (_ingredients(draft), learn(draft))
        return self._learnt[1]

    def calibration_with_die(self, draft: Draft) -> Calibration:
        """Raises UserError if only some faces are shown: the others would be taken for them."""
        if way_to_teach(draft.plan.game) == "loose":
            return self._die_alone(draft)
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

    def with_starts(self, draft: Draft, image: Image) -> Draft:
        """The draft, once it has all of a ring's pieces. Raises TeachingError if the picture won't do."""
        calibration = self._learn_starts(draft, image)
        draft = draft.model_copy(update={"starts": secrets.token_hex(4)})
        self._learnt = (_ingredients(draft), calibration)
        return draft

    def try_face(self, draft: Draft, face: str, image: Image) -> None:
        """Raises TeachingError if the picture won't do. A die with no board is judged only as a whole."""
        if way_to_teach(draft.plan.game) != "loose":
            board = Calibration(self._folder.picture(), draft.plan.points(), {})
            teach_faces(board, [Lesson(image, {}, face)])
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

    def _learn_track(self, draft: Draft) -> Calibration:
        lessons = self._lessons(draft)
        if not lessons and not draft.kept:
            raise UserError("Show the companion at least one piece first.")
        return self._learn(draft, lessons)

    def _learn_ring(self, draft: Draft) -> Calibration:
        if draft.starts:
            return self._learn_starts(draft, self._folder.picture(STARTS))
        board = draft.plan.layout().board
        if not draft.kept or not set(draft.kept) <= set(board.seats):
            raise UserError("Take the picture of the pieces first.")
        return replace(self._learn(draft, []), teams=teams_on(board))

    def _learn_starts(self, draft: Draft, image: Image) -> Calibration:
        return ring_teaching(draft.plan.game).learn_pieces(self._folder.picture(), draft.plan.layout(), image)

    def _die_alone(self, draft: Draft) -> Calibration:
        wanted = draft.plan.board().die.faces_to_show
        _check_every_face(wanted, draft.faces)
        if self._with_die is None or self._with_die[0] != wanted:
            lessons = self._face_lessons(wanted)
            die = teach_die_alone(lessons) if lessons else Calibration.load(self._folder.saved)
            _check_every_face(wanted, [str(face.name) for face in die.faces])
            self._with_die = wanted, die
        return self._with_die[1]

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
        lessons = self._face_lessons(wanted)
        fresh = teach_faces(board, lessons) if lessons else board
        faces = {str(face.name): face for face in (*board.faces, *fresh.faces)}
        _check_every_face(wanted, faces)  # A picture may have been lost since.
        return replace(fresh, faces=tuple(faces[face] for face in wanted))

    def _face_lessons(self, wanted: Sequence[str]) -> list[Lesson]:
        return [
            Lesson(image, {}, int(face) if face.isdecimal() else face)
            for face in wanted
            if (image := self._folder.face(face)) is not None
        ]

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
    plan = draft.plan
    ring = None if way_to_teach(plan.game) == "track" else (draft.starts, plan.other_settings)
    return draft.photo, plan.numbers(), plan.points(), draft.pieces, draft.kept, ring
