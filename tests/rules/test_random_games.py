"""One suite for every game and house rule: a new game needs only a board strategy."""

import copy
import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pi_companion.boards import BUNDLED, bundled_board
from pi_companion.rules.catalog import GAMES, new_game
from tests.rules.strategies import BOARDS

PLAYERS = ("red", "blue", "green", "yellow")


def house_rules_of(key):
    rules = GAMES[key].house_rules
    return [house for count in range(len(rules) + 1) for house in itertools.combinations(rules, count)]


def play_out(game, chance, most_inputs, placing=0.0):
    """Play until all are home, checking every step. Gives the inputs and the state after each."""
    state, inputs, states = game.start().state, [], []
    while len(state.home) < len(game.players) and len(inputs) < most_inputs:
        text = chance.choice(game.answers(state) or ["play-on"])
        if chance.random() < placing:
            player = chance.choice([player for player in game.players if player not in state.home])
            text = f"place {player} {chance.randrange(game.board.length)}"
        untouched = copy.deepcopy(state) if len(inputs) % 10 == 0 else state
        step = game.apply(state, text)
        assert state == untouched
        check_step(game, state, step)
        state = step.state
        inputs.append(text)
        states.append(state)
    return inputs, states


def check_step(game, before, step):
    state, positions = step.state, dict(before.positions)
    for event in step.events:
        assert event.kind in game.events
        if event.end is not None:
            assert event.start == positions[event.player]
            assert event.facts["count"] == abs(event.end - event.start) > 0
            assert 0 <= event.end <= game.board.length
            positions[event.player] = event.end
    assert positions == state.positions
    assert {player for player, space in positions.items() if space == game.board.length} == set(state.home)
    assert state.winner == next(iter(state.home), None)
    assert (state.turn is None) == (state.waiting_for is None) == (not game.answers(state))
    assert state.turn not in (*state.home, *state.stuck)
    assert all(game.board.spaces[positions[player]] == "wait" for player in state.stuck)
    if question := game.question(state):
        assert set(question.buttons.values()) <= set(game.answers(state))
    if state.turn not in (before.turn, None):
        assert [event.player for event in step.events if event.kind == "turn"] == [state.turn]
    if isinstance(carrier := game.summary(state).get("sword"), str):
        assert state.forms[carrier] == "human"


@pytest.mark.parametrize(("key", "house"), [(key, house) for key in GAMES for house in house_rules_of(key)])
@given(data=st.data(), seats=st.integers(1, 4), seed=st.integers(0, 10_000))
def test_a_random_game_keeps_the_rules_and_is_its_list_of_inputs(key, house, data, seats, seed):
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
def test_everyone_gets_home_on_a_bundled_board(key, house):
    game = new_game(bundled_board(key), PLAYERS, ["red"], house)
    for seed in range(10):
        _, states = play_out(game, random.Random(seed), 3000)
        assert sorted(states[-1].home) == sorted(PLAYERS)
