"""An evening's play with no pixels, for tests and benchmarks that need thousands of turns.

The buttons, lights, journal and words are the real ones. Only what the camera makes of the table is scripted.
"""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from pi_companion.boards.board_file import parse_board
from pi_companion.companion.facade import Companion
from pi_companion.companion.remote import View
from pi_companion.companion.seating import Seats
from pi_companion.companion.services.parts import Address, Listener, Parts
from pi_companion.companion.sight.observation import Focus, Glance
from pi_companion.cues import Say
from pi_companion.devices.clock import ManualClock
from pi_companion.devices.mock_pins import MockPins
from pi_companion.devices.protocols import BUTTONS, Button, Clock, Voice
from pi_companion.narration.phrasebook import load_phrasebook
from pi_companion.rules.catalog import outset
from pi_companion.rules.die import Die
from pi_companion.shelf.library import Shelf
from pi_companion.shelf.tables import Table
from pi_companion.speech.fakes import SilentVoice
from pi_companion.store.journal import Journal
from pi_companion.store.settings import Settings
from pi_companion.vision.sightings import Image, Occupancy, Sighting, Throw

FRAME_SECONDS = 0.1
LISTENING_SECONDS = 0.3
"""Between steps while only the voice is busy, which is most of a game."""


def as_seen(throw: int | str | None) -> Throw:
    """What the camera reports for a throw such as 4, `3+4` or `red`."""
    if not isinstance(throw, str):
        return Throw(throw)
    dice = tuple(sorted(map(int, throw.split("+")))) if "+" in throw else ()
    return Throw(Die.number(throw) or throw, dice)


class ScriptedSight:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.fault: str | None = None
        self.dark = False
        self.has_searched = True
        self.board: str | None = None
        self.pieces: dict[str, int | None] = {}
        """Of several that look alike, the second is named as in `red#2`."""
        self.clear: frozenset[int] = frozenset()
        self.sightings: list[Sighting] = []
        self.card: str | None = None
        self.image: Image | None = None
        self.still_since: float | None = 0.0
        self.focused = Focus()
        self.knows_the_die = True

    def focus(self, focus: Focus) -> None:
        self.focused = focus

    def glances(self) -> list[Glance]:
        sightings, self.sightings = tuple(self.sightings), []
        card, self.card = self.card, None
        if self.fault:
            return []
        if self.dark:
            return [Glance(self._clock.now(), blind=True)]
        in_view = self.focused.table is not None and self.focused.table.key == self.board
        glance = Glance(
            at=self._clock.now(),
            table=self.board if in_view else None,
            sightings=sightings,
            occupancy=self._occupancy() if in_view else Occupancy(),
            still_since=self.still_since,
            recognised=self.board if self.focused.among and not in_view else None,
            card=card if self.focused.cards else None,
            strange_die=None if self.knows_the_die else self.board,
        )
        return [glance]

    def _occupancy(self) -> Occupancy:
        pieces: dict[int, tuple[str, ...]] = {}
        board = self.focused.table and self.focused.table.board
        for piece, place in self.pieces.items():
            if place is not None and not (board and board.aside(piece.partition("#")[0]) == place):
                pieces[place] = (*pieces.get(place, ()), piece.partition("#")[0])
        return Occupancy(pieces, self.clear)

    def frame(self, annotated: bool = False) -> Image | None:
        return self.image

    def doubts(self) -> Sequence[tuple[str, Image]]:
        return ()

    def close(self) -> None:
        self.pieces.clear()


