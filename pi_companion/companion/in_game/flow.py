"""Gives a match its inputs, has what follows told, and puts the next question."""

from collections.abc import Callable

from pi_companion.companion.context import Context
from pi_companion.companion.in_game.die_entry import DieEntry
from pi_companion.companion.in_game.move_guide import MoveGuide
from pi_companion.companion.match import Match
from pi_companion.narration.commentary import Commentary
from pi_companion.narration.retelling import retold
from pi_companion.rules.model import Question, State, Step
from pi_companion.store.board_library import Table

_NO_QUESTION = Question()


class Flow:
    """`ended` is called once a win has been told."""

    def __init__(
        self, context: Context, match: Match, table: Table | None, ended: Callable[[], None]
    ) -> None:
        self.context, self.match, self.table, self._ended = context, match, table, ended
        self.guide = MoveGuide(context, self.commentary, match.game.younger, table)
        self.guide.reset(self.positions)
        self.entry: DieEntry | None = None
        self.last_input_at = float("-inf")

    @property
    def state(self) -> State:
        return self.match.state

    @property
    def commentary(self) -> Commentary:
        return Commentary(self.context.narrator, self.match.game)

    @property
    def positions(self) -> dict[str, int]:
        """Of those who haven't left."""
        return {player: self.state.positions[player] for player in self.match.seats.players}

    @property
    def question(self) -> Question:
        return self.match.game.question(self.state) or _NO_QUESTION

    @property
    def own_turn(self) -> bool:
        """The next input is the companion's to give."""
        robots = self.state.turn is not None and self.state.turn == self.match.seats.robot
        if self.question.dealt:
            return robots or not self.context.settings.printed_cards or self.context.activity.blind
        return robots and not self.question.hidden_under

    @property
    def wants_roll(self) -> bool:
        return self.state.waiting_for == "roll" and not self.own_turn

    @property
    def counting(self) -> bool:
        return self.wants_roll and (self.entry is not None or self.context.activity.blind)

    @property
    def question_must_wait(self) -> bool:
        """It comes from a space that the piece plainly isn't on."""
        return self.state.waiting_for != "roll" and self.state.turn in self.guide.astray()

    def ask(self, *, in_full: bool = True) -> None:
        context = self.context
        if self.guide.move:
            self.guide.repeat()
            self._ask_for_go(in_full=True)
        elif self.question_must_wait:
            self.guide.hint()
        elif self.entry and self.entry.guess:
            context.say("table.was-it-a-throw", player=str(self.state.turn), roll=int(self.entry.guess))
        elif self.state.turn and not self.own_turn:
            self.guide.instruct(self.commentary.question(self.state, in_full=in_full), by_name=in_full)
            if self.counting:
                key = "table.only-tap-the-pips" if context.activity.blind else "table.tap-the-pips"
                context.announcer.say([context.narrator.line(key, in_full=in_full)])

    def take(self, text: str, *, dealt: bool = False) -> None:
        context, player = self.context, str(self.state.turn)
        step = self._apply(text, dealt)
        if context.announcer.is_about_others(player) and not self.guide.muddled:
            context.say("table.whose", player=player)
        if dealt and text in self.match.game.die.faces:
            context.say("any-game.robot-throws", player=player, roll=int(text))
        self.guide.tell(retold(step.events, player))
        self.go_on()

    def take_as_moved(self, face: str, space: int) -> None:
        """Take a roll that nobody saw, whose piece has already gone to `space`."""
        player = str(self.state.turn)
        step = self._apply(face, dealt=False)
        self.context.say("table.threw", player=player, roll=int(face))
        self.guide.muddled = True
        self.guide.tell_as_made(retold(step.events, player), player, space)
        self.go_on()

    def go_on(self) -> None:
        """Once all has been told, put the next question."""
        self.context.activity.somebody_acted()
        if self.guide.move:
            self._ask_for_go(in_full=False)
            return
        last = self.guide.last_told
        called_for = self.wants_roll and last is not None and last.kind in self.match.game.opening_events
        if self.state.turn is None:
            self._ended()
        elif self.counting or not called_for:
            self.ask(in_full=False)

    def _ask_for_go(self, *, in_full: bool) -> None:
        if self.context.settings.confirm:
            facts = {"player": str(self.guide.mover)}
            line = self.context.narrator.line("table.press-go-when-moved", facts, in_full=in_full)
            self.context.announcer.say([line])

    def _apply(self, text: str, dealt: bool) -> Step:
        self.guide.strays.note_input(self.guide.astray())
        self.guide.catch_up()
        step = self.match.apply(text, dealt=dealt)
        self.entry, self.last_input_at = None, self.context.activity.now
        if text in self.match.game.die.faces:
            self.context.listener.rolled(int(text))
        return step
