"""Children who miscount, knock pieces over, throw out of view, move the wrong piece, and come and go."""

import random
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from pi_companion.boards import BUNDLED, bundled_board
from pi_companion.companion.remote import View
from pi_companion.companion.seating import LAMP_COLOURS
from pi_companion.rules.model import Piece
from pi_companion.rules.track_board import TrackBoard
from pi_companion.store.journal import Journal
from pi_companion.store.settings import Settings
from tests.unruly.judge import STUCK, Judge
from tests.unruly.tables import RealTable, SetUp, filmed_table, scripted_table

TRACKS = tuple(key for key in BUNDLED if isinstance(bundled_board(key), TrackBoard))
MISCHIEF = 0.2
"""How many of their throws and moves go wrong."""
MISHAPS = ("miscounts", "wrong pieces", "knocks", "unseen throws", "goings", "comings")
SECONDS_TO_HEAR_A_HINT = 3.5
STUCK_AFTER_SECONDS = 120.0
MOST_INPUTS = 3_000


def play_a_game(seed: int, *, pixels: bool = False, tidy: bool = False) -> tuple[Counter[str], list[str]]:
    """Up to the first win. Gives what was counted, and the game as a script."""
    chance = random.Random(seed)
    # Pixels are dear, so those games begin with two players. More may join.
    players = LAMP_COLOURS[: chance.randint(2, 2 if pixels else 4)]
    settings = Settings(confirm=chance.random() < 0.1, language="en" if tidy else chance.choice(["en", "de"]))
    robot = players[-1] if chance.random() < 0.2 else None
    set_up = SetUp(TRACKS[seed % len(TRACKS)], players, robot, settings, seed)
    with (
        tempfile.TemporaryDirectory() as home,
        (filmed_table if pixels else scripted_table)(Path(home), set_up) as table,
        closing(Journal(None)) as journal,
    ):
        judge = Judge(table, journal)
        Children(table, judge, chance, 0 if tidy else MISCHIEF).play()
        return judge.counts, table.log


