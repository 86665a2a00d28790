"""Directions for the pieces that are not where they belong."""

from collections.abc import Iterable, Mapping

from pi_companion.companion.turn.turn import Turn
from pi_companion.narration.directions import Errand
from pi_companion.narration.narrator import Line
from pi_companion.rules.model import Piece, Place

HINT_AFTER_SECONDS = 3.0


class Hints:
    def __init__(self, turn: Turn) -> None:
        self._turn, self._pieces = turn, turn.pieces
        self._activity, self._announcer = turn.context.activity, turn.context.announcer
        self.muddled = False
        """After a mishap, or talk of somebody else, the next instruction must say whom it is for."""

    @property
    def are_due(self) -> bool:
        """The table is still and the voice is quiet, so what is astray has been left there."""
        calm_for = min(self._activity.still_for, self._activity.now - self._activity.acted_at)
        return calm_for >= HINT_AFTER_SECONDS and not self._announcer.busy

    def errand(self, piece: Piece, stands: Place | None) -> Errand:
        return Errand(self._turn.player_for(piece), piece, stands, self._pieces[piece].belongs)

    def sent_for(self) -> dict[Piece, Place]:
        """The pieces that have been given directions and aren't back yet, each with where it belongs."""
        return {piece: each.belongs for piece, each in self._pieces.items() if each.sent_from is not None}

    def put(self, piece: Piece, place: Place) -> None:
        self._pieces.put(piece, place)
        self.muddled = True

    def send(self, piece: Piece, stands: Place | None, place: Place) -> None:
        """A piece has a new place through nobody's mistake. Ask for it to be put there."""
        self.put(piece, place)
        self._pieces.excuse([piece])
        if place not in (stands, self._turn.readings()[piece]):
            self._say_until_there(piece, self._turn.commentary.directions.plainly(self.errand(piece, stands)))
            if stands is not None:
                self._pieces.note_directions(piece, stands)

    def name_new_strays(self) -> bool:
        """One hint does for one mistake. Says whether there was any to give."""
        astray = self._turn.astray().items()
        news = {piece: place for piece, place in astray if self._pieces[piece].needs_directions(place)}
        if news:
            self._activity.somebody_acted()
            self.point_out(news)
        return bool(news)

    def name_all_strays(self, *, counting: bool = False) -> None:
        """With `counting`, count with the child who miscounted."""
        turn, astray = self._turn, self._turn.astray()
        if counting and (mover := turn.mover) in astray and mover is not None:
            lines = turn.commentary.directions.counted(self.errand(mover, astray[mover]))
            if lines:
                self._say_until_there(mover, lines)
                del astray[mover]
        self.point_out(astray)

    def point_out(self, astray: Mapping[Piece, Place]) -> None:
        turn, said = self._turn, set()
        commentary = turn.commentary
        for piece, stands in astray.items():
            errand = self.errand(piece, stands)
            if self._pieces[piece].blameless:
                lines = commentary.directions.plainly(errand)
            elif piece == turn.mover:
                lines = [*self._objection(piece, stands), *commentary.directions.after_a_miscount(errand)]
            else:
                lines = [*self._objection(piece, stands), *commentary.directions.after_a_knock(errand)]
            self.muddled = True
            self._pieces.note_directions(piece, stands)
            if (alike := (piece.name, stands, errand.belongs)) not in said:
                said.add(alike)
                self._say_until_there(piece, lines)

    def _objection(self, piece: Piece, stands: Place) -> list[Line]:
        turn = self._turn
        remark = turn.game.objection(turn.move.before if turn.move else turn.state, piece, stands)
        return [turn.commentary.remark(remark)] if remark else []

    def _say_until_there(self, piece: Piece, lines: Iterable[Line]) -> None:
        self._announcer.say(line.until(lambda: self._turn.is_in_place(piece)) for line in lines)
