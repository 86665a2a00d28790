"""TOML as editors save it and people type it, and TOML as we write it."""

import json
import re
import tomllib
from collections.abc import Mapping

from pi_companion.rules.board_sheet import BoardError
from pi_companion.rules.spelling import quoted
from pi_companion.store.typed_text import plain_text

MAX_BYTES = 1_000_000

_CURLY_QUOTES = re.compile("[\u201c\u201d\u201e]|(?<!\\w)[\u2018\u2019]|[\u2018\u2019](?!\\w)")
_BARE_WORDS = re.compile(r"""([\w "-]++=)\s*+([^\s"'\[{#=][^"\[\]{}#=\\]*+)(#.*)?""")
_FREE_TEXT = re.compile(r'"?(name|say)"? *=', re.IGNORECASE)
_PLAINLY_A_COMMENT = re.compile(r"[^#]*\s#+(\s++\D.*)?")
_BARE_LIST = re.compile(r"""([\w -]++=)\s*+\[([^"'\[\]{}#=\\]++)\]\s*+(#.*)?""")
_BARE_THROW = re.compile(r"""(?<![\w"'])[0-9]++ *+\+ *+[0-9]++(?= *+=)""")
_MAX_MENDED_LINES = 5000
# The parser takes minutes over a name of very many parts, and Python won't print a huge number.
_ABSURD = re.compile(r"""(?:\. *+[\w"'-]++ *+){30}|0[xob][0-9a-fA-F_]{1000}""")


def decode(data: bytes | str) -> str:
    """The text of a file from any common editor, with plain line ends and spaces."""
    size = len(data) if isinstance(data, bytes) else len(data.encode(errors="replace"))
    if size > MAX_BYTES:
        raise BoardError("the file is larger than 1 MB, which is the limit for a board.")
    try:
        return plain_text(data)
    except ValueError as mistake:
        raise BoardError("{mistake}.", mistake=mistake) from None


def load(text: str) -> dict[str, object]:
    """Parse TOML. Where that fails, forgive curly quotes, missing quotes and a Markdown fence."""
    if _ABSURD.search(text):
        raise BoardError("the file holds a number or a dotted name far too long for a board.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        lines = text.split("\n")
    lines[:_MAX_MENDED_LINES] = map(_mend, lines[:_MAX_MENDED_LINES])
    try:
        return tomllib.loads("\n".join(lines) + "\n")
    except (ValueError, RecursionError) as error:
        raise BoardError(_complaint(str(error), lines)) from None


def _mend(line: str) -> str:
    if line.startswith("```"):
        return ""
    try:
        tomllib.loads(line)
    except (ValueError, RecursionError):
        line = _CURLY_QUOTES.sub('"', line)
        line = _BARE_THROW.sub(r'"\g<0>"', line)
        if bare := _BARE_LIST.fullmatch(line.strip()):
            return f"{bare[1]} {dump([item.strip() for item in bare[2].split(',') if item.strip()])}"
        if bare := _BARE_WORDS.fullmatch(line.strip()):
            if bare[3] and _FREE_TEXT.match(bare[0]) and not _PLAINLY_A_COMMENT.fullmatch(bare[0]):
                raise BoardError(
                    "in {bare}, the # would begin a comment. Put the words in quotes.", bare=quoted(bare[0])
                ) from None
            return f'{bare[1]} "{bare[2].strip()}"'
    return line


def _complaint(error: str, lines: list[str]) -> str:
    place = re.search(r"at line (\d+)", error)
    if not place:
        return "the file can't be read to its end. Look for a quote or a bracket that is never closed."
    number = int(place[1])
    line = f"line {number} ({quoted(lines[number - 1].strip())})"
    if "overwrite" in error or "twice" in error:
        return f"{line} gives something that is already given."
    return f"{line} can't be read: {error[: place.start()].rstrip(' (').lower()[:80]}."


def _key(key: str) -> str:
    return key if key.isascii() and key.isalnum() else dump(key)


def dump_lines(table: Mapping[str, object]) -> list[str]:
    return [f"{_key(key)} = {dump(item)}" for key, item in table.items()]


def dump(value: object) -> str:
    """One value as TOML."""
    if isinstance(value, dict):
        return "{ " + ", ".join(dump_lines(value)) + " }"
    # Numbers, truth values, lists and printable strings are written alike in JSON and TOML.
    return json.dumps(value, ensure_ascii=False)
