import inspect
import re
from collections import Counter
from pathlib import Path

import pytest

import pi_companion
from pi_companion.boards import BUNDLED, bundled_board
from pi_companion.companion.services.prerender import narrator_for, sentences_for
from pi_companion.cues import Sound
from pi_companion.errors import UserError
from pi_companion.narration.phrasebook import PLACEHOLDER, language_codes, load_phrasebook
from pi_companion.rules.catalog import GAMES, TRACKS
from pi_companion.shelf.draft import kinds_of
from pi_companion.speech.sounds import make_sound
from pi_companion.store.settings import Settings

every_language = pytest.mark.parametrize("language", language_codes())
ENGLISH = load_phrasebook("en")


def facts_in(phrase):
    return {fact for wording in phrase.wordings for fact, _ in PLACEHOLDER.findall(wording)}


@every_language
@pytest.mark.parametrize("game", GAMES.values())
def test_no_event_or_question_lacks_a_line(language, game):
    book = load_phrasebook(language)
    needed = [*game.events, "lay-out", *(f"ask-{question}" for question in game.questions)]
    assert [name for name in needed if book.key_for(game.key, name) not in book.phrases] == []
    assert set(game.house_rules) <= set(book.words["rule"])
    kinds = kinds_of(TRACKS[game.key]) if game.key in TRACKS else ()
    assert {kind for kind in kinds if kind[0] not in "+-"} <= set(book.words["kind"])


@every_language
@pytest.mark.parametrize("game", GAMES.values())
def test_every_event_has_several_wordings(language, game):
    book = load_phrasebook(language)
    told = {book.key_for(game.key, event) for event in game.events} - {"race.line"}
    assert [key for key in sorted(told) if len(set(book.phrases[key].say)) < 2] == []


@every_language
def test_a_translation_has_every_phrase_and_asks_for_no_other_facts(language):
    book = load_phrasebook(language)
    assert book.phrases.keys() == ENGLISH.phrases.keys()
    for key, phrase in book.phrases.items():
        assert phrase.say, key
        assert facts_in(phrase) <= facts_in(ENGLISH.phrases[key]), key
        assert (phrase.mine is None) == (ENGLISH.phrases[key].mine is None), key
        assert (phrase.first is None) == (ENGLISH.phrases[key].first is None), key
    assert book.buttons.keys() == ENGLISH.buttons.keys()


@every_language
def test_every_bundled_game_is_translated(language):
    folders = {Path(inspect.getfile(GAMES[bundled_board(key).game])).parent for key in BUNDLED}
    assert [folder.name for folder in folders if not (folder / f"{language}.toml").exists()] == []


def test_every_phrase_that_the_code_names_exists():
    sections = "|".join({key.partition(".")[0] for key in ENGLISH.phrases})
    source = "".join(
        path.read_text() for path in Path(pi_companion.__file__).parent.glob("companion/**/*.py")
    )
    named = set(re.findall(rf'"((?:{sections})\.[a-z-]*[a-z])"', source))
    not_phrases = {"table.json", "table.count-along", "page.try"}
    assert len(named) > 60
    assert named - not_phrases - ENGLISH.phrases.keys() == set()


@every_language
def test_sentences_are_short_and_whole(language, home):
    sentences = [say.text for say in sentences_for(home, Settings(language=language))]
    lengths = [len(sentence.split()) for sentence in sentences]
    assert max(lengths) <= 12
    assert sum(length < 8 for length in lengths) > 0.8 * len(lengths)
    assert [text for text in sentences if re.search(r"[{}|#<>]", text) or text[0].islower()] == []


SIDES = {"en": r"\b(left|right|middle)\b", "de": r"\b(link|recht[es]|mittler|mitte\b)"}
SHAPES = {
    "en": r"round|square|triangle|(press|the) go",
    "de": r"runde?n?|viereck|dreieck|(drückt?|mit|der|auf) los",
}


