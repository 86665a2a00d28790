"""What a child is called, in writing and aloud."""

import unicodedata
from dataclasses import dataclass


@dataclass(frozen=True)
class Name:
    written: str
    sounds_like: str = ""


def can_be_spoken(name: str) -> bool:
    """Whether our voices can say it. They know only Latin letters, and spell out or skip any others."""
    plain = unicodedata.normalize("NFKC", name)
    # Modifier letters, such as a Hawaiian glottal stop, belong to no script.
    letters = [each for each in plain if each.isalpha() and unicodedata.category(each) != "Lm"]
    if not letters:
        return any(each.isdecimal() and each.isascii() for each in plain)
    return all(unicodedata.name(letter, "").startswith("LATIN ") for letter in letters)


def name_for(written: str, sounds_like: str, or_else: str) -> Name:
    """It is always shown as written. One that can't be said is replaced, aloud, by `or_else`."""
    if can_be_spoken(sounds_like):
        return Name(written, sounds_like)
    return Name(written, "" if can_be_spoken(written) else or_else)
