"""Nothing that the page can show is left in English. What is missing goes in pi_companion/web/languages/."""

import ast
import html
import re
import tomllib
from pathlib import Path
from typing import get_args

import pytest

import pi_companion
from pi_companion.narration.phrasebook import BASE_LANGUAGE, language_codes
from pi_companion.rules.catalog import GAMES, TRACKS, new_game
from pi_companion.shelf.boxes import box_of
from pi_companion.shelf.library import Shelf
from pi_companion.speech.voices import OFFERED
from pi_companion.store.settings import settings_form
from pi_companion.web.draft_folder import Piece
from pi_companion.web.languages import files_of, translations

PACKAGE = Path(pi_companion.__file__).parent
STATIC = PACKAGE / "web" / "static"
LANGUAGES = [code for code in language_codes() if code != BASE_LANGUAGE]
PLACEHOLDER = re.compile(r"\{[^}]*\}")
SENTENCE = re.compile(r"[A-Z].* .*[.?]")
SPEAK_TO_PARENTS = [
    "web/draft_*.py",
    "web/replies.py",
    "web/auth/guard.py",
    "web/auth/pairing*.py",
    "web/*/routes.py",
    "web/routes/*.py",
    "web/ways_to_teach.py",
    "games/*/teaching.py",
    "shelf/*.py",
    "card/*.py",
    "vision/teaching/aim.py",
    "vision/teaching/die_faces.py",
    "vision/teaching/lessons.py",
    "vision/teaching/tracing/*.py",
]


def capitalised(text):
    return text[:1].upper() + text[1:]


def plain(key):
    return key.replace("-", " ")


def scripts():
    for file in STATIC.rglob("*.js"):
        yield re.sub(r"(?ms)^\s*//.*?$| // .*?$|/\*\*.*?\*/", "", file.read_text("utf-8"))


def page_words():
    for script in scripts():
        yield from re.findall(r'\bt\(\s*"([^"]+)"', script)
    for file in STATIC.rglob("*.html"):
        markup = file.read_text("utf-8")
        yield from (html.unescape(text).strip() for text in re.findall(r"\sdata-t\b[^>]*>([^<]+)", markup))
        yield from re.findall(r'aria-label="([^"]+)"', markup)


def declared_words(home):
    yield from (*get_args(Piece), *OFFERED.values())
    for setting in settings_form():
        yield from (setting["card"], setting["label"], setting["hint"], *setting["choices"].values())
    for table in Shelf(home).tables():
        yield table.name
        game = new_game(table.board, ["red", "blue"])
        for name in {piece.name for piece in game.start().state.places}:
            yield table.board.pieces_in_words(name).wording
            yield from (table.board.place_in_words(name, place).wording for place in table.board.route(name))
        yield from table.board.die.faces_to_show if table.board.lies_loose else ()
        for value in game.summary(game.start().state).values():
            yield from (
                (word for word in value.values() if isinstance(word, str)) if isinstance(value, dict) else ()
            )
    for game in GAMES.values():
        yield from (game.title, game.blurb, *map(plain, game.house_rules), *game.house_rule_hints.values())
        yield from game.board_hints.values()
        box = box_of(game.key)
        yield from (box.name, box.hint, box.board_name, *box.advice.values())
        yield from (words for space in box.spaces for words in (space.label, space.ask))
        for question in game.questions.values():
            yield from map(plain, question.buttons.values())
    for track in TRACKS.values():
        for mark in track.marks():
            yield from (mark.label or plain(mark.key), mark.hint, mark.unit)
        for option in track.options:
            yield from (option.label, *option.choices.values())


def strings_in(node):
    """Its strings, with `{}` for what is filled in, and without its docstrings."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from strings_in(child)


def trees(*patterns):
    return [ast.parse(file.read_text("utf-8")) for pattern in patterns for file in PACKAGE.glob(pattern)]


def messages():
    found = (text for tree in trees(*SPEAK_TO_PARENTS) for text in strings_in(tree))
    return (text for text in found if SENTENCE.fullmatch(text))


def button_meanings():
    for file in (PACKAGE / "companion").rglob("*.py"):
        found = re.findall(r'"(?:left|middle|right|go)"(?::|\] =) "([a-z][a-z-]*)"', file.read_text("utf-8"))
        yield from map(plain, found)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_word_of_the_pages_is_translated(language, home):
    known = translations(language)
    wanted = {*page_words(), *declared_words(home), *button_meanings()} - {""}
    assert len(wanted) > 200
    assert sorted(text for text in wanted if text not in known and capitalised(text) not in known) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_refusal_is_translated(language):
    known, wanted = set(translations(language)), set(messages())
    assert len(wanted) > 50
    assert sorted(wanted - known) == []


def test_no_script_shows_words_without_translating_them():
    prose = re.compile(
        r'(?<!\bt\()(?<!\bt\(\n)["`]([A-Z][a-z\']*[ ,][^"`\n]*[a-z][^"`\n]*|[A-Z][a-z]+[.!?…]?)["`]'
    )
    names_in_code = {"Enter", "Escape", "Error"}
    flattened = (re.sub(r"\bt\(\s+", "t(", script) for script in scripts())
    assert {text for script in flattened for text in prose.findall(script)} - names_in_code == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_translation_keeps_its_placeholders_and_is_given_once(language):
    for words in (tomllib.loads(file.read_text("utf-8")) for file in files_of(language)):
        for english, translation in words.items():
            assert set(PLACEHOLDER.findall(translation)) == set(PLACEHOLDER.findall(english)), english
            assert translations(language)[english] == translation, english
