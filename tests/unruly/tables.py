"""Two tables with one face: one whose camera is scripted, and one that is seen through pixels."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from pi_companion.companion.facade import Companion
from pi_companion.companion.seating import LAMP_COLOURS, Seats
from pi_companion.companion.services.parts import Listener
from pi_companion.companion.stepped import stepped_companion
from pi_companion.devices.clock import ManualClock
from pi_companion.devices.mock_pins import MockPins
from pi_companion.devices.protocols import Button
from pi_companion.shelf.library import Shelf
from pi_companion.store.journal import Journal
from pi_companion.store.settings import Settings
from pi_companion.virtual.camera import FRAME_TIME
from pi_companion.virtual.die import IN_THE_HAND, TUMBLING
from pi_companion.virtual.table import GLIDING, VirtualTable
from tests.evening import Evening

SECONDS_TO_BE_READ = 0.8


@dataclass(frozen=True)
class SetUp:
    board: str
    players: Sequence[str]
    robot: str | None
    settings: Settings
    seed: int


class RealTable:
    """`stands` is the truth. The companion learns of it only through its camera."""

    companion: Companion
    clock: ManualClock
    pins: MockPins

    def __init__(self, players: Sequence[str]) -> None:
        self.stands: dict[str, int | None] = {
            piece: 0 if piece in players else None for piece in LAMP_COLOURS
        }
        self.log: list[str] = []
        self.on_said: Callable[[str], None] = lambda sentence: None

    def wait(self, seconds: float) -> None:
        raise NotImplementedError

    def throw(self) -> None:
        raise NotImplementedError

    def put(self, piece: str, space: int | None) -> None:
        self.log.append(f"[{piece} to {space}]")
        self.stands[piece] = space

    def press(self, button: Button) -> None:
        self.log.append(f"[{self.companion.view().buttons.get(button, button)}]")
        self.pins.down(button)
        self.wait(0.1)
        self.pins.up(button)
        self.wait(0.4)

    def said(self, sentence: str) -> None:
        self.log.append(sentence)
        self.on_said(sentence)


class _Scripted(RealTable):
    """Its camera loses a piece while a hand is on it, and now and then one in a crowd."""

    def __init__(self, evening: Evening, set_up: SetUp) -> None:
        super().__init__(set_up.players)
        self._evening, self._chance = evening, random.Random(set_up.seed)
        self._die = evening.table(set_up.board).board.die
        self.companion, self.clock, self.pins = evening.companion, evening.clock, evening.pins

    def wait(self, seconds: float) -> None:
        self._evening.wait(seconds)

    def throw(self) -> None:
        value = self._chance.choice(self._die.outcomes)
        self.log.append(f"[throws {value}]")
        self._evening.throw(value)

    def put(self, piece: str, space: int | None) -> None:
        sight = self._evening.sight
        hidden = space in self.stands.values() and self._chance.random() < 0.2
        sight.pieces[piece], sight.still_since = None, None
        self.wait(0.5)
        super().put(piece, space)
        sight.pieces = {**self.stands, piece: None if hidden else space}
        sight.still_since = self.clock.now()
        self.wait(0.1)


class _Filmed(RealTable):
    def __init__(self, set_up: SetUp) -> None:
        super().__init__(set_up.players)
        self.clock = ManualClock()
        self.virtual = VirtualTable(self.clock, set_up.board, set_up.seed, tuple(set_up.players))
        self.pins = self.virtual.pins
        self.look: Callable[[], object] = lambda: None

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds / FRAME_TIME)):
            self.clock.advance(FRAME_TIME)
            self.look()
            self.companion.step()

    def throw(self) -> None:
        self.virtual.throw()
        self.log.append(f"[throws {self.virtual.scene().tosses[0].value}]")
        self.wait(IN_THE_HAND + TUMBLING + SECONDS_TO_BE_READ)

    def put(self, piece: str, space: int | None) -> None:
        self.virtual.put(piece, space)
        super().put(piece, space)
        self.wait(GLIDING + SECONDS_TO_BE_READ)


@contextmanager
def scripted_table(home: Path, set_up: SetUp) -> Iterator[RealTable]:
    evening = Evening(home, set_up.settings, journal=Journal(None), on_said=lambda text: table.said(text))
    with closing(evening):
        evening.parts.new_seed = lambda: str(set_up.seed)
        table: RealTable = _Scripted(evening, set_up)
        evening.begin(set_up.board, set_up.players, set_up.robot)
        evening.sight.pieces = dict(table.stands)
        yield table


@contextmanager
def filmed_table(home: Path, set_up: SetUp) -> Iterator[RealTable]:
    table, shelf = _Filmed(set_up), Shelf(home)
    printed = next(shelved for shelved in shelf.tables() if shelved.key == set_up.board)
    with (
        closing(table.virtual),
        stepped_companion(
            table.clock,
            table.virtual.camera,
            table.pins,
            shelf,
            settings=set_up.settings,
            listener=Listener(said=table.said),
            seed=set_up.seed,
        ) as stepped,
    ):
        table.companion, table.look = stepped.companion, stepped.sight.look
        table.companion.begin(printed, Seats(tuple(set_up.players), set_up.robot))
        table.wait(1)
        yield table