class Evening:
    """A family at the table. `log` is the evening as a script: speech plain, and deeds in brackets."""

    def __init__(
        self,
        home: Path,
        settings: Settings | None = None,
        *,
        voice: Callable[[Clock], Voice] = lambda clock: SilentVoice(),
        journal: Journal | None = None,
        on_said: Callable[[str], None] = lambda sentence: None,
        is_rendered: Callable[[Say], bool] = lambda say: True,
    ) -> None:
        self.clock, self.pins = ManualClock(), MockPins()
        self.sight = ScriptedSight(self.clock)
        self.log: list[str] = []
        self.shut_downs = 0
        self._unheard: list[str] = []
        self._on_said = on_said
        self.parts = Parts(
            self.clock,
            self.pins.open_panel(self.clock),
            voice(self.clock),
            self.sight,
            journal or Journal(home),
            Shelf(home),
            home,
            address=lambda: Address("192.0.2.7:8080", "4711"),
            shut_down=self._shut_down,
            is_rendered=is_rendered,
        )
        self.companion = Companion(self.parts, settings or Settings(), Listener(said=self._said))

    def close(self) -> None:
        self.parts.panel.close()
        self.parts.journal.close()

    @property
    def view(self) -> View:
        return self.companion.view()

    def table(self, board: str) -> Table:
        """A printed board, by its key, or the board file with this text."""
        return self.parts.shelf.get(board) or Table("ours", "Ours", parse_board(board), board, True, _unseen)

    def begin(self, board: str, players: Sequence[str] = ("red", "blue"), robot: str | None = None) -> None:
        table = self.table(board)
        self.lay(table, players)
        self.companion.begin(table, Seats(tuple(players), robot))
        self.sight.pieces = {
            piece: self.sight.pieces[piece] for piece in self.view.pieces if piece in self.sight.pieces
        }
        self.wait(FRAME_SECONDS)

    def lay(self, table: Table, players: Sequence[str]) -> None:
        """Put the board under the camera, with its pieces ready."""
        sight, board = self.sight, table.board
        sight.board, sight.clear = table.key, frozenset(board.watched)
        sight.pieces = {str(piece): place for piece, place in outset(board, tuple(players)).items()}

    def heard(self) -> str:
        """All that was said since this was last asked."""
        said, self._unheard = " ".join(self._unheard), []
        return said

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds / FRAME_SECONDS)):
            self.clock.advance(FRAME_SECONDS)
            self.companion.step()

    def listen(self) -> None:
        while self.view.speaking:
            self.clock.advance(LISTENING_SECONDS)
            self.companion.step()

    def press(self, button: Button, seconds: float = 0.1) -> None:
        self.log.append(f"[{self.view.buttons.get(button, button)}]")
        self.pins.down(button)
        self.wait(seconds)
        self.pins.up(button)
        self.wait(0.3)

    def open_menu(self) -> None:
        self.press("oops", seconds=1.2)

    def tap_as_called(self) -> None:
        """Take the grown-up's step, if it is asked for, by ear alone."""
        book = load_phrasebook(self.view.settings.language)
        while self.view.asking == "taps":
            self.listen()
            call = self.view.said[-1]
            (button,) = (button for button in BUTTONS if button in book.buttons_named(call.text))
            for _ in range(next(taps for taps in range(1, 9) if book.word("times", taps) in call.text)):
                self.press(button)
                if (latest := self.view.said[-1]) != call and book.buttons_named(latest.text):
                    break  # It has begun again, after some news.

    @property
    def die(self) -> Die:
        """That of the board on the table, or else the usual one."""
        table = self.sight.focused.table
        return table.board.die if table else Die()

    def throw(self, value: int | str | None) -> None:
        self.log.append(f"[throws {value}]")
        self.happen(as_seen(value))

    def tap_in(self, throw: str) -> None:
        """Each of its dice that is still wanted."""
        faces = throw.split("+")
        for face in faces[-1:] if self.view.entered and len(faces) > 1 else faces:
            for _ in range(self.die.different_faces.index(face) + 1):
                self.press("middle")
            self.press("go")

    def happen(self, sighting: Sighting) -> None:
        self._fidget()
        self.sight.sightings.append(sighting)
        self.wait(FRAME_SECONDS)

    def move(self, piece: str, space: int | None) -> None:
        self.log.append(f"[{piece} to {space}]")
        self._fidget()
        self.sight.pieces[piece] = space
        self.wait(FRAME_SECONDS)

    def do_as_asked(self, chance: random.Random) -> None:
        """Listen, then do one sensible thing."""
        self.listen()
        view = self.view
        if view.asking == "move":
            ((piece, space),) = view.moves_due.items()
            self.move(piece, space)
            if self.view.moves_due == view.moves_due:
                self.press("go")
        elif view.asking == "pick":
            choice = chance.choice(view.choices)
            self.move(choice.piece, choice.end)
            if self.view.choices == view.choices and self.view.buttons.get("go") == "done":
                self.press("go")
            if self.view.choices == view.choices:  # It couldn't tell, and has asked for the panel.
                self.press("middle")
                self.press("go")
        elif view.buttons.get("go") == "done":
            self.press("go")
        elif view.asking == "throw":
            self.throw(chance.choice(self.die.outcomes))
        elif view.asking == "number":
            self.tap_in(chance.choice(self.die.outcomes))
        elif view.buttons:
            self.press("go" if "go" in view.buttons else chance.choice(sorted(view.buttons)))
        else:
            self.wait(1)

    def play_out(self, chance: random.Random, most_deeds: int = 3_000) -> None:
        """Play until everybody is home and the story has been told."""
        for _ in range(most_deeds):
            self.listen()
            if self.view.scene not in ("game", "ending"):
                return
            self.do_as_asked(chance)
        raise AssertionError(f"The game is stuck at {self.view}")

    def _fidget(self) -> None:
        self.sight.still_since = None
        self.wait(0.7)
        self.sight.still_since = self.clock.now()

    def _said(self, sentence: str) -> None:
        self._unheard.append(sentence)
        self.log.append(sentence)
        self._on_said(sentence)

    def _shut_down(self) -> None:
        self.shut_downs += 1


def _unseen() -> NoReturn:
    raise AssertionError("A scripted evening looks at no pictures.")