@pytest.mark.parametrize("language", SIDES)
def test_buttons_go_by_their_shapes_and_each_sentence_pulses_the_one_that_it_names(language, home):
    book, says = load_phrasebook(language), sentences_for(home, Settings(language=language))
    sided = [say.text for say in says if re.search(SIDES[language], say.text, re.IGNORECASE)]
    assert sided == {"en": ["The table is right."], "de": []}[language]
    naming = [say for say in says if re.search(rf"\b({SHAPES[language]})\b", say.text, re.IGNORECASE)]
    assert len(naming) > 40
    assert [say.text for say in naming if book.buttons_named(say.text) != [say.button]] == []


@every_language
def test_the_start_is_never_called_by_its_number(language, home):
    zero = load_phrasebook(language).numbers[0]
    teaching = load_phrasebook(language).phrases["teach.exit"].say[0].partition("{")[0]
    sentences = [say.text for say in sentences_for(home, Settings(language=language))]
    assert [text for text in sentences if f" {zero}" in text and not text.startswith(teaching)] == []


@every_language
def test_each_character_has_a_few_words_in_its_own_voice(language, home):
    speakers = Counter(say.character for say in sentences_for(home, Settings(language=language)))
    assert speakers.keys() == {None, *ENGLISH.voices.values()}
    assert min(speakers.values()) >= 4


@pytest.mark.parametrize("game", GAMES.values())
def test_the_companion_is_never_told_what_to_do_with_its_own_piece(game):
    phrases = {key: ENGLISH.phrases[key] for key in (ENGLISH.key_for(game.key, kind) for kind in game.events)}
    own = {
        key: " ".join(phrase.say if phrase.mine is None else phrase.mine) for key, phrase in phrases.items()
    }
    to_a_child = r"\{player|(?<![Tt]hank )\b[Yy]our?\b|Stay|Move|Go "
    assert [key for key, words in own.items() if re.search(to_a_child, words)] == []


def test_every_sound_can_be_made():
    names = {phrase.sound.format(player="red") for phrase in ENGLISH.phrases.values() if phrase.sound}
    assert all(len(make_sound(name)) for name in names)


@pytest.mark.parametrize(
    ("language", "count", "words"),
    [("en", 1, "Move one space!"), ("en", 3, "Move three spaces!"), ("de", 1, "Geh ein Feld vor!"),
     ("de", 2, "Geh zwei Felder vor!")],
)  # fmt: skip
def test_plurals(language, count, words):
    narrator = narrator_for(Settings(language=language))
    assert narrator.line("any-game.hop", {"player": "red", "count": count}).text == words


@pytest.mark.parametrize("name", ["Zoë", "美咲", "ليلى", "Dr. {count} <b>", "A|B #1", "<fox> Tim"])
def test_a_name_is_only_ever_text(name):
    narrator = narrator_for(Settings(children={"red": {"name": name}}))
    line = narrator.line("any-game.turn", {"player": "red"})
    assert (line.cues[0], line.text, line.cues[1].character) == (
        Sound("tune-red"),
        f"Your turn, {name}.",
        None,
    )


def test_a_name_is_shown_as_written_and_said_as_it_sounds():
    narrator = narrator_for(Settings(children={"red": {"name": "Niamh", "sounds_like": "Neev"}}))
    say = narrator.line("any-game.turn", {"player": "red"}).cues[-1]
    assert (say.text, say.spoken) == ("Your turn, Niamh.", "Your turn, Neev.")


def test_an_address_is_spelt_out():
    (say,) = narrator_for(Settings()).address("192.0.2.7:8080").cues
    assert say.spoken == "My page is at 192 dot 0 dot 2 dot 7 colon 8080."


def test_wordings_take_turns_and_shrink_as_the_game_becomes_known():
    def hops(games_played):
        narrator = narrator_for(Settings())
        narrator.audience.games_played = lambda player: games_played
        return [narrator.line("any-game.hop", {"player": "red", "count": 3}).text for _ in range(4)]

    assert hops(0) == ["Move three spaces!", "Hop along three spaces!"] * 2
    assert hops(1) == [*hops(0)[:3], "Move three!"]
    assert hops(3) == ["Move three!"] * 4


def test_an_unknown_language_is_named():
    with pytest.raises(UserError, match=r"'xx'.*de, en"):
        load_phrasebook("xx")
