"""Lines that send a piece from where it stands to where it belongs. Each begins with the child's name."""

from collections.abc import Callable
from typing import NamedTuple

from pi_companion.narration.narrator import Line, Narrator
from pi_companion.rules.game import Game
from pi_companion.rules.model import Piece, Place, Remark

FURTHEST_TO_COUNT = 6


class Errand(NamedTuple):
    """`player` is asked to bring a piece from where it `stands`, if that is known."""

    player: str
    piece: Piece
    stands: Place | None
    belongs: Place


class Directions:
    """`key` is that of a bundled board, whose pictures the phrasebook knows."""

    def __init__(self, narrator: Narrator, game: Game, key: str, worded: Callable[[Remark], Line]) -> None:
        self._narrator, self._game, self._board, self._worded = narrator, game, game.board, worded
        self._drawn = narrator.book.drawn.get(key, {})

    def after_a_miscount(self, errand: Errand) -> list[Line]:
        return self._send(errand, "table.hint-forward", "table.hint-back", "table.put-far")

    def after_a_knock(self, errand: Errand) -> list[Line]:
        return self._send(errand, "table.put-forward", "table.put-back", "table.hint-far")

    def plainly(self, errand: Errand) -> list[Line]:
        """For a piece that is elsewhere through nobody's mistake."""
        return self._send(errand, "table.put-forward", "table.put-back", "table.put-far")

    def counted(self, errand: Errand) -> list[Line]:
        """Hop by hop, or nothing if that would be too far."""
        if not (hops := self._hops(errand)):
            return []
        line = self._narrator.line(
            f"table.count-{'forward' if hops > 0 else 'back'}", {"player": errand.player}
        )
        return [line, self._narrator.count_along(abs(hops), aloud=True)]

    def stop_on(self, place: Place) -> Line | None:
        """Names what a move ends on, if that is something that a child can see."""
        landmark = self._landmark(place)
        return self._narrator.line("table.stop-on", {"landmark": landmark}) if landmark else None

    def whereabouts(self, place: Place) -> list[Line]:
        """Something on or beside the place that a child who can't read numbers can find."""
        if (colour := self._board.colour_of(place)) and not self._landmark(place):
            return [self._narrator.line("table.on-colour", {"colour": colour})]
        for key, offset in (("table.on-it", 0), ("table.before-it", 1), ("table.after-it", -1)):
            if landmark := self._landmark(place + offset):
                return [self._narrator.line(key, {"landmark": landmark})]
        return []

    def _send(self, errand: Errand, forward: str, back: str, far: str) -> list[Line]:
        if remarks := self._game.directions(*errand):
            return list(map(self._worded, remarks))
        line, landmark, player = self._narrator.line, self.whereabouts(errand.belongs), errand.player
        space = self._board.route(errand.piece.name).index(errand.belongs)
        if space == 0:
            return [line("table.hint-start", {"player": player})]
        if not (hops := self._hops(errand)):
            return [line(far, {"player": player, "space": space}), *landmark]
        sent = line(forward if hops > 0 else back, {"player": player, "count": abs(hops)})
        return [sent, *(landmark or [line("table.on-space", {"space": space})])]

    def _hops(self, errand: Errand) -> int:
        """Fewer than none going back, and none if they can't be counted."""
        board = self._board
        if errand.stands is None or errand.stands not in board.watched or errand.belongs not in board.watched:
            return 0
        hops = board.steps_between(errand.piece.name, errand.stands, errand.belongs)
        return hops if abs(hops) <= FURTHEST_TO_COUNT else 0

    def _landmark(self, place: Place) -> str | None:
        kind = self._board.landmarks.get(place, "")
        landmark = kind and (self._drawn.get(str(place)) or self._drawn.get(kind, kind))
        return landmark if landmark in self._narrator.book.words.get("landmark", {}) else None
