"""The virtual table: the things on it, and what a player's hands can do to them.

It knows nothing of the game in progress. The companion learns of it only through `camera` and `pins`.
"""

import functools
import random
import threading
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass

import cv2
import numpy as np
from pydantic import ConfigDict, Field

from pi_companion.boards import BUNDLED
from pi_companion.devices.mock_pins import MockPins
from pi_companion.devices.protocols import Camera, Clock
from pi_companion.errors import UserError
from pi_companion.kit.sprites import sprite
from pi_companion.rules.board import Board
from pi_companion.rules.die import MOST_DICE
from pi_companion.shelf.library import Shelf
from pi_companion.store.versioned_json import Versioned
from pi_companion.virtual.box import BoxedBoard, boards_in_the_box
from pi_companion.virtual.camera import VirtualCamera
from pi_companion.virtual.cubes import Cube
from pi_companion.virtual.die import IN_THE_HAND, PICTURE_SIDE, TUMBLING, DiePose, Toss, draw_die
from pi_companion.virtual.hand import hand_at
from pi_companion.virtual.laid_board import LaidBoard, Thing
from pi_companion.virtual.layout import Layout
from pi_companion.virtual.rough_camera import RoughCamera
from pi_companion.virtual.scenery import draw_scenery
from pi_companion.virtual.stamps import Canvas, Cutout, Stamp, with_shadow
from pi_companion.vision.sightings import Image, Point

GLIDING = 0.3
"""Seconds that a hand takes to move something."""
_TAKING_HOLD, _LETTING_GO = 0.1, 0.05
_SECONDS_BETWEEN_RESTOCKS = 2.0


@dataclass(frozen=True)
class Arrangement:
    """The table once everything has come to rest."""

    laid: LaidBoard
    things: tuple[Thing, ...]
    tosses: tuple[Toss, ...]
    throws: int
    rolling: bool
    box: Mapping[str, BoxedBoard]
    """The boards on offer by key, with the one that is out."""
    changes: int
    """Rises whenever the box or the board that is out changes."""

    @property
    def thrown(self) -> str:
        """What the dice show, as the rules take it: `4`, `3+4` or `red`."""
        return "+".join(toss.face for toss in self.tosses)

    @property
    def board_key(self) -> str:
        return self.laid.key

    @property
    def board(self) -> Board:
        return self.laid.board

    @property
    def layout(self) -> Layout:
        return self.laid.layout


class AsLeft(Versioned):
    """What stays on a table that nobody clears."""

    model_config = ConfigDict(populate_by_name=True)

    board: str
    places: dict[str, int | None]
    hidden: list[str] = Field(alias="trees")


@dataclass(frozen=True)
class _Glide:
    start: Point
    began: float
    carried: bool
    """By a hand, rather than edging aside in a crowd."""


