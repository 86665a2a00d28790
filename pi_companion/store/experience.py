"""experience.json: the rules that each child has heard, the games they have finished and their last piece."""

import logging
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt

from pi_companion.errors import NewerFormatError, UnreadableError
from pi_companion.store import files
from pi_companion.store.pending_writes import PendingWrites
from pi_companion.store.settings import Child
from pi_companion.store.versioned_json import Versioned, parse_versioned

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


class Seating(BaseModel):
    """Who has which piece, as the children last answered."""

    names: dict[str, str] = Field(default_factory=dict)
    family: str = ""
    """A digest of the saved profiles that it goes with."""


class _File(Versioned):
    children: dict[str, Experience] = Field(default_factory=dict)
    seating: Seating = Field(default_factory=Seating)


def key_of(child: Child) -> str:
    """What a child with a name is kept under."""
    return f"name:{child.name.casefold()}"


class ExperienceStore:
    """Losing it costs only an explanation heard again, so no trouble with its file ever stops a game."""

    def __init__(self, home: Path | None) -> None:
        self._path = home / NAME if home else None
        self._writes = PendingWrites("What the children have learnt")
        self.children: Mapping[str, Experience] = {}
        self.seating = Seating()
        try:
            stored = self._path and files.read_or_recover(self._path, partial(parse_versioned, _File, NAME))
        except (NewerFormatError, UnreadableError) as error:
            log.warning("%s It is left alone, and rules will be explained afresh.", error)
            self._path = None
        else:
            if stored:
                self.children, self.seating = stored.children, stored.seating

    def save(self, children: Mapping[str, Experience]) -> None:
        if children != self.children:
            self.children = children
            self._write()

    def remember(self, seating: Seating) -> None:
        if seating != self.seating:
            self.seating = seating
            self._write()

    def follow_names(self, before: Iterable[Child], after: Iterable[Child]) -> None:
        """If one change puts a name in the place of another, it is the same child, respelt."""
        old, new = set(map(key_of, before)), set(map(key_of, after))
        if len(old - new) == len(new - old) == 1:
            (was,), (now,) = old - new, new - old
            self.save(
                {now if key == was else key: known for key, known in self.children.items() if key != now}
            )

    def catch_up(self, now: float) -> None:
        """Call this often. Every few seconds it tries again to save what the disk refused."""
        self._writes.retry(now)

    def close(self) -> None:
        self._writes.flush()

    def _write(self) -> None:
        if self._path:
            data = (
                _File(children=dict(self.children), seating=self.seating).model_dump_json(indent=2).encode()
            )
            self._writes.write(NAME, partial(files.write_with_spare, self._path, data))
