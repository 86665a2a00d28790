"""The children at the table, as listeners: what each knows, and so how much each is told."""

from collections.abc import Callable, Mapping

from pi_companion.companion.match import Match
from pi_companion.companion.services.milestones import milestones
from pi_companion.narration.audience import GAMES_TO_KNOW_IT, Audience
from pi_companion.rules.model import Remark
from pi_companion.store.experience import LOST, NEITHER, WON, Experience, ExperienceStore, Memory, key_of
from pi_companion.store.settings import Settings

_UNNAMED = "piece:"


class Children(Audience):
    """Asks afresh for the settings and the seats each time, so that a change of either acts at once.

    What a child knows goes with their name. A family that gives no names is known by its pieces' colours,
    but where there are names, a child without one is a guest, and is remembered for one game.
    """

    def __init__(self, settings: Callable[[], Settings], store: ExperienceStore) -> None:
        self._settings, self.store = settings, store
        self._match: Match | None = None
        self._guests: dict[str, Experience] = {}

    def follow(self, match: Match) -> None:
        if match is not self._match:
            self._match, self._guests = match, {}

    def any_younger(self, player: str | None) -> bool:
        """Whether this child is on the younger rules, or any who may move the companion's piece."""
        by_the_rules = self._match.game.younger if self._match else frozenset()
        return any(
            piece in by_the_rules or self._settings().child(piece).younger for piece in self._of(player)
        )

    def games_played(self, player: str | None) -> int:
        chatter = self._settings().chatter
        if chatter == "brief":
            return GAMES_TO_KNOW_IT
        if chatter == "full" or self.any_younger(player):
            return 0
        return min(map(self._earlier_games, self._of(player)), default=0)

    def is_new(self, player: str | None, lesson: str) -> bool:
        if self._settings().chatter == "brief":
            return False
        return any(lesson not in self._experience(piece).lessons for piece in self._of(player))

    def has_heard(self, player: str | None, lesson: str) -> None:
        for piece in self._of(player):
            self._change(piece, lessons=tuple(sorted({*self._experience(piece).lessons, lesson})))

    def know_of(self, lesson: str) -> bool:
        """Whether any of them has had it."""
        return any(lesson in self._experience(piece).lessons for piece in self._of(None))

    def likes_stories(self) -> bool:
        return self._settings().chatter != "brief"

    def times_told(self, name: str) -> int:
        return self.store.told.get(name, 0)

    def has_been_told(self, name: str) -> None:
        self.store.tally(name)

    def have_finished(self, match: Match, board: str, memories: Mapping[str, Remark | None]) -> None:
        """A game that ends again, after an undo or after playing on, takes the place of its first ending."""
        game, seed = match.game.key, match.record.seed
        for piece, memory in memories.items():
            known = self._experience(piece)
            is_new = known.last_game != seed
            last_time = {key: each for key, each in known.last_time.items() if key != board}
            if memory:
                last_time[board] = Memory(phrase=memory.phrase, facts=dict(memory.facts))
            self._change(
                piece,
                games={**known.games, game: known.games.get(game, 0) + is_new},
                last_game=seed,
                results=(known.results if is_new else known.results[:-1]) + _result(match, piece),
                last_time=last_time,
            )

    def memories(self, board: str) -> dict[str, Remark]:
        """From each child's last game on it."""
        kept = {piece: self._experience(piece).last_time.get(board) for piece in self._of(None)}
        return {piece: Remark(memory.phrase, memory.facts) for piece, memory in kept.items() if memory}

    def milestones(self) -> list[Remark]:
        """Of the game that has just been finished. A guest's other games are unknown."""
        family = filter(self._key, self._of(None))
        return [each for piece in family for each in milestones(piece, self._experience(piece))]

    def _of(self, player: str | None) -> tuple[str, ...]:
        """What is said of the companion's own piece is said to everybody."""
        children = self._match.seats.children if self._match else ()
        return (player,) if player in children else children

    def _earlier_games(self, piece: str) -> int:
        assert self._match is not None, "there are no children without a match"
        known = self._experience(piece)
        return known.games.get(self._match.game.key, 0) - (known.last_game == self._match.record.seed)

    def _key(self, piece: str) -> str | None:
        """None for a guest."""
        settings = self._settings()
        child = settings.child(piece)
        if child.name:
            return key_of(child)
        if settings.profiles:
            return None
        return _UNNAMED + piece + (" younger" if child.younger else "")

    def _experience(self, piece: str) -> Experience:
        key = self._key(piece)
        known = self._guests.get(piece) if key is None else self.store.children.get(key)
        return known or Experience()

    def _change(self, piece: str, **changes: object) -> None:
        key, changed = self._key(piece), self._experience(piece).model_copy(update=changes)
        if key is None:
            self._guests[piece] = changed
            return
        # A name that the family has removed is not kept here either.
        names = set(map(key_of, self._settings().profiles))
        kept = {
            other: known
            for other, known in self.store.children.items()
            if other in names or other.startswith(_UNNAMED)
        }
        self.store.save({**kept, key: changed})


def _result(match: Match, piece: str) -> str:
    state = match.state
    if match.game.together or len(state.players) == 1 or state.outcome is None:
        return NEITHER
    return WON if piece in state.outcome.winners else LOST
