"""Taking turns, getting home and playing on: the part of the rules that the games share."""

import re
from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, Generic, TypeVar, cast

from pi_companion.rules.board import Board
from pi_companion.rules.model import PLAY_ON, Event, Game, IllegalInput, State, Step
from pi_companion.rules.spelling import quoted

B = TypeVar("B", bound=Board)
S = TypeVar("S", bound=State)

COMMON_EVENTS = (
    "turn",  # opens every turn
    "placed",  # move: a grown-up accepted the table's version
    "win",  # the first player home
    "home",  # each later one; rank (2 to 4)
    "play-on",  # play resumes after the win; its player is the winner
)

_PLACE = re.compile(r"place (.+) ([0-9]{1,9})")
_COME_OR_GO = re.compile(r"(join|leave) (.+)")


class Play(Generic[S]):
    """One input being worked out: the state so far, and the events that led to it."""

    def __init__(self, state: S, player: str) -> None:
        self.state = state
        self.player = player
        self.events: list[Event] = []

    @property
    def here(self) -> int:
        return self.state.positions[self.player]

    def update(self, **changes: Any) -> None:
        # This is dataclasses.replace at a fraction of the cost, which `check` pays a million times.
        fields = vars(self.state) | changes
        if len(fields) > len(vars(self.state)):
            raise TypeError(f"{type(self.state).__name__} lacks one of the fields {list(changes)}")
        self.state = object.__new__(type(self.state))
        vars(self.state).update(fields)

    def tell(self, kind: str, **facts: int | str) -> None:
        self.tell_of(self.player, kind, **facts)

    def tell_of(self, player: str, kind: str, **facts: int | str) -> None:
        self.events.append(Event(kind, player, facts))

    def move(self, kind: str, end: int, **facts: int | str) -> None:
        self.move_piece(self.player, kind, end, **facts)

    def move_piece(self, player: str, kind: str, end: int, **facts: int | str) -> None:
        start = self.state.positions[player]
        facts = {"count": abs(end - start), **facts}
        self.events.append(Event(kind, player, facts, start, end, self.state))
        self.update(positions={**self.state.positions, player: end})
        self.free(player)

    def free(self, player: str) -> None:
        if player in self.state.stuck:
            self.update(stuck=tuple(other for other in self.state.stuck if other != player))

    def ask_roll(self, purpose: str) -> None:
        self.update(waiting_for="roll", purpose=purpose)

    def miss_turns(self, turns: int) -> None:
        self.update(resting=self.state.resting + (self.player,) * turns)


