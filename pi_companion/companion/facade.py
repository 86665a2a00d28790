"""The companion as a program or a page sees it."""

import logging
import threading
from collections.abc import Callable, Mapping, Sequence

from pi_companion.companion.match import Match
from pi_companion.companion.remote import Request, View
from pi_companion.companion.running.loop import Loop
from pi_companion.companion.scenes.carry_on import CarryOn
from pi_companion.companion.scenes.lobby import Lobby, playing_of
from pi_companion.companion.scenes.playing import Playing
from pi_companion.companion.scenes.welcome import Welcome
from pi_companion.companion.seating import Seats
from pi_companion.companion.services.context import new_context
from pi_companion.companion.services.parts import Listener, Parts
from pi_companion.companion.services.prerender import narrator_for, sentences_for
from pi_companion.companion.services.scene import Scene
from pi_companion.errors import UserError
from pi_companion.narration.phrasebook import language_codes, load_phrasebook
from pi_companion.shelf.tables import Table
from pi_companion.store.files import default_home
from pi_companion.store.journal import Record
from pi_companion.store.just_installed import was_just_installed
from pi_companion.store.settings import Settings
from pi_companion.vision.sightings import Image

log = logging.getLogger(__name__)


class Companion:
    """Call `greet` or `begin`, then `step` as time passes, or `run` to have it keep time itself."""

    def __init__(self, parts: Parts, settings: Settings, listener: Listener | None = None) -> None:
        self._parts = parts
        self._context = new_context(parts, settings, narrator_for(settings), listener or Listener())
        self._context.scenes.start_over(Scene())
        self._loop = Loop(self._context)

    def greet(self, table: Table | None = None, seats: Seats | None = None, *, walk: bool = False) -> None:
        """Say hello and offer a game. `walk` tries the panel first, if that has never been done."""
        context = self._context
        context.say("lobby.hello")
        if self._parts.home and was_just_installed(self._parts.home):
            context.say("card.ready")
        if walk and not context.settings.welcomed:
            context.scenes.open(Welcome(context, done=lambda: self._offer_a_game(table, seats)))
        else:
            self._offer_a_game(table, seats)
        self.step()

    def begin(self, table: Table, seats: Seats) -> None:
        """Start a new game at once."""
        lobby = Lobby(self._context, table, seats, settled=True)
        self._context.scenes.start_over(lobby)
        lobby.start()
        self.step()

    def step(self) -> None:
        """Deal with all that has happened since the last step."""
        self._loop.step()

    def run(self, woken: threading.Event, keep_going: Callable[[], bool]) -> None:
        """Step whenever a part sets `woken`, and now and then besides."""
        self._loop.run(woken, keep_going)

    def game_state(self) -> Mapping[str, object] | None:
        """The latest game as `referee` prints it, even once it is over."""
        match = self._latest_match()
        return match.game.summary(match.state) if match else None

    def game_record(self) -> Record | None:
        match = self._latest_match()
        return match.record if match else None

    # The Remote, for any thread

    def view(self) -> View:
        return self._loop.view

    def send(self, request: Request) -> None:
        self._loop.requests.add(request)

    def frame(self, annotated: bool = False) -> Image | None:
        return self._parts.sight.frame(annotated)

    def doubts(self) -> Sequence[tuple[str, Image]]:
        return self._parts.sight.doubts()

    def sentences(self) -> Sequence[str]:
        return [say.text for say in sentences_for(self._parts.home or default_home(), self.view().settings)]

    def languages(self) -> Mapping[str, str]:
        return {code: load_phrasebook(code).name for code in language_codes()}

    def _latest_match(self) -> Match | None:
        return next((playing.match for playing in self._context.scenes.find(Playing)), None)

    def _offer_a_game(self, table: Table | None, seats: Seats | None) -> None:
        context = self._context
        if unfinished := None if seats else self._unfinished(table):
            context.scenes.start_over(unfinished)
            context.scenes.open(CarryOn(context, unfinished))
        else:
            lobby = Lobby(context, table, seats, settled=bool(seats and seats.players))
            context.scenes.start_over(lobby)
            lobby.enter()

    def _unfinished(self, table: Table | None) -> Playing | None:
        record = self._parts.journal.unfinished()
        if record is None or not record.is_under_way or (table and table.board_text != record.board):
            return None
        try:
            return playing_of(
                self._context, record, table or self._parts.shelf.for_game(record.table, record.board)
            )
        except UserError as error:
            log.warning("The last game can't be carried on: %s", error)
            return None
