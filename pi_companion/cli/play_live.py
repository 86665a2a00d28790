"""Play in real time, at a real table or the virtual one, until told to stop."""

import signal
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from pi_companion.boards import BUNDLED
from pi_companion.cli.assembly import Devices, LiveCompanion
from pi_companion.cli.own_board import ShelfWatch
from pi_companion.cli.play_options import PHONE, FinalState, PlayOptions
from pi_companion.cli.play_pages import Pages
from pi_companion.cli.play_watching import Watching, watchers_on_offer, webcams
from pi_companion.cli.shared_heap import share_one_heap
from pi_companion.companion.remote import Remote, ShelfChanged
from pi_companion.companion.services.parts import Listener
from pi_companion.devices.audio.page_speaker import PageSpeaker
from pi_companion.devices.audio.phone_speaker import PhoneSpeaker
from pi_companion.devices.audio.speaker import open_speaker
from pi_companion.devices.camera import open_camera
from pi_companion.devices.clock import SystemClock
from pi_companion.devices.mock_pins import MockPins
from pi_companion.devices.panel import GpioPanel, open_panel
from pi_companion.devices.pins import is_raspberry_pi, load_pins
from pi_companion.devices.power import shut_down
from pi_companion.devices.protocols import Clock, Panel, Wake
from pi_companion.devices.watchdog import Watchdog
from pi_companion.devices.wifi_code import Network
from pi_companion.errors import DeviceError, UserError
from pi_companion.shelf.tables import drawn_table
from pi_companion.store.files import default_home
from pi_companion.store.journal import Journal, Record
from pi_companion.store.locks import clear_leftovers, sole_use_of
from pi_companion.store.settings import Settings
from pi_companion.store.settings_file import load_settings
from pi_companion.store.start import StartFile
from pi_companion.web.auth.pairing import Pairing
from pi_companion.web.guided_start import GuidedStart
from pi_companion.web.phones import Phones

if TYPE_CHECKING:
    from starlette.routing import BaseRoute

    from pi_companion.devices.camera.phone import PhoneCamera


@dataclass(frozen=True)
class _Place:
    """Where the game is played."""

    devices: Devices
    is_appliance: bool = False
    virtual_routes: Callable[[Remote, Callable[[], bool]], Sequence["BaseRoute"]] | None = None
    phone_camera: "PhoneCamera | None" = None


def play(order: PlayOptions) -> FinalState:
    """A choice of another camera on the page ends one run, and begins the next."""
    share_one_heap()
    clock = SystemClock()
    with sole_use_of(home := default_home()), closing(Watchdog(clock)) as watchdog:
        clear_leftovers(home)
        session = _Session(home, clock, watchdog, StartFile(home))
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: session.stopping.set())
        state = session.run(order)
        while not session.stopping.is_set():
            state = session.run(order.again(session.port or order.arguments.port))
        return state


class _Session:
    """What lasts from one run to the next."""

    def __init__(self, home: Path, clock: Clock, watchdog: Watchdog, start_file: StartFile) -> None:
        self._home, self._clock, self._watchdog, self._start_file = home, clock, watchdog, start_file
        self._began, self._on_pi = clock.now(), is_raspberry_pi()
        self.stopping = threading.Event()
        self.port: int | None = None
        """The page's, once it has been opened."""

    def run(self, order: PlayOptions) -> FinalState:
        home, clock, watching = self._home, self._clock, self._watching(order)
        _settle_the_board(order, watching)
        seats = order.seats(order.table)
        settings = order.settings(load_settings(home), order.table, seats)
        start = self._guided_start(order, watching)
        woken, ending = threading.Event(), threading.Event()
        with ExitStack() as resources:
            if watching.watcher == "virtual":
                place = _virtual_table(order, clock, woken.set, self._start_file.choices.table)
            else:
                place = _real_table(watching.source(order), home, settings, clock, woken.set)
            speaker = PhoneSpeaker(place.devices.speaker, clock, woken.set)
            phones = Phones(place.phone_camera, speaker, invited=watching.takes_phones)
            devices, listener = replace(place.devices, speaker=speaker), self._listener(order, start)
            live = LiveCompanion(resources, devices, home, settings, woken, listener, order.shelf)
            live.companion.greet(order.table, seats, walk=place.is_appliance)
            pairing = resources.enter_context(closing(Pairing(home, clock)))
            routes = place.virtual_routes(live.companion, ending.is_set) if place.virtual_routes else ()
            pages = Pages(order, pairing, phones, start, routes, public=place.is_appliance)
            self.port = pages.open(resources, live, announce=self.port is None)
            resources.callback(ending.set)
            self._watchdog.ready()
            shelf_watch = ShelfWatch(home)

            def keep_going() -> bool:
                self._watchdog.feed()
                pairing.catch_up(clock.now())
                if shelf_watch.has_changed():
                    live.companion.send(ShelfChanged())
                return not (self.stopping.is_set() or start.is_outdated())

            live.run(keep_going)
            return live.companion.game_state()

    def _watching(self, order: PlayOptions) -> Watching:
        return Watching.of(order, self._start_file.choices, on_pi=self._on_pi)

    def _guided_start(self, order: PlayOptions, watching: Watching) -> GuidedStart:
        return GuidedStart(
            self._start_file,
            watching.watcher,
            on_offer=watchers_on_offer(order, on_pi=self._on_pi),
            is_on_a_pi=self._on_pi,
            is_outdated=lambda: self._watching(order) != watching,
            count_webcams=lambda: 1 if watching.webcam is None else len(webcams()),
        )

    def _listener(self, order: PlayOptions, start: GuidedStart) -> Listener:
        printing = order.listener(lambda: self._clock.now() - self._began)

        def thrown(throw: str) -> None:
            printing.thrown(throw)
            start.note_throw(throw)

        return replace(printing, thrown=thrown)


