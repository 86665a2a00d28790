"""The children at the table, as listeners: what each knows, and so how much each is told."""

from collections.abc import Callable

from pi_companion.companion.match import Match
from pi_companion.narration.audience import GAMES_TO_KNOW_IT, Audience
from pi_companion.store.experience import Experience, ExperienceStore, key_of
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

    def have_finished(self, match: Match) -> None:
        game, seed = match.game.key, match.record.seed
        for piece in match.seats.children:
            known = self._experience(piece)
            if known.last_game != seed:
                self._change(piece, games={**known.games, game: known.games.get(game, 0) + 1}, last_game=seed)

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
