"""Every way in which a game is changed to fit the family: undo, a restart, a piece's place, who plays."""

from collections.abc import Sequence

from pi_companion.companion.in_game.die_entry import DieEntry
from pi_companion.companion.in_game.flow import Flow
from pi_companion.companion.remote import SeatChange
from pi_companion.companion.seating import Seats
from pi_companion.narration.retelling import retold
from pi_companion.rules.model import Event, IllegalInput, State


class Corrections:
    """Each says what has changed, and leaves it to the caller to put the next question."""

    def __init__(self, flow: Flow) -> None:
        self._flow, self._context, self._match, self._guide = flow, flow.context, flow.match, flow.guide

    # Going back and forth

    def undo(self) -> None:
        context, match = self._context, self._match
        if self._flow.entry and self._flow.entry.is_begun:
            self._flow.entry = DieEntry(match.game.die)
            context.say("table.throw-afresh")
            return
        if context.settings.oops_once and match.can_redo:
            context.say("panel.only-one-undo")
            return
        before, seats = match.state, match.seats
        undone = match.undo()
        if undone is None:
            context.say("panel.nothing-to-undo")
            return
        self._show_change("panel.undone", before, seats)
        may_be_misread = undone in match.game.die.throws and self._flow.throwing == "camera"
        self._flow.entry = DieEntry(match.game.die) if may_be_misread else None

    def redo(self) -> None:
        before, seats = self._match.state, self._match.seats
        if self._match.can_redo:
            self._match.redo()
            self._show_change("panel.redone", before, seats)

    def resume(self) -> bool:
        """Say where everybody stands. If the last turn was cut off, tell it again and say so."""
        untold = self._cut_off()
        self._guide.reset(self._positions_before(untold))
        elsewhere = {*self._guide.astray(), *(event.player for event in untold if event.end is not None)}
        self._context.announcer.say(self._flow.commentary.standing(self._match.state, except_for=elsewhere))
        self._pick_up(untold)
        return bool(untold)

    def _show_change(self, phrase: str, before: State, seats: Seats) -> None:
        flow, state = self._flow, self._match.state
        self._context.announcer.interrupt()
        self._context.say(phrase)
        self._tell_of_seats(seats)
        self._context.announcer.say(flow.commentary.changes(before, state))
        flow.entry, flow.last_input_at = None, self._context.activity.now
        not_home = state.turn is None and self._seen(state.home[-1]) not in (
            None,
            self._match.game.board.length,
        )
        self._pick_up(self._cut_off() if not_home else ())

    def _pick_up(self, untold: Sequence[Event]) -> None:
        positions = self._positions_before(untold)
        movers = {event.player for event in untold if event.end is not None}
        self._guide.put_back({player: space for player, space in positions.items() if player not in movers})
        self._guide.tell(retold(untold, None))

    def _cut_off(self) -> Sequence[Event]:
        """The last input's events from a move that is still to be made. A win is always told again."""
        events, state = self._match.last_events, self._match.state
        moves = [event for event in events if event.end is not None and event.kind != "placed"]
        unmade = [
            move for move in moves if self._seen(move.player) == move.start != state.positions[move.player]
        ]
        first = unmade or (moves[-1:] if state.turn is None else [])
        return events[events.index(first[0]) :] if first else ()

    def _positions_before(self, untold: Sequence[Event]) -> dict[str, int]:
        starts = {event.player: event.start for event in reversed(untold) if event.start is not None}
        return self._flow.positions | starts

    def _seen(self, player: str) -> int | None:
        return self._guide.strays.seen(player)

    # Going by the table

    def place(self, player: str, space: int) -> None:
        """Take a grown-up's word for where a piece is. Raises IllegalInput where it can't be."""
        guide, seen = self._guide, self._seen(player)
        if player not in self._flow.positions:
            raise IllegalInput(f"{player} is not in this game.")
        if guide.mover == player and space in guide.stops(player):
            guide.vouch([player])
            guide.arrive(space)
            return
        if guide.mover == player or self._match.state.positions.get(player) != space:
            self._place(player, space, self._last_move(player))
        guide.vouch([player])
        if seen not in (None, space):
            guide.send(player, seen, space)

    def settle_for_the_table(self) -> None:
        """A throw has come. The pieces that the family has let be now belong where they stand."""
        guide, state = self._guide, self._match.state
        let_be = {
            player: space
            for player, space in guide.astray().items()
            if guide.strays.is_let_be(player, space) or (player == guide.mover and guide.more_follows)
        }
        if let_be and guide.move and guide.not_begun:
            let_be[guide.move.player] = self._seen(guide.move.player) or 0
        # Only a throw reaches the finish. The mover goes first, as the rules may already have it home.
        placeable = [player for player, space in let_be.items() if space < self._match.game.board.length]
        if placeable:
            self._context.say("table.going-by-the-table")
        for player in sorted(placeable, key=lambda player: player != guide.mover):
            is_asked = player == state.turn and state.waiting_for != "roll"
            self._place(
                player, let_be[player], self._last_move(player) if is_asked or player == guide.mover else None
            )

    def _last_move(self, player: str) -> Event | None:
        """The one that is being waited for, or else the last that the latest answer asked for."""
        if self._guide.mover == player:
            return self._guide.move
        return next(reversed(self._match.last_moves(player)), None)

    def _place(self, player: str, space: int, instead_of: Event | None) -> None:
        flow, guide, before = self._flow, self._guide, self._match.state
        step = self._match.place(player, space, instead_of)
        if self._seen(player) in (None, space):
            self._context.announcer.say([flow.commentary.line("placed", {"player": player})])
        guide.put(player, space)
        if guide.mover == player:
            guide.reset(flow.positions)
            guide.vouch([])
        elif (before.turn, before.waiting_for) == (step.state.turn, step.state.waiting_for):
            self._context.announcer.say(flow.commentary.changes(before, step.state))
            return
        flow.entry = None
        guide.mention(event for event in step.events if event.end is None)

    # Coming and going

    def change_seat(self, player: str, change: SeatChange) -> None:
        """Raises UserError for a change that can't be made."""
        guide, seats, turn = self._guide, self._match.seats, self._match.state.turn
        younger = change == "join" and self._context.settings.child(player).younger
        step = self._match.apply(f"{change} {player} younger" if younger else f"{change} {player}")
        self._tell_of_seats(seats)
        if turn == player:
            self._flow.entry = None
        if change == "leave":
            guide.drop(player)
        elif player not in seats.players:
            guide.send(player, self._seen(player), step.state.positions[player])
        guide.muddled = True
        guide.tell_later(retold(step.events, None))
        if guide.move is None:
            guide.catch_up()

    def _tell_of_seats(self, before: Seats) -> None:
        context, now = self._context, self._match.seats
        context.narrator.robot = None  # These lines are about children, whoever has their pieces.
        for player in dict.fromkeys([*before.players, *now.players]):
            if player not in now.players:
                context.say("players.has-left", player=player)
            elif player == now.robot != before.robot:
                context.say("players.handed-over", player=player)
            elif player in now.children and player not in before.children:
                context.say("players.has-joined", player=player)
        context.narrator.robot, self._guide.younger = now.robot, self._match.game.younger
