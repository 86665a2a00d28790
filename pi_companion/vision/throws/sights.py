"""Looks for a die that has been found in the looks of the second before, and says whether it was held."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from pi_companion.vision.dice import Die
from pi_companion.vision.patch import Patch
from pi_companion.vision.pixels import Array, Window, disc, paint_disc, strongest_channel, window
from pi_companion.vision.sightings import Point
from pi_companion.vision.tracking import thumbnails
from pi_companion.vision.tracking.blobs import blobs_in
from pi_companion.vision.tracking.look import Look, Shade
from pi_companion.vision.tracking.motion import Motion

# In die sides.
MIDDLE = 0.3
AFIELD = 0.5  # So far from where it lies, it was still on its way.
_WITH_ITS_SHADOW = 1.1  # How far the middle of all that shows its colour may be from that of its top.
NEAR, _FAR = 3.0, 14.0  # How far off it is looked for in the look before, at least and at most.
_TOP, _WITH_ITS_RIM = 0.9, 1.4
_WIDEST = 4.5  # With its shadow, its blur and another die. Anything wider has hold of it.
# In squares of a die's side.
_LEAST_SHOWN, _LARGEST = 0.25, 6.0
_TRACE = 0.06
"""The share of a die's place that noise and blur may alter."""
_SAME_PICTURE = 0.85
"""A correlation."""
_FAINT_TINT = 4.5
"""Thumbnail levels, over a patch as wide as two fingers."""
_MARGIN = 8
"""Thumbnail pixels. Closing a thing's gaps mustn't join it to the edge."""
FASTEST = 35.0
"""Die sides in a second."""
# In seconds.
OUT_OF_SIGHT = 0.4  # Between two sights of one flight.
_QUICK = 0.22  # No fingers let go of a die and leave the view between two looks so close.


@dataclass(frozen=True)
class Sight:
    """Of the die with nothing holding it. `centre` is in the present frame's pixels."""

    look: Look
    centre: Point
    clear: bool
    """It didn't touch even the shadow of a hand. Some hands are very like a shadow."""
    whole: bool
    """The edge of the view didn't cut it. What it cuts may be a fingertip."""


class _Thing(NamedTuple):
    centre: Point
    small: bool
    whole: bool
    """It doesn't reach the edge of what was looked at."""
    moving: bool
    clear: bool


