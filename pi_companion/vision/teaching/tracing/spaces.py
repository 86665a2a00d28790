"""From a photo of the empty board and a finger's trace to the middle of each space."""

import itertools
import math
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import cv2
import numpy as np

from pi_companion.errors import UserError
from pi_companion.vision.pixels import Array, disc, fit_within
from pi_companion.vision.sightings import Image, Point
from pi_companion.vision.teaching.tracing.chain import Candidate, likeliest_chain
from pi_companion.vision.teaching.tracing.finger import STEP, Trace
from pi_companion.vision.teaching.tracing.outlines import Edges, Outline
from pi_companion.vision.teaching.tracing.patches import WITHIN_REACH, Patch, patches_along, usual_size

MOST_POINTS = 20_000
_LONGEST_TRACE = 100
"""In lengths of the photo."""
_SEARCH_SIDE = 1640
_SPACE_PIXELS = 44
"""The size to which spaces are scaled, once it is known."""
_SLACK = 1
"""Pixels by which an outline may miss its edge."""
_SMALLER, _LARGER = 0.62, 1.8
"""How far a tilted camera, or a grand start or finish, takes a space from the usual size."""
_CLEAR_FIT = 0.7
"""The share of its outline on edges that makes a space an example to the rest."""
_ODD_ONE_OUT = 0.15
"""How much worse than usual the other examples fit one that is no example after all."""
_TELLING_FIT = 0.62
"""The share of the usual fit from which a fit speaks for a space, and not against it."""
_EVIDENCE_OF_FIT = 11.0
_COST_OF_SIZE = 20.0
_UNEVEN_STEPS = 0.15
_UNSEEN = -2.0
"""The evidence for a space that only the gap between its neighbours speaks for."""
_EXAMPLES_TRIED = 4
_NO_SPACES = (
    "No spaces can be made out along that line. Draw through the middle of each, or mark them one by one."
)

Fit = TypeVar("Fit", float, Array)


@dataclass(frozen=True, eq=False)
class _Space:
    """A patch that may well be a space."""

    centre: Array
    size: float
    outline: Outline
    fit: float
    place: int

    def overlaps(self, other: "_Space") -> bool:
        return math.dist(self.centre, other.centre) < 0.35 * (self.size + other.size)

    def is_a_picture_on(self, other: "_Space") -> bool:
        in_its_middle = math.dist(self.centre, other.centre) < 0.2 * other.size
        return in_its_middle and other.size > 1.12 * self.size and other.fit > self.fit - _ODD_ONE_OUT


def find_spaces(image: Image, drawn: Sequence[Point]) -> list[Point]:
    """The spaces that a finger passed through, in order. Raises UserError if there seem to be none."""
    points = _checked(image, drawn)
    picture, scale = fit_within(image, _SEARCH_SIDE)
    trace = Trace(points * scale)
    patches = patches_along(picture, trace)
    size = usual_size(patches, trace)
    if size is None:
        raise UserError(_NO_SPACES)

    zoom = min(_SPACE_PIXELS / size, 1.5)
    picture = np.asarray(cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA), np.uint8)
    trace = Trace(points * scale * zoom).steadied(0.1 * size * zoom)
    edges = Edges(picture, _SLACK, margin=3 * _SPACE_PIXELS)
    fitting = [patch for patch in patches if _SMALLER < patch.size / size < _LARGER]
    plain = _without_repeats([space for patch in fitting for space in _as_spaces(patch, zoom, edges, trace)])
    chain = likeliest_chain(list(_Search(plain, edges, trace).candidates()), trace)

    centres = np.clip(np.array(_each_once(chain)) / (scale * zoom), 0, image.shape[1::-1])
    if len(centres) < 2:
        raise UserError(_NO_SPACES)
    return [(round(x, 1), round(y, 1)) for x, y in centres.tolist()]


def _checked(image: Image, drawn: Sequence[Point]) -> Array:
    """A finger may slip over the photo's edge, but a trace that is mostly outside is of another photo."""
    if not 2 <= len(drawn) <= MOST_POINTS:
        raise UserError(
            "A trace needs from 2 to {most} points, and this has {number}.",
            most=f"{MOST_POINTS:,}",
            number=f"{len(drawn):,}",
        )
    height, width = image.shape[:2]
    points: Array = np.clip(np.array(drawn, float), 0, (width, height))
    if (points != drawn).any(axis=1).mean() > 0.25:
        raise UserError(
            "Much of the trace is outside the {width} by {height} photo.", width=width, height=height
        )
    if np.linalg.norm(np.diff(points, axis=0), axis=1).sum() > _LONGEST_TRACE * max(width, height):
        raise UserError("That line is far too long. Draw along the path once.")
    return points


def _as_spaces(patch: Patch, zoom: float, edges: Edges, trace: Trace) -> Iterator[_Space]:
    """Once for each time that the trace passes it."""
    centre, size = patch.centre * zoom, patch.size * zoom
    polygons = (patch.hull, patch.rim) if patch.solidity > 0.8 else (patch.hull,)
    outlines = [Outline.around(polygon * zoom) for polygon in polygons]
    fits = [edges.fit(outline, centre).item() for outline in outlines]
    for place in trace.passes(centre, WITHIN_REACH * size):
        yield _Space(centre, size, outlines[int(np.argmax(fits))], max(fits), place)


def _without_repeats(spaces: Sequence[_Space]) -> list[_Space]:
    """The best fit of each patch that was found at several levels."""
    best = {}
    for space in sorted(spaces, key=lambda space: space.fit):
        best[tuple(np.rint([*space.centre / 4, space.size / 4, space.place / 10]))] = space
    return list(best.values())


