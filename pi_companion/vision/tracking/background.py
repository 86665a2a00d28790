"""The table at rest, kept in step with the camera, and what in a frame differs from it."""

import math

import cv2
import numpy as np

from pi_companion.vision.pixels import Array, disc, edges_of
from pi_companion.vision.sightings import Image
from pi_companion.vision.tracking import thumbnails
from pi_companion.vision.tracking.blobs import SPECK, Blob
from pi_companion.vision.tracking.look import Look
from pi_companion.vision.tracking.steadying import Steadier

# In thumbnail levels: the least change that counts in a clean picture, and in the grainiest.
_FAINTEST, _NOISIEST = 10, 32
_GRAIN_FACTOR, _GRAIN_MARGIN = 4, 6  # In between, so many times the usual difference and so much more.
_NOISE_FACTOR = 5
"""Noise seldom makes so many times its usual difference."""
_ADAPTING = 0.3
"""The share of the way to a new threshold that is gone in one look."""
_DRIFTING = 0.45
"""Seconds for which a camera that has drifted is expected to go on, and between checks of one that hasn't."""
_STIR = 0.004
"""The share of the view that must seem to move for the camera to be suspected."""
_GLANCE_SLACK = 18
"""The least change that a glance notices, in the frame's own levels."""
_AN_EDGE = 25
"""Thumbnail levels."""
_CLEARER = 1.25
"""How much stronger an outline must have been than it is, to be the gap that something has left."""


