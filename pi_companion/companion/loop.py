"""The one loop. Other threads only leave things for it to collect, and read what it publishes."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from pi_companion.companion import remote
from pi_companion.companion.board_swap import Lookout
from pi_companion.companion.faults import FaultWatch
from pi_companion.companion.prerender import narrator_for, retune, sentences_for
from pi_companion.companion.scenes.finding_pieces import FindingPieces
from pi_companion.companion.scenes.lobby import CarryOn, Lobby, scene_for
from pi_companion.companion.scenes.menu import Menu
from pi_companion.companion.scenes.picker import Picker
from pi_companion.companion.scenes.playing import Playing
from pi_companion.companion.scenes.welcome import Welcome
from pi_companion.companion.seating import MOST_PLAYERS, Seats, pieces_of
from pi_companion.companion.stage import Listener, Parts, Prompt, Scene, Stage
from pi_companion.cues import Say
from pi_companion.devices.protocols import Button, Press
from pi_companion.errors import UserError
from pi_companion.narration.narrator import Line
from pi_companion.narration.phrasebook import language_codes, load_phrasebook
from pi_companion.storage import default_home
from pi_companion.store.board_library import Table
from pi_companion.store.journal import Record
from pi_companion.store.settings import Settings
from pi_companion.vision.sightings import Image, TokenSeen

REMINDER_SECONDS = (8.0, 25.0)
DOUBLE_TAP_SECONDS = 0.35
TAPPED_REPEATEDLY = ("count", "previous", "next")
BUSY_POLL_SECONDS, IDLE_POLL_SECONDS = 0.01, 0.25

log = logging.getLogger(__name__)


class Paused(Scene):
    """A grown-up is teaching a board on the page."""

    name = "paused"

    def __init__(self, stage: Stage, behind: Scene) -> None:
        super().__init__(stage)
        self.behind = behind

    def prompt(self) -> Prompt:
        return Prompt("go", {"go": "carry-on"})

    def answer(self, meaning: str) -> None:
        self.undo()

    def undo(self) -> None:
        self.stage.go_to(self.behind)


class Companion:
    """Open it once, then call `step` as time passes, or `run` to have it keep time itself."""

    def __init__(self, parts: Parts, settings: Settings, listener: Listener | None = None) -> None:
        self._parts, self._listener = parts, listener or Listener()
        own_listener = replace(self._listener, settings_changed=self._settings_changed)
        self._stage = Stage(parts, settings, narrator_for(settings), own_listener)
        self._faults = FaultWatch(self._stage)
        self._lookout = Lookout(self._stage)
        self._requests: deque[remote.Request] = deque()
        self._playing: Playing | None = None
        self._prompt = Prompt()
        self._lit_since: dict[Button, float] = {}
        self._last_answer: Press | None = None
        self._view = remote.View(settings=settings)
        parts.voice.set_volume(settings.volume)

    # Opening

    def greet(self, table: Table | None = None, seats: Seats | None = None, *, walk: bool = False) -> None:
        """Say hello and offer a game. `walk` tries the panel first, if that has never been done."""
        stage = self._stage
        stage.table = table
        stage.say("lobby.hello")

        def offer_a_game() -> None:
            unfinished = None if seats else self._unfinished(table)
            if unfinished:
                self._playing = unfinished
                unfinished.attach()
                stage.go_to(CarryOn(stage, unfinished))
            else:
                stage.go_to(Lobby(stage, seats, settled=bool(seats and seats.players)))

        if walk and not stage.settings.welcomed:
            stage.go_to(Welcome(stage, offer_a_game))
        else:
            offer_a_game()
        self.step()

    def begin(self, table: Table, seats: Seats) -> None:
        """Start a new game at once."""
        self._stage.table = table
        Lobby(self._stage, seats, settled=True).start()
        self.step()

    def game_state(self) -> Mapping[str, object] | None:
        """The latest game as `referee` prints it, even once it is over."""
        return self._playing.match.game.summary(self._playing.match.state) if self._playing else None

    def game_record(self) -> Record | None:
        return self._playing.match.record if self._playing else None

    def _unfinished(self, table: Table | None) -> Playing | None:
        record = self._parts.journal.unfinished()
        if record is None or not record.inputs or (table and table.board_text != record.board):
            return None
        try:
            return scene_for(self._stage, record, table or self._parts.shelf.get(record.table))
        except UserError as error:
            log.warning("The last game can't be carried on: %s", error)
            return None

    # The loop

    def run(self, woken: threading.Event, keep_going: Callable[[], bool]) -> None:
        """Step whenever a part sets `woken`, and now and then besides."""
        while keep_going():
            hurried = self._parts.panel.busy or self._stage.announcer.resting
            woken.wait(BUSY_POLL_SECONDS if hurried else IDLE_POLL_SECONDS)
            woken.clear()
            self.step()

    def step(self) -> None:
        """Deal with all that has happened since the last step."""
        stage = self._stage
        for press in self._parts.panel.poll():
            self._pressed(press)
            self._show()
        while self._requests:
            self._serve(self._requests.popleft())
            self._show()
        for glance in self._parts.sight.glances():
            stage.glance = glance
            for sighting in glance.sightings:
                if isinstance(sighting, TokenSeen) and sighting.token in self._view.players:
                    self._listener.seen(sighting.token, sighting.space)
            stage.scene.notice(glance)
            self._lookout.notice(glance)
            self._show()
        self._faults.check()
        stage.announcer.advance()
        stage.scene.tick()
        self._remind()
        self._show()
        stage.announcer.advance()
        self._parts.sight.focus(self._lookout.widen(stage.scene.focus()))
        self._view = self._look_in_the_mirror()

    def _show(self) -> None:
        scene = self._stage.scene
        if isinstance(scene, Playing):
            if scene is not self._playing:
                self._lookout.restock()  # It may be on a board that has just been taught.
            self._playing = scene
        prompt = scene.prompt()
        if prompt == self._prompt:
            return
        for button, meaning in prompt.buttons.items():
            if self._prompt.buttons.get(button) != meaning:
                self._lit_since[button] = self._stage.now
        self._prompt = prompt
        self._parts.panel.light(prompt.buttons, prompt.lamps)

    def _pressed(self, press: Press) -> None:
        stage, meaning = self._stage, self._prompt.buttons.get(press.button)
        if press.button == "oops":
            stage.stir()
            if press.held:
                self._open_menu()
            else:
                stage.announcer.drop_chatter()
                stage.scene.undo()
        elif self._is_double_tap(press, meaning):
            self._last_answer = press
        elif meaning and press.at >= self._lit_since[press.button]:
            self._last_answer = press
            stage.stir()
            stage.scene.answer(meaning)
        elif press.button == "go" and not meaning:
            stage.stir()
            stage.announcer.drop_chatter()
            stage.scene.help()

    def _is_double_tap(self, press: Press, meaning: str | None) -> bool:
        last = self._last_answer
        if last is None or last.button != press.button or meaning in TAPPED_REPEATEDLY:
            return False
        return press.at - last.at < DOUBLE_TAP_SECONDS

    def _open_menu(self) -> None:
        scene = self._stage.scene
        if isinstance(scene, Picker):
            scene.undo()
        Menu(self._stage, self._stage.scene).open()

    def _remind(self) -> None:
        stage = self._stage
        if stage.reminders < len(REMINDER_SECONDS) and stage.idle_for >= REMINDER_SECONDS[stage.reminders]:
            stage.reminders += 1
            stage.scene.remind()

    def _settings_changed(self, settings: Settings) -> None:
        retune(self._stage.narrator, settings)
        self._parts.voice.set_volume(settings.volume)
        self._listener.settings_changed(settings)

    # Requests from a page

    def _serve(self, request: remote.Request) -> None:
        stage = self._stage
        try:
            match request:
                case remote.PressButton(button, held):
                    self._pressed(Press(button, stage.now, held))
                case remote.Place(player, space):
                    self._place(player, space)
                case remote.ChangeSettings(changes):
                    stage.change_settings(**changes)
                case remote.NewGame():
                    self._new_game(request)
                case remote.ShelfChanged():
                    self._restock()
                case remote.Pause(paused):
                    self._pause(paused)
                case remote.TryVoice(text):
                    stage.announcer.drop(lambda line: line.key == "page.try")
                    stage.announcer.say([Line("page.try", (Say(text),))])
                case remote.SayAddress():
                    stage.say_address()
        except (UserError, ValueError) as refusal:
            log.warning("%s was refused: %s", request, refusal)

    def _place(self, player: str, space: int) -> None:
        if self._playing and self._stage.scene is self._playing:
            try:
                self._playing.place({player: space})
            finally:
                self._stage.go_to(self._playing)

    def _new_game(self, request: remote.NewGame) -> None:
        table = self._parts.shelf.get(request.table)
        if table is None:
            raise UserError("That board is no longer on the shelf.")
        players = tuple(piece for piece in dict.fromkeys(request.players) if piece in pieces_of(table))
        players = players[:MOST_PLAYERS]
        robot = request.robot if request.robot in players and len(players) > 1 else None
        self._stage.announcer.drop_everything()
        self._stage.table = table
        self._stage.go_to(Lobby(self._stage, Seats(players, robot), settled=bool(players)))

    def _restock(self) -> None:
        self._lookout.restock()
        scene = self._stage.scene
        for lobby in (scene, getattr(scene, "behind", None)):
            if isinstance(lobby, Lobby):
                lobby.restock()

    def _pause(self, paused: bool) -> None:
        scene = self._stage.scene
        if paused and not isinstance(scene, Paused):
            self._stage.announcer.drop_everything()
            self._stage.go_to(Paused(self._stage, scene))
        elif not paused and isinstance(scene, Paused):
            scene.undo()

    # The Remote, for any thread

    def view(self) -> remote.View:
        return self._view

    def send(self, request: remote.Request) -> None:
        self._requests.append(request)
        self._parts.wake()

    def frame(self, annotated: bool = False) -> Image | None:
        return self._parts.sight.frame(annotated)

    def doubts(self) -> Sequence[tuple[str, Image]]:
        return self._parts.sight.doubts()

    def sentences(self) -> Sequence[str]:
        return [say.text for say in sentences_for(self._parts.home or default_home(), self._view.settings)]

    def languages(self) -> Mapping[str, str]:
        return {code: load_phrasebook(code).name for code in language_codes()}

    def _look_in_the_mirror(self) -> remote.View:
        stage, table = self._stage, self._stage.table
        in_lobby = isinstance(stage.scene, Lobby | FindingPieces)
        match = self._playing.match if self._playing and not in_lobby else None
        seats = stage.scene.seats if isinstance(stage.scene, Lobby | FindingPieces) else Seats()
        if match:
            seats = Seats(match.record.players, match.record.robot)
        board = match.game.board if match else table.board if table else None
        return remote.View(
            scene=stage.scene.name,
            asking=self._prompt.asking,
            buttons=self._prompt.buttons,
            lights=self._parts.panel.levels(),
            table=table.key if table else None,
            game=board.game if board else None,
            length=board.length if board else 0,
            players=seats.players,
            names={player: stage.narrator.name_of(player).written for player in seats.players},
            robot=seats.robot,
            state=match.game.summary(match.state) if match else None,
            moves_due=self._playing.moves_due if self._playing and match else {},
            seen=stage.seen,
            speaking=stage.announcer.busy,
            said=stage.announcer.said,
            faults=self._faults.current(),
            settings=stage.settings,
        )
