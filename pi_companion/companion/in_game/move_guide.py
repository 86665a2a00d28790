"""Tells a turn one move at a time, and checks each against the table."""

from collections import deque
from collections.abc import Iterable, Mapping
from itertools import takewhile

from pi_companion.companion.in_game.strays import Readings, Strays
from pi_companion.companion.services.context import Context
from pi_companion.narration.commentary import Commentary
from pi_companion.narration.narrator import HIGHEST_NOTE, Line
from pi_companion.rules.model import Event
from pi_companion.store.tables import Table
from pi_companion.vision.sightings import Expected

HINT_AFTER_SECONDS = 3.0
TRUST_AFTER_SECONDS = 1.0
SECONDS_TO_PICK_UP, SECONDS_A_HOP, LONGEST_MOVE_SECONDS = 2.0, 0.5, 6.0


class MoveGuide:
    """The rules own the positions. This paces the telling of them, and hints when the table differs."""

    def __init__(
        self, context: Context, commentary: Commentary, younger: frozenset[str], table: Table | None
    ) -> None:
        self._context, self._commentary, self._table = context, commentary, table
        self._activity, self._announcer = context.activity, context.announcer
        self._directions = commentary.directions
        self.younger = younger
        self.strays = Strays(lambda: self._seen)
        self.move: Event | None = None
        """The move that has been asked for and not yet made."""
        self.last_told: Event | None = None
        self.muddled = False
        """After a mishap, or talk of somebody else, the next instruction must say whom it is for."""
        self._untold: deque[Event] = deque()
        self._told: dict[str, int] = {}
        self._set_out_from: int | None = None
        self._touched = False
        self._times_vouched = 0

    @property
    def _seen(self) -> Readings:
        return self._activity.pieces_on(self._table)

    # Where the pieces belong

    def reset(self, positions: Mapping[str, int]) -> None:
        """Forget any move under way: the pieces belong here."""
        self._untold.clear()
        self._told = dict(positions)
        self.move = self.last_told = None

    def put_back(self, positions: Mapping[str, int]) -> None:
        """The game has gone back or forth. Ask for each piece to go where it now belongs."""
        told = self._told
        self.reset(positions)
        for player, space in positions.items():
            seen = self.strays.seen(player)
            self.send(player, told.get(player) if seen is None else seen, space)

    def send(self, player: str, stands: int | None, space: int) -> None:
        """A piece has a new place through nobody's mistake. Ask for it to be put there."""
        self.put(player, space)
        self.strays.blameless.add(player)
        if space not in (stands, self._seen.get(player)):
            self._say_until_there(player, self._directions.plainly(player, stands, space))
            if stands is not None:
                self.strays.note_directions(player, stands)

    def put(self, player: str, space: int) -> None:
        self._told[player], self.muddled = space, True
        self.strays.forget(player)

    def drop(self, player: str) -> None:
        """A player has left, and nothing more is told of them."""
        del self._told[player]
        self.strays.forget(player)
        self._untold = deque(event for event in self._untold if event.player != player)
        if self.mover == player:
            self.move = None

    def expected(self) -> dict[str, Expected]:
        """Where each piece stands as far as is known, and where it is still to be sent."""
        return {player: self._expected(player) for player in self._told}

    def _expected(self, player: str) -> Expected:
        space, due = self._told[player], tuple(self.stops(player))
        stands = self.strays.sent_from.get(player)
        if player == self.mover and self._set_out_from is not None:
            return Expected(self._set_out_from if stands is None else stands, due)
        return Expected(space, due) if stands is None else Expected(stands, (space, *due))

    def stops(self, player: str) -> list[int]:
        """Every space that the piece is still to be sent to."""
        events = [self.move, *self._untold] if self.move else self._untold
        return [event.end for event in events if event.player == player and event.end is not None]

    # Telling

    def tell(self, events: Iterable[Event] = ()) -> None:
        """Speak up to and including the next move."""
        self._untold.extend(events)
        self.move = None
        while self._untold and self.move is None:
            previous, event = self.last_told, self._untold.popleft()
            self.last_told = event
            if event.end is not None:
                self.muddled |= previous is not None and previous.player != event.player
                self._ask_for(event, event.end)
            elif self.muddled and self._calls_a_child_to_throw(event):
                self.instruct(self._commentary.line("ask-move-roll", {"player": event.player}))
            else:
                self._announcer.say([self._line(event)])

    def _calls_a_child_to_throw(self, event: Event) -> bool:
        return event.kind == "turn" and not self._untold and event.player != self._context.narrator.robot

    def tell_later(self, events: Iterable[Event]) -> None:
        self._untold.extend(events)

    def mention(self, events: Iterable[Event]) -> None:
        """Of these events, say only what needs acting on."""
        self._announcer.say(line for line in map(self._line, events) if line.keep)

    def instruct(self, line: Line, *, by_name: bool = False) -> None:
        """Say what a player is to do. After a muddle, it must open with their name."""
        narrator, player = self._context.narrator, str(line.player)
        if (by_name or self.muddled) and narrator.name_of(player).written not in line.first_sentence:
            line = narrator.line("table.name", {"player": player}).followed_by(line)
        self.muddled = False
        self._announcer.say([line])

    def repeat(self) -> None:
        if self.move is None:
            return
        player = self.move.player
        if self.miscounted:
            self._point_out({player: self.astray()[player]})
        elif self._set_out_from != self.move.start:
            self._send_the_mover(self.move)
        else:
            self.instruct(self._line(self.move, in_full=True), by_name=True)

    def catch_up(self) -> None:
        """Play has run ahead of the voice. Say only what still needs acting on."""
        if self.move and self.not_begun:
            self.strays.blameless.add(self.move.player)
        self.mention(self._untold)
        self._told |= {event.player: event.end for event in self._untold if event.end is not None}
        self._untold.clear()
        self._announcer.note_input()
        self.move = self.last_told = None

    def tell_as_made(self, events: Iterable[Event], player: str, space: int) -> None:
        """The piece has gone to this space unasked. Tell only what follows."""
        self._untold.extend(events)
        while space in self.stops(player):
            if (event := self._untold.popleft()).end is None:
                self.mention([event])
        self._told[player] = space
        self.tell()

    def _ask_for(self, move: Event, end: int) -> None:
        player = move.player
        seen, reading = self.strays.seen(player), self._seen.get(player)
        self.move, self._touched = move, False
        self._set_out_from = move.start if reading is None else reading
        self._told[player] = end
        self.strays.believe(player)
        self.strays.forget(player)
        if seen not in (None, move.start, *self.stops(player)):
            self._send_the_mover(move)
            return
        self.instruct(self._line(move))
        self._count_along(move)

    def _count_along(self, move: Event) -> None:
        context, hops = self._context, int(move.facts["count"])
        is_younger = move.player in self.younger or context.children.any_younger(move.player)
        if is_younger and 1 < hops <= HIGHEST_NOTE and self._commentary.is_counted(move):
            counting = context.narrator.count_along(hops, aloud=context.settings.chatter != "brief")
            self._announcer.say([counting.until(lambda: self.move is not move)])

    def _send_the_mover(self, move: Event) -> None:
        """It sets out from the wrong space, so the move's own count would lead it astray."""
        lines = self._directions.plainly(move.player, self._set_out_from, self._told[move.player])
        self._announcer.say(line.until(lambda: self.move is not move) for line in lines)

    def _line(self, event: Event, *, in_full: bool = False) -> Line:
        """A move is worth asking for until the piece is seen in its place, or vouched for."""
        line, vouched = self._commentary.event(event, in_full=in_full), self._times_vouched
        if not line.is_move:
            return line
        return line.until(lambda: self._times_vouched > vouched or self._is_in_place(event.player))

    # Checking the move

    @property
    def mover(self) -> str | None:
        return self.move.player if self.move else None

    @property
    def not_begun(self) -> bool:
        """The piece plainly hasn't left its space."""
        if self.move is None or self._set_out_from in self.stops(self.move.player):
            return False
        seen = self.strays.seen(self.move.player)
        return seen is not None and seen == self._set_out_from

    @property
    def miscounted(self) -> bool:
        """The piece has left its space, and plainly stands on a wrong one."""
        return self.mover in self.astray()

    @property
    def more_follows(self) -> bool:
        """The move's space does something to the piece."""
        this_turn = takewhile(lambda event: event.kind != "turn", self._untold)
        return any(event.player == self.mover for event in this_turn)

    def confirm_by_sight(self) -> bool:
        """Go on with the telling if the move has been made, or must be taken on trust."""
        if self.move is None:
            return False
        self._touched |= self._activity.glance.still_since is None
        seen = self.strays.seen(self.move.player)
        if seen is None and self._time_enough():
            self.tell()
        elif seen is not None and (seen == self.move.end or self._has_gone_ahead(self.move.player, seen)):
            self.arrive(seen)
        else:
            return False
        return True

    def arrive(self, space: int) -> None:
        """The piece that is moving stands on this one of its `stops`. Tell what follows."""
        while self.move and self.move.end != space:
            self.tell()
        self.tell()

    def vouch(self, players: Iterable[str]) -> None:
        """The family says that these pieces stand where they should, whatever the camera makes of them."""
        self._times_vouched += 1
        self.strays.overrule(players)

    def _has_gone_ahead(self, player: str, seen: int) -> bool:
        """The child knows what follows, and has gone straight there."""
        settled = self._activity.still_for >= TRUST_AFTER_SECONDS
        return settled and seen in self.stops(player) and seen != self._set_out_from

    def _time_enough(self) -> bool:
        if self._touched and self._seen:
            return self._activity.still_for >= TRUST_AFTER_SECONDS and not self._announcer.busy
        hops = int(self.move.facts["count"]) if self.move else 0
        return self._activity.idle_for >= min(SECONDS_TO_PICK_UP + SECONDS_A_HOP * hops, LONGEST_MOVE_SECONDS)

    # Pieces that are astray

    def astray(self) -> dict[str, int]:
        """The pieces that plainly stand where they shouldn't, and where. One that is home may go anywhere."""
        seen = {player: self.strays.seen(player) for player in self._told}
        return {
            player: space
            for player, space in seen.items()
            if space is not None and not self._may_stand_on(player, space)
        }

    def sent_for(self) -> dict[str, int]:
        """The pieces that have been given directions and aren't back yet, each with where it belongs."""
        return {player: self._told[player] for player in self._told if player in self.strays.sent_from}

    def all_put_right(self) -> bool:
        """Call this at every glance. It is true once, when the last piece that was named is back."""
        return self.strays.review(self._told) and not self.astray()

    def hint_if_wrong(self) -> None:
        """Once the table is still, name each piece that is astray. One hint does for one mistake."""
        calm_for = min(self._activity.still_for, self._activity.now - self._activity.acted_at)
        if calm_for >= HINT_AFTER_SECONDS and not self._announcer.busy:
            self.hint()

    def hint(self) -> None:
        astray = self.astray().items()
        if news := {player: space for player, space in astray if self.strays.needs_directions(player, space)}:
            self._activity.somebody_acted()
            self._point_out(news)
            if self.not_begun:  # The wrong piece may have been moved in its stead.
                self.repeat()

    def hint_again(self, *, counting: bool = False) -> None:
        """Name every piece that is astray, or count with the child who miscounted."""
        astray, player = self.astray(), str(self.mover)
        counted = counting and self.miscounted
        if counted and (lines := self._directions.counted(player, astray[player], self._told[player])):
            self._say_until_there(player, lines)
            del astray[player]
        self._point_out(astray)

    def _point_out(self, astray: Mapping[str, int]) -> None:
        for player, stands in astray.items():
            belongs = self._told[player]
            if player in self.strays.blameless:
                lines = self._directions.plainly(player, stands, belongs)
            elif player == self.mover:
                lines = self._directions.after_a_miscount(player, stands, belongs)
            else:
                lines = self._directions.after_a_knock(player, stands, belongs)
            self.muddled = True
            self.strays.note_directions(player, stands)
            self._say_until_there(player, lines)

    def _say_until_there(self, player: str, lines: Iterable[Line]) -> None:
        self._announcer.say(line.until(lambda: self._is_in_place(player)) for line in lines)

    def _may_stand_on(self, player: str, space: int) -> bool:
        if player == self.mover:
            return space == self._set_out_from or space in self.stops(player)
        return self._told[player] in (space, self._directions.finish)

    def _is_in_place(self, player: str) -> bool:
        return player not in self._told or self._seen.get(player) == self._told[player]
