"""What stands on a board, whoever it belongs to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from pi_companion.vision.board.changes import Changes
from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.board.pose import Pose
from pi_companion.vision.pieces import network
from pi_companion.vision.pieces.backdrop import Backdrop
from pi_companion.vision.pieces.colour_patches import patches_of
from pi_companion.vision.pieces.looks import Look
from pi_companion.vision.pieces.network import SPOTTER, SPOTTER_PITCH, STRIDE, spotter_input
from pi_companion.vision.pieces.tints import Tints
from pi_companion.vision.pixels import Array, window
from pi_companion.vision.sightings import Point

_SQUARE = STRIDE * PITCH / SPOTTER_PITCH
"""Chart pixels to one of the network's squares."""
# Chances of being a piece.
_FAINTEST = 0.12  # The least that is worth naming.
_BY_COLOUR = 0.4  # Of a whole patch of a piece's colour.
_LIKELY, _PLAIN = 0.5, 0.6
_BEYOND_DOUBT = 0.95
_SURE_IF_CENTRED = 0.75  # A head is seldom seen in the very middle of a space.
_IF_IT_MAY_BE_A_TOP = 0.3
"""The share of its chance that a spot keeps, if it is where another's head would be seen."""
_FOUND = 2.2
"""The distance from a look within which a spot needs no second opinion."""
_HINT = -2.5
"""The log-odds of a foot that the network must see near a patch of colour. Glare on print gets less."""
_UNCOVERED = 0.25
"""The share of its surroundings that may be under a hand, for a patch of colour not to be part of it."""
_NO_FOOT = -3.0
"""The log-odds of a foot below which a space may be called bare."""
_SHADED = 0.5
"""The share of a bare space that a neighbour's head or shadow may alter."""
_USUAL_DOUBT = 1.68
"""The spotter's, of a piece that stands alone in good light."""
_SLANTED, _TALLEST = 0.45, 6.0
"""The tangent of the slant from which a piece's head is clear of its foot, and its height in radii."""
_APART = 1.25
"""Two feet nearer than this many radii are one piece's."""
_WITHIN_A_DIE = 0.75
"""In die sides."""
# In steps between spaces.
ON_A_SPACE, OFF_THE_PATH = 0.45, 0.72
MIDDLE = 0.35  # The middle of a space reaches this far.
_CENTRED = 0.15
_NEARBY = 0.55
_ROOMY_ENDS = 0.1  # The start and the finish are often larger, and crowded.
_RADII = 0.08, 0.7  # The smallest and largest piece.

_Disc = tuple[Array, float]
"""A chart point, and a reach around it."""


@dataclass(frozen=True, eq=False)
class Spot:
    """Something that may be a piece. `foot` is the middle of its base, on the chart."""

    foot: Array
    chance: float
    looks: tuple[Look, ...]
    """As it is seen, and as it would be if its colours have faded as the board's have."""
    space: int
    """The nearest."""
    astray: float
    """How far from that space's middle it is, in steps between spaces."""
    lead: float
    """By how many steps the next space is further."""
    colour_doubt: float = 1.0
    """How many times further out than usual its colour may be, as in glare, in a crowd or in another room."""
    may_be_print: bool = False
    """It is too faint to be believed but for its colour, and the empty board has that colour there."""

    @property
    def is_on_the_path(self) -> bool:
        return self.astray < OFF_THE_PATH

    def distance(self, look: Look) -> float:
        if look not in self._distances:
            self._distances[look] = min(look.distance(own) for own in self.looks)
        return self._distances[look]

    @cached_property
    def _distances(self) -> dict[Look, float]:
        """A spot is named again whenever a hand passes."""
        return {}


