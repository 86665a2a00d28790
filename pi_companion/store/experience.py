"""experience.json: what each child has heard and played, and which stories the family has had."""

import logging
import math
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt

from pi_companion.errors import NewerFormatError, UnreadableError
from pi_companion.store import files
from pi_companion.store.pending_writes import PendingWrites
from pi_companion.store.settings import Child
from pi_companion.store.versioned_json import Versioned, parse_versioned

NAME = "experience.json"
WON, LOST, NEITHER = "w", "l", "-"
SECONDS_BETWEEN_TALLIES = 10.0

log = logging.getLogger(__name__)


class Memory(BaseModel):
    """Something that happened in a game, as a phrase's name and its facts."""

    phrase: str
    facts: dict[str, int | str]


class Experience(BaseModel):
    """One child's."""

    model_config = ConfigDict(frozen=True)

    lessons: tuple[str, ...] = ()
    """The phrases whose `first` wording they have heard."""
    games: dict[str, NonNegativeInt] = Field(default_factory=dict)
    """How many of each they have finished."""
    last_game: str = ""
    """The seed of the latest of those, so that a win which is undone and won again counts once."""
    results: str = ""
    """A letter for each game. Version 1 kept none, so the earliest may be missing."""
    last_time: dict[str, Memory] = Field(default_factory=dict)
    """From their latest game on each board."""


class Seating(BaseModel):
    """Who has which piece, as the children last answered."""

    names: dict[str, str] = Field(default_factory=dict)
    family: str = ""
    """A digest of the saved profiles that it goes with."""


class _File(Versioned):
    version: PositiveInt = 2
    children: dict[str, Experience] = Field(default_factory=dict)
    seating: Seating = Field(default_factory=Seating)
    told: dict[str, NonNegativeInt] = Field(default_factory=dict)
    story_of: str = ""


def key_of(child: Child) -> str:
    """What a child with a name is kept under."""
    return f"name:{child.name.casefold()}"


class ExperienceStore:
    """Losing it costs only words heard again, so no trouble with its file ever stops a game."""

    def __init__(self, home: Path | None) -> None:
        self._path = home / NAME if home else None
        self._writes = PendingWrites("What the children have learnt")
        self.children: Mapping[str, Experience] = {}
        self.seating = Seating()
        self.told: Mapping[str, int] = {}
        """How many the family has had from each of the storybook's lists."""
        self.story_of = ""
        """The seed of the game that the latest story was begun in."""
        self._is_tally_saved, self._tallied_at = True, -math.inf
        try:
            stored = self._path and files.read_or_recover(self._path, partial(parse_versioned, _File, NAME))
        except (NewerFormatError, UnreadableError) as error:
            log.warning("%s It is left alone, and rules will be explained afresh.", error)
            self._path = None
        else:
            if stored:
                self.children, self.seating = stored.children, stored.seating
                self.told, self.story_of = stored.told, stored.story_of

    def save(self, children: Mapping[str, Experience]) -> None:
        if children != self.children:
            self.children = children
            self._write()

    def remember(self, seating: Seating) -> None:
        if seating != self.seating:
            self.seating = seating
            self._write()

    def tally(self, name: str) -> None:
        """It is saved a little later, so that no sentence waits for the disk."""
        self.told, self._is_tally_saved = {**self.told, name: self.told.get(name, 0) + 1}, False

    def note_story_of(self, seed: str) -> None:
        self.story_of, self._is_tally_saved = seed, False

    def forget(self, child: Child | None) -> None:
        """All that is kept of one child's games, or else of everybody's."""
        if child is None:
            self.children, self.told, self.story_of = {}, {}, ""
            self._write()
        else:
            self.save({key: known for key, known in self.children.items() if key != key_of(child)})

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
        if not self._is_tally_saved and now >= self._tallied_at + SECONDS_BETWEEN_TALLIES:
            self._tallied_at = now
            self._write()

    def close(self) -> None:
        if not self._is_tally_saved:
            self._write()
        self._writes.flush()

    def _write(self) -> None:
        self._is_tally_saved = True
        if self._path:
            whole = _File(
                children=dict(self.children),
                seating=self.seating,
                told=dict(self.told),
                story_of=self.story_of,
            )
            data = whole.model_dump_json(indent=2).encode()
            self._writes.write(NAME, partial(files.write_with_spare, self._path, data))
