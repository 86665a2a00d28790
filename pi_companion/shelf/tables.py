"""A board with its look, and those tables whose look is the kit's own drawing."""

import logging
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pi_companion.boards import BUNDLED, bundled_board, bundled_text
from pi_companion.boards.board_file import parse_board
from pi_companion.boards.teams import teams_on
from pi_companion.errors import UserError
from pi_companion.rules.board import Board
from pi_companion.rules.catalog import GAMES

if TYPE_CHECKING:
    from pi_companion.vision.calibration import Calibration

LONGEST_NAME = 60

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Table:
    """A board's rules, and how it looks to the camera."""

    key: str
    name: str
    board: Board
    board_text: str
    printed: bool
    _load: Callable[[], "Calibration"] = field(repr=False, compare=False)
    edition: int = 0
    """Another number each time that it is changed."""
    drawn: bool = False
    """It is a family's own board, and looks as the kit draws it."""
    lookalikes: Callable[[], Sequence["Table"]] = field(default=tuple, repr=False, compare=False)
    """The others on its shelf whose printed sheets could pass for its own."""

    @property
    def has_kit(self) -> bool:
        return self.printed or self.drawn

    def calibration(self) -> "Calibration":
        """Read the pictures afresh; keep the result for as long as it is needed."""
        calibration, teams = self._load(), teams_on(self.board)
        return (
            calibration
            if calibration.places or calibration.teams == teams
            else replace(calibration, teams=teams)
        )


def drawn_table(board_text: str) -> Table:
    """The kit's drawing of any board, on no shelf. Raises UserError for one that is too long to draw."""
    from pi_companion.kit.catalog import kit_for

    board = parse_board(board_text)
    name, load = board.name or GAMES[board.game].title, partial(_kit_calibration, board)
    return Table(kit_for(board).key, name, board, board_text, False, load, drawn=True)


class PrintedTables:
    """The bundled boards. Each reads the kit's die, unless it has been shown the family's own."""

    def __init__(self, home: Path) -> None:
        self._dice = home / "dice"

    def tables(self) -> list[Table]:
        return [self._table(key) for key in BUNDLED]

    def keep_die(self, key: str, calibration: "Calibration | None") -> None:
        try:
            if calibration:
                calibration.save(self._dice / key)
            elif (self._dice / key).exists():
                shutil.rmtree(self._dice / key)
        except OSError as refusal:
            raise UserError("The board could not be saved: {reason}.", reason=refusal.strerror) from refusal

    def _table(self, key: str) -> Table:
        board, edition = bundled_board(key), 0
        with suppress(OSError):
            edition = (self._dice / key).stat().st_mtime_ns // 1_000_000
        return Table(
            key, board.name, board, bundled_text(key), True, partial(self._calibration, key), edition
        )

    def _calibration(self, key: str) -> "Calibration":
        from pi_companion.vision.calibration import Calibration

        if (self._dice / key).is_dir():
            try:
                return Calibration.load(self._dice / key)
            except UserError as obstacle:
                log.warning("The kit's die will be looked for, and not the family's: %s", obstacle)
        return _kit_calibration(bundled_board(key))


def _kit_calibration(board: Board) -> "Calibration":
    from pi_companion.kit.printed import printed_calibration

    return printed_calibration(board)
