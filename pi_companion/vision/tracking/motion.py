"""What moves on the table, judged from thumbnails: hands, small things in flight, and things come to rest."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from pi_companion.vision.pixels import Array, disc, edges_of, strongest_channel, window
from pi_companion.vision.sightings import Image, Point

_THUMBNAIL_WIDTH = 410
_FAINTEST, _NOISIEST = 10, 32
_SPECK = 4
_GLANCING = 0.75
_LEFT_ALONE, _BLINK = 30.0, 0.15
"""After this many still seconds, frames that come within a blink of the last look are let pass."""
_AT_REST = 0.15
"""Seconds for which a small thing must keep still."""
_PATIENCE = 1.0
"""Seconds for which a large thing must keep still, such as a pushed board."""
_ARM_PATIENCE = 4.0
"""The same for a large thing that reaches in from outside. After this it is furniture, not a hand."""


@dataclass(frozen=True)
class Patch:
    """A rectangle in the picture's pixels."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def of(cls, image: Image) -> "Patch":
        return cls(0, 0, image.shape[1], image.shape[0])

    @classmethod
    def around(cls, point: Point, reach: float) -> "Patch":
        return cls(*point, *point).grown(reach)

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def width(self) -> float:
        """Of the longer side."""
        return max(self.right - self.left, self.bottom - self.top)

    def grown(self, margin: float) -> "Patch":
        return Patch(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom


@dataclass(frozen=True)
class Activity:
    """One frame's news: small things `flying` with no hand on them, and things that have `settled`."""

    flying: tuple[Patch, ...] = ()
    settled: tuple[Patch, ...] = ()


@dataclass(frozen=True)
class _Blob:
    rows: slice
    columns: slice
    mask: Array
    area: int
    at_edge: bool

    def of(self, picture: Array) -> Array:
        return np.asarray(picture[self.rows, self.columns][self.mask])

    def paint(self, picture: Array) -> None:
        picture[self.rows, self.columns][self.mask] = 1


class Motion:
    """Compares each frame with the one before, and with the table as it was when last at rest."""

    def __init__(self, image: Image, at: float) -> None:
        self.view = Patch.of(image)
        self._factor = max(1, round(max(image.shape[:2]) / _THUMBNAIL_WIDTH))
        self._previous = self._thumbnail(image)
        self._rest = self._previous.copy()
        self._beneath: Array | None = None
        """The table before an arm was last taken for furniture, so that its leaving isn't a new arm."""
        self._first = self._rest
        """The table at rest starts as the first frame, which may have caught an arm."""
        self._threshold = float(_FAINTEST)
        self._epoch = at
        self._moved_at: Array = np.full(self._rest.shape[:2], -_ARM_PATIENCE, np.float64)
        self._hands: Array = np.zeros(self._rest.shape[:2], np.uint8)
        self._recent_hands: Array = self._hands
        self._busy: Array = self._hands
        self._last_stir = at
        self._glimpsed = at, _sample(image, 2 * self._factor)
        self._looked_at = at
        self.calm = True
        """Whether nothing moves and no hand is in view."""

    @property
    def still_since(self) -> float | None:
        return self._last_stir if self.calm else None

    def hand_near(self, point: Point, reach: float) -> bool:
        """Whether there is a hand there, or was one in the frame before."""
        return not self.calm and bool(self._recent_hands[self._window(point, reach)].any())

    def busy_near(self, point: Point, reach: float) -> bool:
        """Whether there is a hand there, or something that hasn't yet come to rest."""
        return bool(self._busy[self._window(point, reach)].any())

    def follow(self, image: Image, at: float, side: float) -> Activity:
        """Take in a frame. `side` is a die's width in pixels, which sets what counts as small."""
        if self.calm and at - self._last_stir > _LEFT_ALONE and at - self._looked_at < _BLINK:
            return Activity()
        self._looked_at = at
        if self.calm and self._passes_a_glance(image, at):
            return Activity()
        now = self._thumbnail(image)
        if self.calm and _alike(now, self._rest, self._threshold):
            return Activity()
        side /= self._factor
        moving, light_changed = self._moving(now)
        if light_changed and not cv2.countNonZero(self._hands):
            self._rest = now.copy()
            self._previous, self._busy, self.calm = now, self._hands, True
            return Activity(settled=(self.view,))
        self._previous = now
        if cv2.countNonZero(moving) >= _SPECK:
            self._moved_at[moving > 0] = at - self._epoch
            self._last_stir = at

        earlier_hands = self._hands
        settled = self._sort_out_changes(now, at - self._epoch, side)
        self.calm = at - self._last_stir >= _AT_REST and not cv2.countNonZero(self._busy)
        if self.calm:
            self._rest = now.copy()
        self._recent_hands = earlier_hands | self._hands
        return Activity(self._in_flight(moving, side), settled)

    def _thumbnail(self, image: Image) -> Array:
        return cv2.GaussianBlur(_sample(image, self._factor), (3, 3), 0)

    def _passes_a_glance(self, image: Image, at: float) -> bool:
        """A coarser test that keeps a still table nearly free. It fails now and then, for a proper look."""
        glimpse = _sample(image, 2 * self._factor)
        since, before = self._glimpsed
        if (
            since > self._last_stir
            and at - since < _GLANCING
            and _alike(glimpse, before, 2 * self._threshold)
        ):
            return True
        self._glimpsed = at, glimpse
        return False

    def _moving(self, now: Array) -> tuple[Array, bool]:
        """1 on what changed since the last frame, and whether that was too much to be a hand."""
        difference = _difference(now, self._previous)
        usual = float(np.median(difference[::7, ::7]))
        if usual > self._threshold or np.mean(difference[::7, ::7] > 2 * self._threshold) > 0.2:
            return self._differs(now, self._previous), True
        wanted = min(max(4 * usual + 2, _FAINTEST), _NOISIEST)
        self._threshold += 0.3 * (wanted - self._threshold)
        return self._above_noise(difference), False

    def _above_noise(self, difference: Array) -> Array:
        return cv2.threshold(difference, round(self._threshold), 1, cv2.THRESH_BINARY)[1]

    def _differs(self, now: Array, before: Array) -> Array:
        """1 on what is new, once any change of lamp or exposure has been allowed for."""
        differs = self._above_noise(_difference(now, before))
        if cv2.countNonZero(differs) > 0.15 * differs.size:
            return self._above_noise(_difference(now, _relit(before, now)))
        return differs

    def _sort_out_changes(self, now: Array, age: float, side: float) -> tuple[Patch, ...]:
        """Mark the hands, and take whatever has kept still for long enough into the table at rest."""
        changed = self._differs(now, self._rest)
        uncovered = np.zeros_like(changed)
        if self._beneath is not None:
            uncovered = 1 - self._differs(now, self._beneath)
        blobs = list(_blobs(changed, side))
        self._hands, self._busy = np.zeros_like(changed), np.zeros_like(changed)

        waiting = []
        for blob in blobs:
            stillness = age - blob.of(self._moved_at).max()
            large = blob.area > (8 if blob.at_edge else 12) * side**2
            covers = large and blob.of(changed & ~uncovered).sum() > 0.3 * blob.of(changed).sum()
            if covers and not self._was_in_the_first_frame(blob, changed, now):
                if stillness < (_ARM_PATIENCE if blob.at_edge else _PATIENCE):
                    blob.paint(self._hands)
                    blob.paint(self._busy)
                    continue
                self._beneath = self._rest.copy() if blob.at_edge else self._beneath
            waiting.append((blob, stillness))

        settled = []
        for blob, stillness in waiting:
            if stillness < _AT_REST or self._beside(blob, self._hands, 0.5 * side):
                blob.paint(self._busy)
            else:
                self._rest[blob.rows, blob.columns][blob.mask] = blob.of(now)
                settled.append(self._patch(blob))
        return tuple(settled)

    def _was_in_the_first_frame(self, blob: _Blob, changed: Array, now: Array) -> bool:
        """Whether this is the gap left by something that has gone: its outline showed then, not now."""
        if self._rest is not self._first:
            return False
        outline = blob.of(cv2.morphologyEx(changed, cv2.MORPH_GRADIENT, disc(1))) > 0
        before, after = (blob.of(edges_of(picture))[outline].sum() for picture in (self._rest, now))
        return bool(before > 1.3 * after)

    def _in_flight(self, moving: Array, side: float) -> tuple[Patch, ...]:
        if cv2.countNonZero(moving) < _SPECK:
            return ()
        small, hands = [], self._recent_hands.copy()
        for blob in _blobs(moving, side):
            if blob.area > (6 if blob.at_edge else 14) * side**2:
                blob.paint(hands)
            elif blob.area > 0.4 * side**2:
                small.append(blob)
        free = [blob for blob in small if not self._beside(blob, hands, 0.3 * side)]
        # A pushed board breaks up into many small movements.
        return tuple(map(self._patch, free)) if len(free) <= 4 else ()

    @staticmethod
    def _beside(blob: _Blob, mask: Array, reach: float) -> bool:
        rows, columns = (
            slice(max(0, span.start - round(reach)), span.stop + round(reach))
            for span in (blob.rows, blob.columns)
        )
        return bool(mask[rows, columns].any())

    def _patch(self, blob: _Blob) -> Patch:
        edges = blob.columns.start, blob.rows.start, blob.columns.stop, blob.rows.stop
        return Patch(*(edge * self._factor for edge in edges))

    def _window(self, point: Point, reach: float) -> tuple[slice, slice]:
        return window((point[0] / self._factor, point[1] / self._factor), reach / self._factor)


def _sample(image: Image, factor: int) -> Array:
    # Linear sampling reads only four pixels of each cell, where averaging would read them all.
    return cv2.resize(image, (max(1, image.shape[1] // factor), max(1, image.shape[0] // factor)))


def _alike(first: Array, second: Array, threshold: float) -> bool:
    difference = cv2.absdiff(first, second).reshape(len(first), -1)
    return cv2.countNonZero(cv2.threshold(difference, threshold, 1, cv2.THRESH_BINARY)[1]) < 2 * _SPECK


def _difference(first: Array, second: Array) -> Array:
    return strongest_channel(cv2.absdiff(first, second))


def _blobs(mask: Array, side: float) -> Iterator[_Blob]:
    """The separate things in a mask, with gaps of under half a die bridged and specks left out."""
    bridge = 2 * round(side / 5) + 1
    outlines, _ = cv2.findContours(
        cv2.dilate(mask, np.ones((bridge, bridge), np.uint8)), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    for outline in outlines:
        left, top, width, height = cv2.boundingRect(outline)
        rows, columns = slice(top, top + height), slice(left, left + width)
        if cv2.countNonZero(mask[rows, columns]) >= _SPECK:
            filled = np.zeros((height, width), np.uint8)
            cv2.drawContours(filled, [outline], 0, (1,), cv2.FILLED, offset=(-left, -top))
            at_edge = not (left and top) or rows.stop == mask.shape[0] or columns.stop == mask.shape[1]
            yield _Blob(rows, columns, filled > 0, cv2.countNonZero(filled), at_edge)


def _relit(before: Array, now: Array) -> Array:
    """`before` under the light of `now`: a smooth gain for each colour, fitted to whatever hasn't changed."""
    grid = (24, 18)
    old, new = (cv2.resize(picture, grid).reshape(-1, 3) + 4.0 for picture in (before, now))
    x, y = (axis.ravel() for axis in np.meshgrid(*(np.linspace(-1, 1, count) for count in grid)))
    terms = np.column_stack([np.ones_like(x), x, y, x * x, x * y, y * y])
    ratio = np.log(new / old)
    fitted = np.median(ratio, axis=0)
    for tolerance in (0.15, 0.06, 0.03):
        weighted = terms.T / (1 + np.square((ratio - fitted) / tolerance).mean(axis=1)) ** 2
        fitted = terms @ np.linalg.solve(weighted @ terms + 1e-3 * np.eye(6), weighted @ ratio)
    gain = np.exp(np.clip(fitted, -3, 3)).reshape(grid[1], grid[0], 3).astype(np.float32)
    return cv2.multiply(before, cv2.resize(gain, before.shape[1::-1]), dtype=cv2.CV_8U)
