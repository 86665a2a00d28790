"""A board's reference picture, cut down and scaled so that every board looks the same size."""

import itertools
from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from pi_companion.vision.board.features import Features, Overview, corners_of
from pi_companion.vision.board.viewpoint import Viewpoint, horizon_from_steps
from pi_companion.vision.pixels import Array, Window, disc, paint_disc, project, shift_by
from pi_companion.vision.sightings import Image, Point
from pi_companion.vision.stages import Stages
from pi_companion.vision.teams import Teams, ring_of

PITCH = 48
"""Chart pixels from one space to the next."""
GRAIN = 24
"""Chart pixels. A chart's sides are multiples of this, which scale to whole blocks of the piece spotter."""
PART = 7 * GRAIN
"""The side of the part of a chart that one frame has time to read."""

# In steps between spaces.
_MARGIN = 1.1  # Takes in the board's edge, and the top of a leaning piece.
_LEAST_SIDE = 7.0  # A short or straight path is located by what lies around it.
_PIECE_REACH = 0.85  # How far from its space's middle any part of a piece may show.
_LANDMARK_GAP = 0.4
_SYMMETRICAL = 0.3  # How near a turned board's spaces must come to its own.
_FURTHEST_REPEAT = 2.3  # A chequered board repeats after two squares.

_COARSE_PITCH = 12
"""Pixels from one space to the next, where only the pattern matters."""
_REPEAT_LIKENESS = 0.35
"""The correlation at which a shifted chart could pass for itself."""
_MOST_REPEATS = 8
_CORNERS = 1000


def pitch_of(spaces: Sequence[Point]) -> float:
    """The usual distance from one space to the next."""
    return float(np.median(np.linalg.norm(np.diff(np.array(spaces, float), axis=0), axis=1)))


