"""Keeps the renderer working on what the family is likeliest to hear next."""

import threading
from operator import attrgetter
from pathlib import Path

from pi_companion.companion.forecast import likeliest_sentences
from pi_companion.companion.prerender import narrator_for, sentences_for
from pi_companion.companion.remote import View
from pi_companion.companion.seating import Seats
from pi_companion.speech.renderer import Renderer
from pi_companion.speech.voices import voice_in_use
from pi_companion.store.board_library import Shelf
from pi_companion.store.settings import Settings

_spoken = attrgetter("language", "voice", "pace", "children", "other_children")


def sound_of(home: Path, settings: Settings) -> tuple[str, str, str]:
    """The voices of Piper and of espeak-ng, and their pace."""
    book = narrator_for(settings).book
    return voice_in_use(home, book.voice, settings.voice), book.espeak, settings.pace


class RenderingAhead:
    """Show it each view. It does its thinking on a thread of its own, and only about the latest."""

    def __init__(self, home: Path, renderer: Renderer, shelf: Shelf) -> None:
        self._home, self._renderer, self._shelf = home, renderer, shelf
        self._latest = View()
        self._wanted: object = None
        self._listed_for: object = None
        self._planned_for: View | None = None
        self._one_at_a_time = threading.Lock()

    def follow(self, view: View) -> None:
        wanted = view.table, view.players, view.robot, _spoken(view.settings)
        if wanted != self._wanted:
            self._wanted, self._latest = wanted, view
            threading.Thread(target=self.catch_up, daemon=True).start()

    def catch_up(self) -> None:
        with self._one_at_a_time:
            view = self._latest
            if view is self._planned_for:
                return
            self._planned_for, settings = view, view.settings
            if _spoken(settings) != self._listed_for:
                self._listed_for = _spoken(settings)
                self._renderer.prepare_in_background(sentences_for(self._home, settings))
            if table := self._shelf.get(view.table or ""):
                seats = Seats(view.players, view.robot)
                self._renderer.prepare_in_background(likeliest_sentences(table, seats, settings))
