"""The virtual table: the things on it, and what a player's hands can do to them.

It knows nothing of the game in progress. The companion learns of it only through `camera` and `pins`.
"""

import functools
import random
import threading
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

import cv2
import numpy as np

from pi_companion.devices.mock_pins import MockPins
from pi_companion.devices.protocols import Camera, Clock
from pi_companion.errors import UserError
from pi_companion.formats.models import Versioned
from pi_companion.games.race.dice import MOST_DICE
from pi_companion.kit.printed import PIECE_COLOURS, printed_board
from pi_companion.kit.sprites import sprite
from pi_companion.rules.board import Board
from pi_companion.store.board_library import Shelf
from pi_companion.virtual.box import BoxedBoard, boards_in_the_box
from pi_companion.virtual.camera import VirtualCamera
from pi_companion.virtual.cubes import Cube
from pi_companion.virtual.die import IN_THE_HAND, PICTURE_SIDE, TUMBLING, DiePose, Toss, draw_die
from pi_companion.virtual.hand import hand_at
from pi_companion.virtual.layout import BESIDE_THE_BOARD, Layout
from pi_companion.virtual.rough_camera import RoughCamera
from pi_companion.virtual.scenery import draw_scenery
from pi_companion.virtual.stamps import Canvas, Cutout, Stamp, with_shadow
from pi_companion.vision.sightings import Image, Point

PICTURES = ("gruffalo", "claws", "eyes", "teeth", "animals")
SWORD = "sword"
GLIDING = 0.3
"""Seconds that a hand takes to move something."""
_TAKING_HOLD, _LETTING_GO = 0.1, 0.05
_SECONDS_BETWEEN_RESTOCKS = 2.0


@dataclass(frozen=True)
class Thing:
    """A piece, a tree or the sword, as anyone at the table sees it."""

    name: str
    sprite: str
    size: int
    centre: Point
    place: int | None
    """Its space, or None beside the board. For a tree, its spot."""


@dataclass(frozen=True)
class Arrangement:
    """The table once everything has come to rest."""

    board_key: str
    layout: Layout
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
    def board(self) -> Board:
        return self.box[self.board_key].board


class AsLeft(Versioned):
    """What stays on a table that nobody clears."""

    board: str
    places: dict[str, int | None]
    trees: list[str]


@dataclass(frozen=True)
class _Glide:
    start: Point
    began: float
    carried: bool
    """By a hand, rather than edging aside in a crowd."""


@dataclass
class _LaidBoard:
    """One board and all that is on it."""

    key: str
    board: Board
    layout: Layout
    canvas: Canvas
    places: dict[str, int | None]
    """The space of each piece and of the sword, if this board has one."""
    trees: list[str] = field(default_factory=list)
    """The picture under the tree on each spot."""
    tree_names: list[str] = field(default_factory=list)
    turned: int | None = None
    glides: dict[str, _Glide] = field(default_factory=dict)
    """Each thing's latest move."""


