"""The pages' words in other languages, in files with lines of `"English" = "translation"`.

A language has a folder here, and a `page.CODE.toml` in each game's. `static/language.js` looks the words up.
What has no translation stays in English.
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from pi_companion.rules.catalog import GAMES, package_of


def files_of(language: str) -> list[Traversable]:
    of_games = (files(package_of(game)) / f"page.{language}.toml" for game in GAMES)
    shared = sorted(Path(__file__).with_name(language).glob("*.toml"))
    return [*shared, *(file for file in of_games if file.is_file())]


@cache
def translations(language: str) -> Mapping[str, str]:
    words: dict[str, str] = {}
    for file in files_of(language):
        words |= tomllib.loads(file.read_text(encoding="utf-8"))
    return words
