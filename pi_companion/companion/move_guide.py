"""Tells a turn one move at a time, and checks each against the table."""

from collections import deque
from collections.abc import Iterable, Mapping

from pi_companion.companion.context import Context
from pi_companion.narration.commentary import Commentary
from pi_companion.narration.narrator import Line
from pi_companion.rules.model import Event
from pi_companion.store.board_library import Table
from pi_companion.vision.sightings import Expected

HINT_AFTER_SECONDS = 3.0
TRUST_AFTER_SECONDS = 1.0
SECONDS_TO_PICK_UP, SECONDS_A_HOP, LONGEST_MOVE_SECONDS = 2.0, 0.5, 6.0
FURTHEST_TO_COUNT = 6


class MoveGuide:
    """The rules own the positions. This only paces the telling of them, and hints when the table differs."""

    def __init__(
        self, context: Context, commentary: Commentary, younger: frozenset[str], table: Table | None
    ) -> None:
        self._context, self._commentary, self._younger, self._table = context, commentary, younger, table
        self._activity, self._announcer = context.activity, context.announcer
        self.move: Event | None = None
        """The move that has been asked for and not yet made."""
        self.last_told: Event | None = None
        self._untold: deque[Event] = deque()
        self._told: dict[str, int] = {}
        self._set_out_from: int | None = None
        self._touched = False
        self._times_vouched = 0
        self._hinted = False
        self._excused: dict[str, int] = {}
        self._miscounters: set[str] = set()
        self._sent_back_from: dict[str, int] = {}

    @property
    def _seen(self) -> Mapping[str, int | None]:
        return self._activity.pieces_on(self._table)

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
            seen = self._seen.get(player)
            stands = told[player] if seen is None else seen
            if steps := stands - space:
                self._sent_back_from[player] = stood[player] if stood[player] != space else stands
                key = "table.put-back" if steps > 0 else "table.put-forward"
                self._context.say(key, player=player, count=abs(steps))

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
            self.mention([event])
            if event.end is not None:
                self._ask_for(event, event.end)

    def mention(self, events: Iterable[Event]) -> None:
        """Speak of these events, waiting for no move among them."""
        self._announcer.say(map(self._line, events))

    def vouch(self) -> None:
        """The family says that the pieces stand where they should, so no move is worth asking for."""
        self._times_vouched += 1

    def catch_up(self) -> None:
        """Play has run ahead of the voice. Say only what still needs acting on."""
        lines = [self._line(event) for event in self._untold]
        self._told |= {event.player: event.end for event in self._untold if event.end is not None}
        self._untold.clear()
        self._announcer.say(line for line in lines if line.keep)
        self._announcer.note_input()
        self._sent_back_from.clear()
        self.move = None

    def repeat(self) -> None:
        if self.move is None:
            return
        if self.move.end is not None and (off_by := self._off_by(self.move.player)) and not self.not_begun:
            self._announcer.say(self._hint(self.move.player, off_by))
        else:
            self._announcer.say([self._line(self.move, in_full=True)])

    @property
    def not_begun(self) -> bool:
        """The piece plainly hasn't left its space."""
        if self.move is None or self._set_out_from in self._stops(self.move.player):
            return False
        seen = self._seen.get(self.move.player)
        return seen is not None and seen == self._set_out_from

    def confirm_by_sight(self) -> bool:
        """Go on with the telling if the move has been made, or must be taken on trust."""
        if self.move is None:
            return False
        player = self.move.player
        self._touched |= self._activity.glance.still_since is None
        seen = self._seen.get(player)
        if seen is None:
            if not self._time_enough():
                return False
        elif seen != self.move.end and self._off_by(player) != self._excused.get(player):
            if not self._has_gone_ahead(player, seen):
                return False
            while self.move and (self.move.player, self.move.end) != (player, seen):
                self.tell()
        self.tell()
        return True

    def _has_gone_ahead(self, player: str, seen: int) -> bool:
        """The child knows what follows, and has gone straight there."""
        settled = self._activity.still_for >= TRUST_AFTER_SECONDS
        return settled and seen in self._stops(player) and seen != self._set_out_from

    def hint_if_wrong(self) -> None:
        """One hint for one mistake. A piece that is left where it is isn't mentioned again."""
        self._sent_back_from = {
            player: space for player, space in self._sent_back_from.items() if self._off_by(player) != 0
        }
        if self._hinted or self._announcer.busy:
            return
        if min(self._activity.still_for, self._activity.now - self._activity.acted_at) < HINT_AFTER_SECONDS:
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
                self._announcer.say(self._hint(player, off_by))
                return

    def excuse_hinted(self) -> None:
        """Play is going on over a hint, so the family has chosen to let it be."""
        if self._hinted:
            self._excused = {player: off_by for player in self._told if (off_by := self._off_by(player))}
        self._hinted = False

    def _ask_for(self, move: Event, end: int) -> None:
        seen = self._seen.get(move.player)
        self.move, self._touched = move, False
        self._set_out_from = move.start if seen is None else seen
        self._told[move.player] = end
        if "space" not in move.facts:  # A piece that is sent to a space doesn't hop there.
            aloud = move.player in self._miscounters
            counting = self._count_along(move.player, int(move.facts["count"]), aloud)
            self._announcer.say(line.until(lambda: self.move is not move) for line in counting)

    def _line(self, event: Event, *, in_full: bool = False) -> Line:
        """A move is worth asking for until the piece is seen in its place, or vouched for."""
        line, vouched = self._commentary.event(event, in_full=in_full), self._times_vouched
        if not line.is_move:
            return line
        return line.until(lambda: self._times_vouched > vouched or self._off_by(event.player) == 0)

    def _count_along(self, player: str, hops: int, aloud: bool) -> list[Line]:
        counts = player in self._younger and hops > 1
        return [self._context.narrator.count_along(hops, aloud=aloud)] if counts else []

    def _hint(self, player: str, off_by: int) -> list[Line]:
        """Worth saying until the piece is put right."""
        space = self._told[player]
        lines = self._hint_lines(player, off_by)
        return [line.until(lambda: self._seen.get(player) == space) for line in lines]

    def _hint_lines(self, player: str, off_by: int) -> list[Line]:
        space = self._told[player]
        if space == 0 or abs(off_by) > FURTHEST_TO_COUNT:
            key = "table.hint-far" if space else "table.hint-start"
            return [self._context.narrator.line(key, {"player": player, "space": space})]
        key = "table.hint-back" if off_by > 0 else "table.hint-forward"
        hint = self._context.narrator.line(key, {"player": player, "count": abs(off_by)})
        return [hint, *self._count_along(player, abs(off_by), aloud=True)]

    def _off_by(self, player: str) -> int | None:
        seen = self._seen.get(player)
        return None if seen is None else seen - self._told[player]

    def _stops(self, player: str) -> list[int]:
        """Every space that the piece is still to be sent to."""
        events = [self.move, *self._untold] if self.move else self._untold
        return [event.end for event in events if event.player == player and event.end is not None]

    def _time_enough(self) -> bool:
        if self._touched and self._seen:
            return self._activity.still_for >= TRUST_AFTER_SECONDS and not self._announcer.busy
        hops = int(self.move.facts["count"]) if self.move else 0
        return self._activity.idle_for >= min(SECONDS_TO_PICK_UP + SECONDS_A_HOP * hops, LONGEST_MOVE_SECONDS)