class VirtualTable:
    """Safe to use from any thread. Besides the bundled boards, it has the drawn ones on a `shelf`."""

    def __init__(
        self,
        clock: Clock,
        board_key: str = "deep-dark-wood",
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
        self._setting = self._set_out(board_key, on_start)
        self._trees_put_by: dict[str, list[str]] = {}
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
            setting = self._setting
            return Arrangement(
                setting.key,
                setting.layout,
                self._things(),
                self._tosses,
                self._throws,
                rolling,
                self._box,
                self._changes,
            )

    def restock(self) -> None:
        """Look at the shelf again, unless that was only just done. It is cheap to call often."""
        if self._clock.now() >= self._restocked_at + _SECONDS_BETWEEN_RESTOCKS:
            self._restock()

    def lay_board(self, key: str) -> None:
        """Set this board out afresh, with the pieces that are in play on its start.

        Its trees are shuffled, unless it is coming back after another board: its game may be carried on.
        """
        self._restock()
        with self._lock:
            before = self._setting
            self._lay(key)
            if key != before.key:
                self._trees_put_by[before.key] = before.trees
                if self._setting.trees and self._trees_put_by.get(key):
                    self._setting.trees = self._trees_put_by[key]

    def as_left(self) -> AsLeft:
        with self._lock:
            return AsLeft(board=self._setting.key, places=self._setting.places, trees=self._setting.trees)

    def restore(self, left: AsLeft) -> None:
        """Put everything back where it was left on this board."""
        with self._lock:
            setting = self._setting
            spaces = (None, *range(len(setting.layout.spaces)))
            has_our_things = set(left.places) == set(setting.places)
            has_our_trees = sorted(left.trees) == sorted(setting.trees)
            is_on_the_track = all(space in spaces for space in left.places.values())
            if not (left.board == setting.key and has_our_things and has_our_trees and is_on_the_track):
                raise UserError("That is not how this board can have been left.")
            setting.places, setting.trees = dict(left.places), list(left.trees)

    def throw(self) -> None:
        """Pick up the dice and throw them, unless they are still rolling."""
        with self._lock:
            now = self._clock.now()
            if now >= self._at_rest_from:
                self._tosses = self._tossed(self._setting.board, self._tosses)
                self._throws += 1
                self._at_rest_from = now + IN_THE_HAND + TUMBLING
                self._setting.turned = None

    def put(self, name: str, space: int | None) -> None:
        """Stand a piece or lay the sword on a space, or with None beside the board."""
        with self._lock:
            setting = self._setting
            if name not in setting.places:
                raise UserError(f"There is no {name!r} on this table. It has {', '.join(setting.places)}.")
            if space is not None and not 0 <= space < len(setting.layout.spaces):
                raise UserError(f"This board's spaces run from 0 to {len(setting.layout.spaces) - 1}.")
            before = self._things()
            setting.places[name] = space
            self._glide_from(before, carried={name})

    def turn_tree(self, spot: int) -> None:
        """Turn a tree over, or back. Only one lies open at a time, and a throw or a swap stands it up."""
        with self._lock:
            self._check_tree(spot)
            self._setting.turned = None if self._setting.turned == spot else spot

    def swap_trees(self, one: int, other: int) -> None:
        with self._lock:
            self._check_tree(one)
            self._check_tree(other)
            before = self._things()
            self._setting.turned = None
            for row in (self._setting.trees, self._setting.tree_names):
                row[one], row[other] = row[other], row[one]
            self._glide_from(before, carried={before[one].name, before[other].name})

    def _check_tree(self, spot: int) -> None:
        if not 0 <= spot < len(self._setting.trees):
            raise UserError(f"There is no tree number {spot} on this board.")

    def _restock(self) -> None:
        """A board that is out stays out if it leaves the shelf, and is printed anew if it is changed."""
        self._restocked_at, box = self._clock.now(), boards_in_the_box(self._shelf)
        with self._lock:
            out = self._setting
            box.setdefault(out.key, self._box[out.key])
            if box != self._box:
                self._box, self._changes = box, self._changes + 1
            if box[out.key].board != out.board:
                left = self.as_left()
                self._lay(out.key)
                with suppress(UserError):  # The pieces go to the start of a board that has no room for them.
                    self.restore(left)

    def _lay(self, key: str) -> None:
        before = self._setting
        playing = tuple(piece for piece in PIECE_COLOURS if before.places[piece] is not None)
        self._setting = self._set_out(key, playing)
        self._changes += 1
        if self._setting.board.die != before.board.die:
            self._tosses = self._tossed(self._setting.board)

    def _tossed(self, board: Board, last: tuple[Toss, ...] = ()) -> tuple[Toss, ...]:
        tosses: list[Toss] = []
        for lay in last or [None] * board.die.count:
            tosses.append(Toss.by_chance(self._chance, lay, Cube.for_throw(board, self._chance), tosses))
        return tuple(tosses)

    def _boxed(self, key: str) -> BoxedBoard:
        if key not in self._box:
            raise UserError(f"There is no printed board called {key!r}. Choose from {', '.join(self._box)}.")
        return self._box[key]

    def _set_out(self, key: str, playing: tuple[str, ...]) -> _LaidBoard:
        board = self._boxed(key).board
        layout = Layout(printed_board(board))
        places = {piece: 0 if piece in playing else None for piece in PIECE_COLOURS}
        setting = _LaidBoard(key, board, layout, Canvas(draw_scenery(layout)), places)
        if (sword := getattr(board, SWORD, None)) is not None:
            places[SWORD] = sword
        if layout.tree_spots:
            setting.trees = self._chance.sample(PICTURES, len(PICTURES))
            setting.tree_names = [f"tree-{spot}" for spot in range(len(PICTURES))]
        return setting

    def _things(self) -> tuple[Thing, ...]:
        """From the lowest to the highest."""
        setting, layout = self._setting, self._setting.layout
        things = []
        for spot, (name, picture) in enumerate(zip(setting.tree_names, setting.trees, strict=True)):
            face = f"picture-{picture}" if spot == setting.turned else "tree"
            things.append(Thing(name, face, layout.tree_size, layout.tree_spots[spot], spot))
        if SWORD in setting.places:
            space = setting.places[SWORD]
            centre = BESIDE_THE_BOARD[SWORD] if space is None else layout.spaces[space]
            things.append(Thing(SWORD, SWORD, layout.sword_size, centre, space))
        for piece in PIECE_COLOURS:
            space, centre = setting.places[piece], BESIDE_THE_BOARD[piece]
            if space is not None:
                crowd = [other for other in PIECE_COLOURS if setting.places[other] == space]
                centre = layout.standing_room(space, len(crowd))[crowd.index(piece)]
            things.append(Thing(piece, f"piece-{piece}", layout.piece_size, centre, space))
        return tuple(things)

    def _glide_from(self, before: tuple[Thing, ...], carried: set[str]) -> None:
        now = self._clock.now()
        centres = {thing.name: thing.centre for thing in self._things()}
        for thing in before:
            if thing.centre != centres[thing.name]:
                glide = _Glide(self._whereabouts(thing, now), now, thing.name in carried)
                self._setting.glides[thing.name] = glide

    def _whereabouts(self, thing: Thing, now: float) -> Point:
        glide = self._setting.glides.get(thing.name)
        if glide is None or now >= glide.began + GLIDING:
            return thing.centre
        (x, y), progress = glide.start, max(now - glide.began - _TAKING_HOLD, 0) / (GLIDING - _TAKING_HOLD)
        return x + (thing.centre[0] - x) * progress, y + (thing.centre[1] - y) * progress

    def _filmed_at(self, now: float) -> Image:
        return self._rough.film(self._picture_at(now), now - self._began)

    def _picture_at(self, now: float) -> Image:
        with self._lock:
            stamps, hands = [], []
            for thing in self._things():
                centre, glide = self._whereabouts(thing, now), self._setting.glides.get(thing.name)
                stamps.append(Stamp.centred(_cutout(thing.sprite, thing.size), centre))
                if glide and glide.carried and now < glide.began + GLIDING + _LETTING_GO:
                    hands.append(hand_at(centre))
            progress = min(1 - (self._at_rest_from - now) / TUMBLING, 1)
            if progress >= 0:
                poses = (toss.pose(progress) for toss in self._tosses)
                stamps += [Stamp.centred(_die_cutout(pose), pose.centre) for pose in poses]
            return self._setting.canvas.paint(stamps + hands)


@functools.cache
def _cutout(name: str, size: int) -> Cutout:
    margin = size // 4
    roomy = np.pad(sprite(name, size), ((margin, margin), (margin, margin), (0, 0)))
    return Cutout(with_shadow(roomy, size * (0.02 if name == SWORD else 0.07), size * 0.04))


@functools.lru_cache(maxsize=MOST_DICE)
def _die_cutout(pose: DiePose) -> Cutout:
    if not any(pose.roll):
        return Cutout(draw_die(pose))
    # A camera blurs a tumbling die anyway, so a rough picture of it will do.
    rough = draw_die(pose, PICTURE_SIDE // 2, samples=1)
    return Cutout(np.asarray(cv2.resize(rough, None, fx=2, fy=2)))
