"""Finds a board in a picture: a rough pose from matched features, made exact by following landmarks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from pi_companion.vision.board.chart import PITCH, Chart, likeness_when_slid, relief_of
from pi_companion.vision.board.features import Features, Overview
from pi_companion.vision.board.pose import Pose, bend_terms
from pi_companion.vision.board.symmetry import better_way_round
from pi_companion.vision.pixels import Array, Window, project, shrink
from pi_companion.vision.sightings import Image
from pi_companion.vision.stages import HEAVY, Stages, finish

# Correlations of the picture's relief with the chart's.
PLAUSIBLE = 0.4  # Pieces, a hand and low sun together bring a true fit down to this.
_HOPELESS = 0.15  # After a round of refining.
_WORTH_SLIDING = 0.3  # It may be the right board, a space off.
_NO_REPEAT = 0.92  # A fit that is a space off loses more than this at the edges.
_CERTAIN = 0.75  # No other way of looking is worth trying.
_CLEAR_LEAD = 0.02  # Over the same board a space or two further on.

_FEWEST_POINTS = 10
_ROUNDS = 5
_EXACT = 0.5
"""Chart pixels. Once most landmarks are this near, another round gains nothing."""
_LANDMARK_SLACK = 3
"""Chart pixels by which a lens or a fold may move a landmark from the flat fit."""
_BEND_STIFFNESS = 0.05
"""In landmarks. It holds the bend at nothing where there are none."""
_SAME_FIT = 0.3 * PITCH
_LEAST_IN_VIEW = 0.4
"""The share of the board that the picture must show."""
_STEEPEST = 0.3
"""The least ratio of the nearest corner's distance to the furthest's."""
_AREAS = 0.03, 400
"""The least and most picture pixels to a chart pixel."""
_FEATURE_SLACK = 1 / 200
"""How far a matched feature may lie from the fit, as a share of the picture's longer side."""
_NUDGE = 2 * PITCH
"""How far from a guess the board is looked for by its pattern alone."""
_SPINS = range(-45, 45, 5)
_ROUGH_POSES = 3
"""A repeating pattern supports several, and the table around a pushed board supports its own."""


@dataclass(frozen=True)
class Fit:
    pose: Pose
    match: float
    """How well the picture then matches the board, from 0 to 1."""
    merit: float = 0.0
    """The same, counting the board's edge and surroundings. That is what tells a fit from one a space off."""

    def agrees_with(self, pose: Pose) -> bool:
        return bool(
            np.median(np.linalg.norm(pose.spaces - self.pose.spaces, axis=1)) < _SAME_FIT * pose.scale
        )


