import re
from pathlib import Path

import pytest

import pi_companion
from pi_companion.companion.board_draft import kinds_of
from pi_companion.companion.prerender import narrator_for, sentences_for
from pi_companion.cues import Say, Sound
from pi_companion.errors import UserError
from pi_companion.narration.phrasebook import PLACEHOLDER, language_codes, load_phrasebook
from pi_companion.rules.catalog import GAMES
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
    assert {kind for kind in kinds_of(game.board_type) if kind[0] not in "+-"} <= set(book.words["kind"])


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
    assert [text for text in sentences if re.search(r"[{}|#]", text) or text[0].islower()] == []


def test_every_sound_can_be_made():
    names = {phrase.sound.format(player="red") for phrase in ENGLISH.phrases.values() if phrase.sound}
    assert all(len(make_sound(name)) for name in names)


@pytest.mark.parametrize(
    ("language", "count", "words"),
    [("en", 1, "Red, one hop left."), ("en", 3, "Red, three hops left."), ("de", 1, "Rot, noch ein Feld."),
     ("de", 2, "Rot, noch zwei Felder.")],
)  # fmt: skip
def test_plurals(language, count, words):
    narrator = narrator_for(Settings(language=language))
    assert narrator.line("witchs-castle.resume", {"player": "red", "count": count}).text == words


@pytest.mark.parametrize("name", ["Zoë", "美咲", "ليلى", "Dr. {count} <b>", "A|B #1"])
def test_a_name_is_only_ever_text(name):
    narrator = narrator_for(Settings(children={"red": {"name": name}}))
    line = narrator.line("any-game.turn", {"player": "red"})
    assert line.cues == (Sound("tune-red"), Say(f"{name}, throw the die."))


def test_a_name_is_shown_as_written_and_said_as_it_sounds():
    narrator = narrator_for(Settings(children={"red": {"name": "Niamh", "sounds_like": "Neev"}}))
    say = narrator.line("any-game.turn", {"player": "red"}).cues[-1]
    assert (say.text, say.spoken) == ("Niamh, throw the die.", "Neev, throw the die.")


def test_an_address_is_spelt_out():
    (say,) = narrator_for(Settings()).address("192.0.2.7:8080").cues
    assert say.spoken == "My page is at 192 dot 0 dot 2 dot 7 colon 8080."


def test_wordings_take_turns_and_shrink_as_the_game_becomes_known():
    def hops(games_played):
        narrator = narrator_for(Settings())
        narrator.begin_game(None, games_played)
        return [narrator.line("any-game.hop", {"player": "red", "count": 3}).text for _ in range(4)]

    assert len(set(hops(0))) == 4
    assert hops(1) == [*hops(0)[:3], "Three!"]
    assert hops(3) == ["Three!"] * 4


def test_an_unknown_language_is_named():
    with pytest.raises(UserError, match=r"'xx'.*de, en"):
        load_phrasebook("xx")
