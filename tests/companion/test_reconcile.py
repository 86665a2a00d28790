"""What a table means, with no loop, no voice and no clock."""

from dataclasses import replace

import pytest

from pi_companion.companion.turn.locating import locate
from pi_companion.companion.turn.pieces import PieceRecord
from pi_companion.companion.turn.reconcile import Astray, Chosen, Guess, reconcile
from pi_companion.games.harvest.board import OrchardBoard
from pi_companion.games.ludo.board import LudoBoard
from pi_companion.games.race.board import RaceBoard
from pi_companion.rules.catalog import new_game
from pi_companion.rules.model import Piece
from pi_companion.vision.sightings import Occupancy

LUDO = LudoBoard(style="centre", ring=40, home=4, pieces=2)
ORCHARD = OrchardBoard(raven=2, basket=2, trees={"red": 2, "blue": 2, "green": 1})
YARD = LUDO.aside("red")
RED, BLUE = ORCHARD.tree_places["red"], ORCHARD.tree_places["blue"]


def table(board, hidden=(), **places):
    pieces = {}
    for name, own in places.items():
        for place in own:
            pieces[place] = (*pieces.get(place, ()), name)
    return Occupancy(pieces, frozenset(board.watched) - set(hidden))


def meaning(board, inputs, seen, **changes):
    game = new_game(board, ["red", "blue"])
    state = game.start().state
    for text in inputs:
        state = game.apply(state, text).state
    records = {piece: replace(PieceRecord(place), **changes) for piece, place in state.places.items()}
    found = reconcile(game, state, records, seen)
    if isinstance(found, Astray):
        return sorted((piece.name, place) for piece, place in found.pieces.items())
    return type(found), [str(reply) for reply in found.replies]


CHOOSING = ["place red 2", "place red#2 5", "place blue 8", "3"]


@pytest.mark.parametrize(
    ("seen", "means"),
    [
        ({"red": [2, 5], "blue": [8]}, []),
        ({"red": [2, 8], "blue": [8]}, (Chosen, ["from 6"])),
        ({"red": [2, 8]}, (Chosen, ["from 6"])),  # the catch has been lifted off
        ({"red": [2, 5]}, []),  # or is lifted first
        ({"red": [5], "blue": [8]}, (Chosen, ["from 3"])),  # on to a pile
        ({"red": [5], "blue": [8], "hidden": [2]}, []),
        ({"red": [2, 9], "blue": [8]}, [("red", 9)]),
        ({"red": [8, 5], "blue": [8]}, [("red", 8)]),  # the right space, but not for that piece
        ({"red": [2, 8], "blue": [20]}, [("blue", 20), ("red", 8)]),
    ],
)
def test_a_choice_is_the_one_move_that_explains_the_table(seen, means):
    assert meaning(LUDO, CHOOSING, table(LUDO, **seen)) == means


@pytest.mark.parametrize(
    ("red", "blue", "means"),
    [
        (2, 2, []),
        (1, 2, (Chosen, ["pick red"])),
        (1, 1, (Chosen, ["pick blue", "pick red"])),
        (0, 1, [("blue", 6), ("red", 6), ("red", 6)]),
    ],
)
def test_a_basket_is_answered_by_the_fruit_that_has_gone(red, blue, means):
    seen = table(ORCHARD, red=[RED] * red, blue=[BLUE] * blue, green=[5], raven=[0])
    assert meaning(ORCHARD, ["basket"], seen) == means


def test_fruit_that_may_be_hidden_has_not_gone():
    assert meaning(ORCHARD, ["basket"], table(ORCHARD, hidden=[RED], blue=[BLUE] * 2, green=[5])) == []


def test_a_move_with_no_throw_is_only_a_guess_and_a_knock_is_none():
    race = RaceBoard(length=20, spaces={2: "to 9"})
    assert meaning(race, [], table(race, red=[9], blue=[0])) == (Guess, ["2"])
    assert meaning(race, [], table(race, red=[3], blue=[1])) == [("blue", 1), ("red", 3)]
    assert meaning(race, [], table(race, red=[3], blue=[0]), hinted=True) == [("red", 3)]
    assert meaning(LUDO, CHOOSING[:3], table(LUDO, red=[2, 7], blue=[8])) == (Guess, ["2", "from 6"])


@pytest.mark.parametrize(
    ("likely", "seen", "found"),
    [
        ([[5], [5]], {"red": [5]}, [5, 5]),
        ([[5], [9, 5]], {"red": [5]}, [5, 5]),  # it hasn't left the pile
        ([[5], [9, 5]], {"red": [5], "hidden": [9]}, [5, None]),
        ([[0], [0, YARD]], {"red": [0]}, [0, None]),  # it may have come out on to the pile
        ([[5], [YARD]], {"red": [7]}, [7, YARD]),
        ([[5], [YARD]], {"red": [5, 7]}, [5, 7]),
        ([[5], [YARD]], {"red": [LUDO.lane("blue")[0]]}, [YARD, YARD]),  # it is not on its way at all
    ],
)
def test_which_of_two_pieces_is_where(likely, seen, found):
    pieces = [Piece("red"), Piece("red", 2)]
    located = locate(LUDO, dict(zip(pieces, likely, strict=True)), table(LUDO, **seen))
    assert [located[piece] for piece in pieces] == found
