"""The exact chance that the fruit is all picked before the raven arrives."""

from functools import cache

from pi_companion.games.harvest.board import OrchardBoard

Trees = tuple[int, ...]
"""The fruit on each tree that has any, fewest first."""


def chance_of_winning(board: OrchardBoard) -> float:
    """For players who fill each basket from the fullest tree."""

    @cache
    def chance(trees: Trees, steps: int) -> float:
        if not trees or not steps:
            return float(not trees)
        after_a_basket = trees
        for _ in range(board.basket):
            after_a_basket = after_a_basket and _picked(after_a_basket, len(after_a_basket) - 1)
        # A bare tree's face changes nothing, so it is as if the die were thrown again.
        faces = [chance(_picked(trees, tree), steps) for tree in range(len(trees))]
        faces += [chance(after_a_basket, steps), chance(trees, steps - 1)]
        return sum(faces) / len(faces)

    return chance(tuple(sorted(board.trees.values())), board.raven)


def _picked(trees: Trees, tree: int) -> Trees:
    left = (fruit - (at == tree) for at, fruit in enumerate(trees))
    return tuple(sorted(fruit for fruit in left if fruit))
