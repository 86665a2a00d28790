"""On a track, can a lone player always still win, whatever the dice and cards have done so far?"""

from collections import deque
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from pi_companion.rules.game import Game
from pi_companion.rules.inputs import Reply
from pi_companion.rules.model import State
from pi_companion.rules.track import TrackGame


@dataclass(frozen=True)
class DeadEnd:
    """A state from which no inputs lead to a win."""

    state: State
    inputs: tuple[str, ...]  # the shortest way there from the start
    furthest: int  # the last space on which the piece can still come to rest


def find_dead_end(game: Game) -> DeadEnd | None:
    """None proves that a win can be reached from every reachable state of this one-player game."""
    if not isinstance(game, TrackGame):  # Only a track's spaces can be laid so as to trap a piece.
        return None
    search = _Search(game)
    openings = game.turn_openings()
    if openings is not None and all(map(search.can_win, openings)):
        return None
    for visit in search.spread(game.start().state):
        if not search.can_win(visit.state):
            furthest = max(max(later.state.places.values()) for later in search.spread(visit.state))
            inputs = [str(step.answer) for step in visit.trail() if step.before]
            return DeadEnd(visit.state, tuple(reversed(inputs)), furthest)
    return None


class _Visit:
    """A state, and how the search came to it."""

    __slots__ = ("answer", "before", "key", "state")

    def __init__(self, state: State, answer: Reply | None = None, before: "_Visit | None" = None) -> None:
        self.state = state
        self.answer = answer
        self.before = before
        fields = vars(state).values()
        self.key: Hashable = tuple([tuple(item.items()) if type(item) is dict else item for item in fields])

    def trail(self) -> Iterator["_Visit"]:
        """This visit and those before it, back to the first."""
        visit: _Visit | None = self
        while visit:
            yield visit
            visit = visit.before


class _Search:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._winning: set[Hashable] = set()

    def can_win(self, state: State) -> bool:
        """Search depth first. Each way to a win is remembered, so most searches end after a step or two."""
        seen: set[Hashable] = set()
        branches = [iter([_Visit(state)])]
        while branches:
            visit = next(branches[-1], None)
            if visit is None:
                branches.pop()
            elif visit.state.outcome or visit.key in self._winning:
                self._winning.update(step.key for step in visit.trail())
                return True
            elif visit.key not in seen:
                seen.add(visit.key)
                branches.append(self._after(visit))
        return False

    def spread(self, state: State) -> Iterator[_Visit]:
        """This state and every one that can follow it, nearest first."""
        queue = deque([_Visit(state)])
        seen = {queue[0].key}
        while queue:
            yield queue[0]
            for visit in self._after(queue.popleft()):
                if visit.key not in seen:
                    seen.add(visit.key)
                    queue.append(visit)

    def _after(self, visit: _Visit) -> Iterator[_Visit]:
        ask = self._game.asking(visit.state)
        for answer in ask.options if ask else ():
            yield _Visit(self._game.take(visit.state, answer).state, answer, visit)
