"""How a throw is decided: what is known of a die that has come to rest, and what follows from it.

A die is judged once, when it has been read at rest, and not again until it has moved. A number is played
only on positive evidence that the die got there by itself. Whatever is left in doubt is a question.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from pi_companion.vision.sightings import Face, MaybeThrow, Sighting, Throw


class Verdict(Enum):
    NOTHING = auto()
    QUESTION = auto()
    THROW = auto()


class Journey(Enum):
    """How it got to where it lies."""

    NONE = auto()
    """It lay there when the picture began, or came back after a break."""
    BY_ITSELF = auto()
    """It was seen to fly there, or it stopped clear of every hand just after something moved nearby."""
    UNSEEN = auto()
    """A hand was there, or the picture missed the moment."""


class Origin(Enum):
    """Where it was before."""

    AWAY = auto()
    """In a hand, or out of view."""
    NEARBY = auto()
    """It lay a little way off, and was not seen to be picked up."""
    ACROSS = auto()
    """The same, from further than a knock would send it."""
    UNKNOWN = auto()
    """No die is missing. If one may be, it was only seen close by."""
    UNNOTICED = auto()
    """An earlier frame shows an unknown die with this face close by, or the picture has only just begun."""


@dataclass(frozen=True)
class Evidence:
    journey: Journey
    origin: Origin
    turned: bool
    """It shows another face than it did, as far as is known."""
    tumbled: bool
    """It was free and on the move for longer than it takes to tip over."""
    ours: bool
    """It is like this game's die in size and colour, and if it is faint, that die isn't lying elsewhere."""
    plain: bool
    """It is a die beyond doubt, and if it is a strange one, the game's die isn't lying elsewhere."""
    alone: bool
    """No other die came to rest with it."""


def verdict_on(evidence: Evidence) -> Verdict:
    """The first row that fits."""
    match evidence:
        case Evidence(journey=Journey.NONE):
            return Verdict.NOTHING  # Left lying.
        case Evidence(ours=False, plain=False, tumbled=True):
            return Verdict.QUESTION  # It may be a new die that is hard to make out.
        case Evidence(ours=False, plain=False):
            return Verdict.NOTHING  # Something else with spots.
        case Evidence(origin=Origin.NEARBY, turned=False):
            return Verdict.NOTHING  # Covered, or nudged.
        case Evidence(journey=Journey.BY_ITSELF, origin=Origin.NEARBY, tumbled=False):
            return Verdict.QUESTION  # Knocked over.
        case Evidence(journey=Journey.BY_ITSELF, origin=Origin.ACROSS, turned=False):
            return Verdict.QUESTION  # Slid to the next child.
        case Evidence(journey=Journey.BY_ITSELF, origin=Origin.UNKNOWN, tumbled=False, alone=True):
            return Verdict.QUESTION  # Perhaps a spare, knocked.
        case Evidence(journey=Journey.BY_ITSELF, origin=Origin.UNNOTICED):
            return Verdict.QUESTION  # Probably nudged.
        case Evidence(journey=Journey.BY_ITSELF):
            return Verdict.THROW
        case Evidence(ours=True, plain=True):
            return Verdict.QUESTION  # Set down, or thrown where the camera couldn't follow.
        case _:
            return Verdict.NOTHING  # A spare put by, or a likeness that nothing was seen to bring.


def verdicts_on(dice: Sequence[Evidence]) -> list[Verdict]:
    """Of dice that stop together. If one was thrown the others need less evidence, or the sum is short."""
    if Verdict.THROW not in map(verdict_on, dice):
        return [verdict_on(each) for each in dice]
    return [verdict_on(_in_company(each)) for each in dice]


def _in_company(die: Evidence) -> Evidence:
    credible = die.ours or (die.plain and die.journey is Journey.BY_ITSELF)
    return replace(die, ours=credible, plain=credible, origin=Origin.AWAY if die.tumbled else die.origin)


def sighting_of(
    dice: Sequence[tuple[Face | None, Verdict]], number_thrown: int, usual: int
) -> Sighting | None:
    """They are one event. `usual` is how many dice this game is played with, or 0 if that isn't known.

    The sum is in doubt if a die was thrown and can't be found, or if one too many wasn't seen to be thrown.
    """
    faces = [face for face, verdict in dice if verdict is not Verdict.NOTHING]
    if all(verdict is not Verdict.THROW for _, verdict in dice):
        return MaybeThrow(faces[0]) if len(faces) == 1 and faces[0] is not None else None
    if usual and len(faces) > max(usual, number_thrown):
        faces = [
            face if said is Verdict.THROW else None for face, said in dice if said is not Verdict.NOTHING
        ]
    count = max(len(faces), number_thrown)
    if count == 1:
        return Throw(faces[0])
    read = sorted(face for face in faces if isinstance(face, int))
    return Throw(sum(read) if len(read) == count else None, (*read, *[None] * (count - len(read))))
