"""A language as data: reading a phrasebook and filling in its wordings. docs/languages.md has the format."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import resources
from typing import Any

from pi_companion.cues import Flourish, Timbre
from pi_companion.errors import UserError
from pi_companion.rules.catalog import GAME_FOLDERS, GAMES
from pi_companion.rules.model import Facts
from pi_companion.store.versions import check_version

BASE_LANGUAGE = "en"
VERSION = 1
PLURAL_ORDER = ("zero", "one", "two", "few", "many", "other")
PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]+))?\}")
_SENTENCE_END = re.compile(r"(?<=[.!?\]])\s+")
_SAYING = re.compile(r"\[(\S+)\]")
_SPEAKER = re.compile(r"<([^<>]+)> ")
_SHELF = resources.files(__package__) / "phrasebooks"


@dataclass(frozen=True)
class Phrase:
    """The ways to say one thing, and what goes with it."""

    say: tuple[str, ...]
    brief: tuple[str, ...] | None = None
    """For a child who knows the game. Empty leaves only the sound."""
    mine: tuple[str, ...] | None = None
    """For when it happens to the companion's own piece."""
    sound: str = ""
    light: Flourish | None = None
    keep: bool = False
    """Somebody must act on it, so it is never dropped as stale."""
    first: str | None = None
    """For the first time that a child meets it: it explains the rule, or how to answer."""
    landmark: bool = False
    """A move that is told only by its count, so whatever it ends on is named after it."""
    family: str = ""
    """The book's `family` sentences that stand in for it, once the family has recorded one."""
    shared: bool = False
    """What one child hears of it, the whole table has heard."""
    fades: int = 0
    """After so many hearings in one game it is brief, however young or new the child."""

    @property
    def wordings(self) -> tuple[str, ...]:
        return (*self.say, *(self.brief or ()), *(self.mine or ()), *filter(None, [self.first]))


@dataclass(frozen=True)
class Phrasebook:
    language: str
    name: str
    voice: str
    espeak: str
    numbers: tuple[str, ...]
    words: Mapping[str, Mapping[str, str]]
    phrases: Mapping[str, Phrase]
    buttons: Mapping[str, str] = field(default_factory=dict)
    """For each button, a pattern that is found in any sentence that names it."""
    family: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each event that matters most, the sentence to record, and then its earlier wordings."""
    drawn: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For a bundled board, the landmark that is drawn on a space, by its number or its kind."""

    voices: Mapping[str, Timbre] = field(default_factory=dict)
    """How each character speaks."""

    @cached_property
    def family_game(self) -> Mapping[str, str]:
        """The game of each `family` event that no other has."""
        sections: dict[str, set[str]] = {}
        for key, phrase in self.phrases.items():
            sections.setdefault(phrase.family, set()).add(key.partition(".")[0])
        return {event: game for event, (game, *others) in sections.items() if game in GAMES and not others}

    def buttons_named(self, sentence: str) -> list[str]:
        return [button for button, pattern in self.buttons.items() if re.search(pattern, sentence)]

    def word(self, table: str, value: int | str) -> str:
        """The language's word for a value. What it has no word for stands as it is."""
        words = self.words.get(table, {})
        if str(value) in words:
            return words[str(value)]
        plain = self.numbers[value] if isinstance(value, int) and 0 <= value < len(self.numbers) else value
        return words.get("other", "#").replace("#", str(plain))

    def key_for(self, game: str, name: str) -> str:
        """A game's own phrase, or else the one that all games share."""
        return f"{game}.{name}" if f"{game}.{name}" in self.phrases else f"any-game.{name}"

    def fill(self, sentence: str, facts: Facts, names: Mapping[str, str]) -> str:
        """Put facts into one sentence. `names` are taken as they are, ahead of any fact."""

        def replacement(found: re.Match[str]) -> str:
            fact, form = found.groups()
            if fact in names and not form:
                return names[fact]
            if form and "|" in form:
                return self._plural(int(facts[fact]), form.split("|"))
            return self.word(form or fact, facts[fact])

        text = PLACEHOLDER.sub(replacement, sentence)
        return text[:1].upper() + text[1:]

    def _plural(self, count: int, forms: list[str]) -> str:
        chosen = forms[min(self._plural_position(count), len(forms) - 1)]
        return chosen.replace("#", self.word("", count))

    @cached_property
    def _plural_position(self) -> Callable[[int], int]:
        from babel import Locale  # Slow to import, and the first words of the day have no plural.

        rule = Locale.parse(self.language).plural_form
        order = [category for category in PLURAL_ORDER if category in {*rule.tags, "other"}]
        return lambda count: order.index(rule(count))


