"""The game itself: what a throw, GO and the choice buttons mean at each moment."""

from collections.abc import Callable, Mapping

from pi_companion.companion.match import Match
from pi_companion.companion.move_guide import Usher
from pi_companion.companion.observation import Focus, Glance
from pi_companion.companion.scenes.ending import Ending
from pi_companion.companion.seating import lamp_of
from pi_companion.companion.stage import Prompt, Scene, Stage
from pi_companion.devices.protocols import Button
from pi_companion.narration.commentary import Commentary
from pi_companion.narration.narrator import GAMES_TO_KNOW_IT
from pi_companion.rules.model import PLAY_ON, ROLLS, State
from pi_companion.store.board_library import Table
from pi_companion.vision.sightings import DieLost, MaybeThrow, Throw

ROBOT_PAUSE_SECONDS = 0.6
# A die tumbles for longer than this, so one that rests sooner left the hand before the bet was locked.
SHORTEST_THROW_SECONDS = 0.6


class Playing(Scene):
    name = "game"

    def __init__(self, stage: Stage, match: Match, table: Table | None, over: Callable[[], None]) -> None:
        super().__init__(stage)
        self.match, self.table, self._over = match, table, over
        self._commentary = Commentary(stage.narrator, match.game)
        self._usher = Usher(stage, self._commentary, match.game.younger)
        self._usher.reset(match.state.positions)
        self._pips: int | None = None
        self._guess: int | None = None
        self._bet_locked_at = float("-inf")

    @property
    def moves_due(self) -> Mapping[str, int]:
        move = self._usher.move
        return {move.player: move.end} if move and move.end is not None else {}

    # Ways in

    def begin(self, spaces: Mapping[str, int] | None = None) -> None:
        """Start the game, with the pieces on the start or on the `spaces` where they were found."""
        self.match.open()
        self._take_stage()
        opening = self.match.last_events
        if spaces is not None:
            self._start_from(spaces)
        self.stage.say("lobby.begin")
        if self.match.record.robot:
            self.stage.say("players.robot-joins", piece=self.match.record.robot)
        self._usher.tell(opening)
        self._go_on()

    def _start_from(self, spaces: Mapping[str, int]) -> None:
        for player in self.match.game.players:
            if player not in spaces:
                self.stage.say("lobby.piece-unseen", player=player)
            elif spaces[player] >= self.match.game.board.length:
                self.stage.say("lobby.piece-at-the-finish", player=player)
            elif spaces[player]:
                self.match.apply(f"place {player} {spaces[player]}")
                self.stage.say("any-game.standing-space", player=player, space=spaces[player])
        self._usher.reset(self._state.positions)

    def carry_on(self) -> None:
        self._take_stage()
        self.stage.announcer.say(self._commentary.standing(self._state))
        self.enter()

    def take_back(self) -> None:
        self._take_stage()
        self.undo()

    def enter(self) -> None:
        self.attach()
        if self._state.turn is None and self._usher.move is None:
            self._end()
        else:
            self.ask()

    def attach(self) -> None:
        """Be the game that the stage, and so the page and the menu, are about."""
        stage = self.stage
        stage.table, stage.narrator.robot = self.table, self.match.record.robot

    def _take_stage(self) -> None:
        stage = self.stage
        known = {"full": 0, "brief": GAMES_TO_KNOW_IT}.get(stage.settings.chatter)
        played = stage.parts.journal.games_won(self.match.game.key) if known is None else known
        stage.narrator.begin_game(self.match.record.robot, played)
        stage.scene = self
        self.attach()
        stage.stir()

    # The present question

    @property
    def _state(self) -> State:
        return self.match.state

    @property
    def _dealers_turn(self) -> bool:
        """The next input is the companion's to give."""
        state, robots = self._state, self._state.turn == self.match.record.robot
        if state.waiting_for == "card":
            return robots or not self._cards_are_held_up
        # It can't turn over a tree, so a child does that for it.
        return state.turn is not None and robots and state.waiting_for != "picture"

    @property
    def _cards_are_held_up(self) -> bool:
        return self.stage.settings.printed_cards and not self.stage.blind

    @property
    def _wants_roll(self) -> bool:
        return self._state.waiting_for == "roll" and not self._dealers_turn

    @property
    def _counting(self) -> bool:
        return self._wants_roll and (self._pips is not None or self.stage.blind)

    def _choices(self) -> dict[Button, str]:
        choices = {} if self._dealers_turn else self.match.game.choices.get(str(self._state.waiting_for), {})
        return {side: answer for side, answer in choices.items()}  # noqa: C416  Widens the key's type.

    def prompt(self) -> Prompt:
        move = self._usher.move
        player = move.player if move else self._state.turn
        lamps = (lamp_of(player, self.match.game.players),) if player else ()
        if move:
            choices = {} if self.stage.settings.confirm else self._choices()
            return Prompt("move", {**choices, "go": "done"}, lamps)
        if self._counting:
            accept: dict[Button, str] = {"go": "accept"} if self._pips or self._guess else {}
            return Prompt("number", {"middle": "count", **accept}, lamps)
        if self._dealers_turn:
            return Prompt("nothing", {}, lamps)
        if self._state.waiting_for == "card":
            return Prompt("card", {"middle": "deal"}, lamps)
        return Prompt("throw" if self._wants_roll else "choice", self._choices(), lamps)

    def focus(self) -> Focus:
        waiting_for = None if self._dealers_turn else self._state.waiting_for
        return Focus(self.table, cards=waiting_for in ("card", "picture"), expected=self._usher.expected())

    def ask(self, *, in_full: bool = True) -> None:
        if self._usher.move:
            self._usher.repeat()
            if self.stage.settings.confirm:
                self.stage.say("table.press-go-when-moved")
        elif self._guess:
            self.stage.say("table.was-it-a-throw", player=str(self._state.turn), roll=self._guess)
        elif self._state.turn and not self._dealers_turn:
            lines = [self._commentary.question(self._state, in_full=in_full)]
            if self._counting:
                key = "table.only-tap-the-pips" if self.stage.blind else "table.tap-the-pips"
                lines.append(self.stage.narrator.line(key, in_full=in_full))
            self.stage.announcer.say(lines)

    def help(self) -> None:
        self.stage.announcer.say(self._commentary.standing(self._state))
        self.ask()

    def remind(self) -> None:
        if self._usher.move and not self._usher.not_begun and not self.stage.settings.confirm:
            self._move_is_made()  # The hint was let be. Play is never blocked.
        else:
            self.ask()

    # What the family does

    def answer(self, meaning: str) -> None:
        if meaning == "done":
            self.stage.announcer.drop(lambda line: not line.keep or line.is_move)
            self._move_is_made()
        elif meaning == "count":
            self._pips, self._guess = (self._pips or 0) % len(ROLLS) + 1, None
            self.stage.announcer.drop_chatter()
            self.stage.say("table.count", count=self._pips)
        elif meaning == "accept":
            self._take(str(self._guess or self._pips))
        elif meaning == "deal":
            self._take(self.match.next_card(), dealt=True)
        else:
            self._take(meaning)

    def undo(self) -> None:
        undone = self.match.undo()
        if undone is None:
            super().undo()
            return
        self.stage.announcer.drop_everything()
        self.stage.say("panel.undone")
        self._usher.put_back(self._state.positions)
        self._pips, self._guess = 0 if undone in ROLLS else None, None
        self._bet_locked_at = self.stage.now
        self.enter()

    def ask_for_number(self) -> None:
        """For a die that the camera can't see at all."""
        if self._wants_roll:
            self._usher.catch_up()
            self._pips, self._guess = 0, None

    def place(self, positions: Mapping[str, int]) -> None:
        """Take a grown-up's word for where pieces are. It triggers nothing."""
        self._usher.catch_up()
        self.stage.announcer.drop(lambda line: line.is_move)
        for player, space in positions.items():
            if self._state.positions.get(player, space) != space:
                self.match.apply(f"place {player} {space}")
                self.stage.announcer.say(map(self._commentary.event, self.match.last_events))
        self._usher.reset(self._state.positions)

    # What the camera sees

    def notice(self, glance: Glance) -> None:
        for sighting in glance.sightings:
            if isinstance(sighting, Throw | DieLost) and self.stage.scene is self:
                self._thrown(sighting, glance.at)
            elif isinstance(sighting, MaybeThrow) and self.stage.scene is self:
                self._maybe_thrown(sighting.value, glance.at)
        if self.stage.scene is not self:
            return
        if glance.card in self.match.game.answers(self._state) and not self._dealers_turn:
            if not (self._usher.move and self.stage.settings.confirm):
                self._take(glance.card)
        else:
            self._follow_the_table()

    def tick(self) -> None:
        self._follow_the_table()
        if self.stage.scene is not self or self._usher.move or not self._dealers_turn:
            return
        if self._state.waiting_for == "card":
            if not self.stage.announcer.busy:
                self._take(self.match.next_card(), dealt=True)
        elif self.stage.quiet_for >= ROBOT_PAUSE_SECONDS:
            self._take(self.match.robot_input(), dealt=True)

    def _follow_the_table(self) -> None:
        if not self.stage.settings.confirm and self._usher.confirm_by_sight():
            self._usher.excuse_hinted()
            self._go_on()
        else:
            self._usher.hint_if_wrong()

    def _thrown(self, throw: Throw | DieLost, at: float) -> None:
        stage = self.stage
        if self._must_move_first:
            self._ask_again("table.move-first")
        elif not self._wants_roll:
            if self._usher.move:
                self._move_is_made()
            elif self._dealers_turn:
                self._ask_again("table.wait-for-me")
            else:
                self._ask_again("table.answer-first")
        elif self._too_soon(at):
            stage.announcer.drop_chatter()
            stage.say("table.too-soon")
        elif isinstance(throw, DieLost):
            self._throw_again("table.die-lost")
        elif len(throw.dice) > 1:
            self._throw_again("table.one-die")
        elif throw.value is None:
            self._throw_again("table.die-unclear")
            self._pips = 0
        else:
            self._take(str(throw.value))

    def _maybe_thrown(self, value: int, at: float) -> None:
        if self._wants_roll and not self._must_move_first and not self._too_soon(at):
            self._usher.catch_up()
            self._pips, self._guess = 0, value
            self.stage.stir()
            self.ask()

    @property
    def _must_move_first(self) -> bool:
        return self._usher.move is not None and (self.stage.settings.confirm or self._usher.not_begun)

    def _too_soon(self, at: float) -> bool:
        betting = self.match.game.purpose(self._state) == "bet"
        return betting and at < self._bet_locked_at + SHORTEST_THROW_SECONDS

    def _throw_again(self, why: str) -> None:
        self._usher.catch_up()
        self._guess = None
        self.stage.stir()
        self.stage.say(why)

    def _ask_again(self, why: str) -> None:
        """A child who rattles the die while the companion is still talking isn't told off."""
        if not self.stage.announcer.busy:
            self.stage.say(why)
            self.ask()
            if why == "table.move-first" and not self.stage.settings.confirm:
                self.stage.say("table.or-press-go")

    # Moving on

    def _take(self, text: str, *, dealt: bool = False) -> None:
        player = str(self._state.turn)
        self._usher.excuse_hinted()
        self._usher.catch_up()
        step = self.match.apply(text, dealt=dealt)
        self._pips = self._guess = None
        self._bet_locked_at = self.stage.now
        if self.stage.announcer.is_about_others(player):
            self.stage.say("table.whose", player=player)
        if text in ROLLS:
            self.stage.listener.rolled(int(text))
            if dealt:
                self.stage.say("any-game.robot-throws", player=player, roll=int(text))
        self._usher.tell(step.events)
        self._go_on()

    def _move_is_made(self) -> None:
        self._usher.excuse_hinted()
        self._usher.tell()
        self._go_on()

    def _go_on(self) -> None:
        """Once all has been told, put the next question."""
        self.stage.stir()
        if self._usher.move:
            return
        last = self._usher.last_told
        if self._state.turn is None:
            self._end()
        elif self._counting or not (self._wants_roll and last and last.kind in _ASKS_FOR_ITSELF):
            self.ask(in_full=False)

    def _end(self) -> None:
        story = self._commentary.story(self.match.events())
        self.stage.go_to(Ending(self.stage, self.match, story, self._play_on, self.take_back, self._over))

    def _play_on(self) -> None:
        self.stage.scene = self
        self._take(PLAY_ON)


_ASKS_FOR_ITSELF = ("turn", "sword-taken")
