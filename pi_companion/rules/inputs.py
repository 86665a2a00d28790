"""What a game can be given, and what it asks for. `str` of an input is how it is typed and stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from pi_companion.errors import UserError
from pi_companion.rules.die import Die
from pi_companion.rules.model import Facts, Piece, Place

Side = Literal["left", "middle", "right"]


class IllegalInput(UserError):
    """The game isn't waiting for this input. The message says what it wants."""


@dataclass(frozen=True)
class Roll:
    """A face such as `4` or `red`, or two dice as `3+4`."""

    throw: str

    @property
    def number(self) -> int:
        """What it adds up to. A colour or a picture counts for nothing."""
        return Die.number(self.throw) or 0

    def __str__(self) -> str:
        return self.throw


@dataclass(frozen=True)
class Answer:
    """A choice, a picture that was turned over, or a card."""

    word: str

    def __str__(self) -> str:
        return self.word


@dataclass(frozen=True)
class Move:
    """A choice that is made by moving a piece. `facts` tell it from the others when it is offered aloud."""

    piece: Piece
    end: Place
    text: str
    facts: Facts = field(default_factory=dict, compare=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Put:
    """A correction. It triggers nothing."""

    piece: Piece
    place: Place

    def __str__(self) -> str:
        return f"place {self.piece} {self.place}"


@dataclass(frozen=True)
class Join:
    player: str

    def __str__(self) -> str:
        return f"join {self.player}"


@dataclass(frozen=True)
class Leave:
    player: str

    def __str__(self) -> str:
        return f"leave {self.player}"


@dataclass(frozen=True)
class PlayOn:
    """After a win, the others go on to finish."""

    def __str__(self) -> str:
        return "play-on"


Reply = Roll | Answer | Move
"""An input that was asked for."""
Input = Reply | Put | Join | Leave | PlayOn


@dataclass(frozen=True)
class AskRoll:
    options: tuple[Roll, ...]
    purpose: str = "move"
    staked: bool = False
    """It settles a guess, and so counts only if it was thrown after the guess."""

    topic: ClassVar[str] = "roll"


@dataclass(frozen=True)
class Question:
    """How one of a game's questions is answered at the table."""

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
class AskAnswer:
    topic: str
    options: tuple[Answer, ...]
    question: Question
    facts: Facts = field(default_factory=dict)
    """For the question's words."""


@dataclass(frozen=True)
class AskMove:
    topic: str
    options: tuple[Move, ...]
    facts: Facts = field(default_factory=dict)
    """For the question's words."""
    any_will_do: bool = True
    """A child can't go wrong by the question alone, so the options are listed only if they hesitate."""


Ask = AskRoll | AskAnswer | AskMove
