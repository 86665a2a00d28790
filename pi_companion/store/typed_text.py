"""Files that people type, as their editors save them. Each fault is a ValueError that ends a sentence."""

import json
import re
from collections.abc import Iterable
from functools import partial
from typing import Any

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_ODD_SPACES = str.maketrans(
    {**dict.fromkeys("\xa0\u2009\u202f\u3000", " "), **dict.fromkeys("\ufeff\u200b\x1a")}
)
_FENCE = re.compile(r"^```.*", re.MULTILINE)
_CURLY_QUOTES = re.compile("[\u201c\u201d\u201e]")
_GARBLED_WORD = re.compile(
    r"(?<![A-Za-z\x80-\uffff])(?=(?:[\x80-\uffff]*?[À-ÿ]){2})[\x80-\uffff]++(?![A-Za-z])"
)
"""Two accented letters in a word with no plain one, which is what Windows-1252 makes of another script."""
_NOT_TEXT = "it is not a plain text file. Save it as plain text (UTF-8)"


class GarbledError(ValueError):
    """It is text, but in an encoding that isn't read."""


def plain_text(data: bytes | str) -> str:
    """The text, with plain line ends and spaces, and without the fence that it was copied from."""
    text = data if isinstance(data, str) else _decode(data)
    if re.search(r"[\0\ud800-\udfff]|\A\{\\rtf", text):
        raise ValueError(_NOT_TEXT)
    return _FENCE.sub("", re.sub(r"\r++\n?", "\n", text).translate(_ODD_SPACES))


def _decode(data: bytes) -> str:
    import chardet  # Slow enough to delay the first word, and most starts read no typed file.

    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    if encoding is None:
        raise ValueError(_NOT_TEXT)
    text = data.decode(encoding, "replace")
    if encoding.endswith("1252") and (word := _GARBLED_WORD.search(text)):
        line = text.count("\n", 0, word.start()) + 1
        raise GarbledError(f'line {line} reads "{word[0][:20]}", so its encoding is wrong. Save it as UTF-8')
    return text


def typed_json(text: str, *, fold_keys: bool = True) -> Any:
    """JSON, or JSON5 with its comments and trailing commas. Folded keys are trimmed and in small letters."""
    if '"' not in text:
        text = _CURLY_QUOTES.sub('"', text)
    as_object = partial(_without_repeats, fold_keys)
    try:
        try:
            return json.loads(text, object_pairs_hook=as_object)  # A thousand times quicker than json5.
        except json.JSONDecodeError:
            import json5

            return json5.loads(text, object_pairs_hook=as_object)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    except ValueError as mistake:
        raise ValueError(str(mistake).replace("<string>:", "line ")) from None


def _without_repeats(fold_keys: bool, pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if (name := key.strip().lower() if fold_keys else key) in fields:
            raise ValueError(f'"{name}" is given twice')
        fields[name] = value
    return fields
