"""The games that can be had back: those that were replaced, and those that OOPS after OOPS unwound."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, zip_longest

from pi_companion.companion.match import Match
from pi_companion.companion.remote import EarlierGame
from pi_companion.errors import UserError
from pi_companion.store.journal import Journal, Record

MOST_OFFERED = 5


class EarlierGames:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._games: dict[str, tuple[EarlierGame, Record]] = {}
        self._listed_for: object = None

    def besides(self, match: Match | None) -> tuple[EarlierGame, ...]:
        """The latest first. Every view has this, so the journal is read only when the list may differ."""
        current = match.record if match else None
        reason = current and (current.seed, _is_far_unwound(current) and current.unwound), self._journal.fault
        if reason != self._listed_for:
            self._listed_for = reason
            self._games = {
                game.key: (game, record) for game, record in islice(self._read(current), MOST_OFFERED)
            }
        return tuple(game for game, _ in self._games.values())

    def record_of(self, key: str) -> Record:
        """Going back to where a game was unwound from keeps, in its turn, what has been played since."""
        if key not in self._games:
            raise UserError("That game can no longer be had back.")
        game, record = self._games[key]
        latest = self._journal.game(record.seed) or record
        return _before_unwinding(latest) if game.unwound else latest

    def _read(self, current: Record | None) -> Iterator[tuple[EarlierGame, Record]]:
        for record in self._journal.recent():
            if record.is_under_way and not (current and current.seed == record.seed):
                yield from self._described(record, unwound=False)
            if _is_far_unwound(record):
                yield from self._described(_before_unwinding(record), unwound=True)

    def _described(self, record: Record, *, unwound: bool) -> Iterator[tuple[EarlierGame, Record]]:
        with suppress(UserError):  # Its board has since been changed under it.
            match = Match(record, self._journal)
            standing = tuple(match.game.standing(match.state))
            key = f"{record.seed} unwound" if unwound else record.seed
            yield EarlierGame(key, record.table, record.game, standing, unwound), record


def _is_far_unwound(record: Record) -> bool:
    """By more than a round, which is more than any misread die accounts for."""
    pairs = enumerate(zip_longest(record.unwound, record.all_inputs))
    parting = next((index for index, (was, now) in pairs if was != now), len(record.unwound))
    return sum(not given.dealt for given in record.unwound[parting:]) > len(record.players)


def _before_unwinding(record: Record) -> Record:
    return record.model_copy(update={"inputs": record.unwound, "unwound": record.all_inputs, "undone": ()})