def _each_once(chain: Sequence[Candidate]) -> list[Array]:
    """A finger may cross its own line, or come round to the start again."""
    centres: list[Array] = []
    for space in chain:
        if not centres or np.linalg.norm(centres - space.centre, axis=1).min() > 0.4 * space.pitch:
            centres.append(space.centre)
    return centres


class _Search:
    """Looks all along the trace for what is like the plainest spaces nearby."""

    def __init__(self, plain: Sequence[_Space], edges: Edges, trace: Trace) -> None:
        self._plain, self._edges, self._trace = plain, edges, trace
        self._examples = _Examples(_clearest(plain))
        # Scenery has clear patches too, but they are unlike each other.
        likeness = [self._fit_of_others(example) for example in self._examples.spaces]
        self._usual_fit = float(np.percentile(likeness, 60))
        alike = np.array(likeness) >= min(self._usual_fit - _ODD_ONE_OUT, sorted(likeness)[-2])
        self._examples = _Examples(list(itertools.compress(self._examples.spaces, alike)))
        self._sizes_a_step = self._examples.sizes_a_step()

    def candidates(self) -> Iterator[Candidate]:
        for space in self._plain:
            yield self._candidate(space.centre, space.place, self._evidence_for(space))
        points, smallest = self._trace.points, min(example.size for example in self._examples.spaces)
        for place in range(0, len(points), max(1, round(smallest / 8 / STEP))):
            yield self._candidate(points[place], place, _UNSEEN)
        for place in np.linspace(0, len(points) - 1, round(self._trace.length / smallest * 1.3) + 2):
            yield from self._likenesses(round(place))

    def _evidence_for(self, space: _Space) -> float:
        """The start and the finish are often larger than the rest, and of another shape."""
        ratio = space.size / self._examples.size_at(space.centre)
        from_an_end = min(math.dist(space.centre, end) for end in self._trace.points[[0, -1]])
        if ratio > 1 and from_an_end < space.size / 2:
            return self._evidence(space.fit)
        fit = (space.fit + self._fit_of_others(space)) / 2
        return self._evidence(fit) - _COST_OF_SIZE * math.log(ratio) ** 2

    def _likenesses(self, place: int) -> Iterator[Candidate]:
        here = np.rint(self._trace.points[place])
        size = self._examples.size_at(here)
        reach = round(0.6 * size)
        outlines = self._outlines_for(place, self._examples.nearest(here, _EXAMPLES_TRIED))
        fits = np.max([self._edges.fit(outline, here, reach) for outline in outlines], axis=0)
        smooth = cv2.GaussianBlur(fits, (0, 0), 1)
        peaks = (smooth == cv2.dilate(smooth, disc(round(size / 6)))) & (self._evidence(fits) > _UNSEEN)
        for row, column in np.argwhere(peaks[1:-1, 1:-1]) + 1:
            centre = here + np.array([column, row]) - reach
            for passing in self._trace.passes(centre, WITHIN_REACH * size):
                yield self._candidate(centre, passing, self._evidence(fits[row, column]))

    def _fit_of_others(self, space: _Space) -> float:
        """How well the shape of some other space fits this one."""
        nearest = self._examples.nearest(space.centre, _EXAMPLES_TRIED + 1)
        others = [other for other in nearest if not space.overlaps(other)] or nearest
        outlines = self._outlines_for(space.place, others, space.size)
        return max(float(self._edges.fit(outline, space.centre, reach=2).max()) for outline in outlines)

    def _outlines_for(self, place: int, examples: Sequence[_Space], size: float = 0) -> Iterator[Outline]:
        """Spaces may keep their direction, as in a grid, or turn with the path. `size` replaces their own."""
        for example in examples:
            outline = example.outline.scaled(size / example.size) if size else example.outline
            yield outline
            here, there = (self._trace.heading(at, example.size) for at in (place, example.place))
            yield outline.turned(here - there)

    def _evidence(self, fit: Fit) -> Fit:
        return _EVIDENCE_OF_FIT * (fit / self._usual_fit - _TELLING_FIT)

    def _candidate(self, centre: Array, place: int, evidence: float) -> Candidate:
        size = self._examples.size_at(centre)
        return Candidate(centre, place, size, self._sizes_a_step * size, evidence)


class _Examples:
    """The spaces that the rest are judged by, in order along the trace."""

    def __init__(self, spaces: Sequence[_Space]) -> None:
        if len(spaces) < 2:
            raise UserError(_NO_SPACES)
        self.spaces = sorted(spaces, key=lambda space: space.place)
        self._centres = np.array([space.centre for space in self.spaces])

    def nearest(self, point: Array, count: int) -> list[_Space]:
        return [self.spaces[index] for index in np.argsort(np.hypot(*(self._centres - point).T))[:count]]

    def size_at(self, point: Array) -> float:
        return statistics.median(space.size for space in self.nearest(point, 7))

    def sizes_a_step(self) -> float:
        """The shortest common step. Longer ones pass over spaces that are no example."""
        steps = np.linalg.norm(np.diff(self._centres, axis=0), axis=1)
        steps /= [self.size_at(centre) for centre in self._centres[1:]]
        alike = abs(np.log(steps[:, None] / steps)) < _UNEVEN_STEPS
        common = steps[alike.sum(axis=1) >= 0.5 * alike.sum(axis=1).max()]
        return float(np.median(common[common < 1.5 * common.min()]))


def _clearest(plain: Sequence[_Space]) -> list[_Space]:
    """Of those that overlap, only one. A space goes before the picture on it."""
    clear = [space for space in plain if space.fit > _CLEAR_FIT]
    clearest: list[_Space] = []
    for space in sorted(clear, key=lambda space: space.fit, reverse=True):
        if not any(map(space.overlaps, clearest)) and not any(map(space.is_a_picture_on, clear)):
            clearest.append(space)
    return clearest
