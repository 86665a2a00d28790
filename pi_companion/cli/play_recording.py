"""Play a new game from a video, as fast as it can be read, on the video's clock."""

from collections import deque
from contextlib import closing
from dataclasses import replace

from pi_companion.cli.play_options import FinalState, PlayOptions
from pi_companion.cli.presses import Edge, read_presses
from pi_companion.companion.facade import Companion
from pi_companion.companion.seating import MOST_PLAYERS, Seats
from pi_companion.companion.stepped import stepped_companion
from pi_companion.devices.clock import ManualClock
from pi_companion.devices.mock_pins import MockPins
from pi_companion.devices.video import VideoCamera
from pi_companion.errors import UserError
from pi_companion.shelf.tables import Table
from pi_companion.store.settings import Settings
from pi_companion.vision.board.recognition import recognise, sign_of
from pi_companion.vision.sightings import Image
from pi_companion.vision.stills import read_table

SECONDS_TO_FEEL_A_PRESS = 0.03


def play(order: PlayOptions) -> FinalState:
    source, presses = order.arguments.camera, order.arguments.presses
    edges = deque(read_presses(presses) if presses else ())
    with closing(VideoCamera(source)) as video:
        opening = video.read().image
    table = order.table or _table_in(opening, order)
    if (kit := order.kit_to_look_for()) and recognise(opening, {kit.key: sign_of(kit.calibration())}):
        table = kit
    seats = order.seats(table) or Seats()
    if not seats.players:
        seats = replace(seats, players=_players_in(opening, table, anywhere=seats.from_table))
    # The family's own settings stay out of it, so that a recording always plays the same.
    settings = order.settings(Settings(), table, seats)
    clock, pins = ManualClock(), MockPins()
    listener = order.listener(clock.now)
    video = VideoCamera(source)
    with stepped_companion(clock, video, pins, order.shelf, settings=settings, listener=listener) as stepped:
        stepped.companion.begin(table, seats)
        for frame in video.frames():
            while edges and edges[0].at < frame.at:
                _work(edges.popleft(), pins, clock, stepped.companion)
            clock.advance_to(frame.at)
            stepped.sight.take_in(frame)
            stepped.companion.step()
        for edge in edges:
            _work(edge, pins, clock, stepped.companion)
        return stepped.companion.game_state()


def _work(edge: Edge, pins: MockPins, clock: ManualClock, companion: Companion) -> None:
    clock.advance_to(edge.at)
    companion.step()
    (pins.down if edge.down else pins.up)(edge.button)
    clock.advance(SECONDS_TO_FEEL_A_PRESS)
    companion.step()


def _table_in(image: Image, order: PlayOptions) -> Table:
    tables = {table.key: table for table in order.shelf.tables()}
    key = recognise(image, {key: sign_of(table.calibration()) for key, table in tables.items()})
    if key is None:
        raise UserError("The video doesn't open on a board that I know. Give --table and --board.")
    return tables[key]


def _players_in(image: Image, table: Table, *, anywhere: bool) -> tuple[str, ...]:
    try:
        placings = read_table(image, table.calibration()).placings
    except UserError:
        placings = ()
    steps = (
        (each.name, each.step, table.board.entry(each.name)) for each in placings if each.step is not None
    )
    ready = (
        name for name, step, entry in steps if anywhere or entry in table.board.route(name)[step : step + 1]
    )
    players = tuple(dict.fromkeys(ready))
    if not players:
        where = "board" if anywhere else "start"
        raise UserError(
            "No pieces stand on the {where} when the video opens. Name them with --players.", where=where
        )
    return players[:MOST_PLAYERS]
