"""experience.json: the rules that each child has had explained, and the games that they have finished."""

import logging
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt

from pi_companion import storage
from pi_companion.errors import NewerFormatError, UnreadableError
from pi_companion.formats.models import Versioned, parse_versioned
from pi_companion.store.pending_writes import PendingWrites

NAME = "experience.json"

log = logging.getLogger(__name__)


class Experience(BaseModel):
    """One child's."""

    model_config = ConfigDict(frozen=True)

    lessons: tuple[str, ...] = ()
    """The phrases whose `first` wording they have heard."""
    games: dict[str, NonNegativeInt] = Field(default_factory=dict)
    """How many of each they have finished."""
    last_game: str = ""
    """The seed of the latest of those, so that a win which is undone and won again counts once."""


class _File(Versioned):
    children: dict[str, Experience] = Field(default_factory=dict)


class ExperienceStore:
    """Losing it costs only an explanation heard again, so no trouble with its file ever stops a game."""

    def __init__(self, home: Path | None) -> None:
        self._path = home / NAME if home else None
        self._writes = PendingWrites("What the children have learnt")
        self.children: Mapping[str, Experience] = {}
        try:
            stored = self._path and storage.read_or_recover(self._path, partial(parse_versioned, _File, NAME))
        except (NewerFormatError, UnreadableError) as error:
            log.warning("%s It is left alone, and rules will be explained afresh.", error)
            self._path = None
        else:
            self.children = stored.children if stored else {}

    def save(self, children: Mapping[str, Experience]) -> None:
        if children == self.children:
            return
        self.children = children
        if self._path:
            data = _File(children=dict(children)).model_dump_json(indent=2).encode()
            self._writes.write(NAME, partial(storage.write_with_spare, self._path, data))

    def catch_up(self, now: float) -> None:
        """Call this often. Every few seconds it tries again to save what the disk refused."""
        self._writes.retry(now)

    def close(self) -> None:
        self._writes.flush()
