"""Memory over a hundred games, through pixels, pins, the journal, the cached voice and the page."""

import tempfile
import urllib.request
from contextlib import ExitStack, closing
from pathlib import Path

import psutil

from pi_companion.boards import BUNDLED
from pi_companion.companion.facade import Companion
from pi_companion.companion.seating import Seats
from pi_companion.companion.services.parts import Parts
from pi_companion.companion.sight.vision_thread import CameraSight
from pi_companion.cues import Cue
from pi_companion.devices.clock import ManualClock
from pi_companion.narration.phrasebook import load_phrasebook
from pi_companion.shelf.library import Shelf
from pi_companion.speech.fakes import SilentVoice
from pi_companion.speech.renderer import Renderer
from pi_companion.store.journal import Journal
from pi_companion.store.settings import Settings
from pi_companion.virtual.camera import FRAME_TIME
from pi_companion.virtual.family import Family
from pi_companion.virtual.table import VirtualTable
from pi_companion.web.auth.pairing import Pairing
from pi_companion.web.server import serve

CHECKPOINTS = (10, 100)
LIMIT_MB, FLAT_MB = 250, 10
LONGEST_GAME = 600
PLAYERS = ("red", "blue")


class _UnheardVoice(SilentVoice):
    """Fetches every cue's samples, and takes no time to play them."""

    def __init__(self, renderer: Renderer) -> None:
        super().__init__()
        self._renderer = renderer

    def perform(self, cue: Cue) -> None:
        self._renderer.render(cue)


def memory_is_flat() -> bool:
    book, clock, sizes = load_phrasebook("en"), ManualClock(), []
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        table, shelf = VirtualTable(clock, BUNDLED[0], seed=0, on_start=()), Shelf(home)
        eyes = stack.enter_context(closing(CameraSight(table.camera, lambda: None)))
        voice = _UnheardVoice(stack.enter_context(closing(Renderer(home, book.voice, book.espeak))))
        journal = stack.enter_context(closing(Journal(home)))
        companion = Companion(
            Parts(clock, table.pins.open_panel(clock), voice, eyes, journal, shelf), Settings()
        )
        page = stack.enter_context(
            closing(serve(companion, shelf, Pairing(home, clock), home, public=False, port=0))
        )
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(page.url).close()
        family, won, was_ending = Family(table, PLAYERS, seed=0), 0, False
        companion.begin(shelf.tables()[0], Seats(PLAYERS))
        while won < CHECKPOINTS[-1]:
            view = companion.view()
            if clock.now() > LONGEST_GAME * (won + 1):
                raise SystemExit(f"Game {won + 1} is stuck: {view}")
            if view.scene == "ending" and not was_ending:
                won += 1
                if won in CHECKPOINTS:
                    sizes.append(psutil.Process().memory_info().rss / 1e6)
            was_ending = view.scene == "ending"
            if was_ending or clock.now() == 0:
                for piece in PLAYERS:
                    table.put(piece, 0)
                companion.begin(shelf.tables()[0], Seats(PLAYERS))
            family.act(companion.view(), clock.now())
            clock.advance(FRAME_TIME)
            eyes.look()
            companion.step()
    print(
        ", ".join(
            f"{size:.0f} MB after {count} games" for count, size in zip(CHECKPOINTS, sizes, strict=True)
        )
    )
    return max(sizes) <= LIMIT_MB and sizes[-1] - sizes[0] <= FLAT_MB
