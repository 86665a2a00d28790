"""The pairing of two kinds of thing that gains the most in all, found in polynomial time."""

from collections import deque
from collections.abc import Collection, Hashable, Mapping
from functools import cached_property
from typing import Generic, Self, TypeVar

Thing = TypeVar("Thing", bound=Hashable)
_ROUNDING = 1e-9


class Pairing(Generic[Thing]):
    """`gains` says what each possible pair is worth. A thing has one partner at most, and may have none.

    Things are let in one at a time, each by the chain of swaps that gains the most. So the best pairing
    without some pair takes two such chains, where a solver from a library would have to start again.
    """

    def __init__(self, gains: Mapping[tuple[Thing, Thing], float]) -> None:
        self.partners: dict[Thing, Thing] = {}
        self._offers: dict[Thing, dict[Thing, float]] = {}
        for (one, other), gain in gains.items():
            self._offers.setdefault(one, {})[other] = self._offers.setdefault(other, {})[one] = gain
        self._barred: Collection[tuple[Thing, Thing]] = ()
        self._let_in(list(dict.fromkeys(one for one, _ in gains)))

    @cached_property
    def gain(self) -> float:
        return sum(self._offers[one][other] for one, other in self.partners.items()) / 2

    def without(self, pairs: Collection[tuple[Thing, Thing]]) -> Self:
        """The best pairing that has none of these pairs."""
        rest = type(self)({})
        rest._offers, rest._barred = self._offers, {*self._barred, *pairs, *(pair[::-1] for pair in pairs)}
        rest.partners = dict(pair for pair in self.partners.items() if pair not in rest._barred)
        rest._let_in([thing for thing in self.partners if thing not in rest.partners])
        return rest

    def _let_in(self, waiting: list[Thing]) -> None:
        while waiting:
            newcomer = waiting.pop()
            for one, other in self._best_chain(newcomer, waiting):
                if (left := self.partners.get(other)) is not None:
                    del self.partners[left]
                self.partners[one], self.partners[other] = other, one

    def _best_chain(self, newcomer: Thing, waiting: Collection[Thing]) -> list[tuple[Thing, Thing]]:
        """The newcomer takes a partner, whoever loses that one takes another, and so on (Bellman-Ford)."""
        displaced: dict[Thing, tuple[float, list[tuple[Thing, Thing]]]] = {newcomer: (0.0, [])}
        best, queue = displaced[newcomer], deque([newcomer])
        while queue:
            so_far, chain = displaced[one := queue.popleft()]
            for other, gain in self._offers[one].items():
                if other in waiting or (one, other) in self._barred:
                    continue
                left = self.partners.get(other)
                total = so_far + gain - (0 if left is None else self._offers[left][other])
                if left is None or left not in displaced or total > displaced[left][0] + _ROUNDING:
                    longer = total, [*chain, (one, other)]
                    best = longer if total > best[0] + _ROUNDING else best
                    if left is not None:
                        displaced[left] = longer
                        queue.append(left)
        return best[1]
