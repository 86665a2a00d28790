"""Which of the judge's opinions are dice, and what their pips show."""

from dataclasses import dataclass, replace

import numpy as np

from pi_companion.vision.dice.checking import chance_of_a_whole_die
from pi_companion.vision.dice.finding import THOROUGH, Candidate, Effort
from pi_companion.vision.dice.judging import Opinion, glance, opinions_of, study
from pi_companion.vision.dice.networks import PIPS
from pi_companion.vision.sightings import Face, Image, Point

# Chances of being a die at all.
_MAYBE_A_DIE, _PLAINLY_A_DIE = 0.62, 0.97
_ENOUGH_IF_EXPECTED, _ENOUGH_ALONE = 0.7, 0.85
# The same, as the checker has them.
_SOMETHING_ELSE, _A_WHOLE_DIE = 0.12, 0.4
_CHECKERS_SAY = 0.2  # So much of its doubt counts against a die that it has passed.
# Shares of that chance which go to one value.
_SURE_OF_VALUE, _CRISP = 0.8, 0.95
# Ratios of sides.
_ODD_SIZE = 1.5  # From a plain die's in the same picture.
_FAR_LARGER = 2.5  # A "die" so much larger than one within it is a tray of them.
# Distances between centres, in the larger one's sides.
_WITHIN, _SAME_DIE, SAME_FACE = 0.8, 0.7, 0.25
_NO_DIE = "may not be a die"


@dataclass(frozen=True)
class Die:
    """A die's top face. `value` is None if it can't be read with confidence, and `doubt` then says why."""

    centre: Point
    side: float
    value: Face | None
    confidence: float
    doubt: str = ""


def read_dice(image: Image, side: float | None = None, effort: Effort = THOROUGH) -> list[Die]:
    """The dice in a BGR picture, from left to right.

    `side` is a die's expected width in pixels. Giving it, to within a third, saves searching every size.
    """
    return whole_dice(image, find_faces(image, side, effort))


def find_faces(image: Image, side: float | None, effort: Effort) -> list[Die]:
    """Whatever looks like a die from close to."""
    studied = opinions_of(image, side, PIPS, effort)
    faces = _outermost(_no_huddles([each for each in studied if each.is_die > _MAYBE_A_DIE]))
    return sorted(map(_as_die, faces if side else _believable(faces)), key=lambda die: die.centre)


def face_again(image: Image, die: Die, side: float | None) -> list[Die]:
    """The face that is where this one was, if any. It takes a third of the time of a search."""
    studied = study(image, [Candidate(*die.centre, die.side)], side, PIPS)
    return [_as_die(each) for each in studied if each.is_die > _MAYBE_A_DIE]


def faces_beside(image: Image, die: Die, points: list[Point]) -> list[Die]:
    """Any other faces at these points. A look there mostly leads back to the die's own."""
    own = Candidate(*die.centre, die.side)

    def others(opinions: list[Opinion]) -> list[Opinion]:
        return [
            each
            for each in opinions
            if each.place.distance(own) > SAME_FACE * die.side
            or (die.value and _as_die(each).value not in (None, die.value))
        ]

    glanced = others(glance(image, [Candidate(*point, die.side) for point in points], PIPS))
    studied = others(study(image, [each.place for each in glanced], die.side, PIPS))
    return [_as_die(each) for each in studied if each.is_die > _MAYBE_A_DIE]


def whole_dice(image: Image, faces: list[Die]) -> list[Die]:
    """Leave out what is only part of a domino, a card or a pattern."""
    dice = []
    for face in faces:
        chance = chance_of_a_whole_die(image, Candidate(*face.centre, face.side))
        if chance >= _A_WHOLE_DIE:
            dice.append(replace(face, confidence=min(face.confidence, 1 - _CHECKERS_SAY * (1 - chance))))
        elif chance > _SOMETHING_ELSE:
            dice.append(replace(face, value=None, confidence=min(face.confidence, chance), doubt=_NO_DIE))
    return dice


def _as_die(opinion: Opinion) -> Die:
    second, best = (np.argsort(opinion.chances[1:])[-2:] + 1).tolist()
    place, doubt = opinion.place, ""
    if opinion.is_die < _ENOUGH_IF_EXPECTED:
        doubt = _NO_DIE
    elif opinion.clarity < _SURE_OF_VALUE:
        doubt = f"could be {best} or {second}"
    return Die((place.x, place.y), place.side, None if doubt else best, float(opinion.chances[best]), doubt)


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
