"""Keeps track of the pieces, reading a few spaces at a time wherever something has happened."""

from collections.abc import Sequence

import numpy as np

from pi_companion.vision.board.alignment import PLAUSIBLE, slip_within
from pi_companion.vision.board.changes import Changes
from pi_companion.vision.board.chart import PITCH
from pi_companion.vision.board.pose import Pose
from pi_companion.vision.calibration import Calibration
from pi_companion.vision.dice import Die
from pi_companion.vision.dice.on_table import Surroundings
from pi_companion.vision.pieces.network import SPOTTER
from pi_companion.vision.pieces.placing import Placing, placings_of, without_a_board
from pi_companion.vision.pieces.spotting import MIDDLE, Survey
from pi_companion.vision.sightings import Expectations, Image, Occupancy, Point, Sighting, TokenSeen
from pi_companion.vision.stages import HEAVY, Stages
from pi_companion.vision.tracking.board_lock import BoardLock
from pi_companion.vision.tracking.motion import Activity, Motion
from pi_companion.vision.tracking.reading_order import REACH, ReadingOrder
from pi_companion.vision.tracking.snapshots import Snapshots
from pi_companion.vision.tracking.standing import Standing

_EXACT, _SLIPPED = 1.3, 3.5
"""Chart pixels. A slip between these is made good for the one reading. A larger one means a pushed board."""
_COVERED = 0.3
"""The share of a space that a hand must hide for it to go unread."""
_LEANT_OVER = 0.15
"""The share of spaces under a hand at which a board that isn't found may still be there."""
_NOTHING = Occupancy()

_Dice = Sequence[tuple[Point, float]]
"""The centre and side of each."""


class Moves:
    """Tell it of each look with `note`, let it `work` while it is `due`, and ask for the `news`."""

    def __init__(self, calibration: Calibration | None) -> None:
        self._calibration = calibration
        self._following = _Following(calibration) if calibration else None
        self._motion: Motion | None = None
        self._dice: _Dice = ()
        self._work: Stages[None] | None = None
        self._reported: dict[str, list[int]] = {}
        self._reported_of = _NOTHING
        self.expected: Expectations = {}

    @property
    def pose(self) -> Pose | None:
        return self._following.lock.pose if self._following else None

    @property
    def placings(self) -> list[Placing]:
        """A piece that isn't in play is not missed."""
        namings = {
            name: alike
            for name, alike in (self._following.standing.namings.items() if self._following else ())
            if name in (self.expected or [name]) or any(naming.spot for naming in alike)
        }
        return placings_of(namings, self.pose) if self.pose else without_a_board(namings)

    @property
    def occupancy(self) -> Occupancy:
        return self._following.standing.occupancy if self._following and self.pose else _NOTHING

    @property
    def ground(self) -> Surroundings | None:
        return Surroundings(self._calibration, self.pose) if self._calibration and self.pose else None

    @property
    def in_view(self) -> bool:
        return self.pose is not None

    @property
    def has_searched(self) -> bool:
        return self._following is None or self._following.lock.has_searched

    def still_since(self, motion: Motion) -> float | None:
        """Of the board, once all that has happened on it has been read."""
        pose = self.pose
        if self.behind or (self._following and pose and self._following.order.behind):
            return None
        return motion.still_since_near(pose.spaces, PITCH * pose.scale) if pose else motion.still_since

    def begin_afresh(self, motion: Motion) -> None:
        """Who stood where is remembered, but nothing counts until it has been seen again."""
        self._motion, self._dice, self._work = motion, (), None
        if self._following:
            self._following.lock.lose_sight()
            self._following.start_again()

    def note(self, activity: Activity, dice: Sequence[Die]) -> None:
        """Take in what has changed, and lose sight of any piece that something has reached."""
        self._dice = [(die.centre, die.side) for die in dice]
        if self._following and self._motion:
            self._following.note(activity, self._motion, self._dice, self.expected)

    @property
    def due(self) -> bool:
        return self._work is not None or bool(
            self._following and self._motion and self._following.due(self._motion)
        )

    @property
    def behind(self) -> bool:
        """Whether the board is being found again, or read for the first time."""
        following = self._following
        return bool(following and self.due and (following.lock.in_doubt or following.order.unread))

    def work(self, image: Image) -> int:
        """Do a turn of the reading that is due. While nothing moves, that is two of its light stages."""
        if not (self._following and self._motion):
            return 0
        for _ in range(2 if self._motion.calm else 1):
            self._work = self._work or self._following.reading(image, self._motion, self._dice)
            try:
                if turns := next(self._work):
                    return turns
            except StopIteration:
                self._work = None
                self._following.standing.name(self._following.order.in_sight, self.expected)
            if not self.due:
                break
        return 1

    def news(self) -> list[Sighting]:
        """The pieces that are on new spaces."""
        now, news = self.occupancy, list[Sighting]()
        if now is self._reported_of or not self._calibration:
            return news
        self._reported_of = now
        for name in self._calibration.tokens:
            places, before = now.places_of(name), self._reported.get(name, [])
            new = [space for space in dict.fromkeys(places) if space not in before]
            news += [TokenSeen(name, space) for space in new]
            if name in self._calibration.teams:
                # Which of them has moved shows only once its space is seen without it.
                self._reported[name] = new + [
                    each for each in before if each in places or each not in now.clear
                ]
            elif new:
                self._reported[name] = new
        return news


