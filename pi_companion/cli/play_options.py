"""What `play` was asked for: the table, the players and the rules."""

import argparse
import json
import logging
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from pi_companion.boards import read_board_text, titled
from pi_companion.boards.board_file import parse_board
from pi_companion.cli.own_board import LentShelf
from pi_companion.cli.referee import comma_list
from pi_companion.cli.system_journal import goes_to_the_journal
from pi_companion.companion.seating import LAMP_COLOURS, MOST_PLAYERS, Seats, pieces_of
from pi_companion.companion.services.parts import Listener
from pi_companion.errors import UserError, as_unicode
from pi_companion.rules.catalog import GAMES, new_game
from pi_companion.rules.die import Die
from pi_companion.shelf.drawn import printed_as
from pi_companion.shelf.library import Shelf
from pi_companion.shelf.tables import Table, drawn_table
from pi_companion.store.files import default_home
from pi_companion.store.settings import Settings
from pi_companion.web.auth.roles import Role
from pi_companion.web.phones import PARTS

UNSEEN = "unseen"
"""The key of a board that has rules but no picture, so that only the die is watched."""

PHONE = "phone"

FinalState = Mapping[str, object] | None

log = logging.getLogger(__name__)


def add_rough_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rough",
        nargs="?",
        type=comma_list,
        const=("all",),
        metavar="FAULTS",
        help="give the virtual camera some of sway, onlooker, exposure, focus and flicker (default: all)",
    )


class PlayOptions:
    """What the command line asks for, checked before any device is opened."""

    def __init__(self, arguments: argparse.Namespace, shelf: Shelf) -> None:
        self.arguments, self.shelf = arguments, shelf
        self.rough: tuple[str, ...] = tuple(getattr(arguments, "rough", None) or ())
        self.from_table: bool = getattr(arguments, "from_table", False)
        self.trace: bool = getattr(arguments, "trace", False)
        self.listen: str | None = getattr(arguments, "listen", None)
        self.phone_roles: tuple[Role, ...] = tuple(
            role for role in PARTS if getattr(arguments, role, None) == PHONE
        )
        self.table = _table(arguments.table, arguments.board, shelf)

    @property
    def names_a_game(self) -> bool:
        """Somebody who gives a board or players on the command line needs no guiding to them."""
        given = self.arguments
        return bool(given.table or given.board or given.players or given.companion or self.from_table)

    def again(self, port: int) -> "PlayOptions":
        """For another run, whose page must be found where the last one was."""
        arguments = argparse.Namespace(**{**vars(self.arguments), "port": port})
        return PlayOptions(arguments, Shelf(default_home()))

    def kit(self) -> Table:
        """The kit's drawing of the board file, on the shelf or not. Raises UserError if it is too long."""
        assert self.table is not None, "a board file was given"
        try:
            drawn = drawn_table(titled(self.table.board_text, self.arguments.board))
        except UserError as obstacle:
            raise UserError("{board}: {obstacle}", board=self.arguments.board, obstacle=obstacle) from None
        return printed_as(drawn.board, self.shelf.tables()) or drawn

    def kit_to_look_for(self) -> Table | None:
        """That of a board which is otherwise played by the die alone, if these players could use it."""
        named = filter(None, (*self.arguments.players, self.arguments.companion))
        if self.table and self.table.key == UNSEEN and all(name.casefold() in LAMP_COLOURS for name in named):
            with suppress(UserError):
                return self.kit()
        return None

    def lend(self, table: Table) -> None:
        """Have the companion know this table for as long as it runs."""
        if self.shelf.get(table.key) is None:
            self.shelf = LentShelf(default_home(), table)

    def seats(self, table: Table | None) -> Seats | None:
        """The players that were named, if any, spelt as the table's pieces are."""
        robot = self.arguments.companion
        if not self.arguments.players and not robot:
            return Seats(from_table=True) if self.from_table else None
        players = [self._piece(name, table) for name in self.arguments.players]
        robot = robot and self._piece(robot, table)
        if robot and robot not in players:
            players.append(robot)
        if robot and len(players) == 1:
            raise UserError("The companion needs somebody to play with. Name them with --players.")
        new_game((table or self.shelf.tables()[0]).board, players)
        return Seats(tuple(players), robot, self.from_table)

    def settings(self, usual: Settings, table: Table | None, seats: Seats | None) -> Settings:
        """The usual settings, with the younger and house rules that were asked for."""
        younger, house = self.arguments.younger, self.arguments.house
        if younger is not None:
            pieces = seats.players if seats and seats.players else pieces_of(table)
            chosen = new_game((table or self.shelf.tables()[0]).board, pieces[:MOST_PLAYERS], younger).younger
            children = {
                piece: usual.child(piece).model_copy(update={"younger": piece in chosen}) for piece in pieces
            }
            usual = usual.changed(children={**usual.children, **children})
        if house is not None:
            if table is None:
                raise UserError("--house needs a game to apply to. Give --board or --table.")
            rules = new_game(table.board, table.board.seats or ["anyone"], house=house).house
            usual = usual.changed(house={**usual.house, table.board.game: sorted(rules)})
        return usual

    def camera_faults(self) -> tuple[str, ...]:
        """For the virtual table."""
        from pi_companion.virtual.rough_camera import FAULTS

        return FAULTS if self.rough == ("all",) else self.rough

    def listener(self, now: Callable[[], float]) -> Listener:
        def report(**fields: object) -> None:
            print(json.dumps({"t": round(now(), 2), **fields}), flush=True)

        def trace(piece: str, space: int) -> None:
            if self.arguments.json:
                report(token=piece, space=space)
            else:
                print(f"[{piece} is seen on {space}]", flush=True)

        if goes_to_the_journal(sys.stdout):
            listener = Listener()
        elif self.arguments.json:
            listener = Listener(
                said=lambda text: report(say=text), thrown=lambda throw: report(**_roll(throw))
            )
        else:
            listener = Listener(said=lambda text: print(text, flush=True))
        if self.trace:
            listener.seen = trace
        return listener

    def _piece(self, name: str, table: Table | None) -> str:
        if table is not None and table.key == UNSEEN:
            return name
        pieces = pieces_of(table)
        for piece in pieces:
            if piece.casefold() == name.casefold():
                return piece
        raise UserError(
            "This table has no piece called {name}. It has {listed}.",
            name=repr(name),
            listed=", ".join(pieces),
        )


