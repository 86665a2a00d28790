"""Tells a turn one move at a time, and checks each against the table."""

from collections import deque
from collections.abc import Iterable, Mapping

from pi_companion.companion.stage import Stage
from pi_companion.narration.commentary import Commentary
from pi_companion.narration.narrator import Line
from pi_companion.rules.model import Event
from pi_companion.vision.sightings import Expected

HINT_AFTER_SECONDS = 3.0
TRUST_AFTER_SECONDS = 1.0
SECONDS_TO_PICK_UP, SECONDS_A_HOP, LONGEST_MOVE_SECONDS = 2.0, 0.5, 6.0
FURTHEST_TO_COUNT = 6
HELP = ("table.count-along", "table.hint-")


class Usher:
    """The rules own the positions. This only paces the telling of them, and hints when the table differs."""

    def __init__(self, stage: Stage, commentary: Commentary, younger: frozenset[str]) -> None:
        self._stage, self._commentary, self._younger = stage, commentary, younger
        self.move: Event | None = None
        """The move that has been asked for and not yet made."""
        self.last_told: Event | None = None
        self._untold: deque[Event] = deque()
        self._told: dict[str, int] = {}
        self._set_out_from: int | None = None
        self._touched = False
        self._hinted = False
        self._excused: dict[str, int] = {}
        self._miscounters: set[str] = set()
        self._sent_back_from: dict[str, int] = {}

    def reset(self, positions: Mapping[str, int]) -> None:
        """Forget any move under way: the pieces belong here."""
        self._untold.clear()
        self._told = dict(positions)
        self.move = self.last_told = None
        self._hinted = False
        self._excused.clear()
        self._sent_back_from.clear()

    def put_back(self, positions: Mapping[str, int]) -> None:
        """An input was undone. Ask for each piece to go back to where it stood."""
        told, stood = self._told, {player: piece.space for player, piece in self.expected().items()}
        self.reset(positions)
        for player, space in positions.items():
            seen = self._stage.seen.get(player)
            stands = told[player] if seen is None else seen
            if steps := stands - space:
                self._sent_back_from[player] = stood[player] if stood[player] != space else stands
                key = "table.put-back" if steps > 0 else "table.put-forward"
                self._stage.say(key, player=player, count=abs(steps))

    def expected(self) -> dict[str, Expected]:
        """Where each piece stands as far as the telling has got, and where it is still to be sent."""
        return {player: self._expected(player) for player in self._told}

    def _expected(self, player: str) -> Expected:
        space, due = self._told[player], self._stops(player)
        if self.move and self.move.player == player and self.move.start is not None:
            return Expected(self.move.start, tuple(due))
        if player in self._sent_back_from:
            return Expected(self._sent_back_from[player], (space, *due))
        return Expected(space, tuple(due))

    def tell(self, events: Iterable[Event] = ()) -> None:
        """Speak up to and including the next move."""
        self._untold.extend(events)
        self.move = None
        while self._untold and self.move is None:
            event = self.last_told = self._untold.popleft()
            self._stage.announcer.say([self._commentary.event(event)])
            if event.end is not None:
                self._ask_for(event, event.end)

    def catch_up(self) -> None:
        """Play has run ahead of the voice. Say only what still needs acting on."""
        lines = [self._commentary.event(event) for event in self._untold]
        self._told |= {event.player: event.end for event in self._untold if event.end is not None}
        self._untold.clear()
        self._stage.announcer.say(line for line in lines if line.keep)
        self._stage.announcer.drop(self._is_stale)
        self._sent_back_from.clear()
        self.move = None

    def repeat(self) -> None:
        if self.move is None:
            return
        if self.move.end is not None and (off_by := self._off_by(self.move.player)) and not self.not_begun:
            self._stage.announcer.say(self._hint(self.move.player, off_by))
        else:
            self._stage.announcer.say([self._commentary.event(self.move, in_full=True)])

    @property
    def not_begun(self) -> bool:
        """The piece plainly hasn't left its space."""
        if self.move is None or self._set_out_from in self._stops(self.move.player):
            return False
        seen = self._stage.seen.get(self.move.player)
        return seen is not None and seen == self._set_out_from

    def confirm_by_sight(self) -> bool:
        """Go on with the telling if the move has been made, or must be taken on trust."""
        self._sent_back_from = {
            player: space for player, space in self._sent_back_from.items() if self._off_by(player) != 0
        }
        if self.move is None:
            return False
        player, stage = self.move.player, self._stage
        self._touched |= stage.glance.still_since is None
        seen = stage.seen.get(player)
        if seen is None:
            if not self._time_enough():
                return False
        elif seen == self.move.end or self._off_by(player) == self._excused.get(player):
            stage.announcer.drop(lambda line: line.key.startswith(HELP))
        elif seen in self._stops(player) and seen != self._set_out_from and stage.still_for >= 1:
            # The child knows what follows and has gone straight there.
            while self.move and (self.move.player, self.move.end) != (player, seen):
                self.tell()
        else:
            return False
        self.tell()
        return True

    def hint_if_wrong(self) -> None:
        """One hint for one mistake. A piece that is left where it is isn't mentioned again."""
        stage = self._stage
        if self._hinted or stage.announcer.busy:
            return
        if min(stage.still_for, stage.now - stage.stirred_at) < HINT_AFTER_SECONDS:
            return
        for player in self._told:
            off_by = self._off_by(player)
            if off_by == 0:
                self._excused.pop(player, None)
            waiting = self.move is not None and self.move.player == player and self.not_begun
            if off_by and off_by != self._excused.get(player) and not waiting:
                self._hinted = True
                self._miscounters.add(player)
                self._sent_back_from.setdefault(player, self._told[player])
                stage.announcer.say(self._hint(player, off_by))
                return

    def excuse_hinted(self) -> None:
        """Play is going on over a hint, so the family has chosen to let it be."""
        if self._hinted:
            self._excused = {player: off_by for player in self._told if (off_by := self._off_by(player))}
        self._hinted = False

    def _ask_for(self, move: Event, end: int) -> None:
        seen = self._stage.seen.get(move.player)
        self.move, self._touched = move, False
        self._set_out_from = move.start if seen is None else seen
        self._told[move.player] = end
        if "space" not in move.facts:  # A piece that is sent to a space doesn't hop there.
            aloud = move.player in self._miscounters
            self._stage.announcer.say(self._count_along(move.player, int(move.facts["count"]), aloud))

    def _count_along(self, player: str, hops: int, aloud: bool) -> list[Line]:
        counts = player in self._younger and hops > 1
        return [self._stage.narrator.count_along(hops, aloud=aloud)] if counts else []

    def _hint(self, player: str, off_by: int) -> list[Line]:
        space = self._told[player]
        if space == 0 or abs(off_by) > FURTHEST_TO_COUNT:
            key = "table.hint-far" if space else "table.hint-start"
            return [self._stage.narrator.line(key, {"player": player, "space": space})]
        key = "table.hint-back" if off_by > 0 else "table.hint-forward"
        hint = self._stage.narrator.line(key, {"player": player, "count": abs(off_by)})
        return [hint, *self._count_along(player, abs(off_by), aloud=True)]

    def _off_by(self, player: str) -> int | None:
        seen = self._stage.seen.get(player)
        return None if seen is None else seen - self._told[player]

    def _stops(self, player: str) -> list[int]:
        """Every space that the piece is still to be sent to."""
        events = [self.move, *self._untold] if self.move else self._untold
        return [event.end for event in events if event.player == player and event.end is not None]

    def _time_enough(self) -> bool:
        stage = self._stage
        if self._touched and stage.seen:
            return stage.still_for >= TRUST_AFTER_SECONDS and not stage.announcer.busy
        hops = int(self.move.facts["count"]) if self.move else 0
        return stage.idle_for >= min(SECONDS_TO_PICK_UP + SECONDS_A_HOP * hops, LONGEST_MOVE_SECONDS)

    def _is_stale(self, line: Line) -> bool:
        if line.is_move and line.player:
            return self._off_by(line.player) == 0
        return not line.keep
