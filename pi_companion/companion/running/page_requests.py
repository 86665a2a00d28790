"""Does what a page has asked for, on the loop's thread."""

import logging
from collections import deque
from collections.abc import Callable, Mapping

from pi_companion.companion import remote
from pi_companion.companion.running.board_swap import BoardSwap
from pi_companion.companion.running.buttons import Buttons
from pi_companion.companion.scenes.going_back import go_back_to
from pi_companion.companion.scenes.lobby import Lobby
from pi_companion.companion.scenes.paused import Paused
from pi_companion.companion.scenes.playing import Playing
from pi_companion.companion.scenes.whose_piece import tell_of_swaps
from pi_companion.companion.seating import MOST_PLAYERS, Seats, pieces_of
from pi_companion.companion.services.context import Context
from pi_companion.cues import Say
from pi_companion.devices.protocols import Press
from pi_companion.errors import UserError
from pi_companion.narration.narrator import Line
from pi_companion.store.settings import Child

log = logging.getLogger(__name__)


class PageRequests:
    def __init__(self, context: Context, buttons: Buttons, board_swap: BoardSwap) -> None:
        self._context, self._buttons, self._board_swap = context, buttons, board_swap
        self._waiting: deque[remote.Request] = deque()
        self._trials = 0

    def add(self, request: remote.Request) -> None:
        """For any thread."""
        self._waiting.append(request)
        self._context.parts.wake()

    def serve_one(self) -> bool:
        """Whether there was one to serve."""
        if not self._waiting:
            return False
        request = self._waiting.popleft()
        try:
            self._serve(request)
        except (UserError, ValueError) as refusal:
            log.warning("%s was refused: %s", type(request).__name__, refusal)
        return True

    def _serve(self, request: remote.Request) -> None:
        context = self._context
        match request:
            case remote.PressButton(button, held):
                self._buttons.press(Press(button, context.activity.now, held))
            case remote.Place(player, space):
                self._change_the_game(lambda playing: playing.place(player, space))
            case remote.Choose(text):
                if isinstance(top := context.scenes.top, Playing):
                    top.choose(text)
            case remote.ChangeSeat(piece, change):
                self._change_the_game(lambda playing: playing.change_seat(piece, change))
            case remote.Redo():
                self._change_the_game(Playing.redo)
            case remote.ChangeSettings(changes):
                self._change_settings(changes)
            case remote.NewGame():
                self._new_game(request)
            case remote.GoBackTo(key):
                go_back_to(context, key)
            case remote.LastGame(is_last):
                context.call_bedtime(is_last)
            case remote.Forget(name):
                context.children.store.forget(None if name is None else Child(name=name))
            case remote.ShelfChanged():
                self._board_swap.restock()
                for lobby in context.scenes.find(Lobby):
                    lobby.restock()
            case remote.Pause(paused):
                self._pause(paused)
            case remote.TryVoice(text):
                self._try_voice(text)
            case remote.SayAddress(code):
                context.say_address(code)

    def _change_the_game(self, change: Callable[[Playing], None]) -> None:
        scenes = self._context.scenes
        if isinstance(playing := scenes.top, Playing):
            self._context.announcer.note_input()
            try:
                change(playing)
            finally:
                scenes.open(playing)

    def _change_settings(self, changes: Mapping[str, object]) -> None:
        before = self._context.settings
        self._context.keeper.change(**changes)
        match = self._context.scenes.subject().match
        if match and tell_of_swaps(self._context, match, before):
            self._context.scenes.top.ask()

    def _new_game(self, request: remote.NewGame) -> None:
        table = self._context.parts.shelf.get(request.table)
        if table is None:
            raise UserError("That board is no longer on the shelf.")
        players = tuple(piece for piece in dict.fromkeys(request.players) if piece in pieces_of(table))
        players = players[:MOST_PLAYERS]
        robot = request.robot if request.robot in players and len(players) > 1 else None
        lobby = Lobby(self._context, table, Seats(players, robot), settled=bool(players))
        if not players:
            self._context.scenes.interrupt_with(lobby)
            return
        self._context.announcer.interrupt()
        self._context.scenes.bring_up(lobby)
        lobby.set_up_and_start()

    def _pause(self, paused: bool) -> None:
        scenes = self._context.scenes
        if paused and not isinstance(scenes.top, Paused):
            scenes.interrupt_with(Paused(self._context))
        elif not paused and isinstance(scenes.top, Paused):
            scenes.top.close()

    def _try_voice(self, text: str) -> None:
        trial = self._trials = self._trials + 1
        self._context.announcer.say([Line("page.try", (Say(text),)).until(lambda: self._trials > trial)])
