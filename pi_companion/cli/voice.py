"""`pi-companion voice`: fetch the voice and render the phrases, so that play never waits for speech."""

import argparse
import contextlib
import signal
import sys
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from pi_companion.companion.prerender import sentences_for
from pi_companion.cues import Say
from pi_companion.narration.phrasebook import load_phrasebook
from pi_companion.speech.renderer import Renderer
from pi_companion.speech.voice_download import fetch_voice
from pi_companion.storage import default_home
from pi_companion.store.settings_file import load_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--from",
        dest="folder",
        type=Path,
        help="copy the voice's .onnx and .onnx.json files from here, instead of downloading them",
    )
    parser.add_argument("--language", help="such as en or de (default: the one in the settings)")
    parser.add_argument(
        "--fetch-only", action="store_true", help="leave the rendering to be done during play"
    )


def run(arguments: argparse.Namespace) -> int:
    home = default_home()
    settings = load_settings(home)
    language = (arguments.language or settings.language).strip().lower()
    phrasebook = load_phrasebook(language)
    with _stopping_tidily():
        fetch_voice(home, phrasebook.voice, arguments.folder)
    print(f"The voice {phrasebook.voice} is ready.", flush=True)
    if not arguments.fetch_only:
        lines = sentences_for(home, settings.changed(language=language))
        with contextlib.closing(Renderer(home, phrasebook.voice, phrasebook.espeak)) as renderer:
            _render(renderer, lines)
        print(f"All {len(lines):,} sentences are ready.")
    return 0


@contextlib.contextmanager
def _stopping_tidily() -> Iterator[None]:
    """Take `kill` and a closed terminal as Ctrl-C, which clears away a part of a download."""
    stops = [stop for stop in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(stop) == signal.SIG_DFL]
    for stop in stops:
        signal.signal(stop, signal.default_int_handler)
    try:
        yield
    finally:
        for stop in stops:
            signal.signal(stop, signal.SIG_DFL)


def _render(renderer: Renderer, lines: list[Say]) -> None:
    print("Rendering speech. It is safe to stop with Ctrl-C: the rest is rendered during play.", flush=True)
    with tqdm(unit=" sentences", smoothing=0.02, mininterval=0.2 if sys.stderr.isatty() else 30) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        renderer.prepare(lines, show)
