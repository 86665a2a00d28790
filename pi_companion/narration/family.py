"""The few lines that are worth recording in the family's own voices, as each is then heard every time."""

import itertools
from collections.abc import Iterator, Mapping, Sequence

from pi_companion.narration.narrator import HIGHEST_NOTE, Narrator
from pi_companion.narration.phrasebook import facts_in
from pi_companion.rules.die import PIPS


def lines_to_record(narrator: Narrator, pieces: Sequence[str]) -> list[str]:
    """About twenty, the most often heard first."""
    values: dict[str, Sequence[int | str]] = {"player": pieces, "count": range(1, len(PIPS) + 1)}
    offered = (sentences[0] for sentences in narrator.book.family.values())
    return list(dict.fromkeys(text for template in offered for text in _texts(narrator, template, values)))


def is_family_line(narrator: Narrator, pieces: Sequence[str], text: str) -> bool:
    """Whether a recording of this is used for its event every time. Earlier wordings count too."""
    words = {table: list(words) for table, words in narrator.book.words.items()}
    values: dict[str, Sequence[int | str]] = {**words, "player": pieces, "count": range(1, HIGHEST_NOTE + 1)}
    templates = itertools.chain(*narrator.book.family.values())
    return any(text in _texts(narrator, template, values) for template in templates)


def _texts(narrator: Narrator, template: str, values: Mapping[str, Sequence[int | str]]) -> Iterator[str]:
    facts = sorted(facts_in(template))
    for choice in itertools.product(*(values[fact] for fact in facts)):
        yield narrator.sentence(template, dict(zip(facts, choice, strict=True))).text
