"""Teaching a board with no phone: walk a piece along the path, pressing GO at each space."""

import logging
import math
from collections.abc import Callable
from functools import partial

from pi_companion.boards import BUNDLED, bundled_board
from pi_companion.boards.board_file import parse_board
from pi_companion.boards.check import check_board
from pi_companion.companion.scenes.base import BaseScene
from pi_companion.companion.scenes.picker import Option, Picker
from pi_companion.companion.scenes.teach_die import ShowingDie
from pi_companion.companion.scenes.teach_rules import ChoosingRules, PatientPicker
from pi_companion.companion.seating import LAMP_COLOURS, MOST_PLAYERS
from pi_companion.companion.services.context import Context
from pi_companion.companion.services.scene import Prompt
from pi_companion.companion.sight.observation import Focus
from pi_companion.devices.protocols import Button
from pi_companion.errors import UserError
from pi_companion.narration.throw_words import pair_of
from pi_companion.rules.board_sheet import BoardError
from pi_companion.rules.catalog import TRACKS
from pi_companion.rules.die import Die
from pi_companion.shelf.draft import FEWEST_SPACES, PLAIN, BoardDraft, kinds_of
from pi_companion.shelf.tables import Table
from pi_companion.vision.sightings import Image
from pi_companion.vision.teaching.aim import judge_aim
from pi_companion.vision.teaching.errors import TeachingError
from pi_companion.vision.teaching.lessons import Lesson, teach
from pi_companion.vision.teaching.newcomers import Newcomer, find_newcomer

SAME_PLACE = 0.012  # of the picture's width
OPENING = "opening"

log = logging.getLogger(__name__)


def pick_a_game_to_teach(context: Context, done: Callable[[Table], None], leave: Callable[[], None]) -> None:
    def start(game: str) -> None:
        draft = BoardDraft(game=game)

        def walk_the_path() -> None:
            context.scenes.open(Teaching(context, draft, show_the_die, leave))

        rules = ChoosingRules(context, draft, walk_the_path, leave)
        if rules.has_choices:
            context.scenes.open(rules)
        else:
            walk_the_path()

    def show_the_die(table: Table) -> None:
        """The board is on the shelf by now, so a family that gives up on the die can still tap."""
        if table.board.die.has_only_pips:
            done(table)
        else:
            context.scenes.open(ShowingDie(context, table, done, partial(done, table)))

    def ask_for_its_die(key: str) -> None:
        """A box with no board is known by its die, and has the rules of one of ours."""
        context.scenes.open(ShowingDie(context, bundled_board(key), done, leave))

    loose = [key for key in BUNDLED if bundled_board(key).lies_loose]
    options = [Option("teach.game", partial(start, game), {"game": game}) for game in TRACKS]
    options += [Option("teach.loose-game", partial(ask_for_its_die, key), {"box": key}) for key in loose]
    context.say("teach.which-game")
    context.scenes.open(Picker(context, lambda: options, leave))


