"""The nouns of every game: pieces on places, what happens to them, and how it ends."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

Place = int
"""One of a board's places, by its number."""
Facts = Mapping[str, int | str]


class Piece(NamedTuple):
    """Pieces of one `name` look alike, and any will do for another. A player's have their name."""

    name: str
    number: int = 1

    def __str__(self) -> str:
        return self.name if self.number == 1 else f"{self.name}#{self.number}"


@dataclass(frozen=True)
class Outcome:
    winners: tuple[str, ...]
    """One player, everybody or nobody."""


@dataclass(frozen=True, kw_only=True)
class State:
    """One moment of one game. `turn` and `waiting_for` are None while nobody has anything to do."""

    players: tuple[str, ...]
    places: Mapping[Piece, Place]
    turn: str | None = None
    waiting_for: str | None = None
    outcome: Outcome | None = None
    home: tuple[str, ...] = ()  # those who have finished, in order
    away: tuple[str, ...] = ()  # those who have left. Their pieces' places are kept for them

    @property
    def present(self) -> tuple[str, ...]:
        return tuple(player for player in self.players if player not in self.away)

    @property
    def on_the_way(self) -> tuple[str, ...]:
        return tuple(player for player in self.present if player not in self.home)

    def on(self, place: Place) -> list[Piece]:
        return [piece for piece, stands in self.places.items() if stands == place]

    def named(self, name: str) -> list[Piece]:
        return [piece for piece in self.places if piece.name == name]


@dataclass(frozen=True)
class Event:
    """One thing that happened to a player, or by their hand."""

    kind: str
    player: str
    facts: Facts = field(default_factory=dict)
    start: Place | None = None
    end: Place | None = None

    def with_facts(self, **facts: int | str) -> Self:
        return replace(self, facts={**self.facts, **facts})


@dataclass(frozen=True, kw_only=True)
class Movement(Event):
    """An event that somebody must carry out on the table. Its fact `count` is the steps between its ends."""

    piece: Piece
    start: Place
    end: Place
    before: State = field(compare=False, repr=False)
    """The state as it sets out."""


@dataclass(frozen=True)
class Step:
    """What one input led to."""

    state: State
    events: tuple[Event, ...]

    @property
    def moves(self) -> list[Movement]:
        return [event for event in self.events if isinstance(event, Movement)]


@dataclass(frozen=True)
class Remark:
    """Something to say that is no event, such as where a piece stands. `phrase` names its words."""

    phrase: str
    facts: Facts = field(default_factory=dict)
    about: str | None = None
    """The name of the pieces whose places it tells."""
