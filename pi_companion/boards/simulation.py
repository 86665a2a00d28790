"""Whole games played with fair dice, a shuffled deck, and every choice made at random."""

import random
from collections.abc import Iterator

from pi_companion.rules.model import Game, Step


def random_steps(game: Game, chance: random.Random) -> Iterator[Step]:
    """The steps of one game, from its start to its first win. It may never end."""
    return (step for _, step in random_play(game, chance))


def random_play(game: Game, chance: random.Random) -> Iterator[tuple[str, Step]]:
    """The same, each with the input that led to it. The first has none."""
    pile: list[str] = []
    step = game.start()
    yield "", step
    while step.state.waiting_for:
        if step.state.waiting_for == "card":
            pile = pile or chance.sample(game.deck, len(game.deck))
            answer = pile.pop()
        elif step.state.waiting_for == "roll":
            answer = chance.choice(game.die.outcomes)
        else:
            answer = chance.choice(game.answers(step.state))
        step = game.apply(step.state, answer)
        yield answer, step
