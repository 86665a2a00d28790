"""Where the pieces are, in a parent's words. Each board words its own places."""

from collections import Counter
from collections.abc import Iterable, Mapping

from pi_companion.companion.remote import View
from pi_companion.errors import Message, to_be_worded
from pi_companion.narration.narrator import Narrator
from pi_companion.narration.phrasebook import sentences_of
from pi_companion.rules.board import Board
from pi_companion.rules.game import Game
from pi_companion.rules.model import Piece, Place, Remark


def counted(board: Board, name: str, places: Iterable[Place]) -> list[object]:
    """Such as "3 in the yard", for each place along the route that has any of these pieces."""
    counts = Counter(places)
    return [
        to_be_worded(Message("{count} {where}", count=counts[place], where=board.place_in_words(name, place)))
        for place in board.route(name)
        if place in counts
    ]


def groups_in(view: View) -> list[object]:
    """A row for the pieces of each name."""
    if view.rules is None:
        return []
    by_name: dict[str, dict[str, Place]] = {}
    for piece, place in view.rules.game.in_play(view.rules.state).items():
        by_name.setdefault(piece.name, {})[str(piece)] = view.moves_due.get(str(piece), place)
    return [_group(view.rules.game, name, pieces) for name, pieces in by_name.items()]


def _group(game: Game, name: str, pieces: Mapping[str, Place]) -> object:
    board, owned = game.board, game.owner(Piece(name)) is not None
    if len(pieces) > 1:
        where = counted(board, name, pieces.values())
    else:
        where = [to_be_worded(board.place_in_words(name, pieces[name]))]
    title = to_be_worded(board.pieces_in_words(name))
    return {"name": name, "title": title, "where": where, "pieces": pieces, "owned": owned}


def route_of(board: Board, name: str) -> list[tuple[Place, object]]:
    return [(place, to_be_worded(board.place_in_words(name, place))) for place in board.route(name)]


def choices_in(view: View) -> list[object]:
    """Each is called by its piece's name, or by where that stands if they all have the same."""
    if view.rules is None:
        return []
    board, names = view.rules.game.board, [choice.piece.partition("#")[0] for choice in view.choices]
    labels = (
        board.pieces_in_words(name)
        if len(set(names)) > 1
        else Message("A piece {where}", where=board.place_in_words(name, choice.start))
        for name, choice in zip(names, view.choices, strict=True)
    )
    return [
        {"text": choice.text, "name": name, "label": to_be_worded(label)}
        for choice, name, label in zip(view.choices, names, labels, strict=True)
    ]


def as_said(narrator: Narrator, game: str, remarks: Iterable[Remark]) -> str:
    """In the voice's words, which are already in the page's language."""
    return " ".join(
        narrator.sentence(sentence, remark.facts).text
        for remark in remarks
        for sentence in sentences_of(narrator.book.phrases[narrator.book.key_for(game, remark.phrase)].say[0])
    )