class Hindsight:
    """What is darker than the table by no more than `shade` is taken for a shadow, and holds nothing.

    A die that isn't all of `one_colour` may have shown any while it tumbled.
    """

    def __init__(self, die: Die, motion: Motion, shade: Shade, *, one_colour: bool) -> None:
        self._die, self._motion, self._shade = die, motion, shade
        self._side = die.side / motion.factor
        self._colour = motion.colour_at(die.centre, MIDDLE * die.side) if one_colour else None

    def flight(self, since: float, arrived_at: float) -> Iterator[Sight]:
        """From its arrival, as far back as the hand that it left."""
        die, motion = self._die, self._motion
        centre, at, was_free, held_on_its_spot = die.centre, arrived_at, False, False
        off_centre: Array = np.zeros(2)
        for look in (look for look in reversed(motion.looks) if since < look.at <= arrived_at):
            if at - look.at > OUT_OF_SIGHT:
                return
            point, reach = motion.in_look(look, centre), min(NEAR + FASTEST * (at - look.at), _FAR)
            things = self._things(look, window(point, reach * self._side))
            if not (thing := min(things, key=lambda each: math.dist(each.centre, point), default=None)):
                continue
            centre = motion.from_look(look, thing.centre)
            if look.at == arrived_at and math.dist(centre, die.centre) < _WITH_ITS_SHADOW * die.side:
                off_centre = np.subtract(centre, die.centre)
            centre = centre[0] - off_centre[0], centre[1] - off_centre[1]
            afield = math.dist(centre, die.centre) > AFIELD * die.side
            if afield and held_on_its_spot:
                return  # Whatever flew before a hand had it there, it may not have been this die.
            # Fingers beyond the edge of the view could not have let go of it since.
            flying_in = was_free and afield and at - look.at < _QUICK
            at, was_free = (
                look.at,
                thing.small and (thing.whole or flying_in) and (thing.moving or not afield),
            )
            held_on_its_spot = not was_free and self.was_lying(look)
            if was_free:
                # At the edge of the view, a large die is itself taken for a hand.
                no_hand = flying_in and cv2.countNonZero(look.hands) < _LARGEST * self._side**2
                yield Sight(look, centre, thing.clear or no_hand, thing.whole)
            if afield and not (was_free and thing.whole):
                return

    def was_bare(self, look: Look) -> bool:
        """Whether nothing was yet where the die now lies."""
        new = self._masks(look, middle_of(self._die, look, self._motion))[0]
        return bool(new.size and new.mean() < _LEAST_SHOWN)

    def was_lying(self, look: Look) -> bool:
        """Whether its top was already just as it is now, in whatever light."""
        die, motion = self._die, self._motion
        then, now = (_cut_out(die, _TOP, each.now, each, motion) for each in (look, motion.looks[-1]))
        return bool(cv2.matchTemplate(then, now, cv2.TM_CCOEFF_NORMED).item() > _SAME_PICTURE)

    def is_beside_a_faint_hand(self, sight: Sight) -> bool:
        """No one pixel of it counts as changed, but together they are of another tint, as no shadow is."""
        look, side = sight.look, self._side
        around = window(self._motion.in_look(look, sight.centre), NEAR * side)
        if not look.changed[around].size:
            return False
        change = cv2.subtract(look.now[around], look.rest[around], dtype=cv2.CV_32F)
        unnoticed = cv2.dilate(look.changed[around], disc(1)) == 0
        tint = (change - change.mean(axis=2, keepdims=True)) * unnoticed[..., None]
        broad = cv2.blur(tint, (max(3, round(NEAR / 2 * side)),) * 2)
        x, y = np.subtract(self._motion.in_look(look, sight.centre), (around[1].start, around[0].start))
        return bool(
            np.linalg.norm(broad[window((x, y), NEAR / 2 * side)], axis=2).max(initial=0) > _FAINT_TINT
        )

    def stirred_nearby(self, look: Look) -> bool:
        around = window(self._motion.in_look(look, self._die.centre), 2 * NEAR * self._side)
        return bool(np.count_nonzero(look.moving[around]) > _LEAST_SHOWN * self._side**2)

    def company(self, sight: Sight) -> int:
        """How many such dice were then on the move, itself among them."""
        look, motion = sight.look, self._motion
        free = cv2.subtract(cv2.bitwise_and(look.moving, look.changed), look.hands)
        if len(list(blobs_in(free, 0))) < 2:
            return 1
        things = self._things(look, np.s_[0 : len(look.now), 0 : look.now.shape[1]])
        flying = (thing for thing in things if thing.small and thing.whole and thing.moving and thing.clear)
        return sum(not motion.is_restless(motion.from_look(look, thing.centre)) for thing in flying)

    def _things(self, look: Look, around: Window) -> Iterator[_Thing]:
        """Each new thing that shows the die's colour. In the thumbnail's pixels."""
        if not (part := _narrowed(around, look.changed)):
            return
        (rows, columns), side, (new, coloured) = part, self._side, self._masks(look, part)
        # A die of the table's own colour shows only by its pips, its edges and its shadow.
        gap = side / (3 if self._shade is Shade.NONE else 6)
        new = cv2.morphologyEx(new, cv2.MORPH_CLOSE, disc(max(1, round(gap))))
        count, labels, boxes, _ = cv2.connectedComponentsWithStats(new)
        down, across = np.nonzero(coloured & (new > 0))
        for label in np.flatnonzero(
            np.bincount(labels[down, across], minlength=count) > _LEAST_SHOWN * side**2
        ):
            left, top, width, height, area = boxes[label].tolist()
            own = labels[down, across] == label
            yield _Thing(
                (float(across[own].mean() + columns.start), float(down[own].mean() + rows.start)),
                small=area < _LARGEST * side**2 and max(width, height) < _WIDEST * side,
                whole=bool(left and top) and left + width < new.shape[1] and top + height < new.shape[0],
                moving=look.moving[part][down[own], across[own]].mean() > _LEAST_SHOWN,
                clear=not look.hands[part][down[own], across[own]].any(),
            )

    def _masks(self, look: Look, part: Window) -> tuple[Array, Array]:
        """Of what is new and no shadow, and of what has the die's colour. A dark die is like a shadow."""
        solid = look.solid(part, self._shade)
        coloured = solid if self._colour is None else look.showing(part, self._colour)
        new = solid | (coloured & (look.changed[part] > 0))
        return new.astype(np.uint8), coloured


