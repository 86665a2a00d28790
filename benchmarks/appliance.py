"""How quickly it answers and how little it idles on: python -m benchmarks.appliance"""

import itertools
import os
import queue
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import numpy as np

from pi_companion.boards import BUNDLED, bundled_text
from pi_companion.cli.assembly import Devices, LiveCompanion
from pi_companion.companion.facade import Companion
from pi_companion.companion.seating import Seats
from pi_companion.companion.services.parts import Listener, Parts
from pi_companion.cues import Say
from pi_companion.devices.audio.speaker import CardSpeaker
from pi_companion.devices.clock import ManualClock, SystemClock
from pi_companion.devices.mock_pins import MockPins
from pi_companion.devices.protocols import Frame
from pi_companion.narration.phrasebook import load_phrasebook
from pi_companion.shelf.library import Shelf
from pi_companion.speech.renderer import Renderer
from pi_companion.speech.voice import SpeakingVoice
from pi_companion.store.journal import Input, Journal, Record
from pi_companion.store.settings import Settings
from pi_companion.virtual.table import VirtualTable
from pi_companion.vision.sightings import Image, Throw
from tests.evening import ScriptedSight

TRIALS = 30
STORED_GAMES = 1000
IDLE_SECONDS = 20
SEATS = Seats(("red", "blue"))


class _Card:
    """A sound card that notes when a block that isn't silence reaches it."""

    def __init__(self) -> None:
        self.sounds: queue.SimpleQueue[float] = queue.SimpleQueue()

    def write(self, sound: bytes) -> None:
        if sound.strip(b"\0"):
            self.sounds.put(time.monotonic())

    def close(self) -> None:
        pass


class _ReadyFrames:
    """A still table with sensor noise, ten times a second."""

    fault = None

    def __init__(self, image: Image) -> None:
        noise = np.random.default_rng(0).normal(0, 2, (4, *image.shape))
        self._images = itertools.cycle(list(np.clip(image + noise, 0, 255).astype(np.uint8)))

    def read(self, timeout: float) -> Frame:
        time.sleep(0.1 - time.monotonic() % 0.1)
        return Frame(next(self._images), time.monotonic())

    def close(self) -> None:
        pass


@contextmanager
def _running(run: Callable[[Callable[[], bool]], None]) -> Iterator[None]:
    stop = threading.Event()
    thread = threading.Thread(target=run, args=(lambda: not stop.is_set(),))
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _report(what: str, seconds: list[float], target_ms: int) -> None:
    median, worst = 1000 * statistics.median(seconds), 1000 * max(seconds)
    print(f"{what}: median {median:.0f} ms, worst {worst:.0f} ms of {len(seconds)} (target {target_ms})")


def latencies(home: Path) -> None:
    """Real threads, a synced journal, cached speech and the real speaker code, down to the card."""
    clock, pins, card, woken = SystemClock(), MockPins(), _Card(), threading.Event()
    book, sight, shelf = load_phrasebook("en"), ScriptedSight(clock), Shelf(home)
    sight.board = shelf.tables()[0].key
    renderer = Renderer(home, book.voice, book.espeak)
    renderer.prepare([Say("Move one!")])
    voice = SpeakingVoice(renderer, CardSpeaker(lambda: card, 0, woken.set), woken.set)
    with (
        closing(voice),
        closing(Journal(home)) as journal,
        closing(pins.open_panel(clock, woken.set)) as panel,
    ):
        companion = Companion(Parts(clock, panel, voice, sight, journal, shelf), Settings(chatter="brief"))
        to_speech, to_light = [], []
        for _ in range(TRIALS):
            companion.begin(shelf.tables()[0], SEATS)
            with _running(lambda keep_going: companion.run(woken, keep_going)):
                while companion.view().speaking or voice.busy:
                    time.sleep(0.05)
                time.sleep(random.uniform(0.05, 0.1))
                card.sounds = queue.SimpleQueue()
                began = time.monotonic()
                sight.sightings.append(Throw(1))
                woken.set()
                to_speech.append(card.sounds.get(timeout=5) - began)
                time.sleep(0.1)
                began = time.monotonic()
                pins.down("go")
                while pins.levels()["go"]:
                    time.sleep(0.0005)
                to_light.append(time.monotonic() - began)
                pins.up("go")
    _report("Press to light", to_light, 20)
    _report("Accepted throw to first sample of speech", to_speech, 50)


def start_up(home: Path) -> None:
    """`play` as the service runs it, from the start of Python, with a game to carry on."""
    board = BUNDLED[0]
    game = Record(
        game=board, table=board, board=bundled_text(board), players=SEATS.players, inputs=(Input("1"),)
    )
    with closing(Journal(home)) as journal:
        for number in range(STORED_GAMES - 1):
            journal.save(
                game.model_copy(update={"seed": str(number), "won": True, "inputs": game.inputs * 80})
            )
        journal.save(game)
    command = [sys.executable, "-m", "pi_companion", "play", "--camera", "pi", "--port", "0"]
    times = []
    for _ in range(5):
        began = time.monotonic()
        environment = {**os.environ, "PI_COMPANION_HOME": str(home)}
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment
        ) as play:
            assert play.stdout and play.stdout.readline(), "play stopped without a word"
            times.append(time.monotonic() - began)
            play.terminate()
    _report(f"Start to first word, with {STORED_GAMES:,} games stored", times, 1000)


def idling(home: Path) -> None:
    """The whole process in mid-game: vision, the loop, the lights, and a speaker fed with silence."""
    frame = VirtualTable(ManualClock()).camera.read(0)
    assert frame is not None
    clock, woken = SystemClock(), threading.Event()
    speaker = CardSpeaker(_Card, 0, woken.set)
    devices = Devices(clock, _ReadyFrames(frame.image), MockPins().open_panel(clock, woken.set), speaker)
    with ExitStack() as resources:
        live = LiveCompanion(resources, devices, home, Settings(), woken, Listener())
        live.companion.begin(live.shelf.tables()[0], SEATS)
        with _running(live.run):
            time.sleep(80)  # Past the story and both reminders.
            assert live.companion.view().seen.get("red") == 0, "the table isn't being watched"
            began = time.process_time()
            time.sleep(IDLE_SECONDS)
            share = (time.process_time() - began) / IDLE_SECONDS
    print(f"A table left alone: {share:.1%} of a core (target 2%)")


def main() -> None:
    for trial in (latencies, start_up, idling):
        with tempfile.TemporaryDirectory() as home:
            trial(Path(home))


if __name__ == "__main__":
    main()
