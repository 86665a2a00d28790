"""`pi-companion voice`: fetch the voice and render the phrases, so that play never waits for speech."""

import argparse
import contextlib
import signal
import sys
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from pi_companion.boards import BUNDLED
from pi_companion.companion.forecast import likeliest_sentences
from pi_companion.companion.seating import Seats
from pi_companion.companion.services.prerender import sentences_for
from pi_companion.cues import Say
from pi_companion.errors import UserError
from pi_companion.narration.phrasebook import load_phrasebook
from pi_companion.rules.spelling import either, keyword, quoted
from pi_companion.shelf.library import Shelf
from pi_companion.speech.engines import LONGEST_TEXT, language_of
from pi_companion.speech.manner import PACES
from pi_companion.speech.renderer import Renderer
from pi_companion.speech.voice_download import fetch_voice
from pi_companion.speech.voices import OFFERED, voice_wanted, voices_for
from pi_companion.speech.wav import to_wav
from pi_companion.store.files import default_home, write_atomically
from pi_companion.store.settings import Settings
from pi_companion.store.settings_file import load_settings
from pi_companion.store.typed_text import plain_text

MAX_BYTES = 200_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--from",
        dest="folder",
        type=Path,
        help="copy the voice's .onnx and .onnx.json files from here, instead of downloading them",
    )
    parser.add_argument("--language", help="such as en or de (default: the one in the settings)")
    parser.add_argument("--voice", metavar="NAME", help=f"any Piper voice, such as {either(OFFERED)}")
    parser.add_argument("--pace", choices=PACES, help="default: the one in the settings")
    parser.add_argument("--game", type=keyword, choices=BUNDLED, help="render this game's sentences first")
    job = parser.add_mutually_exclusive_group()
    job.add_argument(
        "--say-into",
        type=Path,
        metavar="DIR",
        help="write each line of standard input as it would be said: DIR/0000.wav, 0001.wav...",
    )
    job.add_argument("--fetch-only", action="store_true", help="leave the rendering to be done during play")


def run(arguments: argparse.Namespace) -> int:
    home = default_home()
    settings = _with_options(home, load_settings(home), arguments)
    if arguments.say_into:
        _say_into(home, settings, arguments.say_into, arguments.folder)
        return 0
    with _stopping_tidily():
        fetch_voice(home, settings.voice, arguments.folder)
    print(f"The voice {settings.voice} is ready.", flush=True)
    if not arguments.fetch_only:
        _render_everything(home, settings, arguments.game)
    return 0


def _with_options(home: Path, settings: Settings, arguments: argparse.Namespace) -> Settings:
    """For this run only, and with the voice always named."""
    book = load_phrasebook((arguments.language or settings.language).strip().lower())
    voice = arguments.voice or voice_wanted(book.voice, settings.voice)
    if language_of(voice) != book.language:
        offered = either(voices_for(home, book.language))
        raise UserError(
            "{voice} is no voice for {name}. Use {offered}, or give --language.",
            voice=quoted(voice),
            name=book.name,
            offered=offered,
        )
    changes = {"language": book.language, "voice": voice, "pace": arguments.pace or settings.pace}
    return settings.model_copy(update=changes)


def _renderer(home: Path, settings: Settings) -> contextlib.closing[Renderer]:
    espeak = load_phrasebook(settings.language).espeak
    return contextlib.closing(Renderer(home, settings.voice, espeak, settings.pace))


def _render_everything(home: Path, settings: Settings, first: str | None) -> None:
    print("Rendering speech. It is safe to stop with Ctrl-C: the rest is rendered during play.", flush=True)
    with _renderer(home, settings) as renderer:
        for what, lines in _in_order_of_need(home, settings, first):
            _render(renderer, what, lines)
    print("Every sentence is ready.")


def _in_order_of_need(home: Path, settings: Settings, first: str | None) -> Iterator[tuple[str, list[Say]]]:
    """The chosen game's, then the other printed games', then all that may be said."""
    tables = [table for table in Shelf(home).tables() if table.printed]
    for table in sorted(tables, key=lambda table: table.key != first):
        yield table.name, likeliest_sentences(table, Seats(), settings)
    yield "The rest", sentences_for(home, settings)


def _typed_lines() -> list[Say]:
    typed = sys.stdin.buffer.read(MAX_BYTES + 1)
    if len(typed) > MAX_BYTES:
        raise UserError(
            "That is more than {most} bytes of sentences. Give them in parts.", most=f"{MAX_BYTES:,}"
        )
    try:
        lines = [line.strip() for line in plain_text(typed).splitlines()]
    except ValueError as mistake:
        raise UserError("The sentences can't be read: {mistake}.", mistake=mistake) from None
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_TEXT:
            raise UserError(
                "Line {number} has over {most} letters. Give one sentence a line.",
                number=number,
                most=LONGEST_TEXT,
            )
    return [Say(line) for line in lines]


def _fetch_if_possible(home: Path, voice: str, folder: Path | None) -> None:
    """Without the voice, the speaker would play espeak-ng, and so that is what is written."""
    try:
        with _stopping_tidily():
            fetch_voice(home, voice, folder)
    except UserError as refusal:
        if folder:
            raise
        print(refusal, file=sys.stderr)


def _say_into(home: Path, settings: Settings, folder: Path, voice_from: Path | None) -> None:
    """A blank line gives an empty sound, so that the numbers stay in step with the lines."""
    lines = _typed_lines()
    _fetch_if_possible(home, settings.voice, voice_from)
    with _renderer(home, settings) as renderer:
        for number, line in enumerate(lines):
            renderer.prepare([line])
            write_atomically(folder / f"{number:04}.wav", to_wav(renderer.render(line)))


@contextlib.contextmanager
def _stopping_tidily() -> Iterator[None]:
    """Take `kill` and a closed terminal as Ctrl-C, which clears away a part of a download."""
    if sys.platform == "win32":
        closed = signal.SIGBREAK
    else:
        closed = signal.SIGHUP
    stops = [stop for stop in (signal.SIGTERM, closed) if signal.getsignal(stop) == signal.SIG_DFL]
    for stop in stops:
        signal.signal(stop, signal.default_int_handler)
    try:
        yield
    finally:
        for stop in stops:
            signal.signal(stop, signal.SIG_DFL)


def _render(renderer: Renderer, what: str, lines: list[Say]) -> None:
    with tqdm(
        desc=what, unit=" sentences", smoothing=0.02, mininterval=0.2 if sys.stderr.isatty() else 30
    ) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        renderer.prepare(lines, show)