class Survey:
    """The spotter's view of a board, or of part of one. With `backwards`, of the empty board instead."""

    def __init__(self, changes: Changes, *, backwards: bool = False) -> None:
        self._changes, self.pose = changes, changes.pose
        size = tuple(side * SPOTTER_PITCH // PITCH for side in changes.seen.shape[1::-1])
        # What the camera can't see is taken to be unchanged.
        shown = cv2.copyTo(
            changes.seen, cv2.bitwise_and(changes.in_view, changes.known), changes.expected.copy()
        )
        seen, empty = (cv2.resize(picture, size) for picture in (shown, changes.expected))
        lean = cv2.resize(changes.leans, size)
        self._answers = SPOTTER(spotter_input(*((empty, seen) if backwards else (seen, empty)), lean)[None])[
            0
        ]

    def covered(self, point: Array, reach: float) -> float:
        """The share of the board within `reach` of a chart point that a hand or the like hides."""
        around = self._answers[network.COVERED][
            window((point - self._changes.corner) / _SQUARE, reach / _SQUARE)
        ]
        return float(np.mean(around > 0)) if around.size else 0.0

    def is_bare(self, point: Array) -> bool:
        """Whether the space at this chart point looks as it does on the empty board."""
        changes, point = self._changes, point - self._changes.corner
        middle, squares = window(point, MIDDLE * PITCH), window(point / _SQUARE, MIDDLE * PITCH / _SQUARE)
        return bool(
            changes.in_view[middle].all()
            and self._answers[network.FOOT][squares].max() < _NO_FOOT
            and changes.altered[middle].mean() < _SHADED
        )

    def spots(self, dice: Iterable[tuple[Point, float]] = (), sought: Iterable[Look] = ()) -> list[Spot]:
        """The likeliest first. `dice` holds the centre and side of each die in the picture.

        Any `sought` look that the network doesn't find is looked for by its colour too.
        """
        under_dice = _under(dice, self.pose)
        spots = self._by_shape(under_dice)
        # A plain piece that has some of another's colour is still itself.
        taken = under_dice + [
            (spot.foot, spot.looks[0].radius * PITCH) for spot in spots if spot.chance > _PLAIN
        ]
        for look in sought:
            if not any(
                spot.is_on_the_path and spot.chance > _BY_COLOUR and spot.distance(look) < _FOUND
                for spot in spots
            ):
                spots += [spot for spot in self._by_colour(look) if _is_clear_of(taken, spot)]
        return spots

    def _by_shape(self, taken: list[_Disc]) -> list[Spot]:
        chances = 1 / (1 + np.exp(-self._answers[network.FOOT].clip(-20, 20)))
        smooth = cv2.GaussianBlur(chances, (3, 3), 0)
        # Smoothing steadies a faint peak, but runs two likely ones together.
        peaks = np.argwhere(_peaks_of(smooth, _FAINTEST / 3) | _peaks_of(chances, _LIKELY))
        found = (
            self._spot_at(row, column, chances)
            for row, column in peaks.tolist()
            if chances[window((column, row), 1)].max() > _FAINTEST
        )
        spots: list[Spot] = []
        for spot in sorted(found, key=lambda spot: -spot.chance):
            if spot.chance > _FAINTEST and _is_clear_of(taken, spot):
                taken = [*taken, (spot.foot, _APART * spot.looks[0].radius * PITCH)]
                sure = spot.chance > (_SURE_IF_CENTRED if spot.astray < _CENTRED else _BEYOND_DOUBT)
                may_be_a_top = not sure and any(self._leans_over(each, spot) for each in spots)
                spots.append(
                    replace(spot, chance=_IF_IT_MAY_BE_A_TOP * spot.chance) if may_be_a_top else spot
                )
        return spots

    def _leans_over(self, piece: Spot, other: Spot) -> bool:
        """Whether the head of a tall piece would be seen just where the other seems to stand."""
        lean, radius = self._changes.lean_at(piece.foot), piece.looks[0].radius * PITCH
        slope = float(np.hypot(*lean))
        if slope < _SLANTED:
            return False
        along, aside = np.array([lean, (-lean[1], lean[0])]) @ (other.foot - piece.foot) / slope
        return bool(0 < along < _TALLEST * radius * slope and abs(aside) < radius)

    def _by_colour(self, look: Look) -> Iterator[Spot]:
        corner = self._changes.corner
        for foot, strength in patches_of(self._tints, look, self._changes.under_camera - corner):
            something_there = (
                self._answers[network.FOOT][window(foot / _SQUARE, _NEARBY * PITCH / _SQUARE)].max() > _HINT
            )
            if something_there and self.covered(foot + corner, PITCH) < _UNCOVERED:
                chance = self._backdrop.discounted(_BY_COLOUR * strength, foot, look.radius)
                if chance > _FAINTEST:
                    yield self._on_its_space(foot + corner, chance, (look,))

    @cached_property
    def _backdrop(self) -> Backdrop:
        squares = np.argwhere(self._answers[network.FOOT] > 0)[:, ::-1]
        return Backdrop(self._changes, (squares + 0.5) * _SQUARE)

    @cached_property
    def _tints(self) -> Tints:
        return Tints(self._changes)

    def _spot_at(self, row: int, column: int, chances: Array) -> Spot:
        """The squares around a peak each have a say, in step with how sure they are."""
        rows, columns = window((column, row), 1)
        weights = chances[rows, columns]
        answers = self._answers[:, rows, columns].copy()
        answers[network.OFFSET] += np.indices(weights.shape)[::-1]
        mean = (answers * weights).sum(axis=(1, 2)) / weights.sum()
        foot = (mean[network.OFFSET] + (columns.start + 0.5, rows.start + 0.5)) * _SQUARE - 0.5
        radius = float(np.clip(network.USUAL_RADIUS * np.exp(mean[network.RADIUS]), *_RADII))
        colour = network.colour_from(mean[network.COLOUR])
        doubt = max(1.0, float(np.exp(mean[network.COLOUR_DOUBT])) / _USUAL_DOUBT)
        doubt *= self._backdrop.colour_doubt(foot)
        chance = self._backdrop.discounted(float(weights.max()), foot, radius)
        looks = Look(colour, radius), Look(self._backdrop.unfaded(colour), radius)
        spot = self._on_its_space(foot + self._changes.corner, chance, looks)
        like_print = (
            chance <= _BY_COLOUR and looks[0].distance(self._backdrop.print_under(foot, radius)) < _FOUND
        )
        return replace(spot, colour_doubt=doubt, may_be_print=like_print)

    def _on_its_space(self, foot: Array, chance: float, looks: tuple[Look, ...]) -> Spot:
        steps = self._changes.chart.steps_to(foot)
        nearest, second = np.argsort(steps)[:2].tolist()
        room = _ROOMY_ENDS if nearest in self._changes.chart.ends else 0
        astray, lead = float(steps[nearest] - room), float(steps[second] - steps[nearest])
        return Spot(foot, chance, looks, nearest, astray, lead)


def spaces_near(dice: Iterable[tuple[Point, float]], pose: Pose) -> Array:
    """True for each space where one of these dice could hide a piece."""
    near = np.zeros(len(pose.spaces), bool)
    for middle, reach in _under(dice, pose):
        near |= np.hypot(*(pose.chart.spaces - middle).T) < reach + MIDDLE * PITCH / 2
    return near


def _under(dice: Iterable[tuple[Point, float]], pose: Pose) -> list[_Disc]:
    return [
        (pose.to_chart(np.array([centre]))[0], _WITHIN_A_DIE * side / pose.scale) for centre, side in dice
    ]


def _is_clear_of(discs: Iterable[_Disc], spot: Spot) -> bool:
    return all(np.hypot(*(spot.foot - middle)) > reach for middle, reach in discs)


def _peaks_of(chances: Array, least: float) -> Array:
    return np.asarray((chances == cv2.dilate(chances, np.ones((3, 3), np.uint8))) & (chances > least))
