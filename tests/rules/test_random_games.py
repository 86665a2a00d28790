"""One suite for every game and house rule: a new game needs only a board strategy."""

import copy
import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pi_companion.boards import BUNDLED, bundled_board
from pi_companion.rules.catalog import GAMES, new_game
from pi_companion.rules.inputs import AskAnswer, Put
from pi_companion.rules.track import TrackGame
from tests.rules.strategies import BOARDS

PLAYERS = ("red", "blue", "green", "yellow")


def house_rules_of(key):
    rules = GAMES[key].house_rules
    return [house for count in range(len(rules) + 1) for house in itertools.combinations(rules, count)]


def play_out(game, chance, most_inputs, placing=0.0):
    """Play until nobody can go on, checking every step. Gives the inputs and the state after each."""
    state, inputs, states = game.start().state, [], []
    while (state.turn or game.can_play_on(state)) and len(inputs) < most_inputs:
        text = chance.choice(game.answers(state) or ["play-on"])
        if chance.random() < placing:
            piece = chance.choice(list(state.places))
            put = Put(piece, chance.choice(game.board.route(piece.name)))
            text = str(put) if game.allows(state, put) else text
        untouched = copy.deepcopy(state) if len(inputs) % 10 == 0 else state
        step = game.apply(state, text)
        assert state == untouched
        check_step(game, state, step)
        state = step.state
        inputs.append(text)
        states.append(state)
    return inputs, states


def check_step(game, before, step):
    state, places = step.state, dict(before.places)
    assert {event.kind for event in step.events} <= set(game.events)
    for move in step.moves:
        assert move.start == places[move.piece]
        assert move.facts["count"] == abs(game.board.steps_between(move.piece.name, move.start, move.end)) > 0
        assert move.end in game.board.route(move.piece.name)
        places[move.piece] = move.end
    assert places == state.places
    assert (state.turn is None) == (state.waiting_for is None) == (not game.answers(state))
    assert state.turn or state.outcome
    assert state.turn not in state.home
    if not game.together:
        assert (state.outcome.winners if state.outcome else ()) == state.home[:1]
    if isinstance(ask := game.asking(state), AskAnswer):
        assert set(ask.question.buttons.values()) <= set(game.answers(state))
    if state.turn not in (before.turn, None):
        assert [event.player for event in step.events if event.kind == "turn"] == [state.turn]
    if isinstance(game, TrackGame):
        check_track(game, state)


def check_track(game, state):
    positions, stuck = state.positions, getattr(state, "stuck", ())
    assert {player for player, space in positions.items() if space == game.board.length} == set(state.home)
    assert state.turn not in stuck
    assert all(game.board.spaces[positions[player]] == "wait" for player in stuck)
    if isinstance(carrier := game.summary(state).get("sword"), str) and "kind-witch" not in game.house:
        assert state.forms[carrier] == "human"


@pytest.mark.parametrize(("key", "house"), [(key, house) for key in GAMES for house in house_rules_of(key)])
@given(data=st.data(), seats=st.integers(1, 4), seed=st.integers(0, 10_000))
def test_a_random_game_keeps_the_rules_and_is_its_list_of_inputs(key, house, data, seats, seed):
    seats = max(seats, GAMES[key].fewest_players)
    board, younger = data.draw(BOARDS[key]), data.draw(st.sets(st.sampled_from(PLAYERS[:seats])))
    inputs, states = play_out(
        new_game(board, PLAYERS[:seats], younger, house), random.Random(seed), 200, 0.03
    )

    again = new_game(board, PLAYERS[:seats], younger, house)
    for index in reversed(range(len(inputs))):
        before = states[index - 1] if index else again.start().state
        assert again.apply(before, inputs[index]).state == states[index]


@pytest.mark.parametrize(
    ("key", "house"), [(key, house) for key in BUNDLED for house in house_rules_of(bundled_board(key).game)]
)
def test_a_bundled_board_is_played_to_its_end(key, house):
    game = new_game(bundled_board(key), PLAYERS, ["red"], house)
    for seed in range(10):
        _, states = play_out(game, random.Random(seed), 3000)
        assert states[-1].outcome
        assert game.together or sorted(states[-1].home) == sorted(PLAYERS)
