"""The pages' words in other languages: a folder each, of files with lines of `"English" = "translation"`.

`static/language.js` looks them up. What has no translation stays in English.
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path


@cache
def translations(language: str) -> Mapping[str, str]:
    words: dict[str, str] = {}
    for file in sorted(Path(__file__).with_name(language).glob("*.toml")):
        words |= tomllib.loads(file.read_text(encoding="utf-8"))
    return words
