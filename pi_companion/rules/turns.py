"""Taking turns, coming and going, and ending: the part of the rules that every game shares."""

from abc import abstractmethod
from functools import cached_property
from typing import Any, Generic, TypeVar, cast

from pi_companion.rules.board import Board
from pi_companion.rules.game import Game
from pi_companion.rules.inputs import (
    Answer,
    Ask,
    AskAnswer,
    AskRoll,
    IllegalInput,
    Input,
    Join,
    Leave,
    PlayOn,
    Put,
    Reply,
    Roll,
)
from pi_companion.rules.model import Event, Movement, Outcome, Piece, Place, State, Step
from pi_companion.rules.spelling import quoted

B = TypeVar("B", bound=Board)
S = TypeVar("S", bound=State)

TURN_EVENTS = (
    "turn",  # opens every turn
    "placed",  # move: a grown-up accepted the table's version
)
HOME_EVENTS = (
    "win",  # the first player home
    "home",  # each later one; rank (2 to 4)
    "play-on",  # play resumes after the win; its player is the winner
)


class Play(Generic[S]):
    """One input being worked out: the state so far, and the events that led to it."""

    def __init__(self, board: Board, state: S, player: str) -> None:
        self._board = board
        self.state = state
        self.player = player
        self.events: list[Event] = []

    @property
    def here(self) -> Place:
        """Where the player stands, in a game that gives each one piece."""
        return self.state.places[Piece(self.player)]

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

    def move(self, kind: str, end: Place, **facts: int | str) -> None:
        """The player's one piece."""
        self.move_piece(self.player, Piece(self.player), kind, end, **facts)

    def move_piece(self, player: str, piece: Piece, kind: str, end: Place, /, **facts: int | str) -> None:
        """`player` is whom the voice tells."""
        start = self.state.places[piece]
        facts = {"count": abs(self._board.steps_between(piece.name, start, end)), **facts}
        self.events.append(
            Movement(kind, player, facts, piece=piece, start=start, end=end, before=self.state)
        )
        self.update(places={**self.state.places, piece: end})

    def done(self) -> Step:
        return Step(self.state, tuple(self.events))


