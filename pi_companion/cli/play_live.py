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
from pi_companion.cli.play_pages import open_pages
from pi_companion.cli.shared_heap import share_one_heap
from pi_companion.companion.remote import Remote, ShelfChanged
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
from pi_companion.web.auth.pairing import Pairing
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
    share_one_heap()
    with sole_use_of(home := default_home()):
        clear_leftovers(home)
        return _play(order, home, SystemClock())


def _play(order: PlayOptions, home: Path, clock: Clock) -> FinalState:
    is_virtual = order.arguments.virtual or order.rough or not (order.arguments.camera or is_raspberry_pi())
    if is_virtual:
        _draw_the_board(order)
    elif kit := order.kit_to_look_for():
        order.lend(kit)
        if (last := _unfinished_game()) and last.table == kit.key:
            order.table = kit
    seats = order.seats(order.table)
    settings = order.settings(load_settings(home), order.table, seats)
    woken, stopping, began = threading.Event(), threading.Event(), clock.now()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: stopping.set())
    with ExitStack() as resources:
        if is_virtual:
            place = _virtual_table(order, clock, woken.set)
        else:
            place = _real_table(order.arguments.camera, home, settings, clock, woken.set)
        speaker = PhoneSpeaker(place.devices.speaker, clock, woken.set)
        phones = Phones(place.phone_camera, speaker, invited=place.is_appliance or bool(order.phone_roles))
        listener = order.listener(lambda: clock.now() - began)
        devices = replace(place.devices, speaker=speaker)
        live = LiveCompanion(resources, devices, home, settings, woken, listener, order.shelf)
        live.companion.greet(order.table, seats, walk=place.is_appliance)
        pairing = resources.enter_context(closing(Pairing(home, clock)))
        virtual_routes = place.virtual_routes(live.companion, stopping.is_set) if place.virtual_routes else ()
        open_pages(resources, live, order, pairing, phones, virtual_routes, public=place.is_appliance)
        resources.callback(stopping.set)
        watchdog = resources.enter_context(closing(Watchdog(clock)))
        watchdog.ready()
        shelf_watch = ShelfWatch(home)

        def keep_going() -> bool:
            watchdog.feed()
            pairing.catch_up(clock.now())
            if shelf_watch.has_changed():
                live.companion.send(ShelfChanged())
            return not stopping.is_set()

        live.run(keep_going)
        return live.companion.game_state()


def _real_table(source: str | None, home: Path, settings: Settings, clock: Clock, wake: Wake) -> _Place:
    on_pi = is_raspberry_pi()
    phone = _phone_camera(clock) if source == PHONE else None
    camera = phone or open_camera(source or "auto", clock, settings.mains_hertz)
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


def _virtual_table(order: PlayOptions, clock: Clock, wake: Wake) -> _Place:
    from pi_companion.virtual.memory import TableMemory
    from pi_companion.virtual.routes import routes
    from pi_companion.virtual.table import VirtualTable

    last = _unfinished_game()
    if last and not order.table:
        _lend_its_board(order, last)
    shelved = order.table or (last and order.shelf.get(last.table))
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
