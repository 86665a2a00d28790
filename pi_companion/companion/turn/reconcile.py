"""What the table means: the inputs that explain it, a question, or pieces to be put right."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from pi_companion.companion.turn.locating import Likely, locate
from pi_companion.companion.turn.pieces import PieceRecord
from pi_companion.rules.game import Game
from pi_companion.rules.inputs import AskMove, AskRoll, Move, Reply
from pi_companion.rules.model import Event, Movement, Piece, Place, State
from pi_companion.vision.sightings import Occupancy

Records = Mapping[Piece, PieceRecord]
Stops = Mapping[Piece, tuple[Place, ...]]
"""The places that each piece is still to be sent to, in order."""
_Way = tuple[tuple[Reply, ...], list[Movement]]
"""A run of replies that a player could carry out with no button, and the moves that it makes."""


@dataclass(frozen=True)
class Explanation:
    """These inputs have been carried out on the table, as far as this piece's coming to this place."""

    replies: tuple[Reply, ...]
    piece: Piece
    place: Place


class Chosen(Explanation):
    """The family has answered by moving."""


class Guess(Explanation):
    """A throw that nobody saw would explain the table. So would a knock, so the family is asked."""


@dataclass(frozen=True)
class Astray:
    """No input explains these pieces, each with where it stands. With none, all is well."""

    pieces: Mapping[Piece, Place]


def reconcile(game: Game, state: State, records: Records, seen: Occupancy) -> Chosen | Guess | Astray:
    """For a table that has been told of every move."""
    ask, astray = game.asking(state), astray_in(game, records, {}, _found(game, records, {}, seen))
    if isinstance(ask, AskMove) and astray:
        ways = list(_ways_on(game, state))
        if fits := _fits(game, ways, records, seen, len(astray)):
            return Chosen(*fits[0])
        # A piece that is about to be caught may be lifted off first.
        caught = {(move.piece, move.end) for _, moves in ways for move in moves if move.player != state.turn}
        return Astray({piece: place for piece, place in astray.items() if (piece, place) not in caught})
    if isinstance(ask, AskRoll) and any(records[piece].is_news for piece in astray):
        for replies, piece, place in _fits(game, _ways_on(game, state), records, seen, len(astray)):
            if records[piece].is_news:
                return Guess(replies, piece, place)
    return Astray(astray)


def _fits(
    game: Game, ways: Iterable[_Way], records: Records, seen: Occupancy, astray: int
) -> list[tuple[tuple[Reply, ...], Piece, Place]]:
    """The ways that leave fewer than so many pieces astray, and none newly so. The simplest comes first."""
    fits = {}
    for replies, moves in ways:
        stops = stops_of(moves)
        found = _found(game, records, stops, seen)
        left = astray_in(game, records, stops, found)
        movers = [moves[0].piece, *(reply.piece for reply in replies if isinstance(reply, Move))]
        arrivals = [
            (piece, at)
            for piece in movers
            for at in stops[piece]
            if records[piece].belongs != at == found[piece]
        ]
        is_tidy = len(left) < astray and not any(records[piece].is_news for piece in left)
        if is_tidy and {piece for piece, _ in arrivals} == set(movers):
            piece, place = arrivals[-1]
            fits[len(replies), stops[piece].index(place), tuple(map(str, replies))] = replies, piece, place
    return [fits[simplicity] for simplicity in sorted(fits)]


def _found(game: Game, records: Records, stops: Stops, seen: Occupancy) -> dict[Piece, Place | None]:
    """The camera's readings, but for those that the family has overruled."""
    readings = locate(game.board, likely_places(records, stops), seen)
    return {piece: records[piece].believed(place) for piece, place in readings.items()}


def likely_places(records: Records, stops: Stops) -> Likely:
    return {
        piece: [
            at
            for at in dict.fromkeys((*stops.get(piece, ()), each.belongs, each.sent_from))
            if at is not None
        ]
        for piece, each in records.items()
    }


def astray_in(
    game: Game, records: Records, stops: Stops, found: Mapping[Piece, Place | None]
) -> dict[Piece, Place]:
    """The pieces that plainly stand where they shouldn't, and where.

    One that has retired may lie anywhere, unless it would pass for one of its kind that is still in play.
    """
    retired = retired_in(game, records, stops)
    still_in_play = {piece.name for piece in records.keys() - retired}
    return {
        piece: place
        for piece, place in found.items()
        if place is not None
        and place not in (records[piece].belongs, *stops.get(piece, ()))
        and (piece not in retired or (piece.name in still_in_play and place in game.board.watched))
    }


def retired_in(game: Game, records: Records, stops: Stops) -> set[Piece]:
    """The pieces whose game is over. One with a move to make is not, as it may bounce off the finish."""
    return {
        piece
        for piece, record in records.items()
        if not stops.get(piece) and game.board.is_retired(piece.name, record.belongs)
    }


def _ways_on(game: Game, state: State) -> Iterator[_Way]:
    ask = game.asking(state)
    for reply in ask.options if ask else ():
        step = game.take(state, reply)
        if step.moves:
            yield (reply,), step.moves
        if isinstance(game.asking(step.state), AskMove):
            for later, moves in _ways_on(game, step.state):
                yield (reply, *later), [*step.moves, *moves]


def stops_of(events: Sequence[Event]) -> Stops:
    moves = [event for event in events if isinstance(event, Movement)]
    return {move.piece: tuple(each.end for each in moves if each.piece == move.piece) for move in moves}
