"""Nothing that the virtual table shows is left in English. What is missing goes in web/languages/."""

import re
from pathlib import Path

import pytest

from pi_companion.boards import BUNDLED, bundled_board, load_board
from pi_companion.boards.board_file import parse_board
from pi_companion.games.deep_dark_wood.rules import PICTURES
from pi_companion.kit.catalog import kit_for
from pi_companion.rules.catalog import GAMES
from pi_companion.web.languages import translations
from tests.web import test_languages as pages

STATIC = pages.PACKAGE / "virtual" / "static"
EXAMPLES = Path(__file__).parents[2] / "calibration"
THE_OTHER_RULES = 'game = "race"\nlength = 9\nfinish = "exact"\ncrowd = "start"\n[spaces]\n4 = "to 0"'


@pytest.fixture(autouse=True)
def this_page(monkeypatch):
    monkeypatch.setattr(pages, "STATIC", STATIC)


def words_about_things():
    """The scripts name no game's things, but put them into wordings that are translated whole."""
    questions = [question for game in GAMES.values() for question in game.questions.values()]
    covers = {question.hidden_under for question in questions} - {""}
    yield from (*covers, *PICTURES, *(words for asked in questions for words in asked.captions.values()))
    for script in pages.scripts():
        for wording, kind in re.findall(r"\bt\(`([^`]*\$\{(\w+)\}[^`]*)`", script):
            things = ["sword"] if kind in ("item", "piece") else covers
            yield from (wording.replace(f"${{{kind}}}", thing) for thing in things)


def words_of_the_rules():
    boards = [*map(bundled_board, BUNDLED), *map(load_board, EXAMPLES.glob("*.toml"))]
    for rule in (
        rule for board in (*boards, parse_board(THE_OTHER_RULES)) for rule in kit_for(board).rules()
    ):
        yield from (rule.heading, *(sentence.wording for sentence in rule.sentences))


@pytest.mark.parametrize("language", pages.LANGUAGES)
def test_every_word_is_translated(language):
    known = translations(language)
    wanted = {*pages.page_words(), *words_about_things(), *words_of_the_rules()}
    assert len(wanted) > 150
    assert sorted(text for text in wanted if text not in known and pages.capitalised(text) not in known) == []


def test_no_script_shows_words_without_translating_them():
    bare = re.compile(r'(?<!\bt\()["`]([A-Z][a-z\']*[ ,][^"`\n]*[a-z][^"`\n]*)["`]')
    assert [text for script in pages.scripts() for text in bare.findall(script)] == []
