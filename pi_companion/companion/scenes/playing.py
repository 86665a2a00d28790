"""The game itself: what the buttons and the camera's news mean at each moment."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import cast, get_args

from pi_companion.companion.match import Match
from pi_companion.companion.remote import SeatChange
from pi_companion.companion.scenes.base import BaseScene
from pi_companion.companion.scenes.ending import Ending
from pi_companion.companion.scenes.whose_piece import ask_whose
from pi_companion.companion.seating import Seats
from pi_companion.companion.services.context import Context
from pi_companion.companion.services.scene import Prompt, Subject
from pi_companion.companion.sight.observation import Focus, Glance
from pi_companion.companion.turn.attendance import Attendance
from pi_companion.companion.turn.corrections import Corrections
from pi_companion.companion.turn.flow import Flow
from pi_companion.companion.turn.following import Follower
from pi_companion.companion.turn.phase import ConfirmThrow, Entered, Over
from pi_companion.companion.turn.prompts import by_name, may_answer_early, moves_due, prompt_for
from pi_companion.companion.turn.reconcile import Chosen
from pi_companion.companion.turn.throws import ThrowTaker
from pi_companion.companion.turn.turn import Turn
from pi_companion.devices.protocols import Button
from pi_companion.narration.narrator import Line
from pi_companion.narration.retelling import retold
from pi_companion.rules.inputs import Answer, AskAnswer, PlayOn
from pi_companion.rules.model import Piece
from pi_companion.shelf.tables import Table
from pi_companion.vision.sightings import DieLost, MaybeThrow, Occupancy, Throw

ROBOT_PAUSE_SECONDS = 0.6
SECONDS_TO_PUT_RIGHT = 6.0
"""The companion's own turn waits so long for a stray: time for the hint to come, and then to act on it."""


