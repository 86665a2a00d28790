"""What moves on the table, judged from thumbnails: hands, small things in flight, and things come to rest."""

import math
from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from pi_companion.vision.patch import Patch, carried
from pi_companion.vision.pixels import Array, Window, project, window
from pi_companion.vision.sightings import Image, Point
from pi_companion.vision.tracking.background import Background
from pi_companion.vision.tracking.blobs import SPECK, Blob, blobs_in
from pi_companion.vision.tracking.history import History
from pi_companion.vision.tracking.look import Look

# In seconds.
AT_REST = 0.15  # How long a thing must keep still.
_GLANCING = 3.0  # A table that seems still gets a proper look this often.
_PAUSES = 0.05, 0.45  # What was taken for a hand, and has slowed for so long, is read in case it is dice.
_PATIENCE = 1.0  # After this a large still thing, such as a pushed board, is part of the table.
_ARM_PATIENCE = 4.0  # The same for one that reaches in from outside.
_HABIT = 6.0  # The time over which a place is judged restless.

# In squares of a die's side.
_HAND_AT_THE_EDGE, _HAND_ELSEWHERE = 6, 16  # Anything larger is a hand.
_LEAST_THING = 0.15  # Anything smaller is shimmer.
# In thumbnail pixels, since a die's side may be only a guess.
_PLAINLY_A_THING = 20
_WIDEST_GAP = 4  # Between parts of one thing, and no more than half a die.

# Shares of the view.
_ARM = 0.012  # Anything larger that reaches in from outside is a hand.
_WHOLE_CHILD = 0.25  # Anything larger is no arm.
_UPHEAVAL = 0.35  # If so much moves at once, it is a new light or a jolt that can't be followed.
# Shares of a thing.
_STIRRED = 0.03  # So much must move at one look for the thing to have moved,
_STIRRED_LATELY = 0.12  # or so much over several.
_SLOW = 0.15  # Of a hand's outline, between two looks.

_LOOKS_KEPT = 16
_RESTLESS = 0.3
"""A place that moves in more than this share of looks has a fidgeting child or a curtain, and no die."""
_FAINTEST_FLIGHT = 2.0
"""The least contrast of a thing in flight. Below that it is the edge of a shadow."""
_MOST_IN_FLIGHT = 7
"""More small things than this are the pieces of something large."""


@dataclass(frozen=True, eq=False)
class Glimpse:
    """A small thing that moves with no hand on it."""

    at: float
    centre: Point
    width: float
    area: float
    """Without its soft shadow."""


@dataclass(frozen=True)
class Activity:
    """One frame's news: small things `flying` with no hand on them, and things that have `settled`."""

    flying: tuple[Glimpse, ...] = ()
    settled: tuple[Patch, ...] = ()
    drift: Array | None = None
    """The homography by which the whole picture has moved, if it has."""
    upheaval: bool = False
    """Nearly everything has changed at once, so nothing can be followed from before."""


