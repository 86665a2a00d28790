"""The whole companion at the virtual table, on mock pins, with time that passes only when asked to."""

import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Self

from pi_companion.boards import game_text
from pi_companion.boards.board_file import parse_board
from pi_companion.companion.seating import LAMP_COLOURS, Seats
from pi_companion.companion.services.parts import Listener
from pi_companion.companion.stepped import stepped_companion
from pi_companion.devices.clock import ManualClock
from pi_companion.devices.protocols import BUTTONS, Button
from pi_companion.errors import UserError
from pi_companion.rules.catalog import new_game
from pi_companion.shelf.library import Shelf
from pi_companion.virtual.camera import FRAME_TIME
from pi_companion.virtual.table import VirtualTable

SECONDS_TO_BE_SEEN = 3.0
TAP_SECONDS, HOLD_SECONDS, SECONDS_BETWEEN_PRESSES = 0.1, 1.3, 0.4


class Simulator:
    """A new game on a bundled board or a board file. Each deed returns what was said. Nothing is stored."""

    def __init__(
        self, board: Path | str, players: Sequence[str] = ("red", "blue"), seed: int | None = None
    ) -> None:
        text = game_text(board)
        for player in new_game(parse_board(text), players).players:
            if player not in LAMP_COLOURS:
                raise UserError(
                    "There is no piece called {player}. There are {listed}.",
                    player=repr(player),
                    listed=", ".join(LAMP_COLOURS),
                )
        self._clock = ManualClock()
        self._unheard: list[str] = []
        with ExitStack() as resources:
            shelf = Shelf(Path(resources.enter_context(tempfile.TemporaryDirectory())))
            printed = shelf.add_drawn(text)
            self._table = VirtualTable(self._clock, printed.key, seed, on_start=tuple(players), shelf=shelf)
            resources.enter_context(closing(self._table))
            listener = Listener(said=self._unheard.append)
            self._stepped = resources.enter_context(
                stepped_companion(
                    self._clock, self._table.camera, self._table.pins, shelf, listener=listener, seed=seed
                )
            )
            self._stepped.companion.begin(printed, Seats(tuple(players)))
            self._let_pass(SECONDS_TO_BE_SEEN)
            self._resources = resources.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._resources.close()

    @property
    def state(self) -> Mapping[str, object]:
        """The game as `referee --json` prints it."""
        return self._stepped.companion.game_state() or {}

    @property
    def buttons(self) -> Mapping[Button, str]:
        """The lit buttons, each with what it means now."""
        return self._stepped.companion.view().buttons

    @property
    def lights(self) -> Mapping[str, float]:
        """The brightness of each light from 0 to 1, read off its pin."""
        return self._table.pins.levels()

    def throw(self) -> str:
        self._table.throw()
        return self.wait(SECONDS_TO_BE_SEEN)

    def move(self, piece: str, space: int | None) -> str:
        """Stand a piece on a space, or with None beside the board."""
        self._table.put(piece, space)
        return self.wait(SECONDS_TO_BE_SEEN)

    def press(self, button: Button, *, hold: bool = False) -> str:
        if button not in BUTTONS:
            raise UserError(
                "There is no button called {button}. There are {listed}.",
                button=repr(button),
                listed=", ".join(BUTTONS),
            )
        self._table.pins.down(button)
        self._let_pass(HOLD_SECONDS if hold else TAP_SECONDS)
        self._table.pins.up(button)
        return self.wait(SECONDS_BETWEEN_PRESSES)

    def wait(self, seconds: float = 0.0) -> str:
        """Let time pass, and give all that has been said since the last deed returned."""
        self._let_pass(seconds)
        heard = " ".join(self._unheard)
        self._unheard.clear()
        return heard

    def _let_pass(self, seconds: float) -> None:
        for _ in range(round(seconds / FRAME_TIME)):
            self._clock.advance(FRAME_TIME)
            self._stepped.sight.look()
            self._stepped.companion.step()
