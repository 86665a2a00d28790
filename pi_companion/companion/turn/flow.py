"""Gives a match its inputs, has what follows told, and puts the next question."""

from collections.abc import Callable, Sequence

from pi_companion.companion.turn.ceremony import Ceremony
from pi_companion.companion.turn.hints import Hints
from pi_companion.companion.turn.lying_dice import LyingDice
from pi_companion.companion.turn.phase import AllTold, ConfirmThrow, Entered
from pi_companion.companion.turn.reconcile import Explanation
from pi_companion.companion.turn.telling import Teller
from pi_companion.companion.turn.turn import Turn
from pi_companion.narration.retelling import retold
from pi_companion.rules.inputs import AskMove, Input, Roll
from pi_companion.rules.model import Event
from pi_companion.store.settings import Throwing


class Flow:
    """`ended` is called once the end of the game has been told."""

    def __init__(self, turn: Turn, ended: Callable[[], None]) -> None:
        self.turn, self._context, self._ended = turn, turn.context, ended
        self.hints = Hints(turn)
        self.ceremony = Ceremony(turn)
        self.teller = Teller(turn, self.hints, self.ceremony.interlude)
        self.lying_dice = LyingDice(turn.context.activity)
        self.last_input_at = float("-inf")
        self._throwing_as_told: Throwing = "camera"

    # Asking

    def notice_how_we_throw(self) -> bool:
        """Whether that has changed. If it wasn't the family's choice, they are told why."""
        before, self._throwing_as_told = self._throwing_as_told, self.turn.throwing
        if before == self.turn.throwing:
            return False
        self.turn.ask_afresh()
        if self.turn.throwing != self._context.settings.throwing:
            self._context.say("table.strange-die")
        return True

    def ask(self, *, in_full: bool = True) -> None:
        turn, entry = self.turn, self.turn.entry
        if turn.move:
            self.teller.repeat()
            self._ask_for_go(turn.move.player, in_full=True)
        elif isinstance(phase := turn.phase, ConfirmThrow):
            line = turn.throw_words.about("table.unseen-throw", str(phase.guess.replies[0]), self._player)
            self._context.announcer.say([line.until(lambda: turn.phase != phase)])
        elif turn.question_must_wait:
            self.teller.hint()
        elif entry and entry.guess:
            self._say_of_throw("table.was-it-a-throw", turn.game.die.showing(entry.entered) or entry.guess)
        elif entry and entry.held:
            self._say_of_throw(
                "table.now-the-other" if self._must_tap else "table.throw-the-other", entry.held[0]
            )
            if in_full:
                self.offer_tapping()
        elif turn.ask and not turn.own_turn:
            self.teller.instruct(turn.commentary.question(turn.state, in_full=in_full), by_name=in_full)
            if isinstance(turn.ask, AskMove):
                self._offer_the_choices(turn.ask, in_full=in_full)
            elif turn.counting or (in_full and turn.takes_taps):
                self.offer_tapping(in_full=in_full)

    def offer_tapping(self, *, in_full: bool = True) -> None:
        turn = self.turn
        first_of_two = turn.game.die.count > 1 and not (turn.entry and turn.entry.held)
        lines = turn.throw_words.how_to_tap(only=self._must_tap, in_full=in_full, first_of_two=first_of_two)
        self._context.announcer.say(lines)

    def go_on(self) -> None:
        """Once all has been told, put the next question."""
        turn, last = self.turn, self.teller.last_told
        self._context.activity.somebody_acted()
        called_for = turn.wants_roll and last is not None and last.kind == "turn"
        if turn.move:
            self._ask_for_go(turn.move.player, in_full=False)
        elif turn.ask is None:
            self._ended()
        elif called_for and turn.throwing == "tap":
            self.offer_tapping(in_full=False)
        elif turn.counting or not called_for:
            self.ask(in_full=False)

    def _offer_the_choices(self, ask: AskMove, *, in_full: bool) -> None:
        """They are listed for a child who hesitates. Where no move can be seen, the panel is the only way."""
        turn, state, occupancy = self.turn, self.turn.state, self.turn.occupancy
        only_by_tapping = occupancy is None or not (occupancy.pieces or occupancy.clear)
        lines = [
            turn.commentary.choice(state, option) for option in ask.options if in_full or not ask.any_will_do
        ]
        if only_by_tapping or in_full:
            key = "table.only-tap-the-choice" if only_by_tapping else "table.tap-the-choice"
            lines.append(self._context.narrator.line(key, {"player": self._player}, in_full=in_full))
        self._context.announcer.say(line.until(lambda: turn.state is not state) for line in lines)
        if not (only_by_tapping or in_full):
            self._ask_for_go(self._player, in_full=False)

    def _ask_for_go(self, player: str, *, in_full: bool) -> None:
        if self._context.settings.confirm:
            line = self._context.narrator.line(
                "table.press-go-when-moved", {"player": player}, in_full=in_full
            )
            self._context.announcer.say([line])

    def _say_of_throw(self, key: str, throw: str) -> None:
        self._context.announcer.say([self.turn.throw_words.about(key, throw, self._player)])

    @property
    def _player(self) -> str:
        return str(self.turn.state.turn)

    @property
    def _must_tap(self) -> bool:
        return self.turn.throwing != "camera" or self._context.activity.blind

    # Taking

    def take(self, given: Input, *, dealt: bool = False, thrown_for_them: bool = False) -> None:
        context, player = self._context, self._player
        events = self._give(given, dealt=dealt)
        if context.announcer.is_about_others(player) and not self.hints.muddled:
            context.say("table.whose", player=player)
        if isinstance(given, Roll):
            unseen = dealt or thrown_for_them
            context.announcer.say(self.turn.throw_words.taken(given.throw, player, unseen=unseen))
        self.teller.tell(events)
        self.go_on()

    def take_dice(self, faces: Sequence[str]) -> None:
        """Take them as the throw, or else hold them and ask for the other die."""
        turn = self.turn
        if throw := turn.game.die.showing(faces):
            self.take(Roll(throw))
            return
        self.teller.catch_up()
        turn.note(Entered(turn.new_entry(held=tuple(faces))))
        self._context.activity.somebody_acted()
        self.ask(in_full=False)

    def take_as_made(self, made: Explanation) -> None:
        """Take inputs whose moves are on the table already."""
        player, first = self._player, made.replies[0]
        events = [event for reply in made.replies for event in self._give(reply)]
        if isinstance(first, Roll):
            self.lying_dice.played(first.throw.split("+"))
            self._context.announcer.say([self.turn.throw_words.about("table.threw", first.throw, player)])
            self.hints.muddled = True
        self.teller.tell_as_made(events, made.piece, made.place)
        self.go_on()

    def _give(self, given: Input, *, dealt: bool = False) -> list[Event]:
        turn, player = self.turn, self.turn.state.turn
        turn.pieces.note_input(turn.astray())
        self.teller.catch_up()
        step = turn.match.take(given, dealt=dealt)
        turn.note(AllTold(turn.ask))
        self.last_input_at = self._context.activity.now
        if isinstance(given, Roll):
            self._context.listener.thrown(given.throw)
        return retold(turn.game, step.events, player)