class TurnGame(Game, Generic[B, S]):
    """A game played in seat order, each turn opening with a throw."""

    board: B

    def __init__(
        self, board: B, players: tuple[str, ...], younger: frozenset[str], house: frozenset[str]
    ) -> None:
        self.board = board
        self.die = board.die
        self.players = players
        self.younger = younger
        self.house = house

    # What a game fills in

    @abstractmethod
    def set_up(self) -> S:
        """The state before anybody has sat down, with the pieces that are everybody's."""

    @abstractmethod
    def respond(self, play: Play[S], reply: Reply) -> None:
        """Work out what follows. It must end by asking again, or with `pass_turn`, `come_home` or `end`."""

    def welcome(self, play: Play[S], player: str) -> None:
        """Give a player their pieces, at the outset or as a latecomer."""

    def see_off(self, play: Play[S], player: str) -> None:
        """Take back whatever the others need from a player who is leaving."""

    def open_turn(self, play: Play[S]) -> None:
        play.tell("turn")

    def sits_out(self, play: Play[S]) -> bool:
        """Whether the player misses the turn that has come round."""
        return False

    def tidy_up(self, play: Play[S]) -> None:
        """Whatever must be put right on the table before the next turn."""

    def break_off(self, play: Play[S], reply: Reply | None) -> None:
        """End a turn early: in the middle of what `reply` led to, or because its player has left."""
        self.pass_turn(play)

    def put(self, play: Play[S], piece: Piece, place: Place) -> None:
        """Make a correction, or raise IllegalInput. It triggers nothing, so it must not end the game."""
        if place != play.state.places[piece]:
            play.move_piece(self.owner(piece) or play.player, piece, "placed", place)

    # What a game calls

    def pass_turn(self, play: Play[S]) -> None:
        """Open the next turn, passing over those who are home, away or sitting out."""
        self.tidy_up(play)
        while True:
            play.player = self.players[(self.players.index(play.player) + 1) % len(self.players)]
            if play.player in play.state.on_the_way and not self.sits_out(play):
                self._give_turn(play)
                return

    def come_home(self, play: Play[S]) -> None:
        """The first player home wins, which stops play. Playing on, it runs until all are home."""
        play.update(home=(*play.state.home, play.player))
        self.end(play, play.state.home[:1])
        if len(play.state.home) == 1:
            play.tell("win")
            return
        play.tell("home", rank=len(play.state.home))
        if play.state.on_the_way:
            self.pass_turn(play)

    def end(self, play: Play[S], winners: tuple[str, ...]) -> None:
        play.update(outcome=Outcome(winners), turn=None, waiting_for=None)

    # The game, as others see it

    def start(self) -> Step:
        play = Play(self.board, self.set_up(), self.players[0])
        for player in self.players:
            self._seat(play, player)
        self._give_turn(play)
        return play.done()

    def asking(self, state: State) -> Ask | None:
        return None if state.waiting_for is None else self._asks[state.waiting_for]

    def take(self, state: State, given: Input) -> Step:
        play = Play(self.board, cast(S, state), state.turn or (state.home or state.present)[-1])
        match given:
            case Put(piece, place):
                self._put(play, piece, place)
            case Join(player) if state.turn:
                self._join(play, player)
            case Leave(player) if state.turn:
                self._leave(play, player)
            case PlayOn() if self.can_play_on(state):
                play.tell("play-on")
                self.pass_turn(play)
            case _ if (ask := self.asking(state)) and given in ask.options:
                self.respond(play, cast(Reply, given))
            case _:
                raise self.refusal(state, str(given))
        return play.done()

    def stop_short(self, reply: Reply, move: Movement, place: Place) -> Step | None:
        if move.before.turn not in (move.player, None):  # Another player has displaced the piece.
            return None
        play = Play(self.board, cast(S, move.before), move.player)
        self._put(play, move.piece, place)
        self.break_off(play, reply)
        return play.done()

    @cached_property
    def _asks(self) -> dict[str, Ask]:
        asks: dict[str, Ask] = {"roll": AskRoll(tuple(map(Roll, self.die.throws)))}
        for topic, question in self.questions.items():
            words = self.deck if question.dealt else question.answers or question.buttons.values()
            asks[topic] = AskAnswer(topic, tuple(map(Answer, dict.fromkeys(words))), question)
        return asks

    def _give_turn(self, play: Play[S]) -> None:
        play.update(turn=play.player, waiting_for="roll")
        self.open_turn(play)

    def _seat(self, play: Play[S], player: str) -> None:
        play.update(players=(*play.state.players, player))
        self.welcome(play, player)

    def _put(self, play: Play[S], piece: Piece, place: Place) -> None:
        state = play.state
        if piece not in state.places or self.owner(piece) not in (*state.on_the_way, None):
            raise IllegalInput(
                "{piece} can't be placed: nobody of that name is on the way.", piece=quoted(piece)
            )
        if place not in self.board.route(piece.name):
            raise IllegalInput(
                "{piece} can't be placed on {place}, which is not on its way.",
                piece=quoted(piece),
                place=place,
            )
        self.put(play, piece, place)

    def _join(self, play: Play[S], player: str) -> None:
        state = play.state
        if player not in self.players or player in state.present:
            raise IllegalInput("{player} can't join: no seat of that name is empty.", player=quoted(player))
        play.update(away=tuple(other for other in state.away if other != player))
        if player not in state.players:
            self._seat(play, player)

    def _leave(self, play: Play[S], player: str) -> None:
        state = play.state
        if player not in state.on_the_way:
            raise IllegalInput(
                "{player} can't leave: nobody of that name is on the way.", player=quoted(player)
            )
        if state.present == (player,):
            raise IllegalInput("{player} can't leave: nobody else is playing.", player=quoted(player))
        play.update(away=(*state.away, player))
        self.see_off(play, player)
        if not play.state.on_the_way:
            play.update(turn=None, waiting_for=None)
        elif state.turn == player:
            self.break_off(play, None)