class _Following:
    """What there is to follow once a board has been taught."""

    def __init__(self, calibration: Calibration) -> None:
        self.lock = BoardLock(calibration)
        self.order = ReadingOrder(calibration.chart)
        self.standing = Standing(calibration)
        self._snapshots = Snapshots(len(calibration.spaces))
        SPOTTER.load()

    def start_again(self) -> None:
        self.order.start_again()
        self.standing.occupancy = _NOTHING

    def note(self, activity: Activity, motion: Motion, dice: _Dice, expected: Expectations) -> None:
        if activity.drift is not None:
            self.lock.carry(activity.drift)
        if pose := self.lock.pose:
            self.lock.in_doubt |= activity.upheaval
            settled = [motion.view] if activity.upheaval else list(activity.settled)
            self.order.watch(
                self.standing.spaces_to_watch(expected), searching=self.standing.any_out_of_sight()
            )
            self.order.read_again(self.standing.uncovered(dice, pose))
            self.order.note(pose, settled, motion, motion.looked_at)
            self.standing.name(self.order.in_sight, expected)

    def due(self, motion: Motion) -> bool:
        if self.lock.in_doubt:
            return self.lock.due(motion.looked_at, motion.disturbed.latest)
        return self.order.due

    def reading(self, image: Image, motion: Motion, dice: _Dice) -> Stages[None]:
        """Find the board if it is in doubt, or else read the part of it that is next."""
        pose, at = self.lock.pose, motion.looked_at
        if pose and not self.lock.in_doubt:
            if len(spaces := self.order.passed_over):
                self.order.compared(spaces, self._snapshots.unchanged(image, pose, spaces), at)
                if not self.order.due:
                    return
            yield from self._reading_a_part(image, pose, motion, dice, at)
            return
        under_hands = motion.touched.near_each(pose.spaces, 1) >= motion.looked_at if pose else False
        yield from self.lock.finding(image, at, hidden=bool(np.mean(under_hands) > _LEANT_OVER))
        if self.lock.pose and pose is None:
            self.start_again()

    def _reading_a_part(
        self, image: Image, pose: Pose, motion: Motion, dice: _Dice, at: float
    ) -> Stages[None]:
        """A first reading takes in the whole board at once, so that a game can begin."""
        part, spaces = self.order.next_part()
        reach = REACH * PITCH * pose.scale
        held = {space: motion.hand_near(pose.spaces[space].tolist(), reach) for space in spaces.tolist()}
        changes = Changes(image, pose, part)
        if part:
            slip, match = slip_within(pose.chart, part, changes.seen)
            poor = bool(np.hypot(*slip) > _SLIPPED or match < PLAUSIBLE)
            self.lock.note_match(at, poor=poor, under_a_hand=any(held.values()))
            if self.lock.in_doubt:
                return
            yield None
            if _EXACT < np.hypot(*slip) <= _SLIPPED:
                changes = Changes(image, pose.shifted(slip), part)
                yield None
        else:
            yield 2 * HEAVY
        survey = Survey(changes)
        yield None if part else 2 * HEAVY
        covered = np.array(
            [survey.covered(pose.chart.spaces[each], MIDDLE * PITCH) > _COVERED for each in spaces]
        )
        self.order.read(spaces, covered, at)
        self._snapshots.keep(image, pose, spaces[~covered])
        self.order.read_again(self.standing.replace(survey, dice, spaces[~covered], held, at))
