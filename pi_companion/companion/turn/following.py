"""Follows the pieces: a move that was due, a choice made by moving, a throw that nobody saw, or a stray."""

from pi_companion.companion.turn.attendance import Attendance
from pi_companion.companion.turn.flow import Flow
from pi_companion.companion.turn.phase import AwaitThrow, ConfirmThrow, Guessed, WentOnUnseen
from pi_companion.companion.turn.reconcile import Chosen, Explanation, Guess

ASK_AFTER_SECONDS = 1.5


class Follower:
    def __init__(self, flow: Flow, attendance: Attendance) -> None:
        self._flow, self._turn, self._attendance = flow, flow.turn, attendance
        self._context, self._activity = flow.turn.context, flow.turn.context.activity

    def follow(self) -> None:
        """Call this at every glance and tick."""
        flow, turn = self._flow, self._turn
        was_hinted = bool(turn.pieces.hinted)
        put_right = turn.pieces.review(turn.readings()) and not turn.astray()
        if not self._context.settings.confirm and flow.teller.confirm_by_sight():
            self._after_a_move()
        elif made := self._explanation():
            self._weigh(made)
        elif put_right and not turn.move and (was_hinted or not turn.wants_roll):
            turn.note(Guessed(None))
            self._activity.somebody_acted()
            flow.ask()
        else:
            self._drop_any_guess()
            if flow.hints.are_due:
                flow.teller.hint()
            self._attendance.watch()

    def accept(self) -> None:
        """Take whatever explains the table, even if the family was too quick to be asked."""
        if made := self._explanation():
            self._flow.take_as_made(made)
        else:
            self._turn.note(Guessed(None))

    def refuse(self) -> None:
        """It was no throw, so the piece is astray."""
        self._turn.note(Guessed(None))
        self._flow.teller.hint()

    def note_go(self) -> None:
        """If the piece is then found a throw further on, the question has had its answer."""
        if self._activity.cannot_see:
            self._turn.note(WentOnUnseen())

    def _explanation(self) -> Explanation | None:
        turn, phase = self._turn, self._turn.phase
        could_have_thrown = turn.wants_roll and turn.throwing != "companion"
        if turn.move or not (could_have_thrown or turn.wants_choice):
            return None
        if isinstance(phase, ConfirmThrow) and turn.seen(phase.guess.piece) is None:
            return phase.guess  # The next child's arm may be over the piece.
        meaning = turn.meaning()
        return meaning if isinstance(meaning, Explanation) else None

    def _weigh(self, made: Explanation) -> None:
        flow, turn, phase = self._flow, self._turn, self._turn.phase
        is_finished = self._activity.glance.still_since is not None and not self._context.settings.confirm
        if isinstance(made, Chosen) and is_finished:
            flow.take_as_made(made)
        if not isinstance(made, Guess) or (isinstance(phase, ConfirmThrow) and phase.guess == made):
            return
        if self._activity.still_for < ASK_AFTER_SECONDS:
            turn.note(Guessed(None))
            return
        self._activity.somebody_acted()
        die_agrees = turn.entry is not None and turn.entry.guess == str(made.replies[0])
        if die_agrees or phase == AwaitThrow(went_on_unseen=True):
            flow.take_as_made(made)
        else:
            turn.note(Guessed(made))
            flow.ask()

    def _drop_any_guess(self) -> None:
        turn = self._turn
        turn.note(Guessed(None))
        went_on = turn.phase == AwaitThrow(went_on_unseen=True)
        if went_on and any(turn.seen(piece) is not None for piece in turn.state.named(str(turn.state.turn))):
            turn.note(WentOnUnseen(still=False))

    def _after_a_move(self) -> None:
        """Whatever is everybody's and went astray along with the move was no throw of the next child's."""
        turn = self._turn
        self._flow.go_on()
        if turn.ask and not turn.move and None in map(turn.game.owner, turn.astray()):
            self._flow.teller.hint()
