"""Each kit is printed, made up, filmed and played, and the companion is never taught a thing."""

import json
from collections import deque
from functools import cache, partial
from itertools import cycle

import cv2
import numpy as np
import pytest

from pi_companion.boards import BUNDLED, bundled_board
from pi_companion.cli import main
from pi_companion.games.deep_dark_wood.rules import PICTURES
from pi_companion.games.witchs_castle.kit import costumes
from pi_companion.kit.printed import PIECE_COLOURS, printed_calibration
from pi_companion.kit.sheets.pieces import PRIZE_CENTRE
from pi_companion.rules.catalog import new_game
from pi_companion.rules.die import Die
from pi_companion.vision.stills import read_table
from tests.kit import printing
from tests.kit.colouring import coloured
from tests.kit.filming import THROWING_PLACES, Set
from tests.kit.printing import TRACK_KEYS
from tests.vision.scenes import recognised

FRAMES_A_SECOND, FILM_SIZE = 5, (960, 720)


@cache
def calibration_of(key):
    return printed_calibration(printing.board_of(key))


@pytest.mark.parametrize(
    ("key", "paper", "turn", "die_width"),
    [(key, "a4", 3, 13) for key in (*TRACK_KEYS, *printing.OWN)]
    + [pytest.param(key, "letter", 184, 20, marks=pytest.mark.thorough) for key in TRACK_KEYS],
)
def test_the_board_is_recognised_and_its_pieces_and_die_are_read(key, paper, turn, die_width):
    table = Set(key, paper, turn, die_width)
    assert (
        recognised(table.photo(), {other: calibration_of(other) for other in (*BUNDLED, *printing.OWN)})
        == key
    )
    spread = np.random.default_rng(turn).choice(len(table.spaces), (2, 4), replace=False).tolist()
    for throw, spaces in enumerate([[0, 0, 0, 0] if len(table.spaces) < 70 else [0, 1, 2, 3], *spread]):
        pieces = dict(zip(PIECE_COLOURS, spaces, strict=True))
        value = list(table.faces)[2 * throw + (paper == "letter")]
        reading = read_table(table.photo(pieces, (value, THROWING_PLACES[throw], 25)), calibration_of(key))
        assert (reading.tokens, [die.value for die in reading.dice]) == (pieces, [value])


@pytest.mark.parametrize("key", TRACK_KEYS)
def test_neither_the_board_nor_the_pieces_are_taken_for_a_die(key):
    photo = Set(key, "a4").photo(dict(zip(PIECE_COLOURS, (1, 5, 17, 22), strict=True)))
    assert read_table(photo, calibration_of(key)).dice == []


@pytest.mark.parametrize("key", ["deep-dark-wood", "rainbow-trail"])
def test_pieces_of_cork_are_read_too(key):
    pieces = dict(zip(PIECE_COLOURS, (1, 5, 16, 21), strict=True))
    reading = read_table(Set(key, "a4", corks=True).photo(pieces), calibration_of(key))
    assert (reading.tokens, reading.dice) == (pieces, [])


def among_the_bundled(photo):
    return recognised(photo, {key: calibration_of(key) for key in BUNDLED})


@pytest.mark.parametrize(
    ("key", "paper", "turn"),
    [
        ("ludo", "a4", 3),
        ("english-ludo", "letter", 184),
    ],
)
def test_sixteen_pieces_are_read_nose_to_tail_and_on_their_own_colour(key, paper, turn):
    table, board = Set(key, paper, turn), bundled_board(key)
    steps = {name: [1, 2, 3 + corner, board.last_step - 1] for corner, name in enumerate(board.corners)}
    boxes = [
        (printing.ludo_piece(key, paper, corner), table.spaces[board.route(name)[step]])
        for corner, name in enumerate(board.corners)
        for step in steps[name]
    ]
    photo = table.photo({}, (5, THROWING_PLACES[0], 25), boxes=boxes)
    reading = read_table(photo, calibration_of(key))
    assert (among_the_bundled(photo), reading.tokens, [die.value for die in reading.dice]) == (
        key,
        steps,
        [5],
    )


@pytest.mark.parametrize(
    ("key", "paper", "turn"),
    [("harvest", "a4", 3), pytest.param("big-harvest", "letter", 184, marks=pytest.mark.thorough)],
)
def test_an_orchard_is_recognised_and_its_fruit_raven_and_die_are_read(key, paper, turn):
    table, board = Set(key, paper, turn), bundled_board(key)
    tents = [(printing.orchard_tent(key, paper, "raven"), table.spaces[2])]
    steps = {"raven": [3]}  # The camera counts a piece's spaces from 1.
    for picked, (tree, place) in enumerate(board.tree_places.items()):
        tents += [(printing.orchard_tent(key, paper, tree), spot) for spot in table.spots[place][picked:]]
        steps[tree] = list(range(picked + 1, board.trees[tree] + 1))
    assert among_the_bundled(table.photo(tents=tents)) == key
    for throw, face in enumerate(board.die.faces[paper == "letter" :: 2]):
        reading = read_table(
            table.photo({}, (face, THROWING_PLACES[throw], 25), tents=tents), calibration_of(key)
        )
        assert (reading.tokens, [die.value for die in reading.dice]) == (steps, [face])


