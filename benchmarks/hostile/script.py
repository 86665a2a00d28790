"""What happens at the table: throws, and everything else that children do with dice and toys."""

import bisect
import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from training.paint import Array, Chance

WIDTH, HEIGHT = 800, 600
_MIDDLE = np.array([WIDTH, HEIGHT]) / 2


@dataclass(frozen=True)
class Pose:
    """Of a die, a toy, a piece or a hand's fingertips."""

    at: Array
    spin: float
    value: int = 1
    height: float = 0.0
    """In die sides."""
    roll: tuple[float, float] = (0.0, 0.0)
    """The turn that a die has still to make, as a level axis whose length is the angle."""


Course = Callable[[float], Pose | None]


@dataclass(eq=False)
class Thing:
    kind: str
    reach: float
    """The room that it takes up, in die sides from its middle."""
    starts: list[float] = field(default_factory=lambda: [-math.inf])
    courses: list[Course] = field(default_factory=lambda: [lambda _: None])
    last: Pose | None = None
    """Where its latest course ends, unless that is out of view or in the hand."""

    def pose(self, at: float) -> Pose | None:
        return self.courses[bisect.bisect_right(self.starts, at) - 1](at)

    def then(self, at: float, course: Course, last: Pose | None) -> None:
        self.starts.append(at)
        self.courses.append(course)
        self.last = last

    def stays(self, at: float, pose: Pose | None) -> None:
        self.then(at, lambda _: pose, pose)


@dataclass(frozen=True)
class TrueThrow:
    released: float
    rests: float
    faces: tuple[int, ...]


