"""What every game has in common, as the rest of the program sees it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from pi_companion.errors import UserError
from pi_companion.rules.board import Board
from pi_companion.rules.die import Die
from pi_companion.rules.spelling import either

Side = Literal["left", "middle", "right"]

PLAY_ON = "play-on"


class IllegalInput(UserError):
    """The game isn't waiting for this input. The message says what it wants."""


@dataclass(frozen=True)
class Question:
    """Something other than a roll that a game can wait for."""

    buttons: Mapping[Side, str] = field(default_factory=dict)
    """The answer that each choice button gives."""
    answers: tuple[str, ...] = ()
    """Every answer, where there are more than the buttons give."""
    captions: Mapping[str, str] = field(default_factory=dict)
    """What a page writes by a button, where the answer's own name won't do."""
    hidden_under: str = ""
    """What is turned over to find the answer. A child does that, even on the companion's own turn."""
    dealt: bool = False
    """The answer is the top card of the game's `deck`."""

    @property
    def can_be_held_up(self) -> bool:
        """The answer is printed on something that the camera can be shown."""
        return self.dealt or bool(self.hidden_under)


@dataclass(frozen=True)
class Event:
    """One thing that happened to a player. A move has `start`, `end` and the fact `count`."""

    kind: str
    player: str
    facts: Mapping[str, int | str] = field(default_factory=dict)
    start: int | None = None
    end: int | None = None
    before: "State | None" = field(default=None, compare=False, repr=False)
    """The state as a move sets out, for `Game.stop_short`."""


@dataclass(frozen=True, kw_only=True)
class State:
    """One moment of one game. `turn` and `waiting_for` are None while nobody has anything to do."""

    positions: Mapping[str, int]
    turn: str | None = None
    waiting_for: str | None = None
    winner: str | None = None
    home: tuple[str, ...] = ()  # those who have finished, in order
    purpose: str = "move"  # what an awaited roll is for: move, forward, back, bet or form
    resting: tuple[str, ...] = ()  # a name for each turn that is still to be missed
    away: tuple[str, ...] = ()  # those who have left. Their spaces are kept for them
    stuck: tuple[str, ...] = ()  # those who miss every turn until they are freed or moved

    @property
    def on_the_way(self) -> tuple[str, ...]:
        return tuple(player for player in self.positions if player not in (*self.home, *self.away))


@dataclass(frozen=True)
class Step:
    """What one input led to."""

    state: State
    events: tuple[Event, ...]


class Game(ABC):
    """The fixed facts of one game: its rules, its board and who plays. It never changes.

    What is declared here is all that the companion, the camera and the pages know of a game.
    """

    key: ClassVar[str]
    title: ClassVar[str]
    board_type: ClassVar[type[Board]]
    events: ClassVar[tuple[str, ...]]
    questions: ClassVar[Mapping[str, Question]]
    """By the state's `waiting_for`."""
    blurb: ClassVar[str] = ""
    """A few words by which a grown-up knows the box."""
    house_rules: ClassVar[tuple[str, ...]] = ()
    house_rule_hints: ClassVar[Mapping[str, str]] = {}
    opening_events: ClassVar[tuple[str, ...]] = ("turn",)
    """Those that a turn can open with. Their words call for the throw, so nobody need ask for it."""
    staked_rolls: ClassVar[tuple[str, ...]] = ()
    """The purposes of rolls that settle a guess, and so count only if thrown after it."""
    pictures: ClassVar[Mapping[str, str]] = {}
    """The kit's picture for an answer, or for a word in the `summary`."""
    markers: ClassVar[Mapping[int, str]] = {}
    """The answers that can be held up, by the marker printed on each. A number is never reused."""

    die: Die = Die()
    board: Board
    players: tuple[str, ...]
    younger: frozenset[str]
    house: frozenset[str]

    @abstractmethod
    def __init__(
        self, board: Board, players: tuple[str, ...], younger: frozenset[str], house: frozenset[str]
    ) -> None:
        """Takes its arguments on trust; `catalog.new_game` checks them."""

    @classmethod
    def default_house(cls, any_younger: bool) -> frozenset[str]:
        """The house rules for a family that hasn't chosen any."""
        return frozenset()

    @property
    def deck(self) -> tuple[str, ...]:
        """The cards, unshuffled. Whoever deals gives the one drawn as an input."""
        return ()

    @abstractmethod
    def start(self) -> Step:
        """Everyone on the start, and the first turn opened."""

    @abstractmethod
    def apply(self, state: State, text: str) -> Step:
        """Take an input, and run on to the next question.

        It is one of `answers`, `place PLAYER SPACE`, `leave PLAYER`, `join PLAYER` or `play-on`.
        """

    def stop_short(self, answer: str, move: Event, space: int) -> Step | None:
        """What `answer` leads to if one of its moves ends on `space` instead, and triggers nothing.

        None in a game that can't tell.
        """
        return None

    @abstractmethod
    def answers(self, state: State) -> tuple[str, ...]:
        """The inputs that answer the present question."""

    def answers_in_words(self, state: State) -> str:
        return self.die.in_words if state.waiting_for == "roll" else either(self.answers(state))

    def question(self, state: State) -> Question | None:
        """What is being asked, unless it is a roll or nothing."""
        return self.questions.get(state.waiting_for or "")

    def purpose(self, state: State) -> str:
        """What the awaited roll is for."""
        return state.purpose

    def advice(self, state: State) -> str | None:
        """The sensible answer to a choice, where there is one, for the companion's own piece."""
        return None

    def can_play_on(self, state: State) -> bool:
        """Has a win stopped play while somebody is still on the way?"""
        return state.turn is None and bool(state.on_the_way)

    def summary(self, state: State) -> dict[str, object]:
        """The state as `referee` prints it.

        A game may add a word for each player, or an item: its space, or the player who carries it.
        """
        return {
            "positions": dict(state.positions),
            "turn": state.turn,
            "waiting_for": state.waiting_for,
            "winner": state.winner,
        }

    def describe(self, state: State) -> str:
        """Where things stand, for a person to read."""
        return ", ".join(f"{player} on {space}" for player, space in state.positions.items())

    def turn_openings(self) -> list[State] | None:
        """A short cut for `check`, in a game with too many states to visit one by one.

        It must include every state in which a lone player's turn can open, and every turn must be able
        to end. It may include states that never occur.
        """
        return None
