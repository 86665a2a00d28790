"""What lies on a board that isn't in its reference picture."""

from collections.abc import Iterable
from functools import cached_property

import cv2
import numpy as np

from pi_companion.vision.board.alignment import Pose
from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.board.lighting import compare
from pi_companion.vision.pieces.colours import Colour, main_colour, tint_and_tone, unlikeness, vividness
from pi_companion.vision.pixels import Array, disc, edges_of, paint_disc, strongest_channel
from pi_companion.vision.sightings import Image, Point

_NOTICEABLE, _PLAIN = 9, 17
_BULKY = 2.2 * PITCH**2


class Changes:
    """One picture against the reference, on the chart's pixels.

    Colours are worked out only for the pixels that differ: `tints`, `tones` and the like are flat arrays
    over those, and `spread` puts such an array back into a picture.
    """

    def __init__(self, image: Image, pose: Pose) -> None:
        self.pose, self.chart = pose, pose.chart
        self.in_view = pose.in_view(image)
        comparison = compare(pose.flatten(image), self.chart.picture, self.chart.board & self.in_view)
        self.seen, self.expected = comparison.seen, comparison.expected
        self._rendering = comparison.rendering

        # Along a printed edge, a little blur or misalignment makes a large difference.
        edges = edges_of(self.expected)
        self.excess = cv2.subtract(strongest_channel(cv2.absdiff(self.seen, self.expected)), edges // 4)
        self.differs: Array = (self.excess > _NOTICEABLE) & (self.in_view > 0)

        self._where = np.flatnonzero(self.differs)
        self.tints, self.tones = tint_and_tone(self.seen.reshape(-1, 3)[self._where])
        printed_tints, printed_tones = tint_and_tone(self.expected.reshape(-1, 3)[self._where])
        dimming, shift = printed_tones - self.tones, self.tints - printed_tints
        shift -= np.outer(dimming, _colour_of_shade(shift, dimming))
        slack = 0.045 + 0.1 * np.abs(dimming) + edges.ravel()[self._where] / 1500
        lightening = np.maximum(-dimming - 0.15, 0)
        self.unlike_shadow: Array = (
            np.square(shift) @ np.ones(2, np.float32) / slack**2 + (lightening / 0.2) ** 2
        )
        """How badly shade on the print explains each pixel: squared, with 1 a usual distance."""

        self.prominence: Array = np.clip(
            (self.excess.ravel()[self._where] - _NOTICEABLE) / np.float32(16), 0, 1
        )
        """From 0 for a difference that the light might make, to 1 for a plain one."""

        # Upright things lean away from the point under the camera, taken to be the picture's middle.
        self.under_camera: Array = pose.to_chart(np.array([image.shape[1::-1]]) / 2)[0]

    def spread(self, values: Array) -> Array:
        picture = np.zeros(self.differs.size, np.float32)
        picture[self._where] = values
        return picture.reshape(self.differs.shape)

    def under(self, dice: Iterable[tuple[Point, float]]) -> Array:
        """1 where these dice lie, each given by its centre and side in the picture."""
        mask = np.zeros(self.differs.shape, np.uint8)
        for centre, side in dice:
            paint_disc(mask, self.pose.to_chart(np.array([centre]))[0], 0.85 * side / self.pose.scale, 1)
        return mask

    @cached_property
    def solid(self) -> Array:
        """1 where something covers the print, rather than shading it."""
        return (self.spread(self.unlike_shadow) > 7).astype(np.uint8)

    @cached_property
    def paper(self) -> Array:
        """The tint of the palest print, which is close to that of white card in this light."""
        colours = self.expected[::4, ::4][self.chart.board[::4, ::4] > 0]
        whiteness = colours.min(axis=1)
        return np.asarray(
            np.median(tint_and_tone(colours[whiteness >= np.percentile(whiteness, 95)])[0], axis=0)
        )

    @cached_property
    def bulky(self) -> Array:
        """1 on anything far larger than a huddle of pieces, such as a hand."""
        on_board: Array = self.solid & (self.chart.board | self.chart.path)
        body: Array = cv2.morphologyEx(on_board, cv2.MORPH_OPEN, disc(2))
        outlines, _ = cv2.findContours(body, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        large = [outline for outline in outlines if cv2.contourArea(outline) > _BULKY]
        filled: Array = cv2.drawContours(np.zeros_like(body), large, -1, (1,), cv2.FILLED)
        return np.asarray(filled & body)

    @cached_property
    def stretches(self) -> Array:
        """A number above 0 for each joined-up stretch of plain change: a thing together with its shadow."""
        plain = (self.excess > _PLAIN) & self.differs & ((self.chart.board | self.chart.path) > 0)
        return cv2.connectedComponents(cv2.morphologyEx(plain.astype(np.uint8), cv2.MORPH_CLOSE, disc(2)))[1]

    def likeness(self, colour: Colour) -> Array:
        """From 0 to 1, how like this colour each pixel is, whether or not it has faded as the board has."""
        blue, green, red = np.clip(self._rendering @ (*colour, 1), 0, 255).astype(int).tolist()
        faded = blue, green, red
        distance = unlikeness(self.tints, self.tones, colour)
        if 0.4 < vividness(faded) / (vividness(colour) + 0.01) < 0.9:
            distance = np.minimum(distance, unlikeness(self.tints, self.tones, faded))
        return np.asarray(np.exp(-0.5 * distance))

    def redrawn(self, rows: slice, columns: slice) -> int:
        """How many pixels here have gained an edge or lost one. Glare and soft shade do neither."""
        seen, printed = (edges_of(picture[rows, columns]) for picture in (self.seen, self.expected))
        gained = seen > 1.6 * cv2.dilate(printed, disc(1)) + 10
        lost = printed > 2.0 * cv2.dilate(seen, disc(1)) + 15
        return int(np.count_nonzero(gained | lost))

    def colour_within(self, area: Array, name: str = "") -> Colour:
        """The colour of the piece that covers part of `area`, which must hold some pixel that differs."""
        inside = area.ravel()[self._where] > 0
        # Where two colours meet they blend into a third, which belongs to nothing.
        flatness = 1 / (1 + (edges_of(self.seen).ravel()[self._where[inside]] / 50) ** 4)
        weights = (0.01 + self.prominence[inside]) * flatness
        solidity = np.interp(self.unlike_shadow[inside], (1.5, 5, 8), (0.003, 0.15, 1))
        return main_colour(self.seen.reshape(-1, 3)[self._where[inside]], weights, solidity, self.paper, name)


def _colour_of_shade(shifts: Array, dimming: Array) -> Array:
    """How the tint shifts as the light dims. Out of a yellow lamp's reach, daylight turns things blue."""
    shaded = (dimming > 0.2) & (np.abs(shifts).max(axis=1, initial=0) < 0.35 * dimming)
    if shaded.sum() < 100:
        return np.zeros(2, np.float32)
    return np.asarray(np.median(shifts[shaded] / dimming[shaded, None], axis=0))
