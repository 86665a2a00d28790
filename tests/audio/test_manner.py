import io
import sys

import numpy as np
import pytest
import soundfile

from pi_companion.cli import main
from pi_companion.cues import Say
from pi_companion.narration.phrasebook import load_phrasebook
from pi_companion.speech.engines import Espeak
from pi_companion.speech.manner import CALL, manner_of
from pi_companion.speech.shaping import seconds_of
from pi_companion.speech.voices import voice_in_use, voices_for
from tests.audio.support import HUM, VOICE, is_piper, needs_espeak, pitch_of, write_voice

JOHN = "en_US-john-medium"


def test_each_character_has_a_pitch_of_its_own_for_the_same_words(renderer, piper):
    pitches = [pitch_of(renderer.render(Say("Hello.", character=who))) for who in (None, *VOICES.values())]
    assert len(set(pitches)) == len(pitches)
    assert pitches[0] == HUM


def test_a_change_of_pace_is_heard_at_once_and_leaves_the_pitch(renderer, piper):
    lengths = []
    for pace in ("quick", "normal", "slow"):
        renderer.use(VOICE, "en", pace)
        samples = renderer.render(Say("Hello."))
        assert is_piper(samples)
        lengths.append(seconds_of(samples))
    assert lengths == sorted(set(lengths))


VOICES = load_phrasebook("en").voices


@pytest.mark.parametrize("text", ["Mia!", "Move four!", "Four and six!", "Vier und sechs!"])
def test_a_call_of_a_word_or_two_is_said_briskly(text):
    assert manner_of(Say(text), "normal") == CALL


@pytest.mark.parametrize(
    "say", [Say("Move four spaces!"), Say("Four."), Say("Shoo!", character=VOICES["owl"])]
)
def test_nothing_else_is_hurried(say):
    assert manner_of(say, "normal") != CALL


def test_a_call_is_followed_by_half_a_breath(renderer, piper):
    def silence_after(text):
        samples = renderer.render(Say(text))
        return seconds_of(samples) - seconds_of(np.trim_zeros(samples, "b"))

    assert silence_after("Mia!") == pytest.approx(silence_after("Mia.") / 2, abs=0.005)


@needs_espeak
def test_espeak_keeps_the_pace_too():
    normal, slow = (
        Espeak("en").synthesise("Hop to the fox.", manner_of(Say(""), pace)) for pace in ("normal", "slow")
    )
    assert len(slow) > 1.1 * len(normal)


def test_a_colour_is_set_off_only_as_a_name(renderer, piper):
    for text in ("Blue stood up.", "Blue's turn.", "Hop to the next blue space.", "Walk two to the card."):
        renderer.render(Say(text))
    assert piper.asked == [
        "Blue, stood up.",
        "Blue's turn.",
        "Hop to the next blue space.",
        "Walk two, to the card.",
    ]


def test_a_chosen_voice_is_used_once_it_is_here_and_only_for_its_language(home):
    assert voice_in_use(home, VOICE, JOHN) == VOICE
    write_voice(home / "voices", JOHN)
    assert voice_in_use(home, VOICE, JOHN) == JOHN
    assert voice_in_use(home, "de_DE-thorsten-medium", JOHN) == "de_DE-thorsten-medium"


def test_any_voice_that_was_fetched_is_on_offer(home):
    write_voice(home / "voices", "de_DE-other-low")
    assert list(voices_for(home, "de")) == ["de_DE-thorsten-medium", "de_DE-other-low"]


@pytest.fixture
def say_into(piper, tmp_path, monkeypatch):
    def run(typed, *options):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        return main(["voice", "--say-into", str(tmp_path / "said"), *options])

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_line_is_said_into_a_file(say_into, piper, tmp_path, encoding):
    assert say_into("Hello, Zoë.\r\nGoodbye.\r\nHello, Zoë.".encode(encoding)) == 0
    files = sorted((tmp_path / "said").iterdir())
    assert [file.name for file in files] == ["0000.wav", "0001.wav", "0002.wav"]
    assert all(is_piper(soundfile.read(file)[0]) for file in files)
    assert piper.asked[-2:] == ["Hello, Zoë.", "Goodbye."]


@pytest.mark.parametrize(
    ("typed", "options", "cause"),
    [
        (b"Hello.\n" + b"a" * 401, [], "Line 2 has over 400 letters"),
        (b"Hello.\n" * 30_000, [], "more than 200,000 bytes"),
        (b"Hello.", ["--voice", "de_DE-thorsten-medium"], "no voice for English"),
    ],
    ids=["long", "many", "foreign"],
)
def test_what_cannot_be_said_is_refused_before_anything_is_written(
    say_into, tmp_path, capsys, typed, options, cause
):
    assert say_into(typed, *options) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "said").exists()
