import re
from collections import Counter

import pytest

from pi_companion.boards import BUNDLED, bundled_board
from pi_companion.companion.services.prerender import narrator_for
from pi_companion.narration.commentary import Commentary
from pi_companion.narration.phrasebook import language_codes, load_phrasebook, saying_in, sentences_of
from pi_companion.narration.storybook import load_storybook
from pi_companion.rules.catalog import GAMES, new_game
from pi_companion.store.settings import Settings
from tests.listening.language import FOR_ALIKE, LANGUAGES, found_in

every_language = pytest.mark.parametrize("language", language_codes())


def sentences_in(language):
    narrator = narrator_for(Settings(language=language))
    wordings = {wording for game in GAMES for wording in load_storybook(language, game).wordings()}
    return [say.text for wording in wordings for say in narrator.sentences(wording)]


@every_language
@pytest.mark.parametrize("board", BUNDLED)
def test_every_game_has_a_dozen_stories_of_its_own_and_things_to_do(language, board):
    game = new_game(bundled_board(board), ["red", "blue"])
    book = load_storybook(language, game.key)
    sections = Commentary(narrator_for(Settings()), game).sections
    stories = book.stories[book.collection(sections[:-1])]
    parts = Counter(part for story in stories for part in story.parts)
    assert len(stories) >= 12
    assert (len(parts), max(parts.values())) == (5 * len(stories), 1)
    assert any(len(book.sayings.get(f"{section}.to-do", ())) >= 12 for section in sections)


@every_language
@pytest.mark.parametrize("game", GAMES)
def test_a_translation_is_as_long_as_the_english_so_that_a_family_keeps_its_place(language, game):
    def lengths(book):
        return {key: len(each) for key, each in (*book.stories.items(), *book.sayings.items())}

    assert lengths(load_storybook(language, game)) == lengths(load_storybook("en", game))


@every_language
def test_every_saying_that_a_phrase_calls_for_exists(language):
    book = load_phrasebook(language)
    sayings = {name for game in GAMES for name in load_storybook(language, game).sayings}
    wordings = (wording for phrase in book.phrases.values() for wording in phrase.wordings)
    called = {name for wording in wordings for name in map(saying_in, sentences_of(wording)) if name}
    filled = {
        name.format(creature=creature, form=form)
        for name in called
        for creature in book.words["creature"]
        for form in book.words["form"]
    }
    assert filled == {name for name in sayings if not name.endswith(".to-do")}


@every_language
def test_no_child_could_take_a_story_for_an_instruction_or_a_call(language):
    def is_misleading(sentence):
        return any(
            any(ears.understand(sentence)) or found_in(sentence, {**ears.shapes, **ears.colours})
            for ears in (LANGUAGES[language], FOR_ALIKE[language])
        )

    assert is_misleading(load_phrasebook(language).phrases["table.tap-the-pips"].say[0])
    assert list(filter(is_misleading, sentences_in(language))) == []


@every_language
def test_only_a_character_asks_a_question_so_that_nobody_waits_to_answer_one(language):
    wordings = (wording for game in GAMES for wording in load_storybook(language, game).wordings())
    sentences = (sentence for wording in wordings for sentence in sentences_of(wording))
    assert [sentence for sentence in sentences if re.fullmatch(r"[^<].*\?", sentence)] == []
