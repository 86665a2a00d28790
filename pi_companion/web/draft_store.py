"""The steps of teaching a board on the page. Each is kept as it is made."""

from collections.abc import Sequence
from pathlib import Path

from pi_companion.boards import bundled_board
from pi_companion.errors import UserError
from pi_companion.kit.catalog import plain_board
from pi_companion.rules.catalog import GAMES
from pi_companion.shelf.draft import BoardDraft
from pi_companion.shelf.tables import Table
from pi_companion.vision.calibration import MAX_PIECES, Calibration
from pi_companion.vision.sightings import Image, Point
from pi_companion.web.draft_folder import STARTS, Draft, DraftFolder, Piece
from pi_companion.web.draft_learning import DraftLearning
from pi_companion.web.drawn_draft import plain_path
from pi_companion.web.ways_to_teach import ring_teaching, way_to_teach

USUAL_LENGTH = 24


class DraftStore:
    """Not for two threads at once."""

    def __init__(self, home: Path) -> None:
        self._folder = DraftFolder(home)
        self._learning = DraftLearning(self._folder)

    def find(self) -> Draft | None:
        return self._folder.find()

    def draft(self) -> Draft:
        draft = self.find()
        if draft is None:
            raise UserError("That board has been saved or thrown away since. Reload the page.")
        return draft

    def begin(self) -> Draft:
        """The draft under way, or a new one."""
        return self.find() or self._folder.keep(Draft())

    def open(self, table: Table) -> Draft:
        """Begin to change a saved board, in place of any draft."""
        saved = table.calibration()
        plan = BoardDraft.of(table.board, table.name, saved.spaces)
        if table.drawn and way_to_teach(plan.game) != "track":
            raise UserError("That board was drawn from a board file. Change the file, and print it again.")
        self.clear()
        if table.drawn:
            self._folder.keep(Draft(plan=plan, table=table.key, drawn=True))
            return self._folder.keep(self._with_plain_path(len(table.board.watched) - 1))
        saved.save(self._folder.saved)
        photo = None if saved.is_loose else self._folder.keep_empty(saved.reference)
        faces = [str(face.name) for face in saved.faces]
        return self._folder.keep(
            Draft(plan=plan, photo=photo, table=table.key, kept=list(saved.tokens), faces=faces)
        )

    def make_up(self) -> Draft:
        """The board that is being made up, or a new one."""
        if draft := self.find():
            if not draft.drawn:
                raise UserError("Another board is being taught now. Reload the page.")
            return draft
        self._folder.keep(Draft(plan=BoardDraft(game=plain_board("", USUAL_LENGTH).game), drawn=True))
        return self._folder.keep(self._with_plain_path(USUAL_LENGTH))

    def draw(self, length: int, author: str = "") -> Draft:
        if not self.draft().drawn:
            raise UserError("Another board is being taught now. Reload the page.")
        return self._keep_revised(self._with_plain_path(length), author)

    def revise(self, plan: BoardDraft, author: str = "") -> Draft:
        draft = self.draft()
        only_the_step = plan.model_dump(exclude={"step"}) == draft.plan.model_dump(exclude={"step"})
        draft.plan = plan
        return self._folder.keep(draft) if only_the_step else self._keep_revised(draft, author)

    def photograph(self, empty: Image, author: str = "") -> Draft:
        """If the board has moved since the last picture, its spaces go with it."""
        draft = self.draft()
        for spot, (x, y) in zip(draft.plan.spots, self._learning.spaces_in(empty, draft), strict=True):
            spot.x, spot.y = x, y
        draft.photo = self._folder.keep_empty(empty)
        return self._keep_revised(draft, author)

    def lay_cross(self, taps: Sequence[Point], author: str = "") -> Draft:
        """A parent may not know their board's style, so a cross of another's size is taken as that."""
        draft = self.draft()
        plan, empty, refusals = draft.plan, self.picture(), []
        for board in (plan.board(), *map(bundled_board, GAMES[plan.game].boards)):
            try:
                plan.take_layout(ring_teaching(plan.game).lay_cross(empty, board, taps))
            except UserError as refusal:
                refusals.append(refusal)
            else:
                return self._keep_revised(draft, author)
        raise refusals[0]

    def lay_lanes(self, lanes: Sequence[Sequence[Point]], home: int, author: str = "") -> Draft:
        """The ring is the path that has been traced."""
        draft = self.draft()
        plan, teaching = draft.plan, ring_teaching(draft.plan.game)
        plan.take_layout(
            teaching.lay_ring_of_any_size(self.picture(), plan.board(), plan.points(), lanes, home)
        )
        return self._keep_revised(draft, author)

    def show_starts(self, image: Image, author: str = "") -> Draft:
        """Learn all of a ring's pieces, or raise TeachingError and keep nothing."""
        draft = self._learning.with_starts(self.draft(), image)
        self._folder.keep_picture(STARTS, image)
        return self._keep_revised(draft, author)

    def show(self, piece: Piece, spot: int, image: Image, author: str = "") -> Draft:
        """Learn a piece, or raise TeachingError and keep nothing."""
        draft = self.draft()
        if spot not in draft.plan.numbers():
            raise UserError("That space is no longer on the board. Tap another.")
        _drop(draft, piece)
        if len(draft.kept) + len(draft.pieces) >= MAX_PIECES:
            raise UserError("At most {number} pieces can be taught.", number=MAX_PIECES)
        draft = self._learning.with_piece(draft, piece, spot, image)
        self._folder.keep_picture(piece, image)
        return self._keep_revised(draft, author)

    def forget(self, piece: str, author: str = "") -> Draft:
        draft = self.draft()
        _drop(draft, piece)
        return self._keep_revised(draft, author)

    def show_face(self, face: str, image: Image, author: str = "") -> Draft:
        """Learn a face of the die, or raise TeachingError and keep nothing."""
        draft = self.draft()
        if face not in draft.plan.board().die.faces:
            raise UserError("The die no longer has that face. Reload the page.")
        self._learning.try_face(draft, face, image)
        self._folder.keep_face(face, image)
        draft.faces = [*(other for other in draft.faces if other != face), face]
        return self._keep_revised(draft, author)

    def forget_face(self, face: str, author: str = "") -> Draft:
        draft = self.draft()
        # A die with no board is learnt from all its pictures at once, and a saved one's are gone.
        as_a_whole = way_to_teach(draft.plan.game) == "loose" and self._folder.face(face) is None
        draft.faces = [] if as_a_whole else [other for other in draft.faces if other != face]
        return self._keep_revised(draft, author)

    def calibration(self) -> Calibration:
        return self._learning.calibration(self.draft())

    def calibration_with_die(self) -> Calibration:
        return self._learning.calibration_with_die(self.draft())

    def picture(self, name: str = "empty") -> Image:
        return self._folder.picture(name)

    def clear(self) -> None:
        self._learning = DraftLearning(self._folder)
        self._folder.clear()

    def _with_plain_path(self, length: int) -> Draft:
        draft = self.draft()
        picture, centres = plain_path(draft.plan.name, length)
        draft.plan.lay_out(centres)
        draft.photo = self._folder.keep_empty(picture)
        return draft

    def _keep_revised(self, draft: Draft, author: str) -> Draft:
        return self._folder.keep(draft.model_copy(update={"revision": draft.revision + 1, "author": author}))


def _drop(draft: Draft, piece: str) -> None:
    draft.pieces = {name: shown for name, shown in draft.pieces.items() if name != piece}
    draft.kept = [name for name in draft.kept if name != piece]
