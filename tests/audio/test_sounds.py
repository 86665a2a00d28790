import itertools
import re
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pi_companion.cues import Sound
from pi_companion.speech.shaping import FULL_SCALE, LOUDNESS, seconds_of
from pi_companion.speech.sounds import TUNES, make_sound
from tests.audio.support import pitch_of

NOTES = [f"note-{n}" for n in range(1, 13)]
PROMISED = re.findall(r"`([\w-]+)`", Sound.__doc__)


@pytest.mark.parametrize("name", sorted({*PROMISED, *NOTES}))
def test_every_sound_is_short_gentle_and_free_of_clicks(name):
    signal = make_sound(name) / FULL_SCALE
    assert 0.15 <= seconds_of(signal) < (2 if name == "fanfare" else 0.8)
    assert LOUDNESS / 4 < signal.std() < LOUDNESS
    assert np.abs(signal).max() <= 0.5
    assert np.abs(signal[[0, 1, -2, -1]]).max() < 0.01


def test_counting_notes_are_quick_and_rise_in_tune():
    pitches = [pitch_of(make_sound(name)) for name in NOTES]
    assert all(low < high for low, high in itertools.pairwise(pitches))
    assert pitches[5] == 440
    assert all(seconds_of(make_sound(name)) <= 0.25 for name in [*NOTES, "hop"])


def test_pieces_have_tunes_of_their_own():
    pieces = [*TUNES, "mouse", "fox", "owl", "snake", "dog", "hat", "boot", "ねこ"]
    assert len({make_sound(f"tune-{piece}").tobytes() for piece in pieces}) == len(pieces)


@given(st.text())
def test_any_piece_has_a_short_tune(piece):
    assert 0.3 < seconds_of(make_sound(f"tune-{piece}")) < 0.5


def test_a_tune_is_the_same_tomorrow():
    code = (
        "import sys; from pi_companion.speech.sounds import make_sound;"
        "sys.stdout.buffer.write(make_sound('tune-Thimble'))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]) == make_sound("tune-thimble").tobytes()


def test_an_unknown_sound_is_named():
    with pytest.raises(ValueError, match="roar"):
        make_sound("roar")