class VirtualTable:
    """Safe to use from any thread. Besides the bundled boards, it has the drawn ones on a `shelf`."""

    def __init__(
        self,
        clock: Clock,
        board_key: str = BUNDLED[0],
        seed: int | None = None,
        on_start: tuple[str, ...] = ("red", "blue"),
        rough: Iterable[str] = (),
        shelf: Shelf | None = None,
    ) -> None:
        self._clock, self._seed, self._began = clock, seed, clock.now()
        self._rough = RoughCamera(rough, seed)
        self._chance = random.Random(seed)
        self._lock = threading.RLock()
        self._shelf, self._box, self._restocked_at = shelf, boards_in_the_box(shelf), clock.now()
        self._changes = 0
        self._tosses = self._tossed(self._boxed(board_key).board)
        self._throws = 0
        self._at_rest_from = clock.now()
        self._playing = on_start
        self._set_out(board_key)
        self._hidden_put_by: dict[str, list[str]] = {}
        self.camera: Camera = VirtualCamera(clock, self._filmed_at)
        self.pins = MockPins()

    def close(self) -> None:
        self.camera.close()

    @property
    def camera_faults(self) -> tuple[str, ...]:
        return self._rough.faults

    def roughen(self, faults: Iterable[str]) -> None:
        """Give the camera just these of `rough_camera.FAULTS`. With none, its pictures are clean."""
        self._rough = RoughCamera(faults, self._seed)

    def scene(self) -> Arrangement:
        with self._lock:
            rolling = self._clock.now() < self._at_rest_from
            laid = self._laid
            return Arrangement(
                laid, laid.things(), self._tosses, self._throws, rolling, self._box, self._changes
            )

    def restock(self) -> None:
        """Look at the shelf again, unless that was only just done. It is cheap to call often."""
        if self._clock.now() >= self._restocked_at + _SECONDS_BETWEEN_RESTOCKS:
            self._restock()

    def lay_board(self, key: str) -> None:
        """Set this board out afresh, with the pieces that are in play on its start.

        Its covers are shuffled, unless it is coming back after another board: its game may be carried on.
        """
        self._restock()
        with self._lock:
            before = self._laid
            self._lay(key)
            if key != before.key:
                self._hidden_put_by[before.key] = before.hidden
                if self._laid.hidden and self._hidden_put_by.get(key):
                    self._laid.hidden = self._hidden_put_by[key]

    def as_left(self) -> AsLeft:
        with self._lock:
            return AsLeft(board=self._laid.key, places=self._laid.places, trees=self._laid.hidden)

    def restore(self, left: AsLeft) -> None:
        """Put everything back where it was left on this board."""
        with self._lock:
            laid = self._laid
            is_ours = left.board == laid.key and set(left.places) == set(laid.places)
            fits = all(place is None or place in laid.route(name) for name, place in left.places.items())
            if not (is_ours and fits and sorted(left.hidden) == sorted(laid.hidden)):
                raise UserError("That is not how this board can have been left.")
            for name, place in left.places.items():
                laid.put(name, place)
            laid.hidden = list(left.hidden)

    def throw(self) -> None:
        """Pick up the dice and throw them, unless they are still rolling."""
        with self._lock:
            now = self._clock.now()
            if now >= self._at_rest_from:
                self._tosses = self._tossed(self._laid.board, self._tosses)
                self._throws += 1
                self._at_rest_from = now + IN_THE_HAND + TUMBLING
                self._laid.turned = None

    def put(self, name: str, space: int | None) -> None:
        """Stand a piece or lay an item on a place, or with None take it off the board."""
        with self._lock:
            before = self._laid.things()
            self._laid.put(name, space)
            self._glide_from(before, carried={name})

    def turn_over(self, spot: int) -> None:
        """Turn a cover over, or back. Only one lies open at a time, and a throw or a swap stands it up."""
        with self._lock:
            self._laid.turn_over(spot)

    def swap(self, one: int, other: int) -> None:
        """Make the covers on two spots change places."""
        with self._lock:
            before = self._laid.things()
            self._laid.swap(one, other)
            self._glide_from(before, carried={before[one].name, before[other].name})

    def _restock(self) -> None:
        """A board that is out stays out if it leaves the shelf, and is printed anew if it is changed."""
        self._restocked_at, box = self._clock.now(), boards_in_the_box(self._shelf)
        with self._lock:
            out = self._laid
            box.setdefault(out.key, self._box[out.key])
            if box != self._box:
                self._box, self._changes = box, self._changes + 1
            if box[out.key].board != out.board:
                left = self.as_left()
                self._lay(out.key)
                with suppress(UserError):  # The pieces go to the start of a board that has no room for them.
                    self.restore(left)

    def _lay(self, key: str) -> None:
        before = self._laid
        self._playing = self._playing if before.playing is None else before.playing
        self._set_out(key)
        self._changes += 1
        if self._laid.board.die != before.board.die:
            self._tosses = self._tossed(self._laid.board)

    def _set_out(self, key: str) -> None:
        self._laid = LaidBoard(key, self._boxed(key).board, self._playing, self._chance)
        self._canvas = Canvas(draw_scenery(self._laid.layout))
        self._glides: dict[str, _Glide] = {}
        """Each thing's latest move."""

    def _tossed(self, board: Board, last: tuple[Toss, ...] = ()) -> tuple[Toss, ...]:
        tosses: list[Toss] = []
        for lay in last or [None] * board.die.count:
            tosses.append(Toss.by_chance(self._chance, lay, Cube.for_throw(board, self._chance), tosses))
        return tuple(tosses)

    def _boxed(self, key: str) -> BoxedBoard:
        if key not in self._box:
            raise UserError(
                "There is no printed board called {key}. Choose from {listed}.",
                key=repr(key),
                listed=", ".join(self._box),
            )
        return self._box[key]

    def _glide_from(self, before: tuple[Thing, ...], carried: set[str]) -> None:
        now = self._clock.now()
        centres = {thing.name: thing.centre for thing in self._laid.things()}
        for thing in before:
            if thing.centre != centres[thing.name]:
                glide = _Glide(self._whereabouts(thing, now), now, thing.name in carried)
                self._glides[thing.name] = glide

    def _whereabouts(self, thing: Thing, now: float) -> Point:
        glide = self._glides.get(thing.name)
        if glide is None or now >= glide.began + GLIDING:
            return thing.centre
        (x, y), progress = glide.start, max(now - glide.began - _TAKING_HOLD, 0) / (GLIDING - _TAKING_HOLD)
        return x + (thing.centre[0] - x) * progress, y + (thing.centre[1] - y) * progress

    def _filmed_at(self, now: float) -> Image:
        return self._rough.film(self._picture_at(now), now - self._began)

    def _picture_at(self, now: float) -> Image:
        with self._lock:
            stamps, hands = [], []
            for thing in self._laid.things():
                centre, glide = self._whereabouts(thing, now), self._glides.get(thing.name)
                stamps.append(Stamp.centred(_cutout(thing.sprite, thing.size, thing.kind == "item"), centre))
                if glide and glide.carried and now < glide.began + GLIDING + _LETTING_GO:
                    hands.append(hand_at(centre))
            progress = min(1 - (self._at_rest_from - now) / TUMBLING, 1)
            if progress >= 0:
                poses = (toss.pose(progress) for toss in self._tosses)
                stamps += [Stamp.centred(_die_cutout(pose), pose.centre) for pose in poses]
            return self._canvas.paint(stamps + hands)


@functools.cache
def _cutout(name: str, size: int, lies_flat: bool) -> Cutout:
    margin = size // 4
    roomy = np.pad(sprite(name, size), ((margin, margin), (margin, margin), (0, 0)))
    return Cutout(with_shadow(roomy, size * (0.02 if lies_flat else 0.07), size * 0.04))


@functools.lru_cache(maxsize=MOST_DICE)
def _die_cutout(pose: DiePose) -> Cutout:
    if not any(pose.roll):
        return Cutout(draw_die(pose))
    # A camera blurs a tumbling die anyway, so a rough picture of it will do.
    rough = draw_die(pose, PICTURE_SIDE // 2, samples=1)
    return Cutout(np.asarray(cv2.resize(rough, None, fx=2, fy=2)))
