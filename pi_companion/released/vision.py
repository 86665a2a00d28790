"""What vision offered when pieces were known by their colour alone."""

from collections.abc import Iterable
from functools import cached_property

import cv2
import numpy as np

from pi_companion.vision.board import changes
from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.board.pose import Pose
from pi_companion.vision.pieces.colours import Colour, name_of, tint_and_tone, unlikeness
from pi_companion.vision.pieces.tints import Tints
from pi_companion.vision.pixels import Array, disc, paint_disc
from pi_companion.vision.sightings import Image, Point


class Changes(changes.Changes, Tints):
    """It was the pictures and their colours in one."""

    def __init__(self, image: Image, pose: Pose) -> None:
        changes.Changes.__init__(self, image, pose)
        Tints.__init__(self, self)

    def under(self, dice: Iterable[tuple[Point, float]]) -> Array:
        mask = np.zeros(self.differs.shape, np.uint8)
        for centre, side in dice:
            paint_disc(mask, self.pose.to_chart(np.array([centre]))[0], 0.85 * side / self.pose.scale, 1)
        return mask

    @cached_property
    def solid(self) -> Array:
        return (self.spread(self.unlike_shadow) > 7).astype(np.uint8)

    @cached_property
    def bulky(self) -> Array:
        on_board: Array = self.solid & (self.chart.board | self.chart.path)
        body: Array = cv2.morphologyEx(on_board, cv2.MORPH_OPEN, disc(2))
        _, labels, measures, _ = cv2.connectedComponentsWithStats(body)
        areas: Array = np.take(measures[:, cv2.CC_STAT_AREA], labels.astype(int))
        return np.asarray(body * (areas > 2.2 * PITCH**2))

    @cached_property
    def paper(self) -> Array:
        colours = self.expected[self.chart.board > 0]
        palest = colours[colours.min(axis=1) >= np.percentile(colours.min(axis=1), 95)]
        return np.asarray(np.median(tint_and_tone(palest)[0], axis=0))

    def colour_within(self, area: Array, name: str = "") -> Colour:
        inside = area[self.differs] > 0
        solidity = np.interp(self.unlike_shadow[inside], (1.5, 5, 8), (0.003, 0.15, 1))
        pixels = self.seen[self.differs][inside]
        return main_colour(pixels, 0.01 + self.prominence[inside], solidity, self.paper, name)


def distance_from_drab(tints: Array, paper: Array) -> Array:
    """How far tints are from the run of greys and creams that card, skin and wood show in this light."""
    share = np.clip(tints @ paper / (paper @ paper + 1e-6), 0, 1.3)
    return np.asarray(np.sqrt(np.square(tints - share[:, None] * paper) @ np.ones(2, np.float32)))


def too_alike(first: Colour, second: Colour) -> bool:
    """Whether a piece of one colour could pass for the other in a different light."""
    tints, tones = tint_and_tone(np.array([first, second], np.uint8))
    return bool(min(unlikeness(tints, tones, first)[1], unlikeness(tints, tones, second)[0]) < 4)


def main_colour(pixels: Array, weights: Array, solidity: Array, paper: Array, name: str = "") -> Colour:
    """The colour by which to know a thing: common, vivid, no mere shadow, and true to its name."""
    tints, tones = tint_and_tone(pixels)
    step = len(pixels) // 150 + 1
    samples = [(int(blue), int(green), int(red)) for blue, green, red in pixels[::step]]
    # On a space of its own colour a piece differs no more than a shadow does. Its name settles that.
    named = np.array([name_of(sample) in name.lower() for sample in samples])[:, None]
    worth = weights * np.where(named, 3 * np.maximum(solidity, 0.1), solidity)
    support = np.array([unlikeness(tints, tones, sample) < 2 for sample in samples]) * worth
    appeal = (0.1 + np.minimum(distance_from_drab(tints[::step], paper), 0.6)) ** 2
    chosen = support[np.argmax(support.sum(axis=1) * appeal)]
    # The better-lit half shows the colour more truly than the half in its own shade.
    well_lit = (chosen >= chosen.max() / 4) & (tones >= np.median(tones[chosen >= chosen.max() / 4]))
    blue, green, red = np.median(pixels[well_lit], axis=0)
    return int(blue), int(green), int(red)