class Motion:
    """Compares each frame, steadied and levelled, with the one before and with the table at rest."""

    def __init__(self, image: Image, at: float) -> None:
        self.view = Patch.of(image)
        self._background = Background(image, at)
        size = self._background.size
        self.factor = self.view.right / size[0]
        self._histories = [History(size, self.view) for _ in range(4)]
        self.moved, self.changed, self.touched, self.disturbed = self._histories
        """When each place last moved, differed from rest, was under a hand, and was under anything at all."""
        self.hands: list[Patch] = []
        self._hands: Array = np.zeros(size[::-1], np.uint8)
        self._recent_hands = self._busy = self._hands
        self._restlessness: Array = np.zeros(size[::-1], np.float32)
        self.looked_at = self.began_at = self._compared_at = self._last_stir = at
        self._slow_since = math.inf
        self.looks = deque([self._background.still_look(at)], maxlen=_LOOKS_KEPT)
        self.calm = True
        """Whether nothing moves and no hand is in view."""

    @property
    def still_since(self) -> float | None:
        return self._last_stir if self.calm else None

    def still_since_near(self, points: Array, reach: float) -> float | None:
        """Like `still_since`, for part of the view. Somebody may well fidget elsewhere all evening."""
        stirred = max(float(self.disturbed.near_each(points, reach).max()), self.began_at)
        return stirred if self.calm or self.looked_at - stirred >= AT_REST else None

    def hand_near(self, point: Point, reach: float) -> bool:
        """Whether there is a hand there, or was one in the frame before."""
        return not self.calm and bool(self._recent_hands[self._window(point, reach)].any())

    def in_look(self, look: Look, point: Point) -> Point:
        """Where a point of this frame is in an earlier look's thumbnail."""
        x, y = ((each + 0.5) / self.factor - 0.5 for each in point)
        return carried((x, y), look.from_first @ self.looks[-1].to_first)

    def from_look(self, look: Look, point: Point) -> Point:
        x, y = carried(point, self.looks[-1].from_first @ look.to_first)
        return (x + 0.5) * self.factor - 0.5, (y + 0.5) * self.factor - 0.5

    def colour_at(self, point: Point, reach: float) -> Array:
        return self.looks[-1].colour_in(self._window(point, reach))

    def is_restless(self, point: Point) -> bool:
        return bool(self._restlessness[self._window(point, 3 * self.factor)].max(initial=0) > _RESTLESS)

    def follow(self, image: Image, at: float, side: float) -> Activity:
        """Take in a frame. `side` is a die's width in pixels, which sets what counts as small."""
        before, self.looked_at = self.looked_at, at
        if self.calm and at - self._compared_at < _GLANCING and self._background.looks_the_same(image):
            self.looks.append(self._background.still_look(at))
            return Activity()

        seen, drift = self._background.compare(image, at, self._busy)
        self.looks.append(seen)
        drift = None if drift is None else self._follow_camera(drift)
        cv2.accumulateWeighted(seen.moving, self._restlessness, min(1, (at - self._compared_at) / _HABIT))
        self._compared_at = at
        if cv2.countNonZero(seen.moving) > _UPHEAVAL * seen.moving.size:
            self._start_afresh()
            return Activity(drift=drift, upheaval=True)

        self.moved.note(seen.moving, at)
        self._last_stir = max(self._last_stir, self.moved.latest)
        side /= self.factor
        blobs = list(blobs_in(seen.changed, min(side / 2, _WIDEST_GAP)))
        large = [blob for blob in blobs if _is_large(blob, side, seen.changed.size)]
        settled = self._find_hands(large, seen, before)
        flying, stopped = self._follow_small_things([blob for blob in blobs if blob not in large], seen, side)
        self.calm = at - self._last_stir >= AT_REST and not cv2.countNonZero(self._busy)
        if self.calm:
            self._background.renew()
        return Activity(flying, (*settled, *stopped), drift)

    def _follow_camera(self, drift: Array) -> Array:
        """Gives the drift in the frame's own pixels."""
        middle = np.array([self._background.size]) / 2
        for history in self._histories:
            history.follow_camera((project(drift, middle) - middle)[0])
        half = (self.factor - 1) / 2
        enlarge = np.array([[self.factor, 0, half], [0, self.factor, half], [0, 0, 1]])
        return np.asarray(enlarge @ drift @ np.linalg.inv(enlarge))

    def _start_afresh(self) -> None:
        self._background.renew()
        self.looks.clear()
        self.looks.append(self._background.still_look(self.looked_at))
        self._hands = self._recent_hands = self._busy = np.zeros_like(self._hands)
        for history in (self.moved, self.disturbed):
            history.note_everywhere(self.looked_at)
        self._last_stir = self.began_at = self.looked_at
        self.hands, self.calm = [], False

    def _find_hands(self, large: list[Blob], seen: Look, before: float) -> list[Patch]:
        """A large thing is a hand until it has kept still for a while. Gives those worth reading now."""
        at, earlier = self.looked_at, self._hands
        self._hands, self.hands, settled = seen.hands, [], []
        for blob in large:
            still_for = 0 if _has_moved(blob, seen) else at - self.moved.under(blob, _STIRRED_LATELY)
            patience = (
                _ARM_PATIENCE if blob.at_edge and blob.area < _WHOLE_CHILD * earlier.size else _PATIENCE
            )
            if still_for >= patience or (still_for and self._background.is_a_gap(blob)):
                self._background.take_in(blob)
                settled.append(self._patch(blob))
            else:
                blob.paint(self._hands)
                self.hands.append(self._patch(blob))
        self._recent_hands = earlier | self._hands
        self.touched.note(self._hands, at)
        if self.hands and int(at) > int(before):
            # One end of a changed region may fidget for ever. That mustn't keep the rest of it a hand.
            self._background.take_in_all(self._hands & self.moved.not_since(at - _ARM_PATIENCE))

        slow = cv2.countNonZero(cv2.bitwise_xor(self._hands, earlier)) < _SLOW * cv2.countNonZero(self._hands)
        self._slow_since = min(self._slow_since, at) if slow else math.inf
        paused = any(before < self._slow_since + pause <= at for pause in _PAUSES)
        return settled + self.hands * paused

    def _follow_small_things(
        self, small: list[Blob], seen: Look, side: float
    ) -> tuple[tuple[Glimpse, ...], list[Patch]]:
        """Gives those that fly, and those that have just stopped."""
        self._busy, things = self._hands.copy(), self._hands.copy()
        # Shimmer along an edge is one pixel thin.
        solid = cv2.morphologyEx(seen.changed, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
        self.changed.note(solid, self.looked_at)
        flying, stopped = [], []
        for blob in small:
            sizeable = blob.count(solid) >= min(_LEAST_THING * side**2, _PLAINLY_A_THING)
            if not _has_moved(blob, seen):
                self._background.take_in(blob)
                if sizeable:
                    stopped.append(self._patch(blob))
                continue
            blob.paint(self._busy)
            if sizeable:
                blob.paint(things)
                patch = self._patch(blob)
                alone = not (blob.at_edge or blob.beside(self._hands) or self.is_restless(patch.centre))
                if alone and patch.contrast > _FAINTEST_FLIGHT and not self._background.is_a_gap(blob):
                    area = np.count_nonzero(seen.solid(blob.part) & (blob.mask > 0)) * self.factor**2
                    flying.append(Glimpse(seen.at, patch.centre, patch.width, area))
        self.disturbed.note(things, self.looked_at)
        return tuple(flying) if len(flying) <= _MOST_IN_FLIGHT else (), stopped

    def _patch(self, blob: Blob) -> Patch:
        edges = blob.columns.start, blob.rows.start, blob.columns.stop, blob.rows.stop
        left, top, right, bottom = (edge * self.factor for edge in edges)
        return Patch(left, top, right, bottom, self._background.contrast_of(blob))

    def _window(self, point: Point, reach: float) -> Window:
        return window((point[0] / self.factor, point[1] / self.factor), reach / self.factor)


def _is_large(blob: Blob, side: float, view_area: int) -> bool:
    if blob.at_edge:
        return blob.area > min(_HAND_AT_THE_EDGE * side**2, _ARM * view_area)
    return blob.area > _HAND_ELSEWHERE * side**2


def _has_moved(blob: Blob, seen: Look) -> bool:
    return blob.count(seen.moving) >= max(SPECK, _STIRRED * blob.area)
