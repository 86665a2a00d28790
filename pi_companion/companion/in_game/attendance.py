"""Notices a child who has gone or arrived, and makes an offer that play is free to ignore."""

from typing import NamedTuple, get_args

from pi_companion.companion.in_game.flow import Flow
from pi_companion.companion.remote import SeatChange
from pi_companion.companion.seating import pieces_of
from pi_companion.devices.protocols import Button
from pi_companion.rules.model import State
from pi_companion.store.journal import Record

GONE_AFTER_SECONDS = 6.0
SETTLE_SECONDS = 1.5


class Offer(NamedTuple):
    state: State
    piece: str
    buttons: dict[Button, str]
    piece_is_missing: bool = False


class Attendance:
    def __init__(self, flow: Flow) -> None:
        self._flow, self._context, self._match = flow, flow.context, flow.match
        self._offer: Offer | None = None
        self._last_seen: dict[str, float] = {}
        self._off_the_board: set[str] = set()
        """Pieces of nobody who is playing. One that has stood there all along is no arrival."""
        self._pieces = tuple(dict.fromkeys([*flow.match.game.players, *pieces_of(flow.table)]))
        self._changes: dict[str, tuple[SeatChange, ...]] = {}
        self._changes_for: Record | None = None

    @property
    def seat_changes(self) -> dict[str, tuple[SeatChange, ...]]:
        """What each of the table's pieces can do now. Every view has this, so it is kept between inputs."""
        if self._changes_for is not self._match.record:
            self._changes_for = self._match.record
            self._changes = {
                piece: tuple(
                    change for change in get_args(SeatChange) if self._match.allows(f"{change} {piece}")
                )
                for piece in self._pieces
            }
        return self._changes

    @property
    def offer(self) -> Offer | None:
        """It stands until the next input."""
        return self._offer if self._offer and self._offer.state is self._match.state else None

    def withdraw(self) -> None:
        self._offer = None

    def watch(self) -> None:
        activity, players = self._context.activity, self._match.seats.players
        seen = activity.pieces_on(self._flow.table)
        self._last_seen |= {piece: activity.now for piece, space in seen.items() if space is not None}
        if (offer := self.offer) and offer.piece_is_missing and seen.get(offer.piece) is not None:
            self.withdraw()
        if not seen or activity.still_for < SETTLE_SECONDS:
            return
        absent = {piece for piece in (*seen, *self._match.state.away) if seen.get(piece) is None}
        self._off_the_board = (self._off_the_board | absent) - set(players)
        if self.offer or self._context.announcer.busy or not self._between_turns:
            return
        turn = str(self._match.state.turn)
        if self._has_left_the_board(turn):
            del self._last_seen[turn]  # One question does for one disappearance.
            self.ask_if_gone(piece_is_missing=True)
        elif arrived := [
            piece for piece in sorted(self._off_the_board) if self._is_ready(piece, seen.get(piece))
        ]:
            self._off_the_board.remove(arrived[0])
            self._offer = Offer(self._match.state, arrived[0], {"left": "not-now", "right": "join"})
            self._say("players.offer-join", arrived[0])

    def ask_if_gone(self, *, piece_is_missing: bool = False) -> None:
        """Of the child whose throw is awaited."""
        player = str(self._match.state.turn)
        if not self._between_turns or "leave" not in self.seat_changes[player]:
            return
        self._offer = Offer(self._match.state, player, {"left": "leave"}, piece_is_missing)
        if piece_is_missing:
            self._say("players.piece-gone", player)
        self._say("players.offer-skip", player)
        if "hand-over" in self.seat_changes[player]:
            self._offer.buttons["right"] = "hand-over"
            self._say("players.offer-hand-over", player)
        self._say("players.ask-gone", player)

    @property
    def _between_turns(self) -> bool:
        return self._flow.wants_roll and self._flow.guide.move is None

    def _has_left_the_board(self, player: str) -> bool:
        """In a crowd it is more likely hidden."""
        now, positions = self._context.activity.now, self._flow.positions
        alone = list(positions.values()).count(positions[player]) == 1
        return alone and now - self._last_seen.get(player, now) >= GONE_AFTER_SECONDS

    def _is_ready(self, piece: str, space: int | None) -> bool:
        """A newcomer stands on the start. One who is coming back may stand anywhere."""
        in_place = space == 0 or (space is not None and piece in self._match.state.away)
        return in_place and "join" in self.seat_changes.get(piece, ())

    def _say(self, key: str, player: str) -> None:
        offer, line = self._offer, self._context.narrator.line(key, {"player": player, "piece": player})
        self._context.announcer.say([line.until(lambda: self.offer is not offer)])
