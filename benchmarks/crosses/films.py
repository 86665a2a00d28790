"""Films a child moving pieces on a generated table, and times how soon each move is seen."""

import time
from dataclasses import dataclass, field

import cv2
import numpy as np

from benchmarks.crosses.table import Position, Table
from pi_companion.vision.pixels import Array
from pi_companion.vision.sightings import Expectations, Expected, Image, Occupancy, TokenSeen
from pi_companion.vision.watcher import Watcher

_SKIN = (125, 155, 210)
_GRAINS = 5
# In seconds.
_REACH = 0.5
_GIVEN_UP = 3.0


@dataclass
class Film:
    """As in play, the watcher is told where each piece stands, and where any of the mover's may go."""

    table: Table
    position: dict[str, list[int]]
    rate: int = 10
    frames: int = 0
    costs: list[float] = field(default_factory=list)
    """Seconds of processor time, for each frame."""
    moves_seen: list[TokenSeen] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.watcher = Watcher(self.table.taught())
        self._board, self._photo = self.table.art.board, self.table.photo(self.position)
        noise = np.random.default_rng(self.table.seed).standard_normal(self._photo.shape, np.float32)
        self._grain = (2 * noise).round().astype(np.int8)
        self._hand_seen_at = 0
        self.watcher.expect(self._expected())
        self.wait(1.5)

    @property
    def is_seen_rightly(self) -> bool:
        """A pile counts once."""
        seen, route = self.watcher.occupancy, self._board.route
        return self.watcher.still_since is not None and all(
            set(seen.places_of(name)) == {route(name)[step] for step in steps if step}
            for name, steps in self.position.items()
        )

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds * self.rate)):
            self.show(self._photo)

    def move(self, name: str, number: int, step: int) -> float | None:
        """Gives the seconds from the hand leaving the board until all is seen rightly, if it ever is."""
        route, before = self._board.route(name), self.position[name][number]
        self.watcher.expect(self._expected(name, step - before))
        shoulder = self.table.art.yards[name].mean(axis=0) * 4
        start, end = (
            self.table.art.places[route[at]] if at else self.table.art.yards[name][number]
            for at in (before, step)
        )
        self._reach(shoulder, start, shoulder)
        self._lay_out(
            {**self.position, name: [at for each, at in enumerate(self.position[name]) if each != number]}
        )
        self._reach(start, end, shoulder)
        self.position[name][number] = step
        self._lay_out(self.position)
        self._reach(end, shoulder, shoulder)
        while not self.is_seen_rightly and self._since_the_hand() < _GIVEN_UP:
            self.show(self._photo)
        delay = self._since_the_hand() if self.is_seen_rightly else None
        self.watcher.expect(self._expected())
        return delay

    def show(self, picture: Image) -> Occupancy:
        image = np.asarray(
            cv2.add(picture, np.roll(self._grain, 7 * (self.frames % _GRAINS), 0), dtype=cv2.CV_8U), np.uint8
        )
        began = time.thread_time()
        sightings = self.watcher.watch(image, self.frames / self.rate)
        self.costs.append(time.thread_time() - began)
        self.moves_seen += [each for each in sightings if isinstance(each, TokenSeen)]
        self.frames += 1
        return self.watcher.occupancy

    def under_a_hand(self, tip: Array, shoulder: Array) -> Image:
        """Both points are on the board, in steps from its middle."""
        picture, back = self._photo.copy(), (shoulder - tip) / (np.linalg.norm(shoulder - tip) + 1e-6)
        step = float(np.linalg.norm(np.diff(self.table.pixels(np.eye(2, k=-1)), axis=0)))
        palm, aside = tip + 1.8 * back, np.array([-back[1], back[0]])
        limbs = [(palm, tip + 40 * back, 1.7), (palm, palm + back, 2.3), (palm, tip, 1.3)]
        limbs += [
            (palm + 0.6 * n * aside, tip + 0.4 * n * aside - 0.3 * back, 0.5) for n in (-1.5, -0.5, 0.5, 1.5)
        ]
        for root, end, width in limbs:
            first, second = (
                self.table.pixels(np.array([root, root + (end - root).clip(-14, 14)])).astype(int).tolist()
            )
            cv2.line(picture, first, second, _SKIN, round(width * step))
        return picture

    def _since_the_hand(self) -> float:
        return max(0, self.frames - 2 - self._hand_seen_at) / self.rate

    def _reach(self, start: Array, end: Array, shoulder: Array) -> None:
        for tip in np.linspace(start, end, round(_REACH * self.rate) + 1)[1:]:
            if np.abs(tip).max() < np.abs(self.table.art.places).max() + 1:
                self._hand_seen_at = self.frames
            self.show(self._photo if np.allclose(tip, shoulder) else self.under_a_hand(tip, shoulder))

    def _lay_out(self, position: Position) -> None:
        self._photo = self.table.photo(position)

    def _expected(self, mover: str = "", throw: int = 0) -> Expectations:
        def expected(name: str, step: int) -> Expected:
            route = self._board.route(name)
            return Expected(
                route[step], tuple(route[step + throw : step + throw + 1]) if name == mover else ()
            )

        return {name: tuple(expected(name, step) for step in steps) for name, steps in self.position.items()}
