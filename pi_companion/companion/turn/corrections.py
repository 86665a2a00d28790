"""Every way in which a game is changed to fit the family: undo, a restart, a piece's place, who plays."""

from collections.abc import Mapping, Sequence

from pi_companion.companion.match import HandOver, Joining
from pi_companion.companion.remote import SeatChange
from pi_companion.companion.seating import Seats
from pi_companion.companion.turn.flow import Flow
from pi_companion.companion.turn.locating import locate
from pi_companion.companion.turn.phase import Entered
from pi_companion.narration.retelling import retold
from pi_companion.rules.inputs import AskAnswer, IllegalInput, Leave, Put, Roll
from pi_companion.rules.model import Event, Movement, Piece, Place, State
from pi_companion.vision.sightings import Occupancy


def seat_input(player: str, change: SeatChange, *, younger: bool = False) -> Joining | Leave | HandOver:
    return (
        Joining(player, younger)
        if change == "join"
        else Leave(player)
        if change == "leave"
        else HandOver(player)
    )


class Corrections:
    """Each says what has changed, and leaves it to the caller to put the next question."""

    def __init__(self, flow: Flow) -> None:
        self._flow, self._turn, self._teller, self._hints = flow, flow.turn, flow.teller, flow.hints
        self._context, self._match = flow.turn.context, flow.turn.match

    # Going back and forth

    def undo(self) -> None:
        context, match, turn = self._context, self._match, self._turn
        if turn.entry and turn.entry.is_begun and turn.wants_roll:
            turn.note(Entered(turn.new_entry()))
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
        if isinstance(undone, Roll) and turn.throwing == "camera":  # It may have been misread.
            turn.note(Entered(turn.new_entry()))

    def redo(self) -> None:
        before, seats = self._match.state, self._match.seats
        if self._match.can_redo:
            self._match.redo()
            self._show_change("panel.redone", before, seats)

    def resume(self) -> bool:
        """Say where everybody stands. If the last turn was cut off, tell it again and say so."""
        turn, untold = self._turn, self._cut_off()
        self._teller.reset(self._places_before(untold))
        elsewhere = {piece.name for piece in (*turn.astray(), *_movers(untold))}
        self._context.announcer.say(turn.commentary.standing(turn.state, except_for=elsewhere))
        self._pick_up(untold)
        return bool(untold)

    def _show_change(self, phrase: str, before: State, seats: Seats) -> None:
        turn = self._turn
        self._context.announcer.interrupt()
        self._context.say(phrase)
        self._tell_of_seats(seats)
        self._context.announcer.say(turn.commentary.changes(before, turn.state))
        self._flow.last_input_at = self._context.activity.now
        last_moves = self._match.last_step.moves[-1:] if turn.ask is None else []
        is_unmade = any(turn.seen(move.piece) not in (None, move.end) for move in last_moves)
        self._pick_up(self._cut_off() if is_unmade else ())

    def _pick_up(self, untold: Sequence[Event]) -> None:
        """Ask for each piece to go where it now belongs, and then tell the rest."""
        turn, places, movers = self._turn, self._places_before(untold), _movers(untold)
        as_told = {piece: record.belongs for piece, record in turn.pieces.items()}
        self._teller.reset(places)
        seen = {piece: turn.seen(piece) for piece in places}
        for piece, place in places.items():
            if piece not in movers:
                self._hints.send(piece, as_told.get(piece) if seen[piece] is None else seen[piece], place)
        self._teller.tell(retold(turn.game, untold, None))

    def _cut_off(self) -> Sequence[Event]:
        """The last input's events from a move that is still to be made. An ending is always told again."""
        turn, step = self._turn, self._match.last_step
        moves = [move for move in step.moves if move.kind != "placed"]
        likely: dict[Piece, tuple[Place, ...]] = {piece: (place,) for piece, place in turn.places.items()}
        for move in moves:
            likely[move.piece] = (*likely.get(move.piece, ()), move.start)
        found = {} if turn.occupancy is None else locate(turn.game.board, likely, turn.occupancy)
        seen = {piece: record.believed(found.get(piece)) for piece, record in turn.pieces.items()}
        unmade = [
            move for move in moves if seen.get(move.piece) == move.start != step.state.places[move.piece]
        ]
        first = unmade or (moves[-1:] if turn.ask is None else [])
        return step.events[step.events.index(first[0]) :] if first else ()

    def _places_before(self, untold: Sequence[Event]) -> dict[Piece, Place]:
        moves = (event for event in reversed(untold) if isinstance(event, Movement))
        return self._turn.places | {move.piece: move.start for move in moves}

    # Going by the table

    def lay_out(self) -> None:
        """Ask at once for any piece that is to come on to the board or off it, before the first throw."""
        turn, astray = self._turn, self._turn.astray()
        turn.pieces.excuse(astray)
        for piece, stands in astray.items():
            if turn.game.board.aside(piece.name) in (stands, turn.places[piece]):
                self._hints.send(piece, stands, turn.places[piece])

    def start_from(self, occupancy: Occupancy) -> None:
        """Begin with the pieces where they were found."""
        turn, match, context = self._turn, self._match, self._context
        outset = turn.places
        found = locate(turn.game.board, {piece: (place,) for piece, place in outset.items()}, occupancy)
        for name in dict.fromkeys(piece.name for piece in outset):
            pieces = turn.state.named(name)
            puts = [Put(piece, at) for piece in pieces if (at := found[piece]) not in (None, outset[piece])]
            made = [match.take(put) for put in puts if match.allows(put)]
            if turn.game.owner(pieces[0]) and all(found[piece] is None for piece in pieces):
                context.say("lobby.piece-unseen", player=name)
            elif len(made) < len(puts):
                context.say("lobby.piece-at-the-finish", player=turn.player_for(pieces[0]))
            elif made:
                context.announcer.say(turn.commentary.standing_of(turn.state, name))
        self._teller.reset(turn.places)

    def place(self, piece: Piece, place: Place) -> None:
        """Take a grown-up's word for where a piece is. Raises IllegalInput where it can't be."""
        turn, teller, seen = self._turn, self._teller, self._turn.seen(piece)
        if piece not in turn.places:
            raise IllegalInput("{piece} is not in this game.", piece=piece)
        if turn.mover == piece and place in turn.stops(piece):
            teller.vouch([piece])
            teller.arrive(place)
            return
        if turn.mover == piece or turn.places[piece] != place:
            self._place(piece, place, self._last_move(piece))
        teller.vouch([piece])
        if seen not in (None, place):
            self._hints.send(piece, seen, place)

    def accept_the_table(self) -> None:
        """A grown-up says that the table is right. Each piece that can't be taken from it is named."""
        turn, context, readings = self._turn, self._context, self._turn.readings()
        context.say("menu.table-accepted" if set(readings.values()) - {None} else "menu.cannot-see")
        on_the_way = [piece for piece in readings if turn.game.owner(piece) not in turn.state.home]
        # The piece that is moving comes first, as the rules may already have it home.
        pieces = dict.fromkeys([*filter(None, [turn.mover]), *on_the_way]) if turn.occupancy else {}
        troubles: dict[tuple[str, str], None] = {}
        for piece in pieces:
            if (place := readings[piece]) is None:
                troubles["menu.piece-unseen", turn.game.owner(piece) or ""] = None
                continue
            try:
                self.place(piece, place)
            except IllegalInput:
                troubles["menu.cannot-place", turn.player_for(piece)] = None
        for phrase, player in troubles:
            if player:
                context.say(phrase, player=player)

    def settle_for_the_table(self) -> None:
        """A throw has come. The pieces that the family has let be now belong where they stand."""
        turn, state, game = self._turn, self._turn.state, self._turn.game
        let_be = {
            piece: place
            for piece, place in turn.astray().items()
            if turn.pieces[piece].is_let_be(place) or (piece == turn.mover and turn.more_follows)
        }
        # A player's piece that has merely vanished may have been missed, so the rules are trusted.
        vanished = [
            piece for piece in let_be if game.owner(piece) and let_be[piece] not in game.board.watched
        ]
        if let_be and turn.moving and turn.not_begun:
            let_be[turn.moving.move.piece] = turn.moving.set_out_from
        # The mover goes first, as the rules may already have it home.
        pieces = sorted(
            (piece for piece in let_be if piece not in vanished), key=lambda piece: piece != turn.mover
        )
        is_asked = isinstance(turn.ask, AskAnswer)
        has_said_so = False
        for piece in pieces:
            voids = piece == turn.mover or (is_asked and game.owner(piece) == state.turn)
            instead_of = self._last_move(piece) if voids else None
            if self._match.can_place(piece, let_be[piece], instead_of) and not turn.has_retired(piece):
                if not has_said_so:
                    self._context.say("table.going-by-the-table")
                has_said_so = True
                self._place(piece, let_be[piece], instead_of)
        if vanished:
            self._teller.vouch(vanished)

    def _last_move(self, piece: Piece) -> Movement | None:
        """The one that is being waited for, or else the last that the latest reply asked for."""
        if self._turn.mover == piece:
            return self._turn.move
        return next(reversed(self._match.last_moves(piece)), None)

    def _place(self, piece: Piece, place: Place, instead_of: Movement | None) -> None:
        turn, teller = self._turn, self._teller
        before, asked, is_there = turn.state, turn.ask, turn.seen(piece) in (None, place)
        step = self._match.place(piece, place, instead_of)
        if is_there:
            facts = {"player": turn.player_for(piece), "piece": piece.name}
            self._context.announcer.say([turn.commentary.line("placed", facts)])
        self._hints.put(piece, place)
        if turn.mover == piece:
            teller.reset(turn.places)
            teller.vouch([])
        elif (before.turn, asked) == (turn.state.turn, turn.ask):
            self._context.announcer.say(turn.commentary.changes(before, turn.state))
            return
        elif not turn.move:
            teller.reset(turn.places)
        teller.mention(event for event in step.events if not isinstance(event, Movement))

    # Coming and going

    def change_seat(self, player: str, change: SeatChange) -> None:
        """Raises UserError for a change that can't be made."""
        turn, seats, was_asked = self._turn, self._match.seats, (self._turn.state.turn, self._turn.ask)
        younger = self._context.settings.child(player).younger
        step = self._match.take(seat_input(player, change, younger=younger))
        self._tell_of_seats(seats)
        if was_asked[0] == player or was_asked[1] != turn.ask:
            turn.ask_afresh()
        for piece in [piece for piece in turn.pieces if piece not in turn.places]:
            self._teller.drop(piece)
        self._welcome({piece: place for piece, place in turn.places.items() if piece not in turn.pieces})
        self._hints.muddled = True
        self._teller.tell_later(retold(turn.game, step.events, None))

    def _welcome(self, places: Mapping[Piece, Place]) -> None:
        turn = self._turn
        for piece, place in places.items():
            turn.pieces.put(piece, place)
        for piece, place in places.items():
            self._hints.send(piece, turn.seen(piece), place)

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
        context.narrator.robot = now.robot


def _movers(events: Sequence[Event]) -> set[Piece]:
    return {event.piece for event in events if isinstance(event, Movement)}
