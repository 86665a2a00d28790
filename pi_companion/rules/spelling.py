"""Reading words as people type them, and naming them in messages."""

import difflib
import re
import unicodedata
from collections.abc import Collection

from pi_companion.errors import Message

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_LONGEST_QUOTE = 40


def plain(value: object) -> str:
    """The text in lower case, with ordinary dashes and single spaces."""
    return " ".join(unicodedata.normalize("NFKC", str(value)).translate(_DASHES).casefold().split())


def keyword(value: object) -> str:
    """`Step on`, `step_on` and `STEP-ON` are all `step-on`."""
    return re.sub(r"[ _-]+", "-", re.sub("['\u2019]", "", plain(value)))


def whole_number(value: object) -> int | None:
    """The number in `3`, `3.0` or `" + 3"`, or None where there isn't one."""
    found = re.fullmatch(r"([+-]?) ?([0-9]{1,18})(?:\.0+)?", plain(value))
    return int(found[1] + found[2]) if found else None


def quoted(value: object) -> str:
    """Somebody's text, made short and printable."""
    text = "".join(letter if letter.isprintable() else "?" for letter in str(value)[: _LONGEST_QUOTE + 1])
    return f'"{text[:_LONGEST_QUOTE]}..."' if len(text) > _LONGEST_QUOTE else f'"{text}"'


def either(words: Collection[str]) -> str:
    """`a, b or c`."""
    *others, last = words
    return Message("{one} or {other}", one=", ".join(others), other=last) if others else last


def suggestion(value: object, known: Collection[str]) -> str:
    """A sentence that offers the nearest known word, or else all of them."""
    nearest = difflib.get_close_matches(keyword(value)[:_LONGEST_QUOTE], known, n=1)
    if nearest:
        return Message('Did you mean "{word}"?', word=nearest[0])
    return Message("Use {choices}.", choices=either(known))
