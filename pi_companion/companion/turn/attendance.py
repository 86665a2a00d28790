"""Notices a child who has gone or arrived, and makes an offer that play is free to ignore."""

from typing import NamedTuple, get_args

from pi_companion.companion.remote import SeatChange
from pi_companion.companion.seating import pieces_of
from pi_companion.companion.turn.corrections import seat_input
from pi_companion.companion.turn.turn import Turn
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
    def __init__(self, turn: Turn) -> None:
        self._turn, self._context, self._match = turn, turn.context, turn.match
        self._offer: Offer | None = None
        self._last_seen: dict[str, float] = {}
        self._off_the_board: set[str] = set()
        """Pieces of nobody who is playing. One that has stood there all along is no arrival."""
        self._pieces = tuple(dict.fromkeys([*turn.game.players, *pieces_of(turn.table)]))
        self._changes: dict[str, tuple[SeatChange, ...]] = {}
        self._changes_for: Record | None = None

    @property
    def seat_changes(self) -> dict[str, tuple[SeatChange, ...]]:
        """What each of the table's pieces can do now. Every view has this, so it is kept between inputs."""
        if self._changes_for is not self._match.record:
            self._changes_for = self._match.record
            self._changes = {
                piece: tuple(
                    change for change in get_args(SeatChange) if self._match.allows(seat_input(piece, change))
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
        occupancy, board = self._turn.occupancy, self._turn.game.board
        if occupancy is None:
            return
        seen = {piece: occupancy.places_of(piece) for piece in self._pieces if board.entry(piece) is not None}
        self._last_seen |= {piece: activity.now for piece, places in seen.items() if places}
        if (offer := self.offer) and offer.piece_is_missing and seen.get(offer.piece):
            self.withdraw()
        if not seen or activity.still_for < SETTLE_SECONDS:
            return
        absent = {piece for piece, places in seen.items() if not places}
        self._off_the_board = (self._off_the_board | absent) - set(players)
        if self.offer or self._context.announcer.busy or not self._between_turns:
            return
        turn = str(self._match.state.turn)
        if self._has_left_the_board(turn):
            del self._last_seen[turn]  # One question does for one disappearance.
            self.ask_if_gone(piece_is_missing=True)
        elif arrived := [
            piece for piece in sorted(self._off_the_board) if self._is_ready(piece, seen[piece])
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
        return self._turn.wants_roll and self._turn.move is None

    def _has_left_the_board(self, player: str) -> bool:
        """In a crowd a piece is more likely hidden, and one that waits aside is never seen."""
        now, turn = self._context.activity.now, self._turn
        if now - self._last_seen.get(player, now) < GONE_AFTER_SECONDS:
            return False
        own, taken = [turn.places[piece] for piece in turn.state.named(player)], list(turn.places.values())
        return all(place in turn.game.board.watched and taken.count(place) == 1 for place in own)

    def _is_ready(self, piece: str, places: list[int]) -> bool:
        """A newcomer stands on the start. One who is coming back may stand anywhere."""
        is_back = bool(places) and piece in self._match.state.away
        return (is_back or self._turn.game.board.entry(piece) in places) and "join" in self.seat_changes[
            piece
        ]

    def _say(self, key: str, player: str) -> None:
        offer, line = self._offer, self._context.narrator.line(key, {"player": player, "piece": player})
        self._context.announcer.say([line.until(lambda: self.offer is not offer)])
