"""Whole games played with fair dice, a shuffled deck, and choices made at random."""

import random
from collections.abc import Container, Iterator, Sequence

from pi_companion.rules.game import Game
from pi_companion.rules.inputs import Answer, AskAnswer, AskRoll, Reply, Roll
from pi_companion.rules.model import Step


def random_steps(game: Game, chance: random.Random, sensible: Container[str | None] = ()) -> Iterator[Step]:
    """The steps of one game, from its start to its outcome. It may never end.

    Players who are `sensible` choose as the companion would, wherever one choice is plainly better.
    """
    return (step for _, step in random_play(game, chance, sensible))


def random_play(
    game: Game, chance: random.Random, sensible: Container[str | None] = ()
) -> Iterator[tuple[Reply | None, Step]]:
    """The same, each with the input that led to it. The first has none."""
    pile: list[str] = []
    rolls = tuple(map(Roll, game.die.outcomes))
    step = game.start()
    yield None, step
    while ask := game.asking(step.state):
        reply: Reply
        if isinstance(ask, AskAnswer) and ask.question.dealt:
            pile = pile or chance.sample(game.deck, len(game.deck))
            reply = Answer(pile.pop())
        elif step.state.turn in sensible and (advice := game.advice(step.state)):
            reply = advice
        else:
            options: Sequence[Reply] = rolls if isinstance(ask, AskRoll) else ask.options
            reply = chance.choice(options)
        step = game.take(step.state, reply)
        yield reply, step
