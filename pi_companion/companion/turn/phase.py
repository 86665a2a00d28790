"""What a turn is waiting for, and every way in which that changes. `after` is the whole table."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from pi_companion.companion.turn.entry import Entry
from pi_companion.companion.turn.reconcile import Guess
from pi_companion.rules.inputs import Ask, AskRoll
from pi_companion.rules.model import Event, Movement, Place

# The phases


@dataclass(frozen=True)
class AwaitThrow:
    went_on_unseen: bool = False
    """GO was pressed while nothing could be seen, which may have been for a throw and its move."""


@dataclass(frozen=True)
class AwaitAnswer:
    """By a button, by a card that is held up, or by moving a piece."""


@dataclass(frozen=True)
class Entering:
    entry: Entry


@dataclass(frozen=True)
class ConfirmThrow:
    """A piece has moved as if by a throw that nobody saw, and the family has been asked."""

    guess: Guess
    before: AwaitThrow | Entering


@dataclass(frozen=True)
class AwaitMove:
    move: Movement
    set_out_from: Place
    untold: tuple[Event, ...]
    """What the voice will tell once the move has been made."""
    touched: bool = False
    thrown_over: bool = False


@dataclass(frozen=True)
class Over:
    pass


Phase = AwaitThrow | AwaitAnswer | Entering | ConfirmThrow | AwaitMove | Over

# What can happen


class MoveAsked(NamedTuple):
    move: Movement
    set_out_from: Place
    untold: tuple[Event, ...]


class AllTold(NamedTuple):
    """The voice has caught up with the rules, which now ask this."""

    ask: Ask | None


class StoryChanged(NamedTuple):
    untold: tuple[Event, ...]


class HandSeen(NamedTuple):
    pass


class ThrownTooEarly(NamedTuple):
    pass


class WentOnUnseen(NamedTuple):
    still: bool = True


class Entered(NamedTuple):
    """A tap, one of two dice, or a die that may only have been set down."""

    entry: Entry


class Guessed(NamedTuple):
    """What the table now suggests, if anything."""

    guess: Guess | None


Happening = MoveAsked | AllTold | StoryChanged | HandSeen | ThrownTooEarly | WentOnUnseen | Entered | Guessed


def after(phase: Phase, happening: Happening) -> Phase:
    """Whatever is not listed changes nothing."""
    match phase, happening:
        case _, MoveAsked(move, set_out_from, untold):
            return AwaitMove(move, set_out_from, untold)
        case _, AllTold(AskRoll()):
            return AwaitThrow()
        case _, AllTold(None):
            return Over()
        case _, AllTold():
            return AwaitAnswer()
        case AwaitMove() as moving, StoryChanged(untold):
            return replace(moving, untold=untold)
        case AwaitMove() as moving, HandSeen():
            return replace(moving, touched=True)
        case AwaitMove() as moving, ThrownTooEarly():
            return replace(moving, thrown_over=True)
        case AwaitThrow(), WentOnUnseen(still):
            return AwaitThrow(went_on_unseen=still)
        case AwaitThrow() | AwaitAnswer() | Entering() | ConfirmThrow(), Entered(entry):
            return Entering(entry)
        case (AwaitThrow() | Entering()) as before, Guessed(Guess() as guess):
            return ConfirmThrow(guess, before)
        case ConfirmThrow(_, before), Guessed(guess):
            return ConfirmThrow(guess, before) if guess else before
    return phase