def middle_of(die: Die, look: Look, motion: Motion) -> Window:
    return window(motion.in_look(look, die.centre), MIDDLE * die.side / motion.factor)


def _cut_out(die: Die, sides: float, thumbnail: Array, look: Look, motion: Motion) -> Array:
    """A square of so many sides about its place, from one of that look's thumbnails."""
    size = max(3, round(sides * die.side / motion.factor))
    return cv2.getRectSubPix(thumbnail, (size, size), motion.in_look(look, die.centre))


def lay_there(die: Die, look: Look, motion: Motion) -> bool:
    """Whether its place looked just so when that look was taken, but for the light."""
    now = motion.looks[-1]
    before = _cut_out(die, _WITH_ITS_RIM, look.rest, look, motion)
    after = _cut_out(die, _WITH_ITS_RIM, now.now, now, motion)
    relit = cv2.convertScaleAbs(after + np.subtract(cv2.mean(before), cv2.mean(after))[:3])
    change = thumbnails.difference(relit, before, thumbnails.allowance_for(before))
    return bool(np.count_nonzero(change > now.noise) < _TRACE * change.size)


def unexplained(motion: Motion, dice: Sequence[Die], since: float) -> list[Patch]:
    """What has come on to the table since then, besides these dice and their shadows."""
    first = next((look for look in reversed(motion.looks) if look.at < since), motion.looks[0])
    now, side = motion.looks[-1], dice[0].side / motion.factor
    drift, size = now.from_first @ first.to_first, now.now.shape[1::-1]
    before = cv2.warpPerspective(first.rest, drift, size, now.now.copy(), borderMode=cv2.BORDER_TRANSPARENT)
    new = (strongest_channel(cv2.absdiff(now.now, before)) > 2 * now.noise).astype(np.uint8)
    against_before = replace(now, rest=before, changed=new)
    for centre in (motion.in_look(now, die.centre) for die in dice):
        around = window(centre, 2 * _WITH_ITS_SHADOW * side)
        new[around] = against_before.solid(around, Shade.DEEP)
        paint_disc(new, centre, _WITH_ITS_SHADOW * side, 0)
    boxes = cv2.connectedComponentsWithStats(cv2.morphologyEx(new, cv2.MORPH_CLOSE, disc(1)))[2][1:]
    return [
        Patch(*(motion.factor * edge for edge in (left, top, left + width, top + height)))
        for left, top, width, height, area in boxes.tolist()
        if area > _LEAST_SHOWN * side**2 and min(width, height) > side * AFIELD
    ]


def _narrowed(part: Window, mask: Array) -> Window | None:
    """To just more than what a mask has in it."""
    left, top, width, height = cv2.boundingRect(mask[part]) if mask[part].size else (0, 0, 0, 0)
    rows, columns = (
        slice(span.start + max(0, first - _MARGIN), min(span.stop, span.start + first + length + _MARGIN))
        for span, first, length in ((part[0], top, height), (part[1], left, width))
    )
    return (rows, columns) if width else None
