"""The pieces at one moment: where the camera has each, and what that comes to."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from pi_companion.companion.turn.locating import locate
from pi_companion.companion.turn.phase import AwaitMove
from pi_companion.companion.turn.reconcile import (
    Astray,
    Chosen,
    Guess,
    Records,
    Stops,
    astray_in,
    likely_places,
    reconcile,
    stops_of,
)
from pi_companion.rules.game import Game
from pi_companion.rules.inputs import AskMove
from pi_companion.rules.model import Piece, Place, State
from pi_companion.vision.sightings import Expectations, Expected, Occupancy


@dataclass(frozen=True)
class Snapshot:
    game: Game
    state: State
    records: Records
    moving: AwaitMove | None
    occupancy: Occupancy | None

    @cached_property
    def stops(self) -> Stops:
        return stops_of((self.moving.move, *self.moving.untold)) if self.moving else {}

    @cached_property
    def readings(self) -> Mapping[Piece, Place | None]:
        """Where the camera has each piece, whatever the family has said of that."""
        if self.occupancy is None:
            return dict.fromkeys(self.records)
        return locate(self.game.board, likely_places(self._setting_out, self.stops), self.occupancy)

    @cached_property
    def seen(self) -> Mapping[Piece, Place | None]:
        """The readings that are believed."""
        return {piece: self.records[piece].believed(place) for piece, place in self.readings.items()}

    @cached_property
    def astray(self) -> Mapping[Piece, Place]:
        return astray_in(self.game, self._setting_out, self.stops, self.seen)

    @cached_property
    def meaning(self) -> Chosen | Guess | Astray:
        """While no move is due."""
        if self.occupancy is None:
            return Astray({})
        return reconcile(self.game, self.state, self.records, self.occupancy)

    @cached_property
    def expected(self) -> Expectations:
        """For the camera: where each piece stands as far as is known, and where it may go next."""
        ask, mover = self.game.asking(self.state), self.moving and self.moving.move.piece
        options = ask.options if isinstance(ask, AskMove) and not self.moving else ()
        expected: dict[str, tuple[Expected, ...]] = {}
        for piece, record in self._setting_out.items():
            due = (*self.stops.get(piece, ()), *(option.end for option in options if option.piece == piece))
            if record.sent_from is not None and piece != mover:
                due = (record.belongs, *due)
            stands = record.belongs if record.sent_from is None else record.sent_from
            expected[piece.name] = (*expected.get(piece.name, ()), Expected(stands, due))
        return expected

    @cached_property
    def _setting_out(self) -> Records:
        """Until its move has been made, the mover may as well be where it set out from."""
        if self.moving is None:
            return self.records
        mover = self.moving.move.piece
        return {**self.records, mover: replace(self.records[mover], belongs=self.moving.set_out_from)}
