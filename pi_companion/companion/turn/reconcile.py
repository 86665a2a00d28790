"""What the table means: the inputs that explain it, a question, or pieces to be put right."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from pi_companion.companion.turn.locating import locate
from pi_companion.companion.turn.pieces import PieceRecord
from pi_companion.rules.game import Game
from pi_companion.rules.inputs import AskMove, AskRoll, Move, Reply
from pi_companion.rules.model import Movement, Piece, Place, State
from pi_companion.vision.sightings import Occupancy

Records = Mapping[Piece, PieceRecord]
Stops = Mapping[Piece, tuple[Place, ...]]
"""The places that each piece is still to be sent to, in order."""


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
    ask, astray = game.asking(state), astray_in(game, records, {}, locate_in(game, records, {}, seen))
    is_news = any(records[piece].is_news for piece in astray)
    if not (isinstance(ask, AskMove) and astray) and not (isinstance(ask, AskRoll) and is_news):
        return Astray(astray)

    fits, lifted_early = [], set()
    for replies, moves in _ways_on(game, state):
        stops = _stops_of(moves)
        found = locate_in(game, records, stops, seen)
        left = astray_in(game, records, stops, found)
        lifted_early |= {(move.piece, move.end) for move in moves[1:] if move.player != state.turn}
        movers = [moves[0].piece, *(reply.piece for reply in replies if isinstance(reply, Move))]
        has_moved = all(
            found[piece] in stops[piece] and found[piece] != records[piece].belongs for piece in movers
        )
        # With other pieces newly astray too, it was a knock.
        if has_moved and len(left) < len(astray) and not any(records[piece].is_news for piece in left):
            piece = movers[-1]
            place = next(stop for stop in stops[piece] if stop == found[piece])
            fits.append(((len(replies), stops[piece].index(place), str(replies[0])), (replies, piece, place)))

    if isinstance(ask, AskRoll):
        guesses = [fit for fit in fits if records[fit[1][1]].is_news]
        return Guess(*min(guesses, key=lambda fit: fit[0])[1]) if guesses else Astray(astray)
    if fits:
        return Chosen(*min(fits, key=lambda fit: fit[0])[1])
    return Astray({piece: place for piece, place in astray.items() if (piece, place) not in lifted_early})


def locate_in(game: Game, records: Records, stops: Stops, seen: Occupancy) -> dict[Piece, Place | None]:
    """The camera's readings, but for those that the family has overruled."""
    likely = {piece: likely_places(record, stops.get(piece, ())) for piece, record in records.items()}
    return {
        piece: records[piece].believed(place) for piece, place in locate(game.board, likely, seen).items()
    }


def likely_places(record: PieceRecord, stops: tuple[Place, ...]) -> tuple[Place, ...]:
    sent_from = () if record.sent_from is None else (record.sent_from,)
    return tuple(dict.fromkeys((*stops, record.belongs, *sent_from)))


def astray_in(
    game: Game, records: Records, stops: Stops, found: Mapping[Piece, Place | None]
) -> dict[Piece, Place]:
    """The pieces that plainly stand where they shouldn't, and where."""
    return {
        piece: place
        for piece, place in found.items()
        if place is not None
        and place not in (records[piece].belongs, *stops.get(piece, ()))
        and not game.board.is_retired(piece.name, records[piece].belongs)
    }


def _ways_on(game: Game, state: State) -> Iterator[tuple[tuple[Reply, ...], list[Movement]]]:
    """Each run of replies that a player could carry out with no button, with the moves that it makes."""
    ask = game.asking(state)
    for reply in ask.options if ask else ():
        step = game.take(state, reply)
        if step.moves:
            yield (reply,), step.moves
        if isinstance(game.asking(step.state), AskMove):
            for later, moves in _ways_on(game, step.state):
                yield (reply, *later), [*step.moves, *moves]


def _stops_of(moves: list[Movement]) -> Stops:
    pieces = {move.piece for move in moves}
    return {piece: tuple(move.end for move in moves if move.piece == piece) for piece in pieces}