class Children:
    """After a mishap they put it right, or play on over the hint, or play on before there can be one."""

    def __init__(self, table: RealTable, judge: Judge, chance: random.Random, mischief: float) -> None:
        self._table, self._judge, self._chance, self._mischief = table, judge, chance, mischief

    @property
    def _view(self) -> View:
        return self._table.companion.view()

    @property
    def _inputs(self) -> int:
        return len(self._judge.match.record.inputs)

    def play(self) -> None:
        inputs, progressed_at = 0, 0.0
        while self._view.scene != "ending":
            now = self._table.clock.now()
            if self._inputs != inputs:
                inputs, progressed_at = self._inputs, now
            if now - progressed_at > STUCK_AFTER_SECONDS or inputs > MOST_INPUTS:
                self._judge.fault(STUCK)
                return
            self._act()
            self._judge.look()

    def _act(self) -> None:
        view, unruly = self._view, self._chance.random() < self._mischief
        if view.asking == "move":
            ((piece, space),) = view.moves_due.items()
            (self._move_wrongly if unruly else self._move)(piece, space)
        elif view.asking == "throw" and unruly:
            self._chance.choice(
                [self._knock, self._knock, self._throw_unseen, self._throw_unseen, self._come_or_go]
            )()
        elif view.asking in ("throw", "number"):
            self._throw()
        elif view.asking == "choice":
            self._table.press(self._chance.choice([button for button in view.buttons if button != "go"]))
        elif view.asking == "go":
            self._table.press("go")
        elif "go" in view.buttons:
            self._put_right()
        else:
            self._table.wait(0.3)

    def _throw(self) -> None:
        """If it is refused because of a piece, they give in."""
        before = self._inputs
        self._table.throw()
        if self._inputs == before and self._view.buttons.get("go") == "done":
            self._put_right()

    def _move(self, piece: str, space: int) -> None:
        """A piece that is already astray is as often counted on from where it stands."""
        table, before = self._table, self._inputs
        move = next(move for move in self._judge.match.last_moves(Piece(piece)) if move.end == space)
        stands = table.stands[piece]
        if stands not in (None, move.start, space) and self._chance.random() < 0.5:
            table.put(piece, self._on_the_board(int(stands or 0) + space - int(move.start or 0)))
            if table.stands[piece] != space:
                self._carry_on()
                return
        else:
            table.put(piece, space)
        for _ in range(0 if self._view.settings.confirm else 14):
            if self._view.moves_due != {piece: space} or self._inputs != before:
                return
            table.wait(0.5)
        table.press("go")

    def _move_wrongly(self, piece: str, space: int) -> None:
        others = [other for other in self._judge.match.state.on_the_way if other != piece]
        if others and self._chance.random() < 0.25:
            other = self._chance.choice(others)
            self._mishap("wrong pieces", other, (self._table.stands[other] or 0) + self._chance.randint(1, 6))
        else:
            self._mishap("miscounts", piece, space + self._chance.choice([-2, -1, -1, 1, 1, 2]))
        self._carry_on()

    def _knock(self) -> None:
        racing = self._judge.match.state.on_the_way
        for piece in self._chance.sample(racing, self._chance.randint(1, len(racing))):
            self._mishap("knocks", piece, (self._table.stands[piece] or 0) + self._chance.randint(-9, 9))
        self._carry_on()

    def _throw_unseen(self) -> None:
        match = self._judge.match
        events = match.game.apply(match.state, self._chance.choice(match.game.die.outcomes)).events
        if move := next((event for event in events if event.end is not None), None):
            self._mishap("unseen throws", move.player, int(move.end or 0))
            self._table.wait(self._chance.choice([0, 2]))
            if self._view.asking == "go" and self._chance.random() < 0.5:
                self._table.press("go")
            else:
                self._table.throw()

    def _come_or_go(self) -> None:
        table, view, turn = self._table, self._view, str(self._judge.match.state.turn)
        absent = [piece for piece in LAMP_COLOURS if piece not in view.players]
        if absent and self._chance.random() < 0.5:
            piece = self._chance.choice(absent)
            table.wait(2)
            self._mishap("comings", piece, 0)
            if not self._take_the_offer("join"):
                table.put(piece, None)
            self._put_right()
        elif "leave" in view.seat_changes[turn]:
            self._judge.counts["goings"] += 1
            table.put(turn, None)
            self._take_the_offer(self._chance.choice(view.seat_changes[turn]), patience=45)
            self._put_right()

    def _take_the_offer(self, meaning: str, patience: int = 4) -> bool:
        for _ in range(patience):
            self._table.wait(1)
            if button := next(
                (button for button, means in self._view.buttons.items() if means == meaning), None
            ):
                self._table.press(button)
                return True
        return False

    def _mishap(self, kind: str, piece: str, space: int) -> None:
        self._judge.counts[kind] += 1
        self._judge.note_mishap(piece)
        self._table.put(piece, self._on_the_board(space))

    def _carry_on(self) -> None:
        how = self._chance.choice(["put it right", "ignore the hint", "at once"])
        if how != "at once":
            self._table.wait(SECONDS_TO_HEAR_A_HINT)
        if how == "put it right":
            self._put_right()
        elif self._view.scene == "game":
            self._table.throw()

    def _put_right(self) -> None:
        state = self._judge.match.state
        for piece in state.on_the_way:
            if piece not in self._view.moves_due and self._table.stands[piece] != state.positions[piece]:
                self._table.put(piece, state.positions[piece])
            if self._judge.match.state is not state:
                return
        for piece, space in dict(self._view.moves_due).items():
            self._table.put(piece, space)
        self._table.wait(0.2)

    def _on_the_board(self, space: int) -> int:
        return max(0, min(space, self._view.length))
