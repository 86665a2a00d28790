"""Tells a turn one move at a time, and goes on when each has been made."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from pi_companion.companion.turn.hints import Hints
from pi_companion.companion.turn.phase import AllTold, AwaitMove, HandSeen, MoveAsked, StoryChanged
from pi_companion.companion.turn.turn import Turn
from pi_companion.narration.narrator import HIGHEST_NOTE, Line
from pi_companion.rules.model import Event, Movement, Piece, Place

TRUST_AFTER_SECONDS = 1.0
SECONDS_TO_PICK_UP, SECONDS_A_HOP, LONGEST_MOVE_SECONDS = 2.0, 0.5, 6.0


class Teller:
    """The rules own the places. This paces the telling of them, with an `interlude` between two turns."""

    def __init__(self, turn: Turn, hints: Hints, interlude: Callable[[], list[Line]]) -> None:
        self._interlude = interlude
        self._turn, self._hints, self._pieces, self._context = turn, hints, turn.pieces, turn.context
        self._activity, self._announcer = turn.context.activity, turn.context.announcer
        self.last_told: Event | None = None
        self._times_vouched = 0

    @property
    def _untold(self) -> tuple[Event, ...]:
        return self._turn.moving.untold if self._turn.moving else ()

    # Telling

    def tell(self, events: Iterable[Event] = ()) -> None:
        """Take any move that was due as made, and speak up to and including the next."""
        untold = [*self._untold, *events]
        self._turn.note(AllTold(self._turn.ask))
        while untold and not self._turn.moving:
            previous, event = self.last_told, untold.pop(0)
            self.last_told = event
            if isinstance(event, Movement):
                self._hints.muddled |= previous is not None and previous.player != event.player
                self._ask_for(event, tuple(untold))
            elif self._hints.muddled and not untold and self._calls_a_child_to_throw(event):
                self.instruct(self._turn.commentary.line("ask-move-roll", {"player": event.player}))
            else:
                before = self._interlude() if event.kind == "turn" and not self._hints.muddled else []
                self._announcer.say([*before, self._line(event), *self._turn.commentary.counting_up(event)])

    def tell_as_made(self, events: Sequence[Event], piece: Piece, place: Place) -> None:
        """The piece has gone to this place unasked. Tell only what follows."""
        moves = (
            at for at, event in enumerate(events) if isinstance(event, Movement) and event.piece == piece
        )
        made = max(at for at in moves if events[at].end == place) + 1
        self._pass_over(events[:made])
        self.tell(events[made:])

    def tell_later(self, events: Sequence[Event]) -> None:
        """After the move that is due. With none, say only what needs acting on."""
        if self._turn.moving:
            self._turn.note(StoryChanged((*self._untold, *events)))
        else:
            self._pass_over(events)
            self.catch_up()

    def mention(self, events: Iterable[Event]) -> None:
        """Of these events, say only what needs acting on."""
        self._announcer.say(line for line in map(self._line, events) if line.keep)

    def instruct(self, line: Line, *, by_name: bool = False) -> None:
        """Say what a player is to do. After a muddle, it must open with their name."""
        narrator, player = self._context.narrator, str(line.player)
        if (by_name or self._hints.muddled) and narrator.name_of(player).written not in line.first_sentence:
            line = narrator.line("table.name", {"player": player}).followed_by(line)
        self._hints.muddled = False
        self._announcer.say([line])

    def repeat(self) -> None:
        if not (moving := self._turn.moving):
            return
        move = moving.move
        if self._turn.miscounted:
            self._hints.point_out({move.piece: self._turn.astray()[move.piece]})
        elif moving.set_out_from != move.start:
            self._send_the_mover(move, moving.set_out_from)
        else:
            self.instruct(self._line(move, in_full=True), by_name=True)

    def hint(self) -> None:
        if self._hints.name_new_strays() and self._turn.not_begun:
            self.repeat()  # The wrong piece may have been moved in its stead.

    def catch_up(self) -> None:
        """Play has run ahead of the voice. Say only what still needs acting on."""
        turn = self._turn
        if turn.move:
            self._pieces.excuse([turn.move.piece] if turn.not_begun else [])
            self.mention(self._untold)
            self._take_as_told(self._untold)
            turn.note(AllTold(turn.ask))
        self._announcer.note_input()
        self.last_told = None

    def _pass_over(self, events: Sequence[Event]) -> None:
        self.mention(event for event in events if not isinstance(event, Movement))
        self._take_as_told(events)

    def _take_as_told(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, Movement):
                self._pieces.change(event.piece, belongs=event.end)

    def _calls_a_child_to_throw(self, event: Event) -> bool:
        return event.kind == "turn" and event.player != self._context.narrator.robot

    def _ask_for(self, move: Movement, untold: tuple[Event, ...]) -> None:
        turn, piece = self._turn, move.piece
        turn.note(MoveAsked(move, move.start, untold))
        seen, reading = turn.seen(piece), turn.readings()[piece]
        turn.note(MoveAsked(move, move.start if reading is None else reading, untold))
        self._pieces.put(piece, move.end)
        self._pieces.change(piece, overruled=None)
        if seen is not None and seen not in (move.start, *turn.stops(piece)):
            self._send_the_mover(move, seen)
            return
        self.instruct(self._line(move))
        self._count_along(move)

    def _count_along(self, move: Movement) -> None:
        context, hops = self._context, int(move.facts["count"])
        is_younger = move.player in self._turn.game.younger or context.children.any_younger(move.player)
        if is_younger and 1 < hops <= HIGHEST_NOTE and self._turn.commentary.is_counted(move):
            counting = context.narrator.count_along(hops, aloud=context.settings.chatter != "brief")
            self._announcer.say([counting.until(lambda: self._turn.move is not move)])

    def _send_the_mover(self, move: Movement, stands: Place) -> None:
        """It sets out from the wrong place, so the move's own count would lead it astray."""
        lines = self._turn.commentary.directions.plainly(self._hints.errand(move.piece, stands))
        self._announcer.say(line.until(lambda: self._turn.move is not move) for line in lines)

    def _line(self, event: Event, *, in_full: bool = False) -> Line:
        """A move is worth asking for until the piece is seen in its place, or vouched for."""
        line, vouched = self._turn.commentary.event(event, in_full=in_full), self._times_vouched
        if not isinstance(event, Movement):
            return line
        return line.until(lambda: self._times_vouched > vouched or self._turn.is_in_place(event.piece))

    # When the game is changed

    def reset(self, places: Mapping[Piece, Place]) -> None:
        """Forget any move under way: the pieces belong here."""
        self._turn.note(AllTold(self._turn.ask))
        self._pieces.belong(places)
        self.last_told = None

    def drop(self, piece: Piece) -> None:
        """Its player has left, and nothing more is told of them."""
        turn, player = self._turn, self._turn.game.owner(piece)
        untold = tuple(event for event in self._untold if event.player != player)
        turn.note(StoryChanged(untold))
        if turn.mover == piece:
            turn.note(AllTold(turn.ask))
            self.mention(untold)
            self._take_as_told(untold)
        self._pieces.drop(piece)

    # Checking the move

    def confirm_by_sight(self) -> bool:
        """Go on with the telling if the move has been made, or must be taken on trust."""
        if self._activity.glance.still_since is None:
            self._turn.note(HandSeen())
        if not (moving := self._turn.moving):
            return False
        seen = self._turn.seen(moving.move.piece)
        if seen is None and self._has_had_time(moving):
            self.tell()
        elif seen is not None and (seen == moving.move.end or self._has_gone_ahead(moving, seen)):
            self.arrive(seen)
        else:
            return False
        return True

    def arrive(self, place: Place) -> None:
        """The piece that is moving stands on this one of its stops. Tell what follows."""
        while self._turn.move and self._turn.move.end != place:
            self.tell()
        self.tell()

    def vouch(self, pieces: Iterable[Piece]) -> None:
        """The family says that these pieces stand where they should, whatever the camera makes of them."""
        self._times_vouched += 1
        readings = self._turn.readings()
        for piece in set(pieces) & readings.keys():
            self._pieces.overrule(piece, readings[piece])

    def _has_gone_ahead(self, moving: AwaitMove, seen: Place) -> bool:
        """The child knows what follows, and has gone straight there."""
        settled = self._activity.still_for >= TRUST_AFTER_SECONDS
        return settled and seen in self._turn.stops(moving.move.piece) and seen != moving.set_out_from

    def _has_had_time(self, moving: AwaitMove) -> bool:
        if moving.touched and self._turn.occupancy is not None:
            return self._activity.still_for >= TRUST_AFTER_SECONDS and not self._announcer.busy
        hops = int(moving.move.facts["count"])
        return self._activity.idle_for >= min(SECONDS_TO_PICK_UP + SECONDS_A_HOP * hops, LONGEST_MOVE_SECONDS)
