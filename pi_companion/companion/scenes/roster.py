"""Who will play the next game, as the pieces on the table or the family's answers have it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from pi_companion.companion.seating import MOST_PLAYERS, Seats, pieces_of
from pi_companion.companion.services.settings_keeper import SettingsKeeper
from pi_companion.shelf.tables import Table
from pi_companion.vision.sightings import Occupancy


class Roster:
    """The seats follow the pieces that the camera sees, until they are `settled`."""

    def __init__(self, table: Table | None, seats: Seats, settled: bool, keeper: SettingsKeeper) -> None:
        self._table, self._keeper = table, keeper
        self.seats, self.settled = seats, settled
        self.present: tuple[str, ...] = ()
        """The pieces that stand ready, in the order in which they came."""

    @cached_property
    def pieces(self) -> tuple[str, ...]:
        return pieces_of(self._table)

    def pieces_in_order(self) -> tuple[str, ...]:
        """Every piece, with those of settled players first."""
        return (*(self.seats.players if self.settled else ()), *self.pieces)

    def spare_piece(self) -> str | None:
        return next((piece for piece in self.pieces if piece not in self.seats.players), None)

    def under_way(self, seen: Occupancy | None) -> tuple[str, ...]:
        """The pieces of a game that the family began by itself. One that somebody has won doesn't count."""
        if self.seats.from_table or self._table is None or seen is None:
            return ()
        board, places = self._table.board, self._places(seen)
        always_on_show = (piece for piece in places if board.aside(piece) is None)
        if any(board.is_retired(piece, place) for piece in always_on_show for place in places[piece]):
            return ()
        pieces = self.seats.players if self.settled else places
        return tuple(piece for piece in pieces if set(places.get(piece, ())) - {board.entry(piece)})

    def _places(self, seen: Occupancy) -> dict[str, list[int]]:
        """Of the pieces that stand for a player."""
        board = self._table.board if self._table else None
        return {
            piece: seen.places_of(piece) for piece in self.pieces if board and board.entry(piece) is not None
        }

    def count(self, seen: Occupancy) -> bool:
        """Seat the pieces that stand ready, and say whether they have changed."""
        ready = [
            piece
            for piece, places in self._places(seen).items()
            if self._table
            and (self._table.board.entry(piece) in places or (places and self.seats.from_table))
        ]
        present = tuple(piece for piece in dict.fromkeys([*self.present, *ready]) if piece in ready)
        if self.settled or present[:MOST_PLAYERS] == self.present:
            return False
        self.present = present[:MOST_PLAYERS]
        robot = self.seats.robot
        self._seat(self.present, robot if robot in self.present and len(self.present) > 1 else None)
        return True

    def settle(self, seats: Seats) -> None:
        self.seats = replace(self.seats, younger=seats.younger)
        self._seat(seats.players, robot=None)
        self.settled, self.present = bool(seats.players), ()

    def put_youngest_first(self) -> None:
        self._seat(self.seats.players, self.seats.robot)

    def add_robot(self, piece: str) -> None:
        self.seats = replace(self.seats, players=(*self.seats.players, piece), robot=piece)

    def start_from_table(self, under_way: Iterable[str]) -> None:
        self.seats = replace(self.seats, from_table=True)
        if not self.settled:
            players = tuple(dict.fromkeys([*self.seats.players, *under_way]))
            self._seat(players[:MOST_PLAYERS], self.seats.robot)

    def _seat(self, players: Iterable[str], robot: str | None) -> None:
        players, settings = tuple(players), self._keeper.settings
        children = {piece: settings.child(piece) for piece in players if piece != robot}
        ages = {piece: child.age for piece, child in children.items() if child.age}

        def youngest_first(piece: str) -> tuple[bool, int]:
            if piece == robot:
                return True, 0
            return False, ages[piece] if len(ages) == len(children) else not self.seats.is_younger(
                piece, settings
            )

        self.seats = replace(self.seats, players=tuple(sorted(players, key=youngest_first)), robot=robot)