def relief_of(picture: Array) -> Array:
    """Edges and marks at an even contrast, which a change of light hardly alters."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32)
    detail = cv2.GaussianBlur(grey, (3, 3), 0) - cv2.blur(grey, (11, 11))
    contrast = cv2.blur(np.abs(detail), (21, 21)) + 2
    return np.asarray(np.clip(128 + 40 * detail / contrast, 0, 255), np.uint8)


def likeness_when_slid(ours: Array, theirs: Array, reach: int) -> Array:
    """The correlation of two reliefs at each shift of up to `reach`, with no shift in the middle."""
    padded = cv2.copyMakeBorder(theirs, reach, reach, reach, reach, cv2.BORDER_CONSTANT, value=(128,))
    return cv2.matchTemplate(padded, ours, cv2.TM_CCOEFF_NORMED)


class Chart:
    """The part of the reference around the path, at PITCH pixels a space."""

    def __init__(self, reference: Image, spaces: Sequence[Point], flat: bool, teams: Teams) -> None:
        self._flat, self.teams = flat, teams
        self.ends = {team.route[-1] for team in teams.values()} or {0, len(spaces) - 1}
        """The spaces where pieces gather, which are often larger."""
        self._features: dict[tuple[bool, bool], Features] = {}
        self._reference_shape, self._spaces_in_reference = reference.shape, np.array(spaces, float)
        self._overview = Overview.of(reference)
        scale = PITCH / pitch_of(spaces)
        scaled = (self._spaces_in_reference + 0.5) * scale - 0.5
        margin = np.maximum(_MARGIN * PITCH, (_LEAST_SIDE * PITCH - np.ptp(scaled, axis=0)) / 2)
        corner = np.floor(scaled.min(axis=0) - margin)
        width, height = (np.ceil((scaled.max(axis=0) + margin - corner) / GRAIN) * GRAIN).astype(int)
        self.size = int(width), int(height)
        self.spaces: Array = scaled - corner
        left, top = (corner + 0.5) / scale - 0.5
        self.to_reference: Array = np.array([[1 / scale, 0, left], [0, 1 / scale, top], [0, 0, 1]])

        source = reference if scale >= 1 else cv2.GaussianBlur(reference, (0, 0), 0.4 / scale)
        backward = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        cut = cv2.warpAffine(
            source, self.to_reference[:2], self.size, flags=backward, borderMode=cv2.BORDER_REPLICATE
        )
        self.picture: Array = cv2.GaussianBlur(cut, (3, 3), 0)
        self.known: Array = cv2.warpAffine(
            np.ones(reference.shape[:2], np.uint8), self.to_reference[:2], self.size, flags=backward
        )
        """1 wherever the reference reaches."""

        self.path: Array = np.zeros((height, width), np.uint8)
        """1 wherever part of a piece that stands on a space may show."""
        for space in self.spaces:
            paint_disc(self.path, space, _PIECE_REACH * PITCH, 1)
        self.path &= self.known

        self.board: Array = np.zeros_like(self.path)
        """1 on what is taken for board. The table around it stays put when the board is pushed."""
        outline = cv2.convexHull(self.spaces.round().astype(np.int32))
        cv2.fillConvexPoly(self.board, outline, (1,))
        narrowest = min(cv2.minAreaRect(outline)[1])
        cv2.polylines(self.board, [outline], True, (1,), round(max(_MARGIN * PITCH, 4 * PITCH - narrowest)))
        self.board &= self.known

    def part_around(self, middle: Array) -> Window:
        """A square of PART pixels, moved as little as keeps it within the chart."""
        left, top = np.clip(middle - PART / 2, 0, np.subtract(self.size, PART)).round().astype(int).tolist()
        return slice(top, top + PART), slice(left, left + PART)

    def steps_to(self, point: Array) -> Array:
        """How far a chart point is from each space on the table itself, which a slant foreshortens."""
        to_overhead, spaces = self._overhead
        return np.asarray(np.linalg.norm(spaces - project(to_overhead, point[None]), axis=1))

    def turned(self, degrees: float) -> Array:
        """The homography of the chart by which the board turns on the table, about its middle."""
        to_overhead, spaces = self._overhead
        turn = np.vstack([cv2.getRotationMatrix2D(spaces.mean(axis=0).tolist(), degrees, 1), (0, 0, 1)])
        return np.asarray(np.linalg.inv(to_overhead) @ turn @ to_overhead)

    @cached_property
    def _overhead(self) -> tuple[Array, Array]:
        viewpoint = Viewpoint(np.linalg.inv(self.to_reference).T @ self.horizon, self._reference_shape)
        unscaled = viewpoint.to_overhead @ self.to_reference
        to_overhead = np.diag([1, 1, pitch_of(project(unscaled, self.spaces).tolist())]) @ unscaled
        return to_overhead, project(to_overhead, self.spaces)

    @cached_property
    def relief(self) -> Array:
        return relief_of(self.picture)

    @cached_property
    def landmarks(self) -> Array:
        """Well-spread points that are easy to follow over a short distance."""
        # The relief makes as much of grain as of print, so corners are chosen on the picture itself.
        grey = cv2.sqrt(cv2.cvtColor(self.picture, cv2.COLOR_BGR2GRAY).astype(np.float32))
        found = cv2.goodFeaturesToTrack(grey, 220, 0.01, _LANDMARK_GAP * PITCH, mask=self.board, blockSize=7)
        return np.zeros((0, 2), np.float32) if found is None else found.reshape(-1, 2)

    def features(self, *, blobs: bool, mirrored: bool) -> Stages[Features]:
        """In chart pixels, and described as a camera would see them that does or doesn't mirror its picture.

        Blobs are of the whole reference, since a plain or chequered board is known by its edges.
        """
        if blobs and mirrored:
            return (yield from self.features(blobs=True, mirrored=False)).blobs_in_a_mirror()
        if (blobs, mirrored) not in self._features:
            self._features[blobs, mirrored] = yield from (self._blobs() if blobs else self._corners(mirrored))
        return self._features[blobs, mirrored]

    def _corners(self, mirrored: bool) -> Stages[Features]:
        if not mirrored:
            return (yield from corners_of(self.picture, _CORNERS, self.board * 255))
        found = yield from corners_of(cv2.flip(self.picture, 1), _CORNERS, cv2.flip(self.board * 255, 1))
        return Features(found.points * (-1, 1) + (self.size[0] - 1, 0), found.descriptors)

    def _blobs(self) -> Stages[Features]:
        found = yield from self._overview.features(blobs=True)
        return Features(project(np.linalg.inv(self.to_reference), found.points), found.descriptors)

    @cached_property
    def repeats(self) -> list[Array]:
        """The slides across the table after which the pattern looks much the same, the likest first.

        Each is a homography of the chart, since a slanted picture shrinks the pattern as it recedes.
        """
        to_overhead, spaces = self._overhead
        left, top = spaces.min(axis=0) - _LEAST_SIDE / 2
        to_coarse = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1 / _COARSE_PITCH]]) @ to_overhead
        size = ((np.ptp(spaces, axis=0) + _LEAST_SIDE) * _COARSE_PITCH).astype(int).tolist()
        coarse = cv2.warpPerspective(cv2.blur(self.relief, (5, 5)), to_coarse, size, borderValue=(128,))
        reach = round(_FURTHEST_REPEAT * _COARSE_PITCH)
        likeness = likeness_when_slid(coarse, coarse, reach)
        paint_disc(likeness, (reach, reach), _COARSE_PITCH / 2, 0)
        peaks = (likeness == cv2.dilate(likeness, disc(_COARSE_PITCH // 2))) & (likeness > _REPEAT_LIKENESS)
        slides = np.argwhere(peaks)[np.argsort(-likeness[peaks])[:_MOST_REPEATS], ::-1] - reach
        return [np.linalg.inv(to_coarse) @ shift_by(slide) @ to_coarse for slide in slides]

    @cached_property
    def symmetries(self) -> list[Array]:
        """The turns and mirrorings that lay the ring on itself, and one team's way off it on another's."""
        if not (ring := ring_of(self.teams)):
            return []
        routes = (team.route for team in self.teams.values())
        exits = [
            ring.index(on_it[-1]) for route in routes if (on_it := [each for each in route if each in ring])
        ]
        points, onward, found = self.spaces[ring], np.arange(len(ring)) - exits[0], []
        for way_off, direction in list(itertools.product(exits, (1, -1)))[1:]:
            moved = points[(way_off + direction * onward) % len(ring)]
            homography = cv2.findHomography(points, moved)[0] if len(ring) >= 4 else None
            if homography is not None:
                misses = np.linalg.norm(project(homography, points) - moved, axis=1)
                found += [homography] * bool(np.median(misses) < _SYMMETRICAL * PITCH)
        return found

    @cached_property
    def horizon(self) -> Array:
        """The line in the chart's plane towards which the board recedes."""
        if self._flat:
            return np.array([0.0, 0.0, 1.0])
        return self.to_reference.T @ horizon_from_steps(self._spaces_in_reference, self._reference_shape)
