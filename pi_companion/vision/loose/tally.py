"""Keeps count of each heap through a film. Whatever it can't count plainly, it says nothing of."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import cv2
import numpy as np

from pi_companion.vision.calibration import Calibration
from pi_companion.vision.dice import Die
from pi_companion.vision.dice.bare_table import BareTable, mark_of
from pi_companion.vision.loose.heaps import DIE, Heap, Hues, heaps_of
from pi_companion.vision.patch import carried
from pi_companion.vision.pieces.colours import vividness
from pi_companion.vision.pieces.placing import Placing
from pi_companion.vision.pixels import Array, paint_disc, shrink, strongest_channel
from pi_companion.vision.sightings import Expectations, Image, Occupancy, Sighting
from pi_companion.vision.stages import Stages
from pi_companion.vision.tracking.motion import AT_REST, Activity, Motion

_VIVID = 0.3
"""A face with a mark as colourful as this names the pieces of that colour."""
_CHANGED = 30
"""Pixel levels."""
# In areas of one thing.
_TOUCHED = 0.5  # So much has changed where a thing was lifted.
_AN_ARM = 0.25  # So much has changed at a heap's rim where something reaches in.
_STAGES_A_TURN = 4


@dataclass(frozen=True)
class _Due:
    """What the game has on one place: so many of one name, of which one may be about to leave."""

    place: int
    number: int
    may_leave: bool


@dataclass(frozen=True, eq=False)
class _Count:
    """`heap` is in the frame's pixels over `scale`. `picture` shows it when `number` was last sure."""

    heap: Heap
    scale: int
    cast: Array
    picture: Array
    number: int
    is_sure: bool
    at: float


