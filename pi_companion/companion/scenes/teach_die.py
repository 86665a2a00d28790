"""Showing the camera a die with no pips, one face at a time."""

import logging
from collections.abc import Callable
from dataclasses import replace

from pi_companion.boards.board_file import board_to_toml
from pi_companion.companion.scenes.base import BaseScene
from pi_companion.companion.services.context import Context
from pi_companion.companion.services.scene import Prompt
from pi_companion.companion.sight.observation import Focus
from pi_companion.errors import UserError
from pi_companion.narration.throw_words import face_in_words
from pi_companion.rules.board import Board
from pi_companion.shelf.tables import Table
from pi_companion.vision.teaching.errors import TeachingError
from pi_companion.vision.teaching.lessons import Lesson, teach_die_alone, teach_faces

log = logging.getLogger(__name__)


class ShowingDie(BaseScene):
    """`done` is given the table as the shelf now has it. OOPS before the first face calls `leave`.

    Given only the rules of a game that lies loose, it puts a new table on the shelf.
    """

    name = "teach"

    def __init__(
        self, context: Context, game: Table | Board, done: Callable[[Table], None], leave: Callable[[], None]
    ) -> None:
        super().__init__(context)
        self._table = game if isinstance(game, Table) else None
        self._board = game.board if isinstance(game, Table) else game
        self._done, self._leave = done, leave
        self._lessons: dict[str, Lesson] = {}
        self._outcome: Table | Exception | None = None

    @property
    def _wanted(self) -> str | None:
        """None while the faces are being learnt."""
        faces = self._board.die.different_faces
        return next((face for face in faces if face not in self._lessons), None)

    def focus(self) -> Focus:
        return Focus(self._table, expected=self.context.scenes.subject().expected)

    def prompt(self) -> Prompt:
        return Prompt("go", {"go": "take"}) if self._wanted else Prompt()

    def enter(self) -> None:
        self.context.say(
            "teach.show-die"
            if (self._table and self._table.has_kit) or not self._board.lies_loose
            else "teach.show-loose-die"
        )
        self.ask()

    def ask(self) -> None:
        if face := self._wanted:
            self.context.say("teach.show-face", shown=face_in_words(self.context.narrator.book, face))
        else:
            self.context.say("teach.learning")

    def answer(self, meaning: str) -> None:
        face, image = self._wanted, self.context.parts.sight.frame()
        if face is None or image is None:
            self.context.say("teach.no-camera")
            return
        seen = self.context.activity.occupancy_of(self._table)
        pieces = (
            {name: place for place, names in seen.pieces.items() for name in names}
            if seen and not self._board.lies_loose
            else {}
        )
        self._lessons[face] = Lesson(image.copy(), pieces, int(face) if face.isdecimal() else face)
        self.ask()
        if self._wanted is None:
            self.context.parts.in_background(self._study)

    def undo(self) -> None:
        if not self._lessons:
            self._leave()
        elif self._wanted:
            self._lessons.popitem()
            self.context.say("panel.undone")
            self.ask()

    def tick(self) -> None:
        outcome, self._outcome = self._outcome, None
        if isinstance(outcome, Table):
            self.context.say("teach.die-learnt")
            self._done(outcome)
        elif outcome is not None:
            log.warning("The die could not be learnt: %s", outcome)
            self._try_again(outcome)

    def _study(self) -> None:
        try:
            self._outcome = self._learnt(list(self._lessons.values()))
        except (UserError, OSError) as error:
            self._outcome = error
        self.context.parts.wake()

    def _learnt(self, lessons: list[Lesson]) -> Table:
        shelf = self.context.parts.shelf
        if self._table:
            return shelf.with_die(self._table.key, teach_faces(self._table.calibration(), lessons))
        name = self.context.narrator.book.word("own-board", self._board.game)
        return shelf.add(name, teach_die_alone(lessons), board_to_toml(replace(self._board, name=name)))

    def _try_again(self, error: Exception) -> None:
        """Only the faces that are at fault, if that is known."""
        if isinstance(error, TeachingError) and error.faces:
            self.context.say("teach.faces-alike" if error.kind == "alike" else "teach.die-unseen")
            at_fault = set(map(str, error.faces))
            self._lessons = {face: lesson for face, lesson in self._lessons.items() if face not in at_fault}
        else:
            self.context.say("teach.die-failed")
            self._lessons.clear()
        self.ask()
