"""What a calibration adds to the die reader: the die's size, and what is only printed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from pi_companion.vision.board.changes import Changes
from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.board.lighting import logarithm
from pi_companion.vision.board.pose import Pose
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.dice import Die
from pi_companion.vision.dice.faces import PICTURE, SPAN, TaughtFace
from pi_companion.vision.dice.reading import faces_beside
from pi_companion.vision.patch import Patch
from pi_companion.vision.pieces.colours import Colour, tint_and_tone, unlikeness
from pi_companion.vision.pixels import Array, disc
from pi_companion.vision.sightings import Image, Point

BEYOND_DOUBT = 0.95
"""A die's confidence."""
SIDE_FACE = "may be a side face"

# In steps between spaces.
_USUAL_SIDE, _SMALLEST, _LARGEST = 0.45, 0.12, 1.5  # Of a die.
_SIDE_OF_A_SPACE = 0.7  # A "die" so large, and
_CENTRED = 0.15  # so near a space's middle, is that space with a piece on it.
_ON_A_SPACE = 0.5
_NEAR_THE_PATH = 2

# In die sides.
_NEXT_FACE = 0.75, 0.45  # From the middle of a side face to that of the top, at such a slant.
_FACE, _WITH_ITS_RIM = 0.8, 1.4

_STEEP = 0.65
"""The tangent of the slant from which a side face could be read for the top."""
_SAME_COLOUR = 9
"""The `unlikeness` within which a die could be a piece."""
_SAME_PICTURE, _SAME_PIPS = 0.7, 0.6
"""The correlations from which a die, and its face, are the reference's own print."""
_BLANK = 0.3
"""A face with less than this share of the whole die's contrast has no pips to compare."""
_SAMPLES, _SLACK = 20, 3
"""The points across a die that are compared with the print, and how many they may be out by."""