def _settle_the_board(order: PlayOptions, watching: Watching) -> None:
    if watching.watcher == "virtual":
        _draw_the_board(order)
    elif kit := order.kit_to_look_for():
        order.lend(kit)
        if (last := _unfinished_game()) and last.table == kit.key:
            order.table = kit


def _real_table(source: str, home: Path, settings: Settings, clock: Clock, wake: Wake) -> _Place:
    on_pi = is_raspberry_pi()
    phone = _phone_camera(clock) if source == PHONE else None
    camera = phone or open_camera(source, clock, settings.mains_hertz)
    # On an ordinary computer, a page's buttons are the panel.
    panel = _pi_panel(home, settings, clock, wake) if on_pi else MockPins().open_panel(clock, wake)
    speaker = open_speaker(settings.speaker, settings.lead_in, wake)
    devices = Devices(
        clock, camera, panel, speaker, shut_down if on_pi else None, _join_wifi if on_pi else None
    )
    return _Place(devices, is_appliance=on_pi, phone_camera=phone)


def _join_wifi(network: Network) -> str:
    """Its D-Bus library is installed only on Linux."""
    from pi_companion.devices.wifi import join

    return join(network)


def _phone_camera(clock: Clock) -> "PhoneCamera":
    """Only a family that uses it waits for Pillow ahead of the first word."""
    from pi_companion.devices.camera.phone import PhoneCamera

    return PhoneCamera(clock)


def _pi_panel(home: Path, settings: Settings, clock: Clock, wake: Wake) -> Panel:
    own_map = home / "pins.toml"
    try:
        return open_panel(load_pins(own_map if own_map.exists() else None), settings.pin_factory, clock, wake)
    except UserError as mistake:
        failure = DeviceError(str(mistake), "Mend the pin map and restart.")

    def refuse() -> None:
        raise failure

    # Guessing at other pins could drive a switch, so the panel stays dead and says why.
    return GpioPanel(load_pins(), refuse, clock, wake)


def _draw_the_board(order: PlayOptions) -> None:
    """The virtual table has the kit's drawing of any board, and no photograph of one."""
    if order.table is None or order.table.has_kit:
        return
    if order.arguments.table:
        raise UserError(
            "The virtual table can't show a taught picture. For this table, give a phone, a webcam or a "
            "video as --camera. Or give only its board file as --board, and have it drawn."
        )
    order.table = order.kit()
    order.lend(order.table)


def _unfinished_game() -> Record | None:
    with closing(Journal(default_home())) as journal:
        return journal.unfinished()


def _lend_its_board(order: PlayOptions, game: Record) -> None:
    """A game that was begun with --board can be carried on without."""
    with suppress(UserError):
        if (drawn := drawn_table(game.board)).key == game.table:
            order.lend(drawn)


def _virtual_table(order: PlayOptions, clock: Clock, wake: Wake, chosen: str = "") -> _Place:
    from pi_companion.virtual.memory import TableMemory
    from pi_companion.virtual.routes import routes
    from pi_companion.virtual.table import VirtualTable

    last = _unfinished_game()
    if last and not order.table:
        _lend_its_board(order, last)
    shelved = order.table or order.shelf.get(last.table if last else chosen)
    table = VirtualTable(clock, shelved.key if shelved and shelved.has_kit else BUNDLED[0], shelf=order.shelf)
    table.roughen(order.camera_faults())
    memory = TableMemory(default_home(), table)
    if last and last.is_under_way and not order.seats(order.table):  # The companion will offer to carry on.
        memory.restore(with_its_board=not (shelved and shelved.has_kit))
    memory.save()
    speaker = PageSpeaker(clock, wake)
    devices = Devices(clock, table.camera, table.pins.open_panel(clock, wake), speaker)
    return _Place(
        devices, virtual_routes=lambda remote, stopping: routes(table, speaker, remote, memory.save, stopping)
    )
