"""Every sentence that the companion may say to a family, so that each can be rendered ahead, whole."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from pi_companion.companion.seating import LAMP_COLOURS
from pi_companion.companion.services.milestones import GAMES_TO_CELEBRATE
from pi_companion.cues import Say
from pi_companion.narration.names import name_for
from pi_companion.narration.narrator import Narrator
from pi_companion.narration.phrasebook import (
    BASE_LANGUAGE,
    PLACEHOLDER,
    language_codes,
    load_phrasebook,
    saying_in,
    sentences_of,
)
from pi_companion.narration.storybook import load_storybook
from pi_companion.narration.throw_words import face_in_words, pair_of
from pi_companion.rules.catalog import GAMES
from pi_companion.rules.die import Die
from pi_companion.rules.model import Facts
from pi_companion.rules.track_board import TrackBoard
from pi_companion.shelf.library import Shelf
from pi_companion.shelf.tables import Table
from pi_companion.store.settings import Settings

LONGEST_COUNT = 8
FURTHEST_SPACE = 100


def narrator_for(settings: Settings) -> Narrator:
    narrator = Narrator(load_phrasebook(BASE_LANGUAGE))
    retune(narrator, settings)
    return narrator


def retune(narrator: Narrator, settings: Settings) -> None:
    """Give the narrator the family's language and names."""
    known = settings.language in language_codes()
    narrator.book = load_phrasebook(settings.language if known else BASE_LANGUAGE)
    word = narrator.book.word
    narrator.names = {
        piece: name_for(child.name, child.sounds_like, word("player", piece))
        for piece, child in settings.children.items()
        if child.name
    }
    numbered = enumerate(settings.profiles, start=1)
    names = [name_for(child.name, child.sounds_like, word("nameless", number)) for number, child in numbered]
    narrator.children = {name.written: name for name in (*names, *narrator.names.values())}


def sentences_for(home: Path, settings: Settings) -> list[Say]:
    """The commonest first. Words that can't be known ahead, such as an address, are rendered when needed."""
    narrator, tables = narrator_for(settings), Shelf(home).tables()
    throws = list(dict.fromkeys(throw for table in tables for throw in table.board.die.throws))
    faces = (face for table in tables for face in table.board.die.named_faces)
    highest = max(Die.number(throw) or 0 for throw in throws)
    counts = range(1, max(LONGEST_COUNT, highest) + 1)
    values: dict[str, Sequence[int | str]] = {
        **{table: list(words) for table, words in narrator.book.words.items()},
        **dict.fromkeys(("count", "needed"), counts),
        **dict.fromkeys(("left", "times"), range(1, LONGEST_COUNT + 1)),
        **dict.fromkeys(("player", "other"), tuple(dict.fromkeys([*LAMP_COLOURS, *settings.children]))),
        "roll": range(1, highest + 1),
        "shown": [face_in_words(narrator.book, face) for face in dict.fromkeys(faces)],
        "extra": (1, 2),
        "games": range(GAMES_TO_CELEBRATE, 10 * GAMES_TO_CELEBRATE + 1, GAMES_TO_CELEBRATE),
        "colour": list(
            dict.fromkeys(colour for table in tables for colour in getattr(table.board, "colours", ()))
        ),
        "name": [table.name for table in tables if not table.printed],
        "child": [child.name for child in settings.profiles],
        "line": [line for table in tables for line in getattr(table.board, "lines", {}).values()],
    }
    templates = [
        (part, key.partition(".")[0])
        for key, phrase in narrator.book.phrases.items()
        for wording in phrase.wordings
        for part in sentences_of(wording)
        if not saying_in(part)
    ]
    storybooks = (load_storybook(narrator.book.language, game) for game in GAMES)
    templates += [
        (part, "") for book in storybooks for each in book.wordings() for part in sentences_of(each)
    ]
    templates.sort(key=lambda each: any(rare in each[0] for rare in ("{space", "{distance", "{times")))
    pairs = [pair_of(throw) for throw in throws if "+" in throw]
    says = (
        narrator.sentence(template, facts)
        for template, owner in dict.fromkeys(templates)
        for facts in (
            pairs if "{second" in template else _fillings(template, values | _spaces(tables, owner))
        )
    )
    return list(dict.fromkeys(says))


def _spaces(tables: Sequence[Table], owner: str) -> dict[str, Sequence[int | str]]:
    """Only a track's spaces are named by number, and a game's own words need only those of its own boards."""
    tracks = [table.board for table in tables if isinstance(table.board, TrackBoard)]
    own = [board for board in tracks if board.game == owner] or tracks
    longest = min(max(board.length for board in own), FURTHEST_SPACE)
    return {"space": range(longest + 1), "distance": range(1, longest + 1)}


def _fillings(template: str, values: Mapping[str, Sequence[int | str]]) -> Iterator[Facts]:
    tables = {fact: form if form in values else fact for fact, form in PLACEHOLDER.findall(template)}
    choices = [values.get(fact) or values.get(table, ()) for fact, table in tables.items()]
    for choice in itertools.product(*choices):
        yield dict(zip(tables, choice, strict=True))
