"""Gives a match its inputs, has what follows told, and puts the next question."""

from collections.abc import Callable, Sequence

from pi_companion.companion.in_game.die_entry import DieEntry
from pi_companion.companion.in_game.lying_dice import LyingDice
from pi_companion.companion.in_game.move_guide import MoveGuide
from pi_companion.companion.match import Match
from pi_companion.companion.services.context import Context
from pi_companion.narration.commentary import Commentary
from pi_companion.narration.retelling import retold
from pi_companion.narration.throw_words import ThrowWords
from pi_companion.rules.model import Question, State, Step
from pi_companion.store.settings import Throwing
from pi_companion.store.tables import Table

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
        self.lying_dice = LyingDice(context.activity)
        self.last_input_at = float("-inf")
        self._throwing_as_told: Throwing = "camera"

    @property
    def state(self) -> State:
        return self.match.state

    @property
    def commentary(self) -> Commentary:
        drawn = self.table is not None and self.table.drawn
        return Commentary(self.context.narrator, self.match.game, lambda: self.throwing, drawn=drawn)

    @property
    def throw_words(self) -> ThrowWords:
        return ThrowWords(self.context.narrator, self.match.game.die)

    @property
    def throwing(self) -> Throwing:
        """As the family has chosen, unless the camera would take a strange die's dot for a one."""
        chosen = self.context.settings.throwing
        if self.table:
            is_strange = self.context.activity.glance.strange_die == self.table.key
        else:
            is_strange = not self.match.game.die.has_only_pips
        return "tap" if chosen == "camera" and is_strange else chosen

    @property
    def only_by_tapping(self) -> bool:
        return self.throwing == "tap" or (self.throwing == "camera" and self.context.activity.blind)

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
        return self.wants_roll and (self.entry is not None or self.only_by_tapping)

    @property
    def takes_taps(self) -> bool:
        """A camera that has lost the board may still read the die, so taps are only the other way then."""
        may_miss_it = self.throwing == "camera" and self.context.activity.cannot_see
        return self.counting or (self.wants_roll and may_miss_it)

    @property
    def question_must_wait(self) -> bool:
        """It comes from a space that the piece plainly isn't on."""
        return self.state.waiting_for != "roll" and self.state.turn in self.guide.astray()

    def notice_how_we_throw(self) -> bool:
        """Whether that has changed. If it wasn't the family's choice, they are told why."""
        before, self._throwing_as_told = self._throwing_as_told, self.throwing
        if before == self.throwing:
            return False
        self.entry = None
        if self.throwing != self.context.settings.throwing:
            self.context.say("table.strange-die")
        return True

    def ask(self, *, in_full: bool = True) -> None:
        if self.guide.move:
            self.guide.repeat()
            self._ask_for_go(in_full=True)
        elif self.question_must_wait:
            self.guide.hint()
        elif self.entry and self.entry.guess:
            whole = self.match.game.die.showing(self.entry.entered)
            self.say_of_throw("table.was-it-a-throw", whole or self.entry.guess)
        elif self.entry and self.entry.held:
            self.say_of_throw(
                "table.now-the-other" if self._must_tap else "table.throw-the-other", self.entry.held[0]
            )
            if in_full:
                self.offer_tapping()
        elif self.state.turn and not self.own_turn:
            self.guide.instruct(self.commentary.question(self.state, in_full=in_full), by_name=in_full)
            if self.counting or (in_full and self.takes_taps):
                self.offer_tapping(in_full=in_full)

    def offer_tapping(self, *, in_full: bool = True) -> None:
        first_of_two = self.match.game.die.count > 1 and not (self.entry and self.entry.held)
        lines = self.throw_words.how_to_tap(only=self._must_tap, in_full=in_full, first_of_two=first_of_two)
        self.context.announcer.say(lines)

    def say_of_throw(self, key: str, throw: str) -> None:
        self.context.announcer.say([self.throw_words.about(key, throw, str(self.state.turn))])

    def take_dice(self, faces: Sequence[str]) -> None:
        """Take them as the throw, or else hold them and ask for the other die."""
        die = self.match.game.die
        if throw := die.showing(faces):
            self.take(throw)
            return
        self.guide.catch_up()
        self.entry = DieEntry(die, held=faces)
        self.context.activity.somebody_acted()
        self.ask(in_full=False)

    def take(self, text: str, *, dealt: bool = False, thrown_for_them: bool = False) -> None:
        context, player, is_throw = self.context, str(self.state.turn), self._is_throw(text)
        step = self._apply(text, dealt)
        if context.announcer.is_about_others(player) and not self.guide.muddled:
            context.say("table.whose", player=player)
        if is_throw:
            context.announcer.say(self.throw_words.taken(text, player, unseen=dealt or thrown_for_them))
        self.guide.tell(retold(step.events, player))
        self.go_on()

    def take_as_moved(self, throw: str, space: int) -> None:
        """Take a roll that nobody saw, whose piece has already gone to `space`."""
        player = str(self.state.turn)
        step = self._apply(throw, dealt=False)
        self.lying_dice.played(throw.split("+"))
        self.context.announcer.say([self.throw_words.about("table.threw", throw, player)])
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
        elif called_for and self.throwing == "tap":
            self.offer_tapping(in_full=False)
        elif self.counting or not called_for:
            self.ask(in_full=False)

    @property
    def _must_tap(self) -> bool:
        return self.throwing != "camera" or self.context.activity.blind

    def _is_throw(self, text: str) -> bool:
        return self.state.waiting_for == "roll" and text in self.match.game.die.throws

    def _ask_for_go(self, *, in_full: bool) -> None:
        if self.context.settings.confirm:
            facts = {"player": str(self.guide.mover)}
            line = self.context.narrator.line("table.press-go-when-moved", facts, in_full=in_full)
            self.context.announcer.say([line])

    def _apply(self, text: str, dealt: bool) -> Step:
        self.guide.strays.note_input(self.guide.astray())
        self.guide.catch_up()
        is_throw = self._is_throw(text)
        step = self.match.apply(text, dealt=dealt)
        self.entry, self.last_input_at = None, self.context.activity.now
        if is_throw:
            self.context.listener.thrown(text)
        return step
