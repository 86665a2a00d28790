"""The lines that a family records, and the names that the voice can't say."""

import random
from contextlib import closing

import numpy as np
import pytest

from pi_companion.companion.services.prerender import narrator_for
from pi_companion.narration.family import is_family_line, lines_to_record
from pi_companion.narration.names import can_be_spoken
from pi_companion.narration.phrasebook import language_codes, load_phrasebook
from pi_companion.speech.recordings import Recordings
from pi_companion.speech.wav import to_wav
from pi_companion.store.settings import Settings
from tests.evening import Evening

CHILDREN = {"red": {"name": "Mia"}, "blue": {"name": "Tom"}}
PIECES = list(CHILDREN)


def narrator_with(*recorded, language="en"):
    narrator = narrator_for(Settings(language=language, children=CHILDREN))
    narrator.is_recorded = recorded.__contains__
    return narrator


@pytest.mark.parametrize("language", language_codes())
def test_about_twenty_lines_are_offered_and_each_has_an_event(language):
    narrator, book = narrator_with(language=language), load_phrasebook(language)
    lines = lines_to_record(narrator, PIECES)
    assert 15 <= len(lines) <= 22
    assert all(is_family_line(narrator, PIECES, line) for line in lines)
    assert {phrase.family for phrase in book.phrases.values()} - {""} == book.family.keys()


@pytest.mark.parametrize("chatter", ["full", "brief"])
@pytest.mark.parametrize("board", ["deep-dark-wood", "witchs-castle"])
def test_a_recorded_line_is_used_for_its_event_every_time(home, board, chatter):
    lines = lines_to_record(narrator_with(), PIECES)
    for line in lines:
        Recordings(home).save(line, to_wav(np.int16(9000 * np.sin(np.arange(3000) / 9))))
    with closing(Evening(home, Settings(children=CHILDREN, chatter=chatter))) as evening:
        evening.begin(board)
        chance = random.Random(1)
        for _ in range(14):
            evening.do_as_asked(chance)
        said = evening.view.said
    turns = [each.text for each in said if each.phrase == "any-game.turn" and each.text != "Throw the die."]
    assert len(turns) > 2
    assert set(turns) == {"Your turn, Mia.", "Your turn, Tom."}
    assert {each.text for each in said if each.text.startswith("Move")} & set(lines)


def test_the_rest_of_a_line_is_kept_and_the_companion_keeps_its_own_voice():
    narrator = narrator_with("Move three spaces!", "Your turn, Tom.")
    facts = {"player": "red", "count": 3, "form": "bear"}
    assert narrator.line("witchs-castle.walk-to-card", facts).text == "Move three spaces! Stop on the card."
    assert narrator.line("witchs-castle.walk", {**facts, "count": 2}).text == "Stomp two spaces!"
    narrator.robot = "blue"
    assert narrator.line("any-game.turn", {"player": "blue"}).text == "It's my turn."


def test_a_recording_of_the_first_releases_wording_is_still_played():
    narrator = narrator_with("Mia, throw the die.", "Hop three!", "Tom the bear, throw.")
    assert narrator.line("any-game.turn", {"player": "red"}).text == "Mia, throw the die."
    assert narrator.line("any-game.turn", {"player": "blue", "form": "bear"}).text == "Tom the bear, throw."
    assert narrator.line("any-game.hop", {"player": "red", "count": 3}).text == "Hop three!"
    assert "die" not in narrator.line("by-companion.turn", {"player": "red"}).text
    assert is_family_line(narrator, PIECES, "Tom the bear, throw.")
    assert not is_family_line(narrator, PIECES, "Ada, throw the die.")


@pytest.mark.parametrize(
    "name", ["Zoë", "Zoe\u0308", "Łucja", "Nguyễn", "Anne-Marie 2", "Ka\u02bbiulani", "Mia 🦄"]
)
def test_latin_letters_can_be_spoken(name):
    assert can_be_spoken(name)


@pytest.mark.parametrize("name", ["美咲", "ليلى", "Саша", "Mia 美", "🦄"])
def test_any_other_name_is_shown_as_written_and_said_as_the_colour(name):
    assert not can_be_spoken(name)
    narrator = narrator_for(Settings(children={"red": {"name": name}}, other_children=[{"name": "明"}]))
    say = narrator.line("any-game.turn", {"player": "red"}).cues[-1]
    assert (say.text, say.spoken) == (f"Your turn, {name}.", "Your turn, Red.")
    asked = [narrator.line("players.child", {"child": child}).cues[0].spoken for child in (name, "明")]
    assert asked == ["Red?", "Child two?"]


def test_a_respelling_is_better_than_the_colour():
    narrator = narrator_for(Settings(children={"red": {"name": "美咲", "sounds_like": "Misaki"}}))
    assert narrator.line("any-game.turn", {"player": "red"}).cues[-1].spoken == "Your turn, Misaki."


@pytest.mark.parametrize("language", language_codes())
@pytest.mark.parametrize(("game", "number"), [("harvest", 5), ("ludo", 8)])
def test_a_game_offers_its_own_most_heard_lines(language, game, number):
    narrator = narrator_with(language=language)
    lines = lines_to_record(narrator, PIECES, game)
    assert len(lines) == number
    assert all(is_family_line(narrator, PIECES, line) for line in lines)
