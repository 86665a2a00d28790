"""The second look: whether each candidate is a die, where exactly its top face is, and what that shows."""

import math
from dataclasses import dataclass, replace

import numpy as np

from pi_companion.vision.dice.finding import THOROUGH, Candidate, Effort, find_candidates
from pi_companion.vision.dice.networks import DieNetworks, cut_out, judge_input
from pi_companion.vision.network import Floats, Network
from pi_companion.vision.sightings import Image

_WORTH_A_CLOSER_LOOK = 0.1
"""A chance of being a die."""
_LEEWAY = 1.12
"""The ratio by which a die may differ from the expected size."""
_VIEWS = [(0.0, 1.1), (0.8, 1.0), (2.0, 1.2), (3.6, 1.1)]
"""The turn, in radians, and the zoom of each closer look. Their disagreement is what doubt is."""


@dataclass(frozen=True)
class Opinion:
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


def opinions_of(
    image: Image, side: float | None, networks: DieNetworks, effort: Effort = THOROUGH
) -> list[Opinion]:
    """One for each thing that may be a die. `side` is the expected width, if that is known."""
    hopeful = glances_at(image, side, networks, effort)
    return study(image, [each.place for each in hopeful], side, networks)


def study(image: Image, places: list[Candidate], side: float | None, networks: DieNetworks) -> list[Opinion]:
    """A close look at each place."""
    return _judge(networks.judge, image, [_held_to(side, place) for place in places], _VIEWS)


def glances_at(
    image: Image, side: float | None, networks: DieNetworks, effort: Effort = THOROUGH
) -> list[Opinion]:
    """A `glance` at each likely place."""
    if not image.size:
        return []
    places = [_held_to(side, place) for place in find_candidates(image, side, networks.finder, effort)]
    return glance(image, places, networks)


def glance(image: Image, places: list[Candidate], networks: DieNetworks) -> list[Opinion]:
    """One quick look at each place. Gives those that are worth a closer one."""
    glanced = _judge(networks.judge, image, places, _VIEWS[:1])
    return _apart([each for each in glanced if each.is_die > _WORTH_A_CLOSER_LOOK])


def _held_to(side: float | None, place: Candidate) -> Candidate:
    """Left to grow, the view of a white die would take in the pale space that it lies on."""
    return replace(place, side=min(max(place.side, side / _LEEWAY), side * _LEEWAY)) if side else place


def _judge(
    judge: Network, image: Image, places: list[Candidate], views: list[tuple[float, float]]
) -> list[Opinion]:
    """Average the judge's answers over the views, and move each place to where it says the die is."""
    if not places:
        return []
    crops = [cut_out(image, at.x, at.y, at.side * zoom, turn) for at in places for turn, zoom in views]
    answers = judge(np.ascontiguousarray(judge_input(np.stack(crops)))).reshape(len(places), len(views), -1)
    odds = np.exp(answers[..., :7] - answers[..., :7].max(2, keepdims=True))
    chances = (odds / odds.sum(2, keepdims=True)).mean(1)
    turns, zooms = np.array(views).T
    shifts = ((answers[..., 7] + 1j * answers[..., 8]) * np.exp(1j * turns) * zooms).mean(1)
    growths = (answers[..., 9] + np.log(zooms)).mean(1)
    return [
        Opinion(
            Candidate(at.x + shift.real * at.side, at.y + shift.imag * at.side, at.side * math.exp(growth)),
            chance,
        )
        for at, shift, growth, chance in zip(places, shifts.tolist(), growths.tolist(), chances, strict=True)
    ]


def _apart(opinions: list[Opinion]) -> list[Opinion]:
    """One opinion for each thing: the surest."""
    kept: list[Opinion] = []
    for opinion in sorted(opinions, key=lambda each: -each.is_die):
        if not any(opinion.place.repeats(other.place) for other in kept):
            kept.append(opinion)
    return kept