class Background:
    def __init__(self, image: Image, at: float) -> None:
        self.size = thumbnails.size_for(image)
        self._raw = self._latest = thumbnails.thumbnail_of(image, self.size)
        self._rest = self._raw.copy()
        self._steadier = Steadier(self._raw, at)
        self._steadied_at, self._drifted_at = at, -math.inf
        self._threshold, self._noise_in_black = float(_FAINTEST), 0.0
        self._from_first: Array = np.eye(3)
        self._change: Array = np.zeros(self.size[::-1], np.uint8)
        self._glimpse: Array | None = None

    def looks_the_same(self, image: Image) -> bool:
        """A coarse test against the last frame that failed it, which keeps a still table nearly free."""
        glimpse = self._glimpse_of(image)
        if (
            self._glimpse is not None
            and np.count_nonzero(cv2.absdiff(glimpse, self._glimpse) > _GLANCE_SLACK) < 2 * SPECK
        ):
            return True
        self._glimpse = glimpse
        return False

    def compare(self, image: Image, at: float, hidden: Array) -> tuple[Look, Array | None]:
        """Gives the camera's drift too. `hidden` is 1 where the last look didn't show the table at rest."""
        raw = self._raw = thumbnails.thumbnail_of(image, self.size)
        allowance, drift = self._allowance_for(raw), None
        drifting = at - self._drifted_at < _DRIFTING
        if not drifting:
            now, step = self._step(allowance)
        # Measuring the drift is dear, and seldom needed while hardly anything seems to move.
        if (
            drifting
            or at - self._steadied_at > _DRIFTING
            or cv2.countNonZero(self._above_noise(step)) > _STIR * step.size
        ):
            self._steadied_at, drift = at, self._steadier.drift(raw, at)
        if drift is not None:
            self._drifted_at, self._from_first = at, drift @ self._from_first
            self._move_with_the_camera(drift, hidden)
        if drifting or drift is not None:
            now, step = self._step(allowance)
        wanted = _NOISE_FACTOR * thumbnails.sensor_noise(now, self._latest)
        self._noise_in_black += _ADAPTING * (wanted - self._noise_in_black)
        self._latest, self._change = now, thumbnails.difference(now, self._rest, allowance)
        changed, moving = self._above_noise(self._change), self._above_noise(step)
        look = Look(
            at,
            now,
            self._rest.copy(),
            changed,
            moving,
            np.zeros_like(moving),
            self._threshold,
            self._from_first,
        )

        if cv2.countNonZero(moving) >= SPECK:
            self._glimpse = None
        grain = float(thumbnails.middle(step[::7, ::7].reshape(1, -1))[0])
        wanted = min(max(_GRAIN_FACTOR * grain + _GRAIN_MARGIN, _FAINTEST), _NOISIEST)
        self._threshold += _ADAPTING * (wanted - self._threshold)
        return look, drift

    def still_look(self, at: float) -> Look:
        """The table at rest, with nothing changed."""
        nothing = np.zeros_like(self._change)
        return Look(
            at, self._latest, self._latest, nothing, nothing, nothing, self._threshold, self._from_first
        )

    def renew(self) -> None:
        """Take the frame that was just compared, light and all, for the table at rest."""
        self._latest, self._rest = self._raw, self._raw.copy()

    def take_in(self, blob: Blob) -> None:
        np.copyto(self._rest[blob.part], self._latest[blob.part], where=blob.mask[..., None] > 0)

    def take_in_all(self, mask: Array) -> None:
        cv2.copyTo(self._latest, mask, self._rest)

    def contrast_of(self, blob: Blob) -> float:
        """How many times the least change that counts."""
        return cv2.minMaxLoc(cv2.blur(self._change[blob.part], (3, 3)), blob.mask)[1] / self._threshold

    def is_a_gap(self, blob: Blob) -> bool:
        """Whether something has left this place: its outline showed in the table at rest, and doesn't now."""
        shape = cv2.bitwise_and(self._above_noise(self._change[blob.part]), blob.mask)
        outline = cv2.morphologyEx(
            cv2.morphologyEx(shape, cv2.MORPH_CLOSE, disc(2)), cv2.MORPH_GRADIENT, disc(1)
        )
        # How much of the outline is an edge matters, and not how strong: print has the strongest.
        before, after = (
            cv2.mean(np.minimum(edges_of(each[blob.part]), _AN_EDGE), outline)[0]
            for each in (self._rest, self._latest)
        )
        return before > _CLEARER * after

    def _allowance_for(self, raw: Array) -> Array:
        """A dark or deeply coloured table shimmers, under a camera that shows a bright board clean."""
        edges = thumbnails.allowance_for(raw)
        if self._noise_in_black <= self._threshold:
            return edges
        return cv2.max(edges, thumbnails.allowance_for_noise(raw, self._noise_in_black, self._threshold))

    def _step(self, allowance: Array) -> tuple[Array, Array]:
        """The frame in the light of the table at rest, and how much it differs from the last."""
        now = thumbnails.levelled(self._raw, self._rest)
        return now, thumbnails.difference(now, self._latest, allowance)

    def _glimpse_of(self, image: Image) -> Array:
        return cv2.resize(image, tuple(max(1, 3 * side // 4) for side in self.size))

    def _above_noise(self, difference: Array) -> Array:
        return cv2.threshold(difference, round(self._threshold), 1, cv2.THRESH_BINARY)[1]

    def _move_with_the_camera(self, drift: Array, hidden: Array) -> None:
        # What has just come into view is taken to have been there all along.
        far = np.abs(drift[:2, 2]).max() > 1
        fresh = thumbnails.levelled(self._raw, self._rest) if far else self._latest.copy()
        self._latest = cv2.warpPerspective(
            self._latest, drift, self.size, fresh, borderMode=cv2.BORDER_TRANSPARENT
        )
        # Every warp blurs. So only what is hidden is kept from one to the next, and that with a sharp filter.
        rest = self._latest.copy()
        if cv2.countNonZero(hidden):
            mask = cv2.warpPerspective(hidden, drift, self.size, flags=cv2.INTER_NEAREST) | hidden
            left, top, *size = cv2.boundingRect(mask)
            part = np.s_[top : top + size[1], left : left + size[0]]
            to_part = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ drift
            kept = cv2.warpPerspective(self._rest, to_part, size, None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE)
            rest[part] = cv2.copyTo(kept, mask[part], rest[part].copy())
        self._rest = rest