class TurnGame(Game, Generic[B, S]):
    """A game played in seat order. `respond` must ask a question, pass the turn or bring the player home."""

    board: B

    def __init__(
        self, board: B, players: tuple[str, ...], younger: frozenset[str], house: frozenset[str]
    ) -> None:
        self.board = board
        self.die = board.die
        self.players = players
        self.younger = younger
        self.house = house

    @abstractmethod
    def set_up(self, positions: dict[str, int]) -> S:
        """The state before the first turn."""

    @abstractmethod
    def respond(self, play: Play[S], answer: str) -> None:
        """Work out what follows from one of `answers`."""

    def open_turn(self, play: Play[S]) -> None:
        play.tell("turn")

    def tidy_up(self, play: Play[S]) -> None:
        """Whatever must be put right on the table before the next turn."""

    def break_off(self, play: Play[S], answer: str | None) -> None:
        """End a turn early: in the middle of what `answer` led to, or because its player has left."""
        self.pass_turn(play)

    def welcome(self, play: Play[S], player: str) -> None:
        """Give a latecomer all that the others began with."""
        play.update(positions={**play.state.positions, player: 0})

    def see_off(self, play: Play[S], player: str) -> None:
        """Take back whatever the others need from a player who is leaving."""

    def start(self) -> Step:
        play = Play(self.set_up(dict.fromkeys(self.players, 0)), self.players[0])
        self._give_turn(play)
        return Step(play.state, tuple(play.events))

    def answers(self, state: State) -> tuple[str, ...]:
        if state.waiting_for == "roll":
            return self.die.throws
        question = self.question(state)
        if question is None:
            return ()
        if question.dealt:
            return tuple(dict.fromkeys(self.deck))
        return question.answers or tuple(question.buttons.values())

    def apply(self, state: State, text: str) -> Step:
        play = Play(cast(S, state), state.turn or state.home[-1])
        words = " ".join(text.casefold().split())
        if words in self.answers(state):
            self.respond(play, words)
        elif state.waiting_for == "roll" and (throw := self.die.read(words)):
            self.respond(play, throw)
        elif words == PLAY_ON and self.can_play_on(state):
            play.tell(PLAY_ON)
            self.pass_turn(play)
        elif placing := _PLACE.fullmatch(words):
            self._place(play, placing[1], int(placing[2]))
        elif state.turn and (change := _COME_OR_GO.fullmatch(words)):
            (self._join if change[1] == "join" else self._leave)(play, change[2])
        else:
            raise IllegalInput(f"{quoted(text)} won't do: {self._wanted(state)}.")
        return Step(play.state, tuple(play.events))

    def stop_short(self, answer: str, move: Event, space: int) -> Step | None:
        # A piece that another has displaced cuts nothing short.
        if move.before is None or move.before.turn not in (move.player, None):
            return None
        play = Play(cast(S, move.before), move.player)
        self._place(play, move.player.casefold(), space)
        self.break_off(play, answer)
        return Step(play.state, tuple(play.events))

    def on_track(self, space: int) -> int:
        """The space, stopping at the start and at the finish."""
        return max(0, min(space, self.board.length))

    def pass_turn(self, play: Play[S]) -> None:
        """Open the next turn, passing over those who are home, away or stuck, and missed turns."""
        self.tidy_up(play)
        while True:
            play.player = self.players[(self.players.index(play.player) + 1) % len(self.players)]
            if play.player in play.state.resting:
                resting = list(play.state.resting)
                resting.remove(play.player)
                play.update(resting=tuple(resting))
                play.tell("skipped")
            elif play.player in play.state.stuck and set(play.state.on_the_way) - set(play.state.stuck):
                play.tell("still-stuck")
            elif play.player not in play.state.home and play.player not in play.state.away:
                self._give_turn(play)
                return

    def come_home(self, play: Play[S]) -> None:
        """A win stops play. Once the family plays on, it runs until everyone is home."""
        home = (*play.state.home, play.player)
        play.update(home=home, winner=home[0], turn=None, waiting_for=None, purpose="move")
        if len(home) == 1:
            play.tell("win")
            return
        play.tell("home", rank=len(home))
        if play.state.on_the_way:
            self.pass_turn(play)

    def _give_turn(self, play: Play[S]) -> None:
        if play.player in play.state.stuck:
            play.free(play.player)
            play.tell("all-stuck")
        play.update(turn=play.player, waiting_for="roll", purpose="move")
        self.open_turn(play)

    def _place(self, play: Play[S], name: str, space: int) -> None:
        player = _named(name, play.state.on_the_way, "can't be placed: nobody of that name is on the way")
        # Placing triggers nothing, so a piece placed on the finish could neither win nor move.
        if space >= self.board.length:
            raise IllegalInput(f"A piece can be placed on 0 to {self.board.length - 1}, not on {space}.")
        play.player = player
        if space != play.here:
            play.move("placed", space)

    def _join(self, play: Play[S], name: str) -> None:
        state = play.state
        absent = [player for player in self.players if player in state.away or player not in state.positions]
        player = _named(name, absent, "can't join: no seat of that name is empty")
        play.update(away=tuple(other for other in state.away if other != player))
        if player not in state.positions:
            self.welcome(play, player)

    def _leave(self, play: Play[S], name: str) -> None:
        state = play.state
        player = _named(name, state.on_the_way, "can't leave: nobody of that name is on the way")
        if state.on_the_way == (player,) and not state.home:
            raise IllegalInput(f"{quoted(name)} can't leave: nobody else is playing.")
        resting = tuple(other for other in state.resting if other != player)
        play.update(away=(*state.away, player), resting=resting)
        play.free(player)
        self.see_off(play, player)
        if not play.state.on_the_way:
            play.update(turn=None, waiting_for=None, purpose="move")
        elif state.turn == player:
            self.break_off(play, None)

    def _wanted(self, state: State) -> str:
        if state.waiting_for:
            return f"waiting for {state.turn}'s {state.waiting_for} ({self.answers_in_words(state)})"
        offer = f", and {PLAY_ON} lets the others finish" if self.can_play_on(state) else ""
        return f"{state.winner} has won{offer}"


def _named(name: str, players: Iterable[str], or_else: str) -> str:
    for player in players:
        if player.casefold() == name:
            return player
    raise IllegalInput(f"{quoted(name)} {or_else}.")