class Search:
    """Looks for boards in one picture, describing the picture only once."""

    def __init__(self, image: Image) -> None:
        self._image = image
        self._features: dict[bool, Features] = {}
        self.thorough = True
        """Whether to go on to the features that bear a slant, which take several times as long."""

    def find(self, chart: Chart, guess: Pose | None = None) -> tuple[Pose, float] | None:
        """The board's pose and how well the picture then matches it, from 0 to 1. `guess` is tried first."""
        fit = finish(self.finding(chart, guess))
        return (fit.pose, fit.match) if fit else None

    def finding(self, chart: Chart, guess: Pose | None = None) -> Stages[Fit | None]:
        """`find`, a stage at a time."""
        best = yield from self._best_of(self._near(guess) if guess else ())
        usually_mirrored = bool(guess and guess.mirrored)
        for blobs in (False, True) if self.thorough else (False,):
            for mirrored in (usually_mirrored, not usually_mirrored):
                if best is None or best.match < _CERTAIN:
                    matches = yield from self._matches(chart, blobs=blobs, mirrored=mirrored)
                    tolerance = max(self._image.shape) * _FEATURE_SLACK
                    best = yield from self._best_of(_agreed_poses(chart, *matches, tolerance, mirrored), best)
        if guess and chart.symmetries and (best is None or best.match < PLAUSIBLE):
            best = yield from self._best_of([(yield from self._spun(guess))], best)
        if best is None or best.match < _WORTH_SLIDING:
            return None
        best, lead = yield from self._best_among_repeats(best)
        best = yield from self.turning(best)
        vouched_for = lead > _CLEAR_LEAD or (guess is not None and best.agrees_with(guess))
        return best if best.match >= PLAUSIBLE and vouched_for else None

    def refining(self, pose: Pose, rounds: int = _ROUNDS) -> Stages[Fit]:
        """Follow the chart's landmarks into the flattened picture, and fit the pose to where they are."""
        chart = pose.chart
        relief = relief_of(pose.flatten(self._image))
        for _ in range(rounds):
            yield HEAVY
            source, moved = _followed(chart.relief, relief, chart.landmarks)
            if len(source) and np.percentile(np.linalg.norm(moved - source, axis=1), 75) < _EXACT:
                break
            if (better := _fit_pose(pose, source, pose.to_picture(moved))) is None:
                return Fit(pose, 0.0)
            settled = np.abs(better.spaces - pose.spaces).max() < _EXACT * pose.scale
            pose, relief = better, relief_of(better.flatten(self._image))
            if settled or _correlation(chart.relief, relief, chart.board) < _HOPELESS:
                break
        yield HEAVY
        in_view = pose.in_view(self._image)
        if np.count_nonzero(chart.board & in_view) < _LEAST_IN_VIEW * cv2.countNonZero(chart.board):
            return Fit(pose, 0.0)
        match, wide = (
            _correlation(chart.relief, relief, mask & in_view) for mask in (chart.board, chart.known)
        )
        return Fit(pose, match, (match + wide) / 2)

    def turning(self, fit: Fit) -> Stages[Fit]:
        """A fit goes by edges alone, so it may be a quarter turn out. This puts that right by the colours."""
        turned = better_way_round(self._image, fit.pose)
        return (yield from self.refining(turned)) if turned else fit

    def _best_of(self, rough_poses: Iterable[Pose], best: Fit | None = None) -> Stages[Fit | None]:
        """A board that looks much the same in a mirror is taken to be the way round that was tried first."""
        for rough in rough_poses:
            yield None
            fit = yield from self.refining(rough)
            if fit.match >= _WORTH_SLIDING:
                fit = yield from self.turning(fit)
            if best is None or fit.merit > best.merit + _CLEAR_LEAD * (
                fit.pose.mirrored != best.pose.mirrored
            ):
                best = fit
            if best.match >= _CERTAIN:
                break
        return best

    def _near(self, guess: Pose) -> Iterator[Pose]:
        yield guess
        yield self._nudged(guess)[0]

    def _matches(self, chart: Chart, *, blobs: bool, mirrored: bool) -> Stages[tuple[Array, Array]]:
        ours = yield from chart.features(blobs=blobs, mirrored=mirrored)
        if blobs not in self._features:
            self._features[blobs] = yield from Overview.of(self._image).features(blobs=blobs)
        return (yield from ours.matches(self._features[blobs]))

    def _nudged(self, guess: Pose) -> tuple[Pose, float]:
        """A board with no distinct features can still be found where it was pushed to, by its likeness."""
        factor, reach = 4, _NUDGE // 4
        ours, theirs = (
            shrink(each, factor) for each in (guess.chart.relief, relief_of(guess.flatten(self._image)))
        )
        _, likeness, _, place = cv2.minMaxLoc(likeness_when_slid(ours, theirs, reach))
        return guess.shifted((np.array(place) - reach) * factor), likeness

    def _spun(self, guess: Pose) -> Stages[Pose]:
        """A ring of like spaces may have no feature to match, so each angle of a quarter turn is tried."""
        tries = []
        for degrees in _SPINS:
            yield None
            tries.append(self._nudged(Pose(guess.chart, guess.homography @ guess.chart.turned(degrees))))
        return max(tries, key=lambda each: each[1])[0]

    def _best_among_repeats(self, best: Fit) -> Stages[tuple[Fit, float]]:
        """Slide a fit along a repeating pattern for as long as it gets better. Gives its lead too."""
        for _ in range(_ROUNDS):
            if best.merit >= _NO_REPEAT:
                return best, best.merit
            others = []
            for slide in best.pose.chart.repeats:
                others.append((yield from self.refining(best.pose.after(slide), rounds=1)))
            rival = max(
                (fit for fit in others if not fit.agrees_with(best.pose)),
                key=lambda fit: fit.merit,
                default=None,
            )
            if rival is None or rival.merit <= best.merit:
                return best, best.merit - (rival.merit if rival else 0)
            best = yield from self.refining(rival.pose)
        return best, 0.0