class Script:
    """`spaces` are where pieces may stand. `side` is a die's width in pixels.

    `fidgety` children nudge dice and set them down more often than they throw them.
    """

    def __init__(self, rng: Chance, side: float, spaces: Array, throws: int, *, fidgety: bool) -> None:
        self._rng, self.side, self._spaces = rng, side, spaces
        self._dice = [Thing("die", 0.75) for _ in range(2 if rng.random() < 0.25 else 1)]
        self._spare = Thing("spare", 0.75)
        self._toys = [Thing("toy", 2.0) for _ in range(3)]
        self._pieces = [Thing("piece", 0.6) for _ in range(2 if len(spaces) else 0)]
        self.hand = Thing("hand", 0)
        self.things = [*self._toys, *self._pieces, self._spare, *self._dice]
        """From the bottom up."""
        for thing in self.things:
            if thing.kind == "piece" or rng.random() < (0.7 if thing.kind == "die" else 0.3):
                thing.stays(-math.inf, self._somewhere(thing))
        self.throws: list[TrueThrow] = []
        self.now = rng.uniform(1, 2)
        self._shoulder = _MIDDLE
        fidgets = [*[self._set_down] * 3, *[self._nudge] * 3, self._slide_a_toy]
        acts = [self._throw] * 5 + (fidgets if fidgety else [self._throw] * 4)
        acts += [self._throw_away, self._set_down, self._nudge, self._pass_over]
        acts += [self._set_down, self._bring_a_toy, self._slide_a_toy, self._move_a_piece, self._fiddle]
        while len(self.throws) < throws:
            bearing = rng.uniform(0, 2 * np.pi)
            self._shoulder = _MIDDLE + _way(bearing) * WIDTH
            acts[rng.integers(len(acts))]()
            self.now += rng.uniform(0.3, 1)

    # What children do

    def _throw(self) -> None:
        rng, start = self._rng, self._wind_up()
        ends = []
        for die in self._dice:
            near = (start, 2.5, 10.0) if self.hand.last else None
            ends.append(self._tumble(die, start, self._somewhere(die, near)))
        faces = sorted(die.last.value for die in self._dice if die.last)
        self.throws.append(TrueThrow(self.now, max(ends), tuple(faces)))
        self.now += rng.uniform(0.1, 0.8)
        self._withdraw()
        self.now = max(self.now, max(ends) + rng.uniform(1.2, 1.8))

    def _throw_away(self) -> None:
        start = self._wind_up()
        for die in self._dice:
            beyond = _MIDDLE + _way(self._rng.uniform(0, 7)) * 0.75 * WIDTH
            die.stays(self._tumble(die, start, Pose(beyond, 0)), None)
        self.now += 0.3
        self._withdraw()
        self.now += 2

    def _set_down(self) -> None:
        """Carried somewhere else, or in from outside, showing any face."""
        die = self._any(*self._dice, *self._dice, self._spare)
        self._carry(die, self._somewhere(die))

    def _fiddle(self) -> None:
        """Turned over where it lies."""
        die = self._any(*self._dice)
        if pose := die.last:
            self._carry(die, replace(self._somewhere(die, (pose.at, 0, 1)), value=pose.value % 6 + 1))

    def _nudge(self) -> None:
        """Knocked by the fingers, so that it slides on by itself."""
        die = self._any(*self._dice, self._spare)
        if pose := die.last:
            end = self._somewhere(die, (pose.at, 0.4, 4))
            self._reach(pose.at - (end.at - pose.at) * 0.2)
            spin = pose.spin + self._rng.normal(0, 0.4)
            self._slide(die, pose, replace(end, value=pose.value, spin=spin))
            self.now += self._rng.uniform(0, 0.5)
            self._withdraw()

    def _pass_over(self) -> None:
        """An arm lies over a die, perhaps for so long that it seems part of the table."""
        if pose := self._any(*self._dice, self._spare).last:
            onward = (pose.at - self._shoulder) / np.linalg.norm(pose.at - self._shoulder)
            self._reach(pose.at + onward * self.side * self._rng.uniform(1, 6))
            self.now += self._rng.choice([0.1, 0.6, 2, 5])
            self._withdraw()

    def _bring_a_toy(self) -> None:
        toy = self._any(*self._toys)
        self._carry(toy, self._somewhere(toy))

    def _slide_a_toy(self) -> None:
        if not (toy := self._any(*self._toys)).last:
            self._slide(toy, Pose(self._outside(), 0), self._somewhere(toy))
            self.now += 1.2

    def _move_a_piece(self) -> None:
        if self._pieces:
            piece = self._any(*self._pieces)
            self._carry(piece, self._somewhere(piece))

    # What that is made of

    def _wind_up(self) -> Array:
        """Gather the dice, and give the place that they leave the hand, in view or out of it."""
        for die in self._dice:
            self._pick_up(die, shown=len(self._dice) == 1 and self._rng.random() < 0.4)
        if self._rng.random() < 0.45:
            self._withdraw()
            self.now += self._rng.uniform(0.2, 0.8)
            return self._outside()
        start = _MIDDLE + self._rng.uniform(-0.7, 0.7, 2) * _MIDDLE
        for _ in range(self._rng.integers(1, 4)):
            self._reach(start + self._rng.normal(0, 0.7, 2) * self.side)
        self._reach(start)
        return np.asarray(start)

    def _carry(self, thing: Thing, to: Pose) -> None:
        self._pick_up(thing, shown=thing.kind == "toy" or self._rng.random() < 0.6, like=to)
        if self._rng.random() < 0.3:
            self._withdraw()
        self._reach(to.at)
        thing.stays(self.now, to)
        self.now += self._rng.uniform(0.15, 0.6)
        self._withdraw()

    def _pick_up(self, thing: Thing, *, shown: bool, like: Pose | None = None) -> None:
        """It is `shown` between the fingertips, or else hidden in the fist."""
        if pose := thing.last:
            self._reach(pose.at)
            self.now += self._rng.uniform(0.1, 0.4)
        held = like or pose or Pose(_MIDDLE, 0)

        def in_the_fingers(at: float) -> Pose | None:
            hand = self.hand.pose(at)
            return replace(held, at=hand.at) if hand and shown else None

        thing.then(self.now, in_the_fingers, None)

    def _reach(self, point: Array) -> None:
        start = self.hand.last.at if self.hand.last else self._outside()
        began, shoulder = self.now, self._shoulder
        seconds = 0.12 + float(np.linalg.norm(point - start)) / self.side / self._rng.uniform(18, 45)
        tremble = self._rng.uniform(0, 0.04) * self.side

        def reaching(at: float) -> Pose:
            share = min((at - began) / seconds, 1)
            tip = start + (point - start) * share * share * (3 - 2 * share) + _way(9 * at) * tremble
            return Pose(tip, math.atan2(*(shoulder - tip)[::-1]))

        self.hand.then(began, reaching, Pose(point, 0))
        self.now += seconds

    def _withdraw(self) -> None:
        if self.hand.last:
            self._reach(self._outside())
            self.hand.stays(self.now, None)

    def _tumble(self, die: Thing, start: Array, end: Pose) -> float:
        """Gives the second at which it comes to rest."""
        rng, began, back = self._rng, self.now, start - end.at
        sides = float(np.linalg.norm(back)) / self.side
        seconds, easing = rng.uniform(0.3, 0.6) + sides * rng.uniform(0.01, 0.03), rng.uniform(1.5, 2.4)
        turns, twist = sides * rng.uniform(0.8, 1.5), rng.normal(0, 2)
        aside = back[::-1] * (-1, 1) / (sides * self.side)
        swerve = aside * rng.normal(0, 0.08) * sides * self.side

        def tumbling(at: float) -> Pose:
            share = min((at - began) / seconds, 1)
            left = (1 - share) ** easing
            x, y = aside * turns * left
            place = end.at + back * left + swerve * np.sin(np.pi * left)
            return Pose(place, end.spin + twist * left, end.value, left * abs(math.cos(9 * share)), (x, y))

        die.then(began, tumbling, end)
        return float(began + seconds)

    def _slide(self, thing: Thing, start: Pose, end: Pose) -> None:
        began = self.now
        seconds = 0.12 * math.sqrt(1 + float(np.linalg.norm(end.at - start.at)) / self.side)

        def sliding(at: float) -> Pose:
            left = (1 - min((at - began) / seconds, 1)) ** 2
            spin = end.spin + (start.spin - end.spin) * left
            return replace(end, at=end.at + (start.at - end.at) * left, spin=spin)

        thing.then(began, sliding, end)

    def _somewhere(self, thing: Thing, near: tuple[Array, float, float] | None = None) -> Pose:
        """A free place in view, perhaps between so many die sides from a point, and clear of the arm."""
        rng = self._rng
        others = [(each.last.at, each.reach) for each in self.things if each.last and each is not thing]
        for tries in range(10_000):
            place = rng.uniform(0, 1, 2) * (WIDTH, HEIGHT)
            if thing.kind == "piece":
                place = self._spaces[rng.integers(len(self._spaces))]
            elif near:
                onward = math.atan2(*(near[0] - self._shoulder)[::-1]) + rng.normal(0, 0.7 + tries / 50)
                place = near[0] + _way(onward) * rng.uniform(near[1], near[2] + tries / 50) * self.side
            in_view = (np.abs(place - _MIDDLE) < _MIDDLE - 1.3 * self.side).all()
            if in_view and all(
                math.dist(place, at) > (thing.reach + room) * self.side for at, room in others
            ):
                break
        return Pose(place, rng.uniform(0, 7), int(rng.integers(1, 7)))

    def _outside(self) -> Array:
        way = self._shoulder - _MIDDLE
        return np.asarray(_MIDDLE + way / np.abs(way / (_MIDDLE + 2.5 * self.side)).max())

    def _any(self, *things: Thing) -> Thing:
        return things[self._rng.integers(len(things))]


def _way(bearing: float) -> Array:
    return np.array([math.cos(bearing), math.sin(bearing)])
