"""The second look: whether each candidate is a die, and what its top face shows."""

import math
from dataclasses import dataclass, replace

import numpy as np

from pi_companion.vision.dice.finding import Candidate, find_candidates
from pi_companion.vision.dice.networks import JUDGE, cut_out, judge_input
from pi_companion.vision.network import Floats
from pi_companion.vision.sightings import Image, Point

# Chances of being a die at all.
_WORTH_A_CLOSER_LOOK, _MAYBE_A_DIE, _PLAINLY_A_DIE = 0.1, 0.62, 0.97
_ENOUGH_IF_EXPECTED, _ENOUGH_ALONE = 0.7, 0.85
# Shares of that chance which go to one value.
_SURE_OF_VALUE, _CRISP = 0.8, 0.95
# Ratios of sides.
_LEEWAY = 1.12  # From the expected size.
_ODD_SIZE = 1.5  # From a plain die's in the same picture.
_FAR_LARGER = 2.5  # A "die" so much larger than one within it is a tray of them.
# Distances between centres, in the larger one's sides.
_WITHIN, _SAME_DIE = 0.8, 0.7
_VIEWS = [(0.0, 1.1), (0.8, 1.0), (2.0, 1.2), (3.6, 1.1)]
"""The turn, in radians, and the zoom of each closer look. Their disagreement is what doubt is."""


@dataclass(frozen=True)
class Die:
    """A die's top face. `value` is None if it can't be read with confidence, and `doubt` then says why."""

    centre: Point
    side: float
    value: int | None
    confidence: float
    doubt: str = ""


def read_dice(image: Image, side: float | None = None) -> list[Die]:
    """The dice in a BGR picture, from left to right.

    `side` is a die's expected width in pixels. Giving it, to within a third, saves searching every size.
    """
    if not image.size:
        return []
    glanced = _judge(image, [_held_to(side, place) for place in find_candidates(image, side)], _VIEWS[:1])
    hopeful = _apart([each for each in glanced if each.is_die > _WORTH_A_CLOSER_LOOK])
    studied = _judge(image, [_held_to(side, each.place) for each in hopeful], _VIEWS)
    dice = _outermost(_no_huddles([each for each in studied if each.is_die > _MAYBE_A_DIE]))
    if side is None:
        dice = _believable(dice)
    return sorted((each.as_die() for each in dice), key=lambda die: die.centre)


@dataclass(frozen=True)
class _Opinion:
    place: Candidate
    chances: Floats
    """Of no die, and of 1 to 6."""

    @property
    def is_die(self) -> float:
        return 1 - float(self.chances[0])

    @property
    def clarity(self) -> float:
        """The chance of the likeliest value, if it is a die."""
        return float(self.chances[1:].max()) / self.is_die

    def as_die(self) -> Die:
        second, best = (np.argsort(self.chances[1:])[-2:] + 1).tolist()
        confidence, doubt = float(self.chances[best]), ""
        if self.is_die < _ENOUGH_IF_EXPECTED:
            doubt = "may not be a die"
        elif self.clarity < _SURE_OF_VALUE:
            doubt = f"could be {best} or {second}"
        return Die((self.place.x, self.place.y), self.place.side, None if doubt else best, confidence, doubt)


def _held_to(side: float | None, place: Candidate) -> Candidate:
    """Left to grow, the view of a white die would take in the pale space that it lies on."""
    return replace(place, side=min(max(place.side, side / _LEEWAY), side * _LEEWAY)) if side else place


def _judge(image: Image, places: list[Candidate], views: list[tuple[float, float]]) -> list[_Opinion]:
    """Average the judge's answers over the views, and move each place to where it says the die is."""
    if not places:
        return []
    crops = [cut_out(image, at.x, at.y, at.side * zoom, turn) for at in places for turn, zoom in views]
    answers = JUDGE(np.ascontiguousarray(judge_input(np.stack(crops)))).reshape(len(places), len(views), -1)
    odds = np.exp(answers[..., :7] - answers[..., :7].max(2, keepdims=True))
    chances = (odds / odds.sum(2, keepdims=True)).mean(1)
    turns, zooms = np.array(views).T
    shifts = ((answers[..., 7] + 1j * answers[..., 8]) * np.exp(1j * turns) * zooms).mean(1)
    growths = (answers[..., 9] + np.log(zooms)).mean(1)
    return [
        _Opinion(
            Candidate(at.x + shift.real * at.side, at.y + shift.imag * at.side, at.side * math.exp(growth)),
            chance,
        )
        for at, shift, growth, chance in zip(places, shifts.tolist(), growths.tolist(), chances, strict=True)
    ]


def _apart(opinions: list[_Opinion]) -> list[_Opinion]:
    """One opinion for each thing: the surest."""
    kept: list[_Opinion] = []
    for opinion in sorted(opinions, key=lambda each: -each.is_die):
        if not any(opinion.place.repeats(other.place) for other in kept):
            kept.append(opinion)
    return kept


def _no_huddles(opinions: list[_Opinion]) -> list[_Opinion]:
    """Five dice on a tray look like one large five. But a pip of a large die can look like a small one."""

    def holds(outer: _Opinion, inner: _Opinion) -> bool:
        large, small = outer.place, inner.place
        may_be_a_pip = inner.chances.argmax() == 1 and outer.is_die > _ENOUGH_ALONE
        return (
            _FAR_LARGER * small.side < large.side
            and small.distance(large) < _WITHIN * large.side
            and not may_be_a_pip
        )

    plain = [each for each in opinions if each.is_die > _PLAINLY_A_DIE]
    return [each for each in opinions if not any(holds(each, die) for die in plain)]


def _believable(opinions: list[_Opinion]) -> list[_Opinion]:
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


def _outermost(opinions: list[_Opinion]) -> list[_Opinion]:
    """Drop what is only part of a die: one pip of it, or a side face."""
    kept: list[_Opinion] = []
    for opinion in sorted(opinions, key=lambda each: -(each.is_die**4) * each.place.side**0.5):
        place = opinion.place
        if all(place.distance(other.place) > _SAME_DIE * max(place.side, other.place.side) for other in kept):
            kept.append(opinion)
    return kept
