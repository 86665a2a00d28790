"""Stories and sayings, which change from one evening to the next. docs/languages.md has the format."""

import itertools
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Any

from pi_companion.narration.phrasebook import load_phrasebook, sentences_of
from pi_companion.rules.catalog import GAMES, package_of


@dataclass(frozen=True)
class Story:
    """It is true of any game, whoever wins."""

    opening: str
    thread: tuple[str, ...]
    ending: str

    @property
    def parts(self) -> tuple[str, ...]:
        return (self.opening, *self.thread, self.ending)


@dataclass(frozen=True)
class Storybook:
    stories: Mapping[str, tuple[Story, ...]]
    """By the bundled board or the game that they are for, or `any-game`."""
    sayings: Mapping[str, tuple[str, ...]]
    """By a name such as `comfort.setback`. Any one of them will do in the place of another."""

    def collection(self, sections: Sequence[str]) -> str:
        """The first of these that has stories."""
        return next((key for key in sections if key in self.stories), "")

    def wordings(self, sections: Sequence[str] | None = None) -> Iterator[str]:
        """In the order that a family comes to them. With `sections`, no other board's stories are given."""
        keys = self.stories if sections is None else [self.collection(sections)]
        stories = ([" ".join(story.parts) for story in self.stories.get(key, ())] for key in keys)
        return filter(None, itertools.chain(*itertools.zip_longest(*self.sayings.values(), *stories)))


@cache
def load_storybook(language: str, game: str) -> Storybook:
    """What all games share, with this one's own. A game need have none."""
    files = [resources.files(__package__) / "storybooks" / f"{language}.toml"]
    if game in GAMES:
        files.append(resources.files(package_of(game)) / f"stories.{language}.toml")
    books, voices = [_read(file) for file in files if file.is_file()], load_phrasebook(language).voices
    return Storybook(
        {
            key: tuple(Story(each["opening"], tuple(each["thread"]), each["ending"]) for each in stories)
            for book in books
            for key, stories in book.get("stories", {}).items()
        },
        {
            f"{who}.{name}": tuple(_said_by(who, each) if who in voices else each for each in wordings)
            for book in books
            for who, sayings in book.get("sayings", {}).items()
            for name, wordings in sayings.items()
        },
    )


def _read(file: Traversable) -> dict[str, Any]:
    return tomllib.loads(file.read_text(encoding="utf-8-sig"))


def _said_by(character: str, wording: str) -> str:
    return " ".join(f"<{character}> {sentence}" for sentence in sentences_of(wording))