def _roll(throw: str) -> dict[str, object]:
    roll: dict[str, object] = {"roll": Die.number(throw) or throw}
    if "+" in throw:
        roll["dice"] = sorted(map(int, throw.split("+")))
    return roll


def _table(folder: Path | None, board_file: Path | None, shelf: Shelf) -> Table | None:
    if folder is None and board_file is None:
        return None
    if folder is not None and board_file is None:
        shelved = shelf.get(folder.resolve().name)
        if shelved and not shelved.printed:
            return shelved
        board_file = folder / "board.toml"
        if folder.is_dir() and not board_file.exists():
            raise UserError("{folder} has no board.toml. Say which game it is with --board.", folder=folder)
    assert board_file is not None
    calibration = None
    if folder is not None:
        from pi_companion.vision.calibration import Calibration

        calibration = Calibration.load(folder)
    text = read_board_text(board_file)
    board = parse_board(text, str(board_file))
    name = board.name or GAMES[board.game].title
    if calibration is None:
        as_printed = parse_board(titled(text, board_file))
        same = (table for table in shelf.tables() if table.board in (board, as_printed))
        return next(same, Table(UNSEEN, name, board, text, False, _no_picture))
    spaces = 0 if calibration.is_loose and board.lies_loose else len(board.watched)
    taught = calibration.place_count
    mismatch = f"{board_file} has {spaces} spaces from start to finish, but {folder} was taught {taught}."
    if taught > spaces:
        raise UserError(mismatch)
    if taught < spaces:
        log.warning("%s A piece beyond space %d will not be seen.", mismatch, taught - 1)
    return Table(as_unicode(str(folder)), name, board, text, False, lambda: calibration)


def _no_picture() -> NoReturn:
    raise UserError("it has not been taught, so only the die is watched")
