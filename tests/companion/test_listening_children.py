"""A few of the listening children's evenings, and the proof that they depend on being told."""

import re
from dataclasses import replace

import pytest

from pi_companion.companion.running.buttons import Buttons
from pi_companion.companion.services import prerender
from pi_companion.companion.services.children import Children
from pi_companion.narration.phrasebook import load_phrasebook, sentences_of
from tests.listening.trial import KINDS, play_an_evening


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("language", "seed"), [("en", 1), pytest.param("de", 0, marks=pytest.mark.thorough)])
def test_children_who_know_no_rules_finish_a_game(kind, language, seed):
    outcome = play_an_evening(kind, seed, language=language)
    assert (outcome.muddle, outcome.counts["games"]) == ("", 1), " ".join(outcome.script)


@pytest.mark.parametrize(
    ("kind", "language", "throwing"),
    [("rainbow-trail", "de", "tap"), ("our-pictures", "en", "tap"), ("deep-dark-wood", "en", "companion")],
)
def test_they_do_without_the_camera_reading_the_die(kind, language, throwing):
    outcome = play_an_evening(kind, 1, language=language, throwing=throwing)
    assert (outcome.muddle, outcome.counts["games"]) == ("", 1), " ".join(outcome.script)
    assert not outcome.counts["throws"]


@pytest.mark.parametrize(
    ("kind", "seed", "brief"), [("deep-dark-wood", 0, r"Move \w+!"), ("rainbow-trail", 1, r"Find \w+!")]
)
def test_they_still_do_once_the_words_have_shrunk(kind, seed, brief):
    outcome = play_an_evening(kind, seed, games=4)
    assert (outcome.muddle, outcome.counts["games"]) == ("", 4), " ".join(outcome.script)
    assert any(re.fullmatch(brief, sentence) for sentence in outcome.script)


def take_out(patch, pattern):
    """Every sentence with this in it."""

    def without(wording):
        return " ".join(part for part in sentences_of(wording) if not re.search(pattern, part)) or "Well."

    def spoilt(phrase):
        lists = {field: getattr(phrase, field) for field in ("say", "brief", "mine")}
        lists = {field: wordings and tuple(map(without, wordings)) for field, wordings in lists.items()}
        return replace(phrase, first=phrase.first and without(phrase.first), **lists)

    book = load_phrasebook("en")
    phrases = {
        key: phrase if key.startswith("lobby.") else spoilt(phrase) for key, phrase in book.phrases.items()
    }
    patch.setattr(prerender, "load_phrasebook", lambda language: replace(book, phrases=phrases))


@pytest.mark.parametrize(
    ("kind", "instruction", "muddle"),
    [
        *((kind, "Throw (the die|both dice)", "nobody knows what to do") for kind in KINDS),
        ("goose-chase", "Throw the other die", "nobody knows what to do"),
        ("rainbow-trail", "the next", "nobody knows what to do"),
        ("snakes-and-ladders", r"\{count", "nobody knows what to do"),
        ("deep-dark-wood", "(?i)round|square|triangle", "nobody said how to answer"),
        ("deep-dark-wood", "(?i)turn over a tree", "no tree has been turned over"),
        ("witchs-castle", "(?i)round|triangle", "nobody said how to answer"),
        ("witchs-castle", "(?i)pick up the sword|sword is yours|Lay the sword", "the sword is with"),
    ],
)
def test_they_fail_when_an_instruction_is_taken_out_of_the_phrasebook(monkeypatch, kind, instruction, muddle):
    take_out(monkeypatch, instruction)
    assert re.search(muddle, play_an_evening(kind, 3).muddle)


def test_they_fail_when_only_the_first_child_is_taught(monkeypatch):
    has_heard = Children.has_heard
    monkeypatch.setattr(Children, "has_heard", lambda self, player, lesson: has_heard(self, None, lesson))
    assert play_an_evening("snakes-and-ladders", 1).muddle == "nobody knows what to do"


def test_they_fail_when_no_button_pulses(monkeypatch):
    monkeypatch.setattr(Buttons, "pulse", lambda self: None)
    assert "pulsed" in play_an_evening("deep-dark-wood", 1).muddle
