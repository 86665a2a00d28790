"""Keeps the renderer working on what the family is likeliest to hear next."""

import threading
from pathlib import Path

from pi_companion.companion.forecast import likeliest_sentences
from pi_companion.companion.remote import View
from pi_companion.companion.seating import Seats
from pi_companion.companion.services.prerender import narrator_for, sentences_for
from pi_companion.shelf.library import Shelf
from pi_companion.speech.engines import Piper
from pi_companion.speech.renderer import Renderer
from pi_companion.speech.voice_download import fetch_if_missing
from pi_companion.speech.voices import voice_in_use
from pi_companion.store.settings import Settings


def sound_of(home: Path, settings: Settings) -> tuple[str, str, str]:
    """The voices of Piper and of espeak-ng, and their pace."""
    book = narrator_for(settings).book
    return voice_in_use(home, book.voice, settings.voice), book.espeak, settings.pace


def fetch_its_voice(home: Path, settings: Settings) -> None:
    voice, _, _ = sound_of(home, settings)
    fetch_if_missing(home, voice)


class RenderingAhead:
    """Show it each view. It does its thinking on a thread of its own, and only about the latest."""

    def __init__(self, home: Path, renderer: Renderer, shelf: Shelf) -> None:
        self._home, self._renderer, self._shelf = home, renderer, shelf
        self._latest: View | None = None
        self._planned: View | None = None
        self._one_at_a_time = threading.Lock()

    def follow(self, view: View) -> None:
        if self._latest is None or _what_is_said(view) != _what_is_said(self._latest):
            self._latest = view
            threading.Thread(target=self.catch_up, daemon=True).start()

    def catch_up(self) -> None:
        with self._one_at_a_time:
            if self._latest:
                fetch_its_voice(self._home, self._latest.settings)
            view = self._latest if self._renderer.engine == Piper.name else None
            before, self._planned = self._planned, view
            if view is None or view is before:
                return
            if before is None or _how_it_sounds(view) != _how_it_sounds(before):
                self._renderer.prepare_in_background(sentences_for(self._home, view.settings))
            if table := self._shelf.get(view.table or ""):
                seats = Seats(view.players, view.robot)
                self._renderer.prepare_in_background(likeliest_sentences(table, seats, view.settings))


def _how_it_sounds(view: View) -> object:
    settings = view.settings
    return settings.language, settings.voice, settings.pace, settings.children, settings.other_children


def _what_is_said(view: View) -> object:
    return view.table, view.players, view.robot, view.settings.throwing, _how_it_sounds(view)
