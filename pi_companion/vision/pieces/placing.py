"""Which space each piece stands on."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from pi_companion.vision.board.changes import Changes
from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.pieces.colours import Colour, distance_from_drab, tint_and_tone
from pi_companion.vision.pixels import Array, paint_disc, window
from pi_companion.vision.sightings import Point

_ENOUGH = 0.2
"""The least share of a piece's base that must show its colour."""
_RIVAL = 0.65
_LONE_THING = 1.8 * PITCH**2
_HAND = 3.5 * PITCH**2


@dataclass(frozen=True)
class Look:
    """A piece's colour in the reference's light, and its radius as a share of the step between spaces."""

    colour: Colour
    radius: float


@dataclass(frozen=True)
class Placing:
    """Where a piece stands in the picture. If `space` is None, `doubt` says why."""

    space: int | None
    foot: Point | None = None
    doubt: str = ""


@dataclass(frozen=True)
class _Candidate:
    """A patch of a piece's colour. `firm` is the part of its `strength` that no shadow could explain."""

    foot: Array
    strength: float
    firm: float
    stretch: int
    purity: float
    """The share of its whole stretch of change that has the piece's colour."""


def find_pieces(
    changes: Changes, looks: Mapping[str, Look], dice: Iterable[tuple[Point, float]] = ()
) -> dict[str, Placing]:
    """Place every piece. `dice` holds the centre and side of each die, which may be a piece's colour."""
    under_dice = changes.under(dice)
    searched = changes.chart.path & (1 - (changes.bulky | under_dice))
    likeness = {name: changes.likeness(look.colour) for name, look in looks.items()}
    shadow = np.exp(-changes.unlike_shadow / 3)
    anything = sum(likeness.values()) + 3 * shadow + 0.05
    drab = _drabness(changes.tints, changes.paper)
    found = {}
    for name, look in looks.items():
        is_drab = _drabness(tint_and_tone(np.array([look.colour], np.uint8))[0], changes.paper)[0] > 0.3
        evidence = changes.prominence * likeness[name] / (anything if is_drab else anything + drab)
        found[name] = list(_candidates(changes, evidence, shadow, searched, look))

    shared = set(changes.stretches[under_dice > 0].tolist())
    placings = {}
    for name, candidates in found.items():
        others = [each[0] for other, each in found.items() if other != name and each]
        scored = [(_score(changes, candidate, others, shared), candidate.foot) for candidate in candidates]
        placings[name] = _place(changes, sorted(scored, key=lambda pair: -pair[0]))
    return placings


def _drabness(tints: Array, paper: Array) -> Array:
    return np.asarray(np.exp(-0.5 * (distance_from_drab(tints, paper) / 0.1) ** 2))


def _candidates(
    changes: Changes, per_pixel: Array, shadow: Array, searched: Array, look: Look
) -> Iterator[_Candidate]:
    """The piece-sized patches of a piece's colour, strongest first."""
    radius = look.radius * PITCH
    reach = round(0.85 * radius)
    evidence = changes.spread(per_pixel) * searched
    firm = changes.spread(per_pixel * (1 - shadow) ** 2)
    within = cv2.blur(evidence, (2 * reach + 1,) * 2)
    feet: list[Array] = []
    faintest = 0.02
    for _ in range(5):
        _, strength, _, (x, y) = cv2.minMaxLoc(within)
        if strength < faintest:
            return
        faintest = max(faintest, 0.1 * strength)
        paint_disc(within, (x, y), 3 * radius, 0)
        base, surroundings = window((x, y), reach), window((x, y), 2.4 * radius)
        # A tree or a sleeve may be the right colour, but goes on too far.
        if firm[surroundings].mean() > 0.55 * strength:
            continue
        foot = foot_of(evidence, np.array((x, y), float), radius, changes.under_camera)
        if all(np.linalg.norm(foot - other) > 2.5 * radius for other in feet):
            feet.append(foot)
            votes = np.bincount(changes.stretches[base].ravel(), evidence[base].ravel(), minlength=2)
            stretch = int(votes[1:].argmax()) + 1 if votes[1:].any() else 0
            purity = np.mean(evidence[surroundings][changes.stretches[surroundings] == stretch] > 0.06)
            yield _Candidate(
                foot, strength, float((firm[base] * searched[base]).mean()), stretch, float(purity)
            )


def _score(changes: Changes, candidate: _Candidate, others: list[_Candidate], shared: set[int]) -> float:
    """Weigh a candidate by its company.

    On a space of its own colour a piece shows little but its shadow. That will do if nothing else is
    there to cast one, and counts for little beside another piece, a die, a tree or a hand.
    """
    excess = changes.excess[changes.stretches == candidate.stretch] if candidate.stretch else np.zeros(0)
    area, strong_area = len(excess), np.count_nonzero(excess > 28)
    accompanied = candidate.stretch in shared or any(
        other.stretch == candidate.stretch and other.firm > candidate.firm for other in others
    )
    if strong_area > _HAND and candidate.firm < 0.62:
        score = 0.3 * candidate.firm
    elif accompanied or area > _LONE_THING:
        score = 0.75 * candidate.firm + 0.25 * candidate.strength
    else:
        score = max(candidate.strength + 0.05, 0.35 * candidate.purity * min(1, area / (0.035 * PITCH**2)))
    astray = np.linalg.norm(changes.chart.spaces - candidate.foot, axis=1).min() / PITCH
    score *= min(1, changes.redrawn(*window(candidate.foot, 0.35 * PITCH)) / (0.015 * PITCH**2))
    return float(score * np.interp(astray, (0.42, 0.7), (1, 0)))


def foot_of(evidence: Array, peak: Array, radius: float, under_camera: Array) -> Array:
    """The middle of a piece's base, which is the end of it nearest to the point under the camera."""
    rows, columns = window(peak, 2.2 * radius)
    patch = evidence[rows, columns]
    down, across = np.nonzero(cv2.blur(patch, (3, 3)) > 0.4 * patch.max())
    if not len(down):
        return peak
    points = np.column_stack([across + columns.start, down + rows.start])
    middle = points.mean(axis=0)
    lean = (middle - under_camera) / (np.linalg.norm(middle - under_camera) + 1e-6)
    near_edge = np.percentile((points - middle) @ lean, 5)
    return np.asarray(middle + lean * min(0.0, near_edge + 0.75 * radius))


def _place(changes: Changes, scored: list[tuple[float, Array]]) -> Placing:
    if not scored or scored[0][0] < _ENOUGH:
        return Placing(None, doubt="not seen")
    (best, on_chart), *rivals = scored
    x, y = changes.pose.to_picture(on_chart[None])[0]
    foot = float(x), float(y)
    distances = np.linalg.norm(changes.chart.spaces - on_chart, axis=1)
    nearest, second = np.argsort(distances)[:2]
    if any(score > _RIVAL * best for score, _ in rivals):
        return Placing(None, foot, "seen in two places")
    if distances[second] - distances[nearest] < 0.08 * PITCH:
        return Placing(None, foot, "between two spaces")
    return Placing(int(nearest), foot)