def sentences_of(wording: str) -> list[str]:
    return _SENTENCE_END.split(wording.strip())


def facts_in(wording: str) -> set[str]:
    return {fact for fact, _ in PLACEHOLDER.findall(wording)}


def saying_in(sentence: str) -> str | None:
    """`[fox.greets]` stands for the next of the storybook's sayings of that name."""
    found = _SAYING.fullmatch(sentence)
    return found[1] if found else None


def speaker_of(sentence: str) -> tuple[str, str]:
    """`<fox> Hello!` as who speaks and what is said. The companion's own sentences have no such tag."""
    tag = _SPEAKER.match(sentence)
    return (tag[1], sentence[tag.end() :]) if tag else ("", sentence)


def _wordings(value: str | list[str] | None) -> tuple[str, ...] | None:
    if value is None:
        return None
    return (value,) if isinstance(value, str) else tuple(value)


def _phrase(entry: Any, base: Phrase | None) -> Phrase:
    fields = entry if isinstance(entry, dict) else {"say": entry}
    staging = base or Phrase(())
    return Phrase(
        say=_wordings(fields.get("say")) or (),
        brief=_wordings(fields.get("brief")),
        mine=_wordings(fields.get("mine")),
        sound=fields.get("sound", staging.sound),
        light=fields.get("light", staging.light),
        keep=fields.get("keep", staging.keep),
        first=fields.get("first"),
        landmark=fields.get("landmark", staging.landmark),
        family=fields.get("family", staging.family),
        shared=fields.get("shared", staging.shared),
        fades=fields.get("fades", staging.fades),
    )


def language_codes() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in _SHELF.iterdir() if file.name.endswith(".toml"))


def _games_words(language: str) -> Iterator[dict[str, Any]]:
    """Each game's phrasebook. One that has yet to be translated is in English."""
    for folder in (each for each in sorted(GAME_FOLDERS.iterdir(), key=str) if (each / "rules.py").is_file()):
        files = (folder / f"{code}.toml" for code in (language, BASE_LANGUAGE))
        yield tomllib.loads(next(file for file in files if file.is_file()).read_text(encoding="utf-8-sig"))


@cache
def load_phrasebook(language: str) -> Phrasebook:
    """A language's phrasebook. Sounds, lights and pictures that it doesn't name are the English one's."""
    if language not in language_codes():
        raise UserError(
            "There is no phrasebook for {language}. There are: {listed}.",
            language=repr(language),
            listed=", ".join(language_codes()),
        )
    book = tomllib.loads((_SHELF / f"{language}.toml").read_text(encoding="utf-8-sig"))
    check_version(book.pop("version"), VERSION, f"The phrasebook for {language!r}")
    about, words = book.pop("language"), book.pop("words")
    family = {event: tuple(sentences) for event, sentences in book.pop("family", {}).items()}
    voices: dict[str, Timbre] = {}
    for own in _games_words(language):
        voices |= {who: Timbre(**timbre) for who, timbre in own.pop("voices", {}).items()}
        for event, sentences in own.pop("family", {}).items():
            family[event] = (*family.get(event, ()), *sentences)
        for section, entries in own.items():
            book[section] = book.get(section, {}) | entries
    for section in book.values():  # A game keeps its own words beside its phrases.
        for table, own in section.pop("words", {}).items():
            words[table] = words.get(table, {}) | own
    drawn = {key: section.pop("drawn") for key, section in book.items() if "drawn" in section}
    english = None if language == BASE_LANGUAGE else load_phrasebook(BASE_LANGUAGE)
    base = english.phrases if english else {}
    phrases = {
        f"{section}.{key}": _phrase(entry, base.get(f"{section}.{key}"))
        for section, entries in book.items()
        for key, entry in entries.items()
    }
    numbers = tuple(about["numbers"])
    return Phrasebook(
        language,
        about["name"],
        about["voice"],
        about["espeak"],
        numbers,
        words,
        phrases,
        about.get("buttons", {}),
        family,
        english.drawn if english else drawn,
        english.voices if english else voices,
    )