class Playing(BaseScene):
    name = "game"
    answers_interrupt = False

    def __init__(
        self,
        context: Context,
        match: Match,
        table: Table | None,
        over: Callable[[], None],
        younger: Mapping[str, bool],
    ) -> None:
        super().__init__(context)
        self.match, self.table, self._over, self._younger = match, table, over, younger
        self._turn = Turn(context, match, table)
        self._flow = Flow(self._turn, self._end)
        self._teller, self._hints, self._ceremony = self._flow.teller, self._flow.hints, self._flow.ceremony
        self._corrections = Corrections(self._flow)
        self._attendance = Attendance(self._turn)
        self._follower = Follower(self._flow, self._attendance)
        self._throws = ThrowTaker(self._flow, self._corrections, self._follower)
        self._opening: list[Line] = []

    @property
    def seats(self) -> Seats:
        """As a rematch would have them."""
        return replace(self.match.seats, younger=self._younger)

    def subject(self) -> Subject:
        turn, changes = self._turn, self._attendance.seat_changes
        seen = by_name(turn.readings())
        due, pieces = moves_due(turn), self.match.game.in_play(turn.move.before if turn.move else turn.state)
        belongs, actor = by_name(pieces) | due, turn.move.player if turn.move else turn.state.turn
        return Subject(
            self.table, self.seats, turn.expected(), self.match, due, seen, changes, belongs, actor
        )

    def focus(self) -> Focus:
        cards = self._turn.question.can_be_held_up and not self._turn.own_turn
        return Focus(self.table, cards=cards, expected=self._turn.expected())

    # Ways in

    def begin(self, found: Occupancy | None = None) -> None:
        """Start the game, with the pieces as at the outset or where they were `found`."""
        turn = self._turn
        self.match.open()
        self._take_over()
        first_turn = retold(turn.game, self.match.last_step.events, None)
        if found is not None:
            self._corrections.start_from(found)
        self._opening = self._ceremony.opening()
        self.context.announcer.say(self._opening)
        if robot := self.match.seats.robot:
            self.context.say("players.robot-joins", piece=robot)
        self._flow.notice_how_we_throw()
        self._corrections.lay_out()
        self.context.say("lobby.begin")
        self._teller.tell(first_turn)
        self._flow.go_on()

    def carry_on(self) -> None:
        self._take_over()
        self._ceremony.take_up()
        if self._corrections.resume():
            self._flow.go_on()
        else:
            self.enter()

    def take_back(self) -> None:
        self._take_over()
        self.undo()

    def enter(self) -> None:
        self.context.narrator.robot = self.match.seats.robot
        if isinstance(self._turn.phase, Over):
            self._end()
        else:
            self._flow.notice_how_we_throw()
            self.ask()

    def _take_over(self) -> None:
        context = self.context
        context.narrator.begin_game(self.match.seats.robot)
        context.children.follow(self.match)
        context.scenes.start_over(self)

    # The present question

    def prompt(self) -> Prompt:
        asides: dict[Button, str] = dict(self._attendance.offer.buttons) if self._attendance.offer else {}
        if any(map(self.context.announcer.is_saying, self._opening)):
            asides["go"] = "skip"
        prompt = prompt_for(self._turn, asides)
        return replace(prompt, places=prompt.places or by_name(self._hints.sent_for()))

    def ask(self, *, in_full: bool = True) -> None:
        self._flow.ask(in_full=in_full)

    def help(self) -> None:
        turn = self._turn
        self._follower.note_go()
        astray = {piece.name for piece in turn.astray()}
        self.context.announcer.say(turn.commentary.standing(turn.state, except_for=astray))
        self._hints.name_all_strays()
        self.ask()

    def remind(self) -> None:
        turn, first = self._turn, self.context.activity.reminders == 1
        if isinstance(turn.phase, ConfirmThrow):
            self.context.say("table.round-for-no")
            self.ask()
        elif turn.astray():
            self._hints.name_all_strays(counting=first)
            if turn.not_begun:
                self._teller.repeat()
            if not first and self.prompt().buttons.get("go") == "done":
                self.context.say("table.or-it-is-there")
        else:
            self.ask()
            if not first:
                self._attendance.ask_if_gone()

    # What the family does

    def answer(self, meaning: str) -> None:
        match meaning:
            # A game's own answers come first, as one of them may share a word with a button's meaning.
            case _ if meaning in self._turn.question.buttons.values():
                self._flow.take(Answer(meaning))
            case "done":
                self._vouch()
            case "skip":
                self.ask()
            case "count" | "count-back":
                self._throws.tapped(1 if meaning == "count" else -1)
            case "accept":
                self._throws.accepted()
            case "throw":
                self._throws.throw_for_them()
            case "deal":
                self._flow.take(self.match.next_card(), dealt=True)
            case "threw":
                self._follower.accept()
            case "no-throw":
                self._follower.refuse()
            case _ if offer := self._attendance.offer:
                self._attendance.withdraw()
                if meaning in get_args(SeatChange):
                    self.change_seat_by_ear(offer.piece, cast(SeatChange, meaning))
                else:
                    self.ask()

    def choose(self, text: str) -> None:
        """A choice that would otherwise be made by moving. Raises IllegalInput for any other input."""
        turn = self._turn
        if not turn.wants_choice or text not in turn.game.answers(turn.state):
            raise turn.game.refusal(turn.state, text)
        self._flow.take(turn.game.read(turn.state, text))

    def _vouch(self) -> None:
        turn, confirm = self._turn, self.context.settings.confirm
        if turn.wants_choice and not turn.move and isinstance(turn.meaning(), Chosen):
            self._follower.accept()
            return
        if confirm and turn.miscounted and turn.mover not in turn.pieces.hinted:
            self._teller.hint()  # Here GO follows every move, so it answers no hint until there has been one.
            return
        # For the same reason, the GO that ends a move says nothing of other pieces.
        others = () if confirm and turn.move else turn.pieces.hinted
        own = [piece for piece in turn.astray() if turn.game.owner(piece) == turn.state.turn]
        self._teller.vouch([*others, *([turn.mover] if turn.mover else own)])
        if turn.move:
            self._teller.tell()
            self._flow.go_on()
        else:
            self.ask()

    def undo(self) -> None:
        self._attendance.withdraw()
        self._corrections.undo()
        if self._turn.move is None or self._turn.ask:  # Else the last move has just been asked for again.
            self.enter()

    def redo(self) -> None:
        """Take back an undo. The next question waits until this scene is entered."""
        self._corrections.redo()

    def ask_for_number(self) -> None:
        """For a die that the camera can't see at all."""
        if self._turn.wants_roll:
            self._flow.notice_how_we_throw()
            self._teller.catch_up()
            self._turn.note(Entered(self._turn.new_entry()))

    def place(self, name: str, place: int) -> None:
        """Take a grown-up's word for where a piece is. It triggers nothing."""
        piece = next((piece for piece in self._turn.places if str(piece) == name), Piece(name))
        self._corrections.place(piece, place)

    def accept_the_table(self) -> None:
        self._corrections.accept_the_table()

    def change_seat(self, piece: str, change: SeatChange) -> None:
        """Raises UserError if it can't be done. The next question waits until this scene is entered."""
        self._attendance.withdraw()
        self._corrections.change_seat(piece, change)

    def change_seat_by_ear(self, piece: str, change: SeatChange) -> None:
        """Ask a newcomer who they are, change the seat, and go on with the game."""

        def go_on() -> None:
            self.change_seat(piece, change)
            self.context.scenes.open(self)

        if change == "join" and piece not in self.match.game.players:
            playing = self.match.seats.children
            ask_whose(self.context, [piece], go_on, lambda: self.context.scenes.open(self), taken=playing)
        else:
            go_on()

    # What the camera sees

    @property
    def _on_top(self) -> bool:
        """A win opens the ending in the middle of a step."""
        return self.context.scenes.top is self

    def notice(self, glance: Glance) -> None:
        turn = self._turn
        for sighting in glance.sightings if turn.throwing == "camera" else ():
            if isinstance(sighting, Throw | MaybeThrow | DieLost) and self._on_top:
                self._throws.sighted(sighting, glance.at)
        if not self._on_top:
            return
        card = Answer(glance.card or "")
        if not (isinstance(turn.ask, AskAnswer) and card in turn.ask.options) or turn.own_turn:
            self._follower.follow()
        elif may_answer_early(turn) if turn.move else not turn.question_must_wait:
            self._flow.take(card)

    def tick(self) -> None:
        turn = self._turn
        if self._flow.notice_how_we_throw() and turn.wants_roll and not turn.move:
            self.ask()
        self._follower.follow()
        if not self._on_top or turn.move or not turn.own_turn or turn.question_must_wait:
            return
        if not turn.question.dealt:
            self._play_own_turn()
        elif not self.context.announcer.busy:
            self._flow.take(self.match.next_card(), dealt=True)

    def _play_own_turn(self) -> None:
        """While every child is stuck or resting, no throw of theirs will come to settle a muddle."""
        turn, astray = self._turn, self._turn.astray()
        if self.context.activity.quiet_for < (SECONDS_TO_PUT_RIGHT if astray else ROBOT_PAUSE_SECONDS):
            return
        if any(turn.pieces[piece].at_last_input == place for piece, place in astray.items()):
            self._corrections.settle_for_the_table()
        if turn.own_turn:
            self._flow.take(self.match.robot_input(), dealt=True)

    # The end

    def _end(self) -> None:
        ceremony = self._ceremony
        ceremony.note_the_end()
        for line in self._opening:
            if line.when_heard:  # However early it was cut short, they know the game now.
                line.when_heard()
        self.context.announcer.say(ceremony.comfort())
        ending = Ending(
            self.context, self.match, ceremony.looking_back, self._play_on, self.take_back, self._over
        )
        self.context.scenes.open(ending)

    def _play_on(self) -> None:
        self.context.scenes.bring_up(self)
        self._flow.take(PlayOn())
