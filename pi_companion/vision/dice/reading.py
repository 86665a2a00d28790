"""Which of the judge's opinions are dice, and what their pips show."""

from dataclasses import dataclass

import numpy as np

from pi_companion.vision.dice.checking import chance_of_a_whole_die
from pi_companion.vision.dice.finding import THOROUGH, Candidate, Effort
from pi_companion.vision.dice.judging import Opinion, opinions_of, study
from pi_companion.vision.dice.networks import PIPS
from pi_companion.vision.sightings import Face, Image, Point

# Chances of being a die at all.
_MAYBE_A_DIE, _PLAINLY_A_DIE = 0.62, 0.97
_ENOUGH_IF_EXPECTED, _ENOUGH_ALONE = 0.7, 0.85
# The same, as the checker has them.
_SOMETHING_ELSE, _A_WHOLE_DIE = 0.12, 0.4
_LANDING_ODDS = 4  # Dominoes and cards are seldom thrown.
# Shares of that chance which go to one value.
_SURE_OF_VALUE, _CRISP = 0.8, 0.95
# Ratios of sides.
_ODD_SIZE = 1.5  # From a plain die's in the same picture.
_FAR_LARGER = 2.5  # A "die" so much larger than one within it is a tray of them.
# Distances between centres, in the larger one's sides.
_WITHIN, _SAME_DIE, _TOUCHING = 0.8, 0.7, 1.25


@dataclass(frozen=True)
class Die:
    """A die's top face. `value` is None if it can't be read with confidence, and `doubt` then says why."""

    centre: Point
    side: float
    value: Face | None
    confidence: float
    doubt: str = ""


def read_dice(
    image: Image, side: float | None = None, effort: Effort = THOROUGH, *, landed: bool = False
) -> list[Die]:
    """The dice in a BGR picture, from left to right.

    `side` is a die's expected width in pixels. Giving it, to within a third, saves searching every size.
    """
    studied = opinions_of(image, side, PIPS, effort)
    dice = _outermost(_no_huddles([each for each in studied if each.is_die > _MAYBE_A_DIE]))
    if side is None:
        dice = _believable(dice)
    return sorted(_checked(image, dice, _LANDING_ODDS if landed else 1), key=lambda die: die.centre)


def read_again(image: Image, die: Die, side: float | None, *, checked: bool) -> list[Die]:
    """The die that is where this one was, if any. It takes a third of the time of a search."""
    studied = study(image, [Candidate(*die.centre, die.side)], side, PIPS)
    opinions = [each for each in studied if each.is_die > _MAYBE_A_DIE]
    return [_as_die(each, 1) for each in opinions] if checked else _checked(image, opinions)


def _checked(image: Image, opinions: list[Opinion], odds: float = 1) -> list[Die]:
    """Leave out what is only part of a domino, a card or a pattern."""
    chances = {each.place: min(1, odds * chance_of_a_whole_die(image, each.place)) for each in opinions}
    # A die in a row is like half a domino. But neither half of a domino is plainly a die.
    plain = [place for place, chance in chances.items() if chance > _ENOUGH_ALONE]
    for place, chance in chances.items():
        if any(place.distance(other) < _TOUCHING * min(place.side, other.side) for other in plain):
            chances[place] = max(chance, _A_WHOLE_DIE)
    return [_as_die(each, chances[each.place]) for each in opinions if chances[each.place] > _SOMETHING_ELSE]


def _as_die(opinion: Opinion, chance: float) -> Die:
    second, best = (np.argsort(opinion.chances[1:])[-2:] + 1).tolist()
    confidence, doubt = float(opinion.chances[best]), ""
    if opinion.is_die < _ENOUGH_IF_EXPECTED or chance < _A_WHOLE_DIE:
        confidence, doubt = min(confidence, chance), "may not be a die"
    elif opinion.clarity < _SURE_OF_VALUE:
        doubt = f"could be {best} or {second}"
    return Die(
        (opinion.place.x, opinion.place.y), opinion.place.side, None if doubt else best, confidence, doubt
    )


def _no_huddles(opinions: list[Opinion]) -> list[Opinion]:
    """Five dice on a tray look like one large five. But a pip of a large die can look like a small one."""

    def holds(outer: Opinion, inner: Opinion) -> bool:
        large, small = outer.place, inner.place
        may_be_a_pip = inner.chances.argmax() == 1 and outer.is_die > _ENOUGH_ALONE
        return (
            _FAR_LARGER * small.side < large.side
            and small.distance(large) < _WITHIN * large.side
            and not may_be_a_pip
        )

    plain = [each for each in opinions if each.is_die > _PLAINLY_A_DIE]
    return [each for each in opinions if not any(holds(each, die) for die in plain)]


def _believable(opinions: list[Opinion]) -> list[Opinion]:
    """A search of every size meets far more likenesses. Only a plain die of the same size vouches for one."""
    sides = [each.place.side for each in opinions if each.is_die > _PLAINLY_A_DIE]
    if not sides:
        return [each for each in opinions if each.is_die > _ENOUGH_ALONE]
    return [
        each
        for each in opinions
        if any(1 / _ODD_SIZE < each.place.side / side < _ODD_SIZE for side in sides)
        and (each.is_die > _ENOUGH_ALONE or each.clarity > _CRISP)
    ]


def _outermost(opinions: list[Opinion]) -> list[Opinion]:
    """Drop what is only part of a die: one pip of it, or a side face."""
    kept: list[Opinion] = []
    for opinion in sorted(opinions, key=lambda each: -(each.is_die**4) * each.place.side**0.5):
        place = opinion.place
        if all(place.distance(other.place) > _SAME_DIE * max(place.side, other.place.side) for other in kept):
            kept.append(opinion)
    return kept
