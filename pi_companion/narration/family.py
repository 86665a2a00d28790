"""The few lines that are worth recording in the family's own voices, as each is then heard every time."""

import itertools
from collections.abc import Iterator, Mapping, Sequence

from pi_companion.narration.narrator import HIGHEST_NOTE, Narrator
from pi_companion.narration.phrasebook import facts_in
from pi_companion.rules.die import PIPS


def lines_to_record(narrator: Narrator, pieces: Sequence[str], game: str | None = None) -> list[str]:
    """About twenty that any game may say, the most often heard first. Or the few that only this one does."""
    book, values = narrator.book, _values(narrator, pieces, len(PIPS))
    offered = (
        sentences[0] for event, sentences in book.family.items() if book.family_game.get(event) == game
    )
    lines = dict.fromkeys(text for template in offered for text in _texts(narrator, template, values))
    shared = lines_to_record(narrator, pieces) if game else ()
    return [text for text in lines if text not in shared]


def is_family_line(narrator: Narrator, pieces: Sequence[str], text: str) -> bool:
    """Whether a recording of this is used for its event every time. Earlier wordings count too."""
    values = _values(narrator, pieces, HIGHEST_NOTE)
    templates = itertools.chain(*narrator.book.family.values())
    return any(text in _texts(narrator, template, values) for template in templates)


def _values(narrator: Narrator, pieces: Sequence[str], highest: int) -> dict[str, Sequence[int | str]]:
    words = {table: list(words) for table, words in narrator.book.words.items()}
    return {**words, "player": pieces, "count": range(1, highest + 1)}


def _texts(narrator: Narrator, template: str, values: Mapping[str, Sequence[int | str]]) -> Iterator[str]:
    facts = sorted(facts_in(template))
    for choice in itertools.product(*(values[fact] for fact in facts)):
        yield narrator.sentence(template, dict(zip(facts, choice, strict=True))).text
