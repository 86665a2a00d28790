"""The game itself: what the buttons and the camera's news mean at each moment."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import cast, get_args

from pi_companion.companion.in_game.attendance import Attendance
from pi_companion.companion.in_game.corrections import Corrections
from pi_companion.companion.in_game.die_entry import DieEntry
from pi_companion.companion.in_game.flow import Flow
from pi_companion.companion.in_game.throws import ThrowTaker
from pi_companion.companion.in_game.unseen_roll import UnseenRoll
from pi_companion.companion.match import Match
from pi_companion.companion.remote import SeatChange
from pi_companion.companion.scenes.base import BaseScene
from pi_companion.companion.scenes.ending import Ending
from pi_companion.companion.scenes.whose_piece import ask_whose
from pi_companion.companion.seating import Seats, lamp_of
from pi_companion.companion.services.context import Context
from pi_companion.companion.services.scene import Prompt, Subject
from pi_companion.companion.sight.observation import Focus, Glance
from pi_companion.devices.protocols import Button
from pi_companion.narration.narrator import Line
from pi_companion.narration.retelling import retold
from pi_companion.rules.model import PLAY_ON
from pi_companion.store.tables import Table
from pi_companion.vision.sightings import DieLost, MaybeThrow, Throw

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
        self._flow = Flow(context, match, table, self._end)
        self._guide = self._flow.guide
        self._corrections = Corrections(self._flow)
        self._unseen_roll = UnseenRoll(self._flow)
        self._throws = ThrowTaker(self._flow, self._corrections, self._unseen_roll)
        self._attendance = Attendance(self._flow)
        self._opening: list[Line] = []

    @property
    def seats(self) -> Seats:
        """As a rematch would have them."""
        return replace(self.match.seats, younger=self._younger)

    @property
    def moves_due(self) -> Mapping[str, int]:
        move = self._guide.move
        return {move.player: move.end} if move and move.end is not None else {}

    def subject(self) -> Subject:
        expected = self._guide.expected()
        return Subject(
            self.table, self.seats, expected, self.match, self.moves_due, self._attendance.seat_changes
        )

    def focus(self) -> Focus:
        cards = self._flow.question.can_be_held_up and not self._flow.own_turn
        return Focus(self.table, cards=cards, expected=self._guide.expected())

    # Ways in

    def begin(self, spaces: Mapping[str, int] | None = None) -> None:
        """Start the game, with the pieces on the start or on the `spaces` where they were found."""
        self.match.open()
        self._take_over()
        first_turn = retold(self.match.last_events, None)
        if spaces is not None:
            self._start_from(spaces)
        self._opening = self._flow.commentary.opening()
        self.context.announcer.say(self._opening)
        if robot := self.match.seats.robot:
            self.context.say("players.robot-joins", piece=robot)
        self._flow.notice_how_we_throw()
        self.context.say("lobby.begin")
        self._guide.strays.blameless.update(self._guide.astray())
        self._guide.tell(first_turn)
        self._flow.go_on()

    def carry_on(self) -> None:
        self._take_over()
        if self._corrections.resume():
            self._flow.go_on()
        else:
            self.enter()

    def take_back(self) -> None:
        self._take_over()
        self.undo()

    def enter(self) -> None:
        self.context.narrator.robot = self.match.seats.robot
        if self.match.state.turn is None and self._guide.move is None:
            self._end()
        else:
            self._flow.notice_how_we_throw()
            self.ask()

    def _take_over(self) -> None:
        context = self.context
        context.narrator.begin_game(self.match.seats.robot)
        context.children.follow(self.match)
        context.scenes.start_over(self)

    def _start_from(self, spaces: Mapping[str, int]) -> None:
        for player in self.match.game.players:
            if player not in spaces:
                self.context.say("lobby.piece-unseen", player=player)
            elif spaces[player] >= self.match.game.board.length:
                self.context.say("lobby.piece-at-the-finish", player=player)
            elif spaces[player]:
                self.match.place(player, spaces[player])
                self.context.say("any-game.standing-space", player=player, space=spaces[player])
        self._guide.reset(self._flow.positions)

    # The present question

    def prompt(self) -> Prompt:
        return replace(self._question(), places=self.moves_due or self._guide.sent_for())

    def _question(self) -> Prompt:
        flow, player = self._flow, self._guide.mover or self.match.state.turn
        lamps = (lamp_of(player, self.match.game.players),) if player else ()
        choices = {} if flow.own_turn else cast(dict[Button, str], dict(flow.question.buttons))
        if self._guide.move:
            return Prompt("move", {**(choices if self._may_answer_early else {}), "go": "done"}, lamps)
        if self._unseen_roll.is_asked:
            return Prompt("go", {"left": "no-throw", "go": "threw"}, lamps)
        extras = dict(self._attendance.offer.buttons) if self._attendance.offer else {}
        if any(map(self.context.announcer.is_saying, self._opening)):
            extras["go"] = "skip"
        if self._guide.strays.hinted or flow.question_must_wait:
            extras["go"] = "done"
        if flow.takes_taps:
            entry = flow.entry or DieEntry(self.match.game.die)
            buttons = extras | entry.buttons() if entry.face else entry.buttons() | extras
            return Prompt("number", buttons, lamps, entry.entered, entry.next_face, not flow.only_by_tapping)
        if flow.wants_roll and flow.throwing == "companion":
            return Prompt("go", {"go": "throw", **extras}, lamps)
        if flow.own_turn or flow.question_must_wait:
            return Prompt("nothing", extras, lamps)
        if flow.question.dealt:
            return Prompt("card", {**extras, "middle": "deal"}, lamps)
        return Prompt("throw" if flow.wants_roll else "choice", extras | choices, lamps)

    @property
    def _may_answer_early(self) -> bool:
        """The question that follows a move, before that move has been seen."""
        return not self.context.settings.confirm and not self._guide.miscounted

    def ask(self, *, in_full: bool = True) -> None:
        if self._unseen_roll.is_asked:
            self._unseen_roll.ask()
        else:
            self._flow.ask(in_full=in_full)

    def help(self) -> None:
        self._unseen_roll.note_go()
        standing = self._flow.commentary.standing(self.match.state, except_for=self._guide.astray())
        self.context.announcer.say(standing)
        self._guide.hint_again()
        self.ask()

    def remind(self) -> None:
        first = self.context.activity.reminders == 1
        if self._unseen_roll.is_asked:
            self.context.say("table.round-for-no")
            self.ask()
        elif self._guide.astray():
            self._guide.hint_again(counting=first)
            if self._guide.not_begun:
                self._guide.repeat()
            if not first and self.prompt().buttons.get("go") == "done":
                self.context.say("table.or-it-is-there")
        else:
            self.ask()
            if not first:
                self._attendance.ask_if_gone()

    # What the family does

    def answer(self, meaning: str) -> None:
        """A game's own answers come first, as one of them may share a word with a button's meaning."""
        flow = self._flow
        if meaning in self.match.game.answers(self.match.state):
            flow.take(meaning)
        elif meaning == "done":
            self._vouch()
        elif meaning == "skip":
            self.ask()
        elif meaning in ("count", "count-back"):
            self._throws.tapped(1 if meaning == "count" else -1)
        elif meaning == "accept":
            self._throws.accepted()
        elif meaning == "throw":
            self._throws.throw_for_them()
        elif meaning == "deal":
            flow.take(self.match.next_card(), dealt=True)
        elif meaning == "threw":
            self._unseen_roll.accept()
        elif meaning == "no-throw":
            self._guide.hint()
        elif offer := self._attendance.offer:
            self._attendance.withdraw()
            if meaning in get_args(SeatChange):
                self.change_seat_by_ear(offer.piece, cast(SeatChange, meaning))
            else:
                self.ask()

    def _vouch(self) -> None:
        guide = self._guide
        if self.context.settings.confirm and guide.miscounted and guide.mover not in guide.strays.hinted:
            guide.hint()  # Here GO follows every move, so it is no answer to a hint until there has been one.
            return
        # For the same reason, the GO that ends a move says nothing of other pieces.
        others = () if self.context.settings.confirm and guide.move else guide.strays.hinted
        guide.vouch({*others, guide.mover or str(self.match.state.turn)})
        if guide.move:
            guide.tell()
            self._flow.go_on()
        else:
            self.ask()

    def undo(self) -> None:
        self._attendance.withdraw()
        self._corrections.undo()
        if (
            self._guide.move is None or self.match.state.turn
        ):  # Else the winning move has just been asked for.
            self.enter()

    def redo(self) -> None:
        """Take back an undo. The next question waits until this scene is entered."""
        self._corrections.redo()

    def ask_for_number(self) -> None:
        """For a die that the camera can't see at all."""
        if self._flow.wants_roll:
            self._flow.notice_how_we_throw()
            self._guide.catch_up()
            self._flow.entry = DieEntry(self.match.game.die)

    def place(self, positions: Mapping[str, int]) -> None:
        """Take a grown-up's word for where pieces are. It triggers nothing."""
        for player, space in positions.items():
            self._corrections.place(player, space)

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
        for sighting in glance.sightings if self._flow.throwing == "camera" else ():
            if isinstance(sighting, Throw | MaybeThrow | DieLost) and self._on_top:
                self._throws.sighted(sighting, glance.at)
        if not self._on_top:
            return
        if glance.card in self.match.game.answers(self.match.state) and not self._flow.own_turn:
            if self._may_answer_early if self._guide.move else not self._flow.question_must_wait:
                self._flow.take(glance.card)
        else:
            self._follow_the_table()

    def tick(self) -> None:
        flow = self._flow
        if flow.notice_how_we_throw() and flow.wants_roll and not self._guide.move:
            self.ask()
        self._follow_the_table()
        if not self._on_top or self._guide.move or not flow.own_turn or flow.question_must_wait:
            return
        if flow.question.dealt:
            if not self.context.announcer.busy:
                flow.take(self.match.next_card(), dealt=True)
        else:
            self._play_own_turn()

    def _play_own_turn(self) -> None:
        """While every child is stuck or resting, no throw of theirs will come to settle a muddle."""
        astray, strays = self._guide.astray(), self._guide.strays
        if self.context.activity.quiet_for < (SECONDS_TO_PUT_RIGHT if astray else ROBOT_PAUSE_SECONDS):
            return
        if any(strays.stood_there_before(player, space) for player, space in astray.items()):
            self._corrections.settle_for_the_table()
        if self._flow.own_turn:
            self._flow.take(self.match.robot_input(), dealt=True)

    def _follow_the_table(self) -> None:
        guide, hinted = self._guide, bool(self._guide.strays.hinted)
        put_right = guide.all_put_right()
        if not self.context.settings.confirm and guide.confirm_by_sight():
            self._flow.go_on()
        elif put_right and guide.move is None and (hinted or not self._flow.wants_roll):
            self.context.activity.somebody_acted()
            self.ask()
        elif not self._unseen_roll.watch():
            guide.hint_if_wrong()
            self._attendance.watch()

    # The end

    def _end(self) -> None:
        self.context.children.have_finished(self.match)
        for line in self._opening:  # However early it was cut short, they know the game now.
            self.context.children.has_heard(None, line.key)
        story = self._flow.commentary.story(self.match.events())
        ending = Ending(self.context, self.match, story, self._play_on, self.take_back, self._over)
        self.context.scenes.open(ending)

    def _play_on(self) -> None:
        self.context.scenes.bring_up(self)
        self._flow.take(PLAY_ON)
