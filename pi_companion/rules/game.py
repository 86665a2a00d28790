"""All that the companion, the camera and the pages know of a game."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, TypeVar

from pi_companion.rules.board import Board
from pi_companion.rules.die import Die
from pi_companion.rules.inputs import (
    Ask,
    AskRoll,
    IllegalInput,
    Input,
    Join,
    Leave,
    PlayOn,
    Put,
    Question,
    Reply,
    Roll,
)
from pi_companion.rules.model import Event, Movement, Piece, Place, Remark, State, Step
from pi_companion.rules.spelling import either, quoted

T = TypeVar("T")

_PUT = re.compile(r"place (.+) ([0-9]{1,9})")
_COME_OR_GO = re.compile(r"(join|leave) (.+)")


class Game(ABC):
    """The fixed facts of one game: its rules, its board and who plays. It never changes."""

    key: ClassVar[str]
    title: ClassVar[str]
    board_type: ClassVar[type[Board]]
    events: ClassVar[tuple[str, ...]]
    questions: ClassVar[Mapping[str, Question]] = {}
    """Those that are answered in a word, by the state's `waiting_for`."""
    blurb: ClassVar[str] = ""
    """A few words by which a grown-up knows the box."""
    rank: ClassVar[int] = 100
    """Games are listed from the lowest."""
    boards: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """The files in its folder's `boards/`, the usual one first, each with other names that people call it."""
    board_hints: ClassVar[Mapping[str, str]] = {}
    """How a grown-up tells which of those their own box is like."""
    fewest_players: ClassVar[int] = 1
    together: ClassVar[bool] = False
    """Everybody wins or loses as one."""
    house_rules: ClassVar[tuple[str, ...]] = ()
    house_rule_hints: ClassVar[Mapping[str, str]] = {}
    offered_rules: ClassVar[tuple[str, ...]] = ()
    """House rules that are asked about before each game, until the family has chosen."""
    rule_for_mixed_ages: ClassVar[str] = ""
    """A house rule that is offered when a younger child plays an older one."""
    pictures: ClassVar[Mapping[str, str]] = {}
    """The kit's picture for an answer, or for a word in the `summary`."""
    markers: ClassVar[Mapping[int, str]] = {}
    """The answers that can be held up, by the marker printed on each. A number is never reused."""

    die: Die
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

    # Playing

    @abstractmethod
    def start(self) -> Step:
        """Everything in its place, and the first turn opened."""

    @abstractmethod
    def asking(self, state: State) -> Ask | None:
        """What `state.turn` must give now, with every reply that will do."""

    @abstractmethod
    def take(self, state: State, given: Input) -> Step:
        """Run on to the next question, or raise IllegalInput."""

    @abstractmethod
    def stop_short(self, reply: Reply, move: Movement, place: Place) -> Step | None:
        """What `reply` leads to if one of its moves ends on `place` instead, and triggers nothing.

        None if that move cuts nothing short.
        """

    def allows(self, state: State, given: Input) -> bool:
        try:
            self.take(state, given)
        except IllegalInput:
            return False
        return True

    def owner(self, piece: Piece) -> str | None:
        """None for a piece that is everybody's."""
        return piece.name

    def in_play(self, state: State) -> dict[Piece, Place]:
        """Every piece but those of players who have left."""
        return {piece: place for piece, place in state.places.items() if self.owner(piece) not in state.away}

    def advice(self, state: State) -> Reply | None:
        """The sensible reply to a choice, where there is one, for the companion's own turn."""
        return None

    def can_play_on(self, state: State) -> bool:
        """Has a win stopped play while somebody is still on the way?"""
        return state.turn is None and bool(state.home and state.on_the_way)

    def chance_of_winning(self) -> float | None:
        """Of a game played `together`, if it can be worked out exactly."""
        return None

    # As text

    def apply(self, state: State, text: str) -> Step:
        """Take an input as it is typed."""
        return self.take(state, self.read(state, text))

    def answers(self, state: State) -> tuple[str, ...]:
        """The replies to the present question, as they are typed."""
        ask = self.asking(state)
        return tuple(map(str, ask.options)) if ask else ()

    def read(self, state: State, text: str) -> Input:
        """One of `answers`, `place PIECE PLACE`, `leave PLAYER`, `join PLAYER` or `play-on`."""
        words, ask = " ".join(text.casefold().split()), self.asking(state)
        if isinstance(ask, AskRoll) and (throw := self.die.read(words)):
            return Roll(throw)
        for given in (*(ask.options if ask else ()), PlayOn()):
            if str(given) == words:
                return given
        if put := _PUT.fullmatch(words):
            return Put(_named(put[1], state.places, Piece(put[1])), int(put[2]))
        if change := _COME_OR_GO.fullmatch(words):
            return (Join if change[1] == "join" else Leave)(_named(change[2], self.players, change[2]))
        raise self.refusal(state, text)

    def refusal(self, state: State, text: str) -> IllegalInput:
        if state.waiting_for:
            wanted = f"waiting for {state.turn}'s {state.waiting_for} ({self.answers_in_words(state)})"
        else:
            offer = f", and {PlayOn()} lets the others finish" if self.can_play_on(state) else ""
            wanted = f"{self.outcome_in_words(state)}{offer}"
        return IllegalInput("{text} won't do: {wanted}.", text=quoted(text), wanted=wanted)

    def answers_in_words(self, state: State) -> str:
        return self.die.in_words if isinstance(self.asking(state), AskRoll) else either(self.answers(state))

    def outcome_in_words(self, state: State) -> str:
        winners = state.outcome.winners if state.outcome else ()
        return f"{('everybody' if self.together else winners[0]) if winners else 'nobody'} has won"

    def summary(self, state: State) -> dict[str, object]:
        """The state as `referee` prints it."""
        winners = state.outcome.winners if state.outcome else None
        turn = {"turn": state.turn, "waiting_for": state.waiting_for}
        if self.together:
            return {**turn, "outcome": None if winners is None else "won" if winners else "lost"}
        return {**turn, "winner": winners[0] if winners else None}

    def describe(self, state: State) -> str:
        """Where things stand, for a person to read."""
        return ", ".join(f"{piece} on {place}" for piece, place in state.places.items())

    # For the voice

    def retell(self, events: Sequence[Event]) -> Sequence[Event]:
        """One input's events as a storyteller would have them, where the rules' own order sounds silly.

        An event that needs other words than usual gains the fact `wording`, which ends its phrase's name.
        One that is to be told briefly gains `briefly`.
        """
        return events

    def progress(self, state: State) -> dict[str | None, float]:
        """How far each owner's pieces have come, from 0 to 1."""
        shares: dict[str | None, list[float]] = {}
        for piece, place in self.in_play(state).items():
            route = self.board.route(piece.name)
            shares.setdefault(self.owner(piece), []).append(route.index(place) / (len(route) - 1))
        return {owner: sum(own) / len(own) for owner, own in shares.items()}

    def standing(self, state: State) -> list[Remark]:
        """Where things stand."""
        return []

    def changes(self, before: State, after: State) -> list[Remark]:
        """What an undo or a correction has changed besides the pieces' places."""
        return []

    def directions(self, player: str, piece: Piece, stands: Place | None, belongs: Place) -> list[Remark]:
        """The game's own words for putting a piece right. With none, it is sent by the numbers."""
        return []

    def objection(self, state: State, piece: Piece, place: Place) -> Remark | None:
        """Why a piece may not go there, where a child could well think that it may."""
        return None


def _named(name: str, known: Iterable[T], or_else: T) -> T:
    return next((each for each in known if str(each).casefold() == name), or_else)
