"""The game itself: what a throw, GO and the choice buttons mean at each moment."""

from collections.abc import Callable, Mapping

from pi_companion.companion.context import Context
from pi_companion.companion.die_entry import DieEntry
from pi_companion.companion.match import Match
from pi_companion.companion.move_guide import MoveGuide
from pi_companion.companion.observation import Focus, Glance
from pi_companion.companion.scene import Prompt, Scene, Subject
from pi_companion.companion.scenes.ending import Ending
from pi_companion.companion.seating import Seats, lamp_of
from pi_companion.devices.protocols import Button
from pi_companion.narration.commentary import Commentary
from pi_companion.narration.narrator import GAMES_TO_KNOW_IT
from pi_companion.rules.model import PLAY_ON, Question, State
from pi_companion.store.board_library import Table
from pi_companion.vision.sightings import DieLost, MaybeThrow, Throw

ROBOT_PAUSE_SECONDS = 0.6
# A die tumbles for longer than this, so one that rests sooner left the hand before the last input.
SHORTEST_THROW_SECONDS = 0.6
_NO_QUESTION = Question()


class Playing(Scene):
    name = "game"
    answers_interrupt = False

    def __init__(self, context: Context, match: Match, table: Table | None, over: Callable[[], None]) -> None:
        super().__init__(context)
        self.match, self.table, self._over = match, table, over
        self._game = match.game
        self._commentary = Commentary(context.narrator, match.game)
        self._guide = MoveGuide(context, self._commentary, match.game.younger, table)
        self._guide.reset(match.state.positions)
        self._entry: DieEntry | None = None
        self._last_input_at = float("-inf")

    @property
    def moves_due(self) -> Mapping[str, int]:
        move = self._guide.move
        return {move.player: move.end} if move and move.end is not None else {}

    def subject(self) -> Subject:
        seats = Seats(self.match.record.players, self.match.record.robot)
        return Subject(self.table, seats, self._guide.expected(), self.match, self.moves_due)

    def focus(self) -> Focus:
        cards = self._question.can_be_held_up and not self._own_turn
        return Focus(self.table, cards=cards, expected=self._guide.expected())

    # Ways in

    def begin(self, spaces: Mapping[str, int] | None = None) -> None:
        """Start the game, with the pieces on the start or on the `spaces` where they were found."""
        self.match.open()
        self._take_over()
        opening = self.match.last_events
        if spaces is not None:
            self._start_from(spaces)
        self.context.say("lobby.begin")
        if self.match.record.robot:
            self.context.say("players.robot-joins", piece=self.match.record.robot)
        self._guide.tell(opening)
        self._go_on()

    def carry_on(self) -> None:
        self._take_over()
        self.context.announcer.say(self._commentary.standing(self._state))
        self.enter()

    def take_back(self) -> None:
        self._take_over()
        self.undo()

    def enter(self) -> None:
        self.context.narrator.robot = self.match.record.robot
        if self._state.turn is None and self._guide.move is None:
            self._end()
        else:
            self.ask()

    def _take_over(self) -> None:
        context = self.context
        known = {"full": 0, "brief": GAMES_TO_KNOW_IT}.get(context.settings.chatter)
        played = context.parts.journal.games_won(self._game.key) if known is None else known
        context.narrator.begin_game(self.match.record.robot, played)
        context.scenes.start_over(self)

    def _start_from(self, spaces: Mapping[str, int]) -> None:
        for player in self._game.players:
            if player not in spaces:
                self.context.say("lobby.piece-unseen", player=player)
            elif spaces[player] >= self._game.board.length:
                self.context.say("lobby.piece-at-the-finish", player=player)
            elif spaces[player]:
                self.match.apply(f"place {player} {spaces[player]}")
                self.context.say("any-game.standing-space", player=player, space=spaces[player])
        self._guide.reset(self._state.positions)

    # The present question

    @property
    def _state(self) -> State:
        return self.match.state

    @property
    def _question(self) -> Question:
        return self._game.question(self._state) or _NO_QUESTION

    @property
    def _own_turn(self) -> bool:
        """The next input is the companion's to give."""
        robots = self._state.turn is not None and self._state.turn == self.match.record.robot
        if self._question.dealt:
            return robots or not self.context.settings.printed_cards or self.context.activity.blind
        return robots and not self._question.hidden_under

    @property
    def _wants_roll(self) -> bool:
        return self._state.waiting_for == "roll" and not self._own_turn

    @property
    def _counting(self) -> bool:
        return self._wants_roll and (self._entry is not None or self.context.activity.blind)

    def _choices(self) -> dict[Button, str]:
        buttons = {} if self._own_turn else self._question.buttons
        return {side: answer for side, answer in buttons.items()}  # noqa: C416  Widens the key's type.

    def prompt(self) -> Prompt:
        move = self._guide.move
        player = move.player if move else self._state.turn
        lamps = (lamp_of(player, self._game.players),) if player else ()
        if move:
            choices = {} if self.context.settings.confirm else self._choices()
            return Prompt("move", {**choices, "go": "done"}, lamps)
        if self._counting:
            return Prompt("number", (self._entry or DieEntry(self._game.die)).buttons(), lamps)
        if self._own_turn:
            return Prompt("nothing", {}, lamps)
        if self._question.dealt:
            return Prompt("card", {"middle": "deal"}, lamps)
        return Prompt("throw" if self._wants_roll else "choice", self._choices(), lamps)

    def ask(self, *, in_full: bool = True) -> None:
        context = self.context
        if self._guide.move:
            self._guide.repeat()
            if context.settings.confirm:
                context.say("table.press-go-when-moved")
        elif self._entry and self._entry.guess:
            context.say("table.was-it-a-throw", player=str(self._state.turn), roll=int(self._entry.guess))
        elif self._state.turn and not self._own_turn:
            lines = [self._commentary.question(self._state, in_full=in_full)]
            if self._counting:
                key = "table.only-tap-the-pips" if context.activity.blind else "table.tap-the-pips"
                lines.append(context.narrator.line(key, in_full=in_full))
            context.announcer.say(lines)

    def help(self) -> None:
        self.context.announcer.say(self._commentary.standing(self._state))
        self.ask()

    def remind(self) -> None:
        if self._guide.move and not self._must_move_first:
            self._move_is_made()  # The hint was let be. Play is never blocked.
        else:
            self.ask()

    # What the family does

    def answer(self, meaning: str) -> None:
        """A game's own answers come first, as one of them may share a word with a button's meaning."""
        if meaning in self._game.answers(self._state):
            self._take(meaning)
        elif meaning == "done":
            self._guide.vouch()
            self._move_is_made()
        elif meaning == "count":
            self._entry = self._entry or DieEntry(self._game.die)
            self.context.say("table.count", count=int(self._entry.tap()))
        elif meaning == "accept" and self._entry and self._entry.face:
            self._take(self._entry.face)
        elif meaning == "deal":
            self._take(self.match.next_card(), dealt=True)

    def undo(self) -> None:
        undone = self.match.undo()
        if undone is None:
            super().undo()
            return
        self.context.announcer.interrupt()
        self.context.say("panel.undone")
        self._guide.put_back(self._state.positions)
        self._entry = DieEntry(self._game.die) if undone in self._game.die.faces else None
        self._last_input_at = self.context.activity.now
        self.enter()

    def ask_for_number(self) -> None:
        """For a die that the camera can't see at all."""
        if self._wants_roll:
            self._guide.catch_up()
            self._entry = DieEntry(self._game.die)

    def place(self, positions: Mapping[str, int]) -> None:
        """Take a grown-up's word for where pieces are. It triggers nothing."""
        self._guide.catch_up()
        self._guide.vouch()
        for player, space in positions.items():
            if self._state.positions.get(player, space) != space:
                self.match.apply(f"place {player} {space}")
                self._guide.mention(self.match.last_events)
        self._guide.reset(self._state.positions)

    # What the camera sees

    @property
    def _on_top(self) -> bool:
        """A win opens the ending in the middle of a step."""
        return self.context.scenes.top is self

    def notice(self, glance: Glance) -> None:
        for sighting in glance.sightings:
            if isinstance(sighting, Throw | DieLost) and self._on_top:
                self._thrown(sighting, glance.at)
            elif isinstance(sighting, MaybeThrow) and self._on_top:
                self._maybe_thrown(str(sighting.value), glance.at)
        if not self._on_top:
            return
        if glance.card in self._game.answers(self._state) and not self._own_turn:
            if not (self._guide.move and self.context.settings.confirm):
                self._take(glance.card)
        else:
            self._follow_the_table()

    def tick(self) -> None:
        self._follow_the_table()
        if not self._on_top or self._guide.move or not self._own_turn:
            return
        if self._question.dealt:
            if not self.context.announcer.busy:
                self._take(self.match.next_card(), dealt=True)
        elif self.context.activity.quiet_for >= ROBOT_PAUSE_SECONDS:
            self._take(self.match.robot_input(), dealt=True)

    def _follow_the_table(self) -> None:
        if not self.context.settings.confirm and self._guide.confirm_by_sight():
            self._guide.excuse_hinted()
            self._go_on()
        else:
            self._guide.hint_if_wrong()

    def _thrown(self, throw: Throw | DieLost, at: float) -> None:
        if self._must_move_first:
            self._not_now("table.move-first")
        elif self._guide.move and not self._wants_roll:
            self._move_is_made()
        elif not self._wants_roll:
            self._not_now("table.wait-for-me" if self._own_turn else "table.answer-first")
        elif self._too_soon(at):
            self._throw_again("table.too-soon")
        elif isinstance(throw, DieLost):
            self._throw_again("table.die-lost")
        elif len(throw.dice) > 1:
            self._throw_again("table.one-die")
        elif str(throw.value) not in self._game.die.faces:
            self._throw_again("table.die-unclear")
            self._entry = DieEntry(self._game.die)
        else:
            self._take(str(throw.value))

    def _maybe_thrown(self, face: str, at: float) -> None:
        welcome = self._wants_roll and not self._must_move_first and not self._too_soon(at)
        if welcome and face in self._game.die.faces:
            self._guide.catch_up()
            self._entry = DieEntry(self._game.die, guess=face)
            self.context.activity.somebody_acted()
            self.ask()

    @property
    def _must_move_first(self) -> bool:
        return self._guide.move is not None and (self.context.settings.confirm or self._guide.not_begun)

    def _too_soon(self, at: float) -> bool:
        staked = self._game.purpose(self._state) in self._game.staked_rolls
        return staked and at < self._last_input_at + SHORTEST_THROW_SECONDS

    def _throw_again(self, why: str) -> None:
        self._guide.catch_up()
        if self._entry:
            self._entry.guess = None
        self.context.activity.somebody_acted()
        self.context.say(why)

    def _not_now(self, why: str) -> None:
        """A child who rattles the die while the companion is still talking isn't told off."""
        if not self.context.announcer.busy:
            self.context.say(why)
            self.ask()
            if self._guide.move and not self.context.settings.confirm:
                self.context.say("table.or-press-go")

    # Moving on

    def _take(self, text: str, *, dealt: bool = False) -> None:
        context, player = self.context, str(self._state.turn)
        self._guide.excuse_hinted()
        self._guide.catch_up()
        step = self.match.apply(text, dealt=dealt)
        self._entry, self._last_input_at = None, context.activity.now
        if context.announcer.is_about_others(player):
            context.say("table.whose", player=player)
        if text in self._game.die.faces:
            context.listener.rolled(int(text))
            if dealt:
                context.say("any-game.robot-throws", player=player, roll=int(text))
        self._guide.tell(step.events)
        self._go_on()

    def _move_is_made(self) -> None:
        self._guide.excuse_hinted()
        self._guide.tell()
        self._go_on()

    def _go_on(self) -> None:
        """Once all has been told, put the next question."""
        self.context.activity.somebody_acted()
        if self._guide.move:
            return
        last = self._guide.last_told
        called_for = self._wants_roll and last is not None and last.kind in self._game.opening_events
        if self._state.turn is None:
            self._end()
        elif self._counting or not called_for:
            self.ask(in_full=False)

    def _end(self) -> None:
        story = self._commentary.story(self.match.events())
        ending = Ending(self.context, self.match, story, self._play_on, self.take_back, self._over)
        self.context.scenes.open(ending)

    def _play_on(self) -> None:
        self.context.scenes.bring_up(self)
        self._take(PLAY_ON)