class Teaching(BaseScene):
    """Its steps: the empty board, the start, the path, each link's exit, lucky throws, and more pieces."""

    name = "teach"

    def __init__(
        self,
        context: Context,
        draft: BoardDraft,
        done: Callable[[Table], None],
        leave: Callable[[], None],
    ) -> None:
        super().__init__(context)
        self._done, self._leave = done, leave
        self._draft = draft
        self._kinds, self._kind = kinds_of(TRACKS[draft.game]), 0
        if "dice" in self._draft.other_settings:
            self._kinds.append(OPENING)
        self._openings: dict[int, str | None] = {}
        """The first throw that leads to each such space, once it has been said."""
        self._empty: Image | None = None
        self._lessons: list[Lesson] = []
        self._path_is_whole = self._learning = self._warned_of_aim = False
        self._unlearnt: str | None = None
        self._outcome: Table | Exception | None = None

    @property
    def _step(self) -> str:
        if self._empty is None:
            return "empty"
        if not self._path_is_whole:
            return "path" if self._draft.spots else "start"
        if self._draft.loose_end() is not None:
            return "exit"
        if None in self._openings.values():
            return "opening"
        if self._unlearnt:
            return "piece-again"
        return "learning" if self._learning else "pieces"

    def focus(self) -> Focus:
        return Focus()

    def prompt(self) -> Prompt:
        buttons: dict[Button, str] = {} if self._learning else {"go": "take"}
        if self._step == "path":
            buttons |= {"left": "previous", "right": "next"}
        if self._step == "pieces" or (self._step == "path" and len(self._draft.spots) >= FEWEST_SPACES - 1):
            buttons["middle"] = "finish"
        return Prompt("go" if buttons else "nothing", buttons)

    def ask(self) -> None:
        if self._step == "opening":
            self._ask_for_an_opening()
            return
        self.context.say(
            f"teach.{self._step}", space=self._draft.loose_end() or 0, piece=self._unlearnt or ""
        )

    def answer(self, meaning: str) -> None:
        image = self.context.parts.sight.frame()
        if meaning in ("previous", "next"):
            self._kind = (self._kind + (1 if meaning == "next" else -1)) % len(self._kinds)
            self._say_kind(self._kinds[self._kind])
        elif meaning == "finish" and self._step == "pieces":
            self._learn()
        elif image is None:
            self.context.say("teach.no-camera")
        elif self._empty is None:
            self._take_empty(image)
        elif (piece := find_newcomer(self._empty, image, self._draft.points())) is None:
            self.context.say("teach.no-piece")
        elif self._step == "exit":
            self._draft.link(self._draft.loose_end() or 0, self._draft.nearest(piece.foot))
            self.ask()
        elif self._step in ("pieces", "piece-again"):
            self._take_piece(image, piece)
        else:
            self._take_space(image, piece, last=meaning == "finish")

    def undo(self) -> None:
        if self._learning:
            return
        if self._unlearnt and self._lessons:
            self._unlearnt = None  # The family will do without that piece.
        elif len(self._lessons) > 1:
            self._lessons.pop()
        elif self._draft.spots:
            self._draft.remove_last()
            self._openings.pop(len(self._draft.spots), None)
            self._path_is_whole = False
            del self._lessons[len(self._draft.spots) :]
        else:
            self._leave()
            return
        self.context.say("panel.undone")
        self.ask()

    def tick(self) -> None:
        outcome, self._outcome = self._outcome, None
        if isinstance(outcome, Table):
            self.context.say("teach.learnt")
            self._done(outcome)
        elif outcome is not None:
            log.warning("The board could not be learnt: %s", outcome)
            self._learning = False
            self._explain(outcome)

    def _take_empty(self, image: Image) -> None:
        advice = [] if self._warned_of_aim else judge_aim(image)
        self._warned_of_aim = True
        for fault in advice:
            self.context.say("teach.aim", aim=fault.kind)
        if advice:
            self.context.say("teach.aim-again")
        else:
            self._empty = image.copy()
            if self._step == "pieces":  # It was taken again, and all the rest is known.
                self._learn()
            else:
                self.ask()

    def _take_space(self, image: Image, piece: Newcomer, *, last: bool) -> None:
        centres = self._draft.points()
        if centres and math.dist(centres[-1], piece.foot) < SAME_PLACE * image.shape[1]:
            self.context.say("teach.not-moved")
            return
        if not centres:
            self._lessons = [Lesson(image.copy(), {piece.colour: 0})]
        kind = PLAIN if last else self._kinds[self._kind]
        if kind == OPENING:
            self._openings[len(centres)], kind = None, PLAIN
        self._draft.add(piece.foot, kind)
        self._kind, self._path_is_whole = 0, last
        if last or not centres:
            self.ask()
        else:
            self.context.say("teach.space", space=len(centres))

    def _ask_for_an_opening(self) -> None:
        space = next(space for space, throw in self._openings.items() if throw is None)

        def choose(throw: str) -> None:
            self._openings[space] = throw
            picker.close()

        def do_without() -> None:
            del self._openings[space]
            picker.close()

        throws = dict.fromkeys(map(Die.in_order, Die(count=2).throws))
        free = (throw for throw in throws if throw not in self._openings.values())
        options = [Option("teach.two-faces", partial(choose, throw), pair_of(throw)) for throw in free]
        if not options:
            del self._openings[space]
            self.ask()
            return
        picker = PatientPicker(self.context, lambda: options, do_without)
        self.context.say("teach.opening", space=space)
        self.context.scenes.open(picker)

    def _take_piece(self, image: Image, piece: Newcomer) -> None:
        again, self._unlearnt = self._unlearnt, None
        taken = {name for lesson in self._lessons for name in lesson.tokens}
        name = again or next(name for name in (piece.colour, *LAMP_COLOURS) if name not in taken)
        self._lessons.append(Lesson(image.copy(), {name: self._draft.nearest(piece.foot)}))
        self.context.say("teach.piece" if again or name == piece.colour else "teach.piece-alike", piece=name)
        if again or len(self._lessons) == MOST_PLAYERS:
            self._learn()
        else:
            self.ask()

    def _learn(self) -> None:
        self._learning = True
        if self._openings:
            self._draft.other_settings[OPENING] = {
                str(throw): space for space, throw in self._openings.items()
            }
        self.ask()
        self.context.parts.in_background(self._study)

    def _study(self) -> None:
        assert self._empty is not None
        text, game = self._draft.board_text(), self._draft.game
        try:
            check_board(parse_board(text))
            calibration = teach(self._empty, self._draft.points(), self._lessons)
            self._outcome = self.context.parts.shelf.add(
                self.context.narrator.book.word("own-board", game), calibration, text
            )
        except (UserError, OSError) as error:
            self._outcome = error
        self.context.parts.wake()

    def _explain(self, error: Exception) -> None:
        if isinstance(error, TeachingError) and error.kind == "occupied":
            self._empty = None
            self.context.say("teach.occupied")
            self.ask()
        elif isinstance(error, TeachingError) and error.pieces:
            piece = self._unlearnt = error.pieces[-1]
            self._lessons = [lesson for lesson in self._lessons if piece not in lesson.tokens]
            self.context.say("teach.piece-unclear", piece=piece)
            self.ask()
        else:
            self.context.say("teach.unplayable" if isinstance(error, BoardError) else "teach.failed")

    def _say_kind(self, kind: str) -> None:
        if kind[0] in "+-":
            self.context.say("teach.forward" if kind[0] == "+" else "teach.back", count=int(kind[1:]))
        else:
            self.context.say("teach.kind", kind=kind)