def test_the_sword_may_lie_in_view():
    key = "witchs-castle"
    table = Set(key, "a4")
    x, y = PRIZE_CENTRE
    sword = printing.cut_out(key, "a4", printing.PIECES_SHEET, x - 8, y - 18, 16, 36)
    photo = table.photo({"red": 4, "blue": 36}, lying=[(sword, table.spaces[36], 30)])
    reading = read_table(photo, calibration_of(key))
    assert reading.tokens == {"red": 4, "blue": 36, "green": None, "yellow": None}
    assert [die.value for die in reading.dice if die.value] == []


def test_a_piece_in_its_costume_is_still_read():
    key = "witchs-castle"
    table, pieces = Set(key, "a4"), dict(zip(PIECE_COLOURS, (2, 14, 26, 42), strict=True))
    boxes = [
        ((printing.piece_faces(key, "a4", colour)[0], printing.costume(colour, form)), table.spaces[space])
        for (colour, space), form in zip(pieces.items(), costumes.ANIMALS, strict=True)
    ]
    reading = read_table(table.photo(boxes=boxes), calibration_of(key))
    assert (reading.tokens, reading.dice) == (pieces, [])


def quickest_win(game):
    """Inputs that need no button, with blue throwing low."""
    queue, seen = deque([(game.start().state, ())]), set()
    while True:
        state, inputs = queue.popleft()
        if state.outcome:
            return inputs
        if state.waiting_for in ("roll", "picture") and repr(state) not in seen:
            seen.add(repr(state))
            answers = game.answers(state)[: 2 if state.turn == "blue" else None]
            queue.extend((game.apply(state, answer).state, (*inputs, answer)) for answer in answers)


def side_by_side(faces, x, y, turn):
    return [(face, (x - 45 * nth, y), turn + 30 * nth) for nth, face in enumerate(faces)]


def acted_out(table, game, inputs):
    """Each picture of the game, and the number of frames for which it stays."""
    state, dice = game.start().state, []
    pieces = dict(state.positions)
    yield table.photo(pieces), 5
    for count, answer in enumerate(inputs):
        if answer in game.die.throws:
            x, y = THROWING_PLACES[count % 3]
            faces = [int(face) if face.isdecimal() else face for face in answer.split("+")]
            for distance in (70, 30):
                tumbling = [list(table.faces)[distance % 6]] * len(faces)
                yield table.photo(pieces, *side_by_side(tumbling, x + distance, y + 8, distance)), 1
            dice = side_by_side(faces, x, y, 17 * count)
            yield table.photo(pieces, *dice), 5
        else:
            tree = printing.tree_panels(table.paper, list(PICTURES).index(answer))[2]
            yield table.photo(pieces, *dice, held=(tree, (200, 150), 20)), 4
            yield table.photo(pieces, *dice), 4
        step = game.apply(state, answer)
        for event in step.events:
            if event.end is not None:
                pieces[event.player] = event.end
                yield table.photo(pieces, *dice), 5
        state = step.state


@pytest.mark.parametrize(
    ("key", "paper", "house", "sheet"),
    [
        ("witchs-castle", "letter", "short", printing.first_edition),
        ("deep-dark-wood", "a4", "", partial(coloured, paper="a4", seed=1)),
        pytest.param(
            "rainbow-trail", "a4", "", partial(printing.joined_board, paper="a4"), marks=pytest.mark.thorough
        ),
    ],
    ids=["a first edition", "coloured in", "in colour"],
)
def test_a_whole_game_is_played_from_a_film_of_the_kit(key, paper, house, sheet, tmp_path, capsys):
    game = new_game(bundled_board(key), ("red", "blue"), house=house.split())
    inputs = quickest_win(game)
    film = tmp_path / "game.avi"
    writer = cv2.VideoWriter(str(film), cv2.VideoWriter.fourcc(*"MJPG"), FRAMES_A_SECOND, FILM_SIZE)
    grain = np.random.default_rng(0).integers(6, size=(FILM_SIZE[1] + 7, FILM_SIZE[0], 3), dtype=np.uint8)
    offsets = cycle(range(7))
    for picture, frames in acted_out(Set(key, paper, sheet=sheet(key)), game, inputs):
        small = cv2.resize(picture, FILM_SIZE)
        for _ in range(frames):
            writer.write(cv2.add(small, grain[next(offsets) :][: len(small)]))
    writer.release()

    assert main(["play", "--camera", str(film), "--house", house, "--json"]) == 0
    *lines, state = map(json.loads, capsys.readouterr().out.splitlines())
    assert [line["roll"] for line in lines if "roll" in line] == [
        Die.number(each) or each for each in inputs if each in game.die.throws
    ]
    assert (state["winner"], list(state["positions"])) == ("red", ["red", "blue"])
