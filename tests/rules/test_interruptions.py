"""Any game stays playable as moves are cut short and players come and go."""

import random
from contextlib import suppress

import pytest

from pi_companion.boards import BUNDLED, bundled_board
from pi_companion.rules.catalog import new_game
from pi_companion.rules.inputs import IllegalInput

PLAYERS = ("red", "blue", "green")


@pytest.mark.parametrize("board", BUNDLED)
@pytest.mark.parametrize("seed", range(5))
def test_somebody_wins_and_nobody_who_is_away_has_a_turn(board, seed):
    game, chance = new_game(bundled_board(board), PLAYERS), random.Random(seed)
    state = game.start().state
    for _ in range(5_000):
        if chance.random() < 0.1:
            with suppress(IllegalInput):
                state = game.apply(
                    state, f"{chance.choice(['join', 'leave'])} {chance.choice(PLAYERS)}"
                ).state
        assert state.turn in state.on_the_way
        answer = chance.choice(game.answers(state))
        step = game.apply(state, answer)
        moves = [event for event in step.events if event.end is not None]
        if moves and chance.random() < 0.2:
            step = game.stop_short(game.read(state, answer), moves[0], moves[0].start)
            assert (step.state.places, step.state.waiting_for) == (state.places, "roll")
        state = step.state
        if state.outcome:
            break
    assert set(state.outcome.winners) <= set(state.present)


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        (["join red"], "no seat of that name is empty"),
        (["leave pink"], "nobody of that name"),
        (["leave red", "leave blue", "leave green"], "nobody else is playing"),
    ],
)
def test_a_change_that_makes_no_sense_is_named(inputs, cause):
    game = new_game(bundled_board(BUNDLED[0]), PLAYERS)
    state = game.start().state
    for text in inputs[:-1]:
        state = game.apply(state, text).state
    with pytest.raises(IllegalInput, match=cause):
        game.apply(state, inputs[-1])