@dataclass(frozen=True)
class Surroundings:
    """The board among which dice are looked for, and where it lies."""

    calibration: Calibration
    pose: Pose

    knows_the_size = True

    @property
    def faces(self) -> Sequence[TaughtFace]:
        return self.calibration.faces

    def face_of(self, die: Die, image: Image) -> Image:
        """Its top face as from straight above, in the light of the board's reference."""
        axes = self.pose.foreshortening(image, die.centre) * self.usual_side * SPAN / PICTURE
        to_picture = np.column_stack([axes, die.centre - axes.sum(axis=1) * (PICTURE - 1) / 2])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        face = cv2.warpAffine(image, to_picture, (PICTURE, PICTURE), None, flags, cv2.BORDER_REPLICATE)
        return np.asarray(np.clip(face / self._light_near(die, image), 0, 255), np.uint8)

    def _light_near(self, die: Die, image: Image) -> Array:
        """For each channel, how much brighter the nearer half of the board is now than in its reference."""
        chart, step = self.pose.chart, 16
        points = np.argwhere(chart.board[::step, ::step])[:, ::-1] * step
        distances = np.linalg.norm(points - self.pose.to_chart(np.array([die.centre])), axis=1)
        near = points[distances <= np.median(distances)]
        x, y = self.pose.to_picture(near).round().astype(int).clip(0, np.subtract(image.shape[1::-1], 1)).T
        return np.asarray(
            np.median((image[y, x] + 4.0) / (chart.picture[near[:, 1], near[:, 0]] + 4.0), axis=0)
        )

    def could_hold(self, die: Die, image: Image) -> bool:
        return self.suits_the_size_of(die) and not self._is_printed(die, image)

    def suits_the_size_of(self, die: Die) -> bool:
        return _SMALLEST < self._steps(die) < _LARGEST

    def has_a_piece_like(self, die: Die, image: Image) -> bool:
        """A piece on a pale space is like a large die that shows one, and a gleaming pawn like a small."""
        off_centre = self._off_centre(die)
        if die.value not in (1, None) or off_centre > _ON_A_SPACE:
            return False
        if (
            self.calibration.die_side is None
            and self._steps(die) > _SIDE_OF_A_SPACE
            and off_centre < _CENTRED
        ):
            return True
        tints, tones = tint_and_tone(np.array([colour_of(die, image)], np.uint8))

        def resembles(colour: Colour | None) -> bool:
            return colour is not None and bool(unlikeness(tints, tones, colour)[0] < _SAME_COLOUR)

        like_a_piece = any(resembles(look.colour) for look in self.calibration.tokens.values())
        return die.confidence < BEYOND_DOUBT and like_a_piece and not resembles(self.calibration.die_colour)

    def seen_from_here(self, die: Die, image: Image) -> Die:
        """If another face shows above the one that was read, it is that one or a doubt."""
        place = self.pose.to_chart(np.array([die.centre]))
        lean = self.pose.lean(image, place)
        if np.hypot(*lean[0]) < _STEEP:
            return die
        up = (self.pose.to_picture(place + lean) - self.pose.to_picture(place))[0]
        # Two faces that are far off and foreshortened are together as large as one in mid-board.
        face = replace(die, side=min(die.side, self._side_at(die.centre, image) or die.side))
        points = die.centre + np.outer(_NEXT_FACE, up / np.hypot(*up)) * face.side
        for above in faces_beside(image, face, [(x, y) for x, y in points.tolist()]):
            if above.value != die.value and np.subtract(above.centre, die.centre) @ up > 0:
                plain = above.confidence > BEYOND_DOUBT > die.confidence
                return above if plain else replace(die, value=None, doubt=SIDE_FACE)
        return die

    def is_on_a_space(self, die: Die) -> bool:
        return self._off_centre(die) <= _ON_A_SPACE

    @property
    def usual_side(self) -> float:
        """A die's likely width in the picture."""
        return self.calibration.die_pixels(self.pose) or _USUAL_SIDE * PITCH * self.pose.scale

    def is_under(self, patch: Patch) -> bool:
        outline = cv2.convexHull(self.pose.spaces.astype(np.float32))
        return cv2.pointPolygonTest(outline, patch.centre, True) > -_NEAR_THE_PATH * PITCH * self.pose.scale

    def without_the_print(self, image: Image, patch: Patch | None = None) -> Image:
        """The picture with the board painted out in one plain colour, leaving what lies on it.

        With a small `patch`, only the board around it is painted out.
        """
        chart, patch = self.pose.chart, patch or Patch.of(image)
        small = patch.width < 2 * PITCH * self.pose.scale
        part = chart.part_around(self.pose.to_chart(np.array([patch.centre]))[0]) if small else None
        changes = Changes(image, self.pose, part)
        artwork: Array = (chart.board | chart.path)[part or ...]
        things = cv2.morphologyEx((changes.stretches > 0).astype(np.uint8), cv2.MORPH_OPEN, disc(1))
        for outline in cv2.findContours(things, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            artwork = cv2.fillConvexPoly(np.ascontiguousarray(artwork), cv2.convexHull(outline), (0,))
        to_picture = self.pose.shifted(changes.corner).homography
        painted = cv2.warpPerspective(
            cv2.erode(artwork, disc(1)), to_picture, image.shape[1::-1], flags=cv2.INTER_NEAREST
        )
        plain = image.copy()
        plain[painted > 0] = cv2.mean(image, painted)[:3]
        return plain

    def _side_at(self, point: Point, image: Image) -> float | None:
        """Of the taught die's top face, as it would be seen there."""
        side = self.calibration.die_pixels(self.pose)
        return side and side * float(np.sqrt(abs(np.linalg.det(self.pose.foreshortening(image, point)))))

    def _off_centre(self, die: Die) -> float:
        """Its distance from the middle of the nearest space, in steps."""
        centre = self.pose.to_chart(np.array([die.centre]))
        return float(np.linalg.norm(self.pose.chart.spaces - centre, axis=1).min() / PITCH)

    def _steps(self, die: Die) -> float:
        return die.side / (PITCH * self.pose.scale)

    def _is_printed(self, die: Die, image: Image) -> bool:
        """Whether the reference shows the same thing in the same place."""
        offsets = (
            (np.arange(-_SLACK, _SAMPLES + _SLACK) - (_SAMPLES - 1) / 2) * _WITH_ITS_RIM * die.side / _SAMPLES
        )
        grid = np.stack(np.meshgrid(offsets, offsets), axis=-1) + die.centre
        to_reference = self.pose.chart.to_reference
        there = self.pose.to_chart(grid.reshape(-1, 2)) @ to_reference[:2, :2].T + to_reference[:2, 2]
        seen, printed = (
            _detail(cv2.remap(picture, x, y, cv2.INTER_LINEAR))
            for picture, points in ((image, grid), (self.calibration.reference, there.reshape(grid.shape)))
            for x, y in [cv2.split(points.astype(np.float32))]
        )
        middle = seen[_SLACK:-_SLACK, _SLACK:-_SLACK]
        _, likeness, _, (left, top) = cv2.minMaxLoc(cv2.matchTemplate(printed, middle, cv2.TM_CCOEFF_NORMED))
        # Around a white die on a pale space, the rim alone makes a good match. The pips must be there too.
        face = np.s_[_SAMPLES // 4 : _SAMPLES * 3 // 4, _SAMPLES // 4 : _SAMPLES * 3 // 4]
        pips = cv2.matchTemplate(printed[top:, left:][face], middle[face], cv2.TM_CCOEFF_NORMED).item()
        return likeness > _SAME_PICTURE and bool(
            pips > _SAME_PIPS or middle[face].std() < _BLANK * middle.std()
        )


def _detail(patch: Array) -> Array:
    """The fine pattern, with any shadow across it taken out."""
    logs = logarithm(patch)
    return np.asarray(cv2.GaussianBlur(logs, (0, 0), 0.9) - cv2.GaussianBlur(logs, (0, 0), 3))


def colour_of(die: Die, image: Image) -> Colour:
    side = max(1, round(_FACE * die.side))
    blue, green, red = np.median(cv2.getRectSubPix(image, (side, side), die.centre), axis=(0, 1))
    return int(blue), int(green), int(red)