def align(image: Image, chart: Chart, guess: Pose | None = None) -> Pose | None:
    """Where the board is, or None if it isn't in the picture."""
    found = Search(image).find(chart, guess)
    return found[0] if found else None


def slip_within(chart: Chart, part: Window, seen: Array) -> tuple[Array, float]:
    """How far a flattened part of the board is from the chart, in its pixels, and how well it matches."""
    ours, theirs = chart.relief[part], relief_of(seen)
    inside = chart.landmarks - (part[1].start, part[0].start)
    inside = inside[((inside > 0) & (inside < ours.shape[::-1])).all(axis=1)]
    source, moved = _followed(ours, theirs, inside.astype(np.float32))
    slip = np.sort(moved - source, axis=0)[len(source) // 2] if len(source) > 2 else np.zeros(2)
    return slip, _correlation(ours, theirs, chart.board[part])


def _followed(ours: Array, theirs: Array, landmarks: Array) -> tuple[Array, Array]:
    if not len(landmarks):
        return landmarks, landmarks
    moved, found, _ = cv2.calcOpticalFlowPyrLK(ours, theirs, landmarks, None, winSize=(15, 15), maxLevel=2)
    return landmarks[found.ravel() == 1], moved[found.ravel() == 1]


def _agreed_poses(
    chart: Chart, source: Array, target: Array, tolerance: float, mirrored: bool
) -> Iterator[Pose]:
    """The pose that most matches agree on, then the one that most of the rest do, and so on."""
    for _ in range(_ROUGH_POSES):
        if (homography := _fit_homography(chart, source, target, tolerance, mirrored)) is None:
            break
        yield Pose(chart, homography)
        unexplained = np.linalg.norm(project(homography, source) - target, axis=1) > 2 * tolerance
        source, target = source[unexplained], target[unexplained]


def _fit_homography(
    chart: Chart, source: Array, target: Array, tolerance: float, mirrored: bool
) -> Array | None:
    """None unless enough points agree on a view that a camera above a table could have."""
    if len(source) < _FEWEST_POINTS:
        return None
    # OpenCV never proposes a mirror, so the picture is turned over for it.
    turn_over = np.diag([-1.0 if mirrored else 1.0, 1, 1])
    homography, agreeing = cv2.findHomography(
        source, project(turn_over, target), cv2.USAC_ACCURATE, tolerance, maxIters=3000
    )
    if homography is None or agreeing.sum() < _FEWEST_POINTS:
        return None
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * chart.size
    depths = corners @ homography[2, :2] + homography[2, 2]
    if depths.min() < _STEEPEST * depths.max():
        return None
    area = cv2.contourArea(project(homography, corners).astype(np.float32), oriented=True)
    return turn_over @ homography if _AREAS[0] < area / np.prod(chart.size) < _AREAS[1] else None


def _fit_pose(near: Pose, source: Array, target: Array) -> Pose | None:
    homography = _fit_homography(near.chart, source, target, _LANDMARK_SLACK * near.scale, near.mirrored)
    if homography is None:
        return None
    terms = bend_terms(source, near.chart)
    offsets = project(np.linalg.inv(homography), target) - source
    bend = np.zeros_like(near.bend)
    for tolerance in (4.0, 2.0, 1.0, 0.7):  # Chart pixels. Points that won't fit count for less each time.
        weights = 1 / (1 + (np.linalg.norm(offsets - terms @ bend, axis=1) / tolerance) ** 4)
        weighted = terms.T * weights
        bend = np.linalg.solve(weighted @ terms + _BEND_STIFFNESS * np.eye(len(bend)), weighted @ offsets)
    return Pose(near.chart, homography, bend)


def _correlation(ours: Array, theirs: Array, mask: Array) -> float:
    shown = mask[::2, ::2] > 0
    first, second = (picture[::2, ::2][shown].astype(np.float32) - 128 for picture in (ours, theirs))
    return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second) + 1))