class Tally:
    """Stands in for `Moves`. A heap is looked for when the game says how many it holds."""

    pose = None
    placings: Sequence[Placing] = ()
    behind, has_searched = False, True

    def __init__(self, calibration: Calibration) -> None:
        self._faces, self._share = calibration.faces, calibration.die_side or 0
        marks = {str(face.name): mark_of(face) for face in calibration.faces}
        self._marks = {name: mark for name, mark in marks.items() if vividness(mark) > _VIVID}
        self._motion: Motion | None = None
        self._die: Die | None = None
        """The latest that was read, while it lies there. It gives the scale and the light."""
        self._side: float | None = None
        self._cast: Array | None = None
        self._counts: dict[str, _Count] = {}
        self._sought: dict[str, tuple[_Due, float]] = {}
        """What each name's heap was last looked for as, and when."""
        self._places: dict[str, float] = {}
        self._work: Stages[None] | None = None
        self.expected: Expectations = {}
        self.occupancy = Occupancy()

    @property
    def ground(self) -> BareTable | None:
        return (
            BareTable(self._faces, self._side or self._share * self._motion.view.width)
            if self._motion
            else None
        )

    @property
    def in_view(self) -> bool:
        return self._motion is not None

    def still_since(self, motion: Motion) -> float | None:
        if (
            any(due.number and name not in self._counts for name, due in self._dues.items())
            or not self._counts
        ):
            return motion.still_since
        counts = self._counts.values()
        centres = np.array([np.multiply(count.heap.centre, count.scale) for count in counts])
        is_read = not any(map(self._is_stale, counts))
        return (
            motion.still_since_near(centres, max(c.heap.reach * c.scale for c in counts)) if is_read else None
        )

    def begin_afresh(self, motion: Motion) -> None:
        self._motion, self._side, self._cast, self._work = motion, None, None, None
        self._counts, self._sought, self.occupancy = {}, {}, Occupancy()

    def note(self, activity: Activity, dice: Sequence[Die]) -> None:
        if activity.upheaval and self._motion:
            self.begin_afresh(self._motion)
        self._die = next((die for die in dice if die.value is not None), None)
        self._side = self._die.side if self._die else self._side
        if (drift := activity.drift) is not None:
            for name, count in self._counts.items():
                x, y = carried(
                    (count.heap.centre[0] * count.scale, count.heap.centre[1] * count.scale), drift
                )
                self._counts[name] = replace(
                    count, heap=replace(count.heap, centre=(x / count.scale, y / count.scale))
                )
        self._publish()

    @property
    def due(self) -> bool:
        return self._work is not None or bool(self._to_count() or self._to_seek())

    def work(self, image: Image) -> int:
        if names := self._to_count():
            self._counts[names[0]] = self._counted(names[0], image)
        else:
            self._work = self._work or self._seeking(self._to_seek(), image)
            self._work = self._work if list(islice(self._work, _STAGES_A_TURN)) else None
        self._publish()
        return 1

    def news(self) -> list[Sighting]:
        return []

    # What needs doing

    @property
    def _dues(self) -> dict[str, _Due]:
        """A heap is on the lowest place that a piece of its name has had."""
        dues = {}
        for name in (name for name in self.expected if name in self._marks):
            alike = self.expected[name]
            place = self._places[name] = min(
                self._places.get(name, math.inf), *(each.space for each in alike)
            )
            there = [each for each in alike if each.space == place]
            dues[name] = _Due(int(place), len(there), any(each.due for each in there))
        return dues

    def _stirred_at(self, count: _Count) -> float:
        assert self._motion is not None, "nothing is counted before the first frame"
        (x, y), scale = count.heap.centre, count.scale
        return self._motion.disturbed.near((x * scale, y * scale), count.heap.reach * scale)

    def _is_stale(self, count: _Count) -> bool:
        return self._stirred_at(count) >= count.at

    def _to_count(self) -> list[str]:
        now = self._motion.looked_at if self._motion else 0
        counts = self._counts.items()
        return [name for name, count in counts if count.at <= self._stirred_at(count) <= now - AT_REST]

    def _to_seek(self) -> dict[str, _Due]:
        """While a piece may be leaving, a heap that has kept its number could be a picture of one."""
        if not (motion := self._motion) or motion.still_since is None:
            return {}

        if self._die and self._cast is None:  # What was found before the light was known can be bettered.
            return {
                name: due for name, due in self._dues.items() if due.number and self._is_untouched(name, due)
            }

        def is_wanted(name: str, due: _Due) -> bool:
            count, (sought_as, sought_at) = self._counts.get(name), self._sought.get(name, (None, -math.inf))
            is_well = count is not None and (due.may_leave or (count.is_sure and count.number == due.number))
            return (
                due.number > 0 and not is_well and (sought_as != due or motion.disturbed.latest > sought_at)
            )

        return {name: due for name, due in self._dues.items() if is_wanted(name, due)}

    def _is_untouched(self, name: str, due: _Due) -> bool:
        count = self._counts.get(name)
        return count is None or (count.is_sure and count.number == due.number)

    # Doing it

    def _seeking(self, dues: Mapping[str, _Due], image: Image) -> Stages[None]:
        ground, motion = self.ground, self._motion
        assert ground and motion, "nothing is sought before the first frame"
        at, scale = motion.looked_at, max(1, round(ground.usual_side / DIE))
        self._cast = ground.cast_on(self._die, image) if self._die else self._cast
        self._sought |= {name: (due, at) for name, due in dues.items()}
        small, cast = shrink(image, scale), np.zeros(2) if self._cast is None else self._cast
        yield from [None] * _STAGES_A_TURN
        hues = Hues(small, self._marks, cast)
        yield from [None] * _STAGES_A_TURN
        for name, due in dues.items():
            heaps = yield from heaps_of(hues, name, due.number)
            alone = [heap for heap in heaps if not hues.has_others(name, heap)]
            if len(alone) == 1:
                self._counts[name] = _Count(
                    alone[0], scale, cast, _cut(image, alone[0], scale), due.number, True, at
                )

    def _counted(self, name: str, image: Image) -> _Count:
        assert self._motion is not None, "nothing is counted before the first frame"
        last, due = self._counts[name], self._dues.get(name)
        picture, heap = _cut(image, last.heap, last.scale), last.heap
        middle = (np.array(picture.shape[1::-1]) - 1) / 2
        lumps = Hues(picture, self._marks, last.cast).lumps(name, heap.strength)
        number = heap.count([lump for lump in lumps if math.dist(lump.centre, middle) < heap.reach])
        changes = _changes(last.picture, picture)
        changed = cv2.countNonZero(changes) / heap.each
        paint_disc(changes, middle, heap.reach, 0)
        if number is None:
            is_sure = False
        elif number == last.number:
            is_sure = changed < _TOUCHED or not (due and due.may_leave)
        else:
            # A hand that has come to rest hides things too.
            is_sure = cv2.countNonZero(changes) < _AN_ARM * heap.each
        if is_sure and number is not None:
            return replace(last, picture=picture, number=number, is_sure=True, at=self._motion.looked_at)
        return replace(last, is_sure=False, at=self._motion.looked_at)

    def _publish(self) -> None:
        dues, counts = self._dues, self._counts.items()
        sure = {
            name: count
            for name, count in counts
            if name in dues and count.is_sure and not self._is_stale(count)
        }
        pieces = {dues[name].place: (name,) * count.number for name, count in sure.items() if count.number}
        occupancy = Occupancy(pieces, frozenset(dues[name].place for name in sure))
        if occupancy != self.occupancy:
            self.occupancy = occupancy


def _cut(image: Image, heap: Heap, scale: int) -> Array:
    side = 2 * math.ceil(heap.reach + DIE / 2) * scale
    x, y = ((each + 0.5) * scale - 0.5 for each in heap.centre)
    return shrink(cv2.getRectSubPix(image, (side, side), (x, y)), scale)


def _changes(before: Array, now: Array) -> Array:
    """A mask of them, whatever the light has done to all of it."""
    gain = np.median((now + 4.0) / (before + 4.0), axis=(0, 1))
    relit = np.clip(before * gain, 0, 255).astype(np.uint8)
    changed = (strongest_channel(cv2.absdiff(relit, now)) > _CHANGED).astype(np.uint8)
    return np.asarray(cv2.morphologyEx(changed, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)))
