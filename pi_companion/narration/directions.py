"""Lines that send a piece from where it stands to where it belongs. Each begins with the child's name."""

from pi_companion.games.race.board import RaceBoard
from pi_companion.narration.narrator import Line, Narrator
from pi_companion.rules.board import Board

FURTHEST_TO_COUNT = 6


class Directions:
    """`key` is that of a bundled board, whose pictures the phrasebook knows."""

    def __init__(self, narrator: Narrator, board: Board, key: str = "") -> None:
        self._narrator, self._board = narrator, board
        self.finish = board.length
        drawn, kinds = narrator.book.drawn.get(key, {}), {**board.spaces, 0: "start", board.length: "finish"}
        self._kinds = {space: drawn.get(str(space)) or drawn.get(kind, kind) for space, kind in kinds.items()}

    def after_a_miscount(self, player: str, stands: int, belongs: int) -> list[Line]:
        return self._send(player, stands, belongs, "table.hint-forward", "table.hint-back", "table.put-far")

    def after_a_knock(self, player: str, stands: int, belongs: int) -> list[Line]:
        return self._send(player, stands, belongs, "table.put-forward", "table.put-back", "table.hint-far")

    def plainly(self, player: str, stands: int | None, belongs: int) -> list[Line]:
        """For a piece that is elsewhere through nobody's mistake."""
        return self._send(player, stands, belongs, "table.put-forward", "table.put-back", "table.put-far")

    def counted(self, player: str, stands: int, belongs: int) -> list[Line]:
        """Hop by hop, or nothing if that would be too far."""
        hops = abs(belongs - stands)
        if hops > FURTHEST_TO_COUNT:
            return []
        key = "table.count-forward" if belongs > stands else "table.count-back"
        return [self._narrator.line(key, {"player": player}), self._narrator.count_along(hops, aloud=True)]

    def stop_on(self, space: int) -> Line | None:
        """Names what a move ends on, if that is something that a child can see."""
        kind = self._kinds.get(space, "")
        is_known = kind in self._narrator.book.words.get("landmark", {})
        return self._narrator.line("table.stop-on", {"landmark": kind}) if is_known else None

    def _send(
        self, player: str, stands: int | None, belongs: int, forward: str, back: str, far: str
    ) -> list[Line]:
        line, landmark = self._narrator.line, self.whereabouts(belongs)
        if belongs == 0:
            return [line("table.hint-start", {"player": player})]
        if stands is None or abs(belongs - stands) > FURTHEST_TO_COUNT:
            return [line(far, {"player": player, "space": belongs}), *landmark]
        hops = line(forward if belongs > stands else back, {"player": player, "count": abs(belongs - stands)})
        return [hops, *(landmark or [line("table.on-space", {"space": belongs})])]

    def whereabouts(self, space: int) -> list[Line]:
        """Something on or beside the space that a child who can't read numbers can find."""
        known = self._narrator.book.words.get("landmark", {})
        colour = self._board.colour_of(space) if isinstance(self._board, RaceBoard) else None
        if colour and self._kinds.get(space) not in known:
            return [self._narrator.line("table.on-colour", {"colour": colour})]
        for key, offset in (("table.on-it", 0), ("table.before-it", 1), ("table.after-it", -1)):
            if (kind := self._kinds.get(space + offset, "")) in known:
                return [self._narrator.line(key, {"landmark": kind})]
        return []
