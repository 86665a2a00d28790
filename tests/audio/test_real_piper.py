"""Piper itself. The voice is borrowed, read-only, from wherever `pi-companion voice` put it."""

import inspect
import runpy
from pathlib import Path

import numpy as np
import pytest

from pi_companion.cues import Say
from pi_companion.speech.diction import clearer_sounds
from pi_companion.speech.fakes import estimate_seconds
from pi_companion.speech.shaping import FULL_SCALE, PEAK, seconds_of
from pi_companion.speech.voice_download import has_voice
from pi_companion.store.files import default_home
from tests.audio.support import VOICE

REAL_HOME = default_home()
LINES = [
    Say("Red, your turn."),
    Say("Hop four to the circle."),
    Say("Which picture is under the tree?"),
    Say("The fox runs away, so hop on two more!"),
]


@pytest.mark.skipif(
    not has_voice(REAL_HOME, VOICE), reason="no Piper voice: run `pi-companion voice --fetch-only`"
)
def test_piper_speaks_promptly_and_for_about_as_long_as_estimated(home, renderer):
    home.mkdir()
    (home / "voices").symlink_to(REAL_HOME / "voices")
    assert renderer.engine == "piper"
    renderer.prepare(LINES)
    spoken = [renderer.ready(line) for line in LINES]
    for samples in spoken:
        assert 0.3 < np.abs(samples / FULL_SCALE).max() <= PEAK
        assert seconds_of(samples[: np.argmax(samples > 500)]) < 0.1
    assert sum(map(seconds_of, spoken)) == pytest.approx(sum(map(estimate_seconds, LINES)), rel=0.2)


@pytest.mark.parametrize(
    ("word", "slurred"), [*zip(["owl", "Gruffalo", "blue", "three"], clearer_sounds("en"), strict=True)]
)
def test_the_sounds_that_are_mended_are_those_that_piper_makes(word, slurred):
    from piper.phonemize_espeak import EspeakPhonemizer

    assert slurred in "".join(EspeakPhonemizer().phonemize("en", f"Find the {word}.")[0])


def test_the_pretend_piper_keeps_to_the_real_signatures():
    import onnxruntime
    import piper

    folder = Path(__file__).with_name("pretend_piper")
    pretend = {**runpy.run_path(str(folder / "piper.py")), **runpy.run_path(str(folder / "onnxruntime.py"))}
    for fake, real in [
        (pretend["PiperVoice"], piper.PiperVoice),
        (pretend["PiperVoice"].phonemize, piper.PiperVoice.phonemize),
        (pretend["PiperVoice"].phonemes_to_ids, piper.PiperVoice.phonemes_to_ids),
        (pretend["PiperVoice"].phoneme_ids_to_audio, piper.PiperVoice.phoneme_ids_to_audio),
        (pretend["PiperConfig"].from_dict, piper.PiperConfig.from_dict),
        (pretend["InferenceSession"], onnxruntime.InferenceSession),
    ]:
        names = list(inspect.signature(fake).parameters)
        assert list(inspect.signature(real).parameters)[: len(names)] == names
    assert vars(pretend["SynthesisConfig"](1, 1, 1)).keys() <= vars(piper.SynthesisConfig()).keys()
    assert hasattr(onnxruntime.SessionOptions, "add_session_config_entry")
