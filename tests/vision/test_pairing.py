import itertools
import random

import pytest

from pi_companion.vision.pieces.pairing import Pairing


def best_by_trying_all(gains, rows, columns):
    ways = itertools.permutations([*columns, *[None] * len(rows)], len(rows))
    return max(sum(gains.get(pair, 0) for pair in zip(rows, way, strict=True)) for way in set(ways))


def test_it_gains_as_much_as_the_best_of_all_pairings_with_or_without_some_pairs():
    chance = random.Random(1)
    for _ in range(150):
        rows, columns = "abcd"[: chance.randint(1, 4)], range(chance.randint(1, 4))
        pairs = [pair for pair in itertools.product(rows, columns) if chance.random() < 0.75]
        gains = {pair: chance.choice([1, 2, chance.uniform(0.1, 7)]) for pair in pairs}
        barred = chance.sample(pairs, len(pairs) // 3)
        best = Pairing(gains)
        rest = best.without(barred)
        allowed = {pair: gain for pair, gain in gains.items() if pair not in barred}
        assert best.gain == pytest.approx(best_by_trying_all(gains, rows, columns))
        assert rest.gain == pytest.approx(best_by_trying_all(allowed, rows, columns))
        assert not set(barred) & set(rest.partners.items())


def test_forty_things_that_could_each_go_anywhere_are_paired():
    gains = {(f"piece {row}", column): 1 + row * column for row in range(40) for column in range(40)}
    partners = Pairing(gains).partners
    assert [partners[f"piece {row}"] for row in range(40)] == list(range(40))
