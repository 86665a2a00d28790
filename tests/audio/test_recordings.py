import io
import wave

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pi_companion.devices.protocols import SAMPLE_RATE
from pi_companion.errors import NewerFormatError, UserError
from pi_companion.speech import recordings as module
from pi_companion.speech import wav
from pi_companion.speech.recordings import Recordings
from pi_companion.speech.shaping import BREATH, FULL_SCALE, LOUDNESS, PEAK, SILENCE, polish, seconds_of
from tests.audio.support import pitch_of, ramp, tone, wav_of

LINE = "Well done!"


@pytest.fixture
def recordings(home):
    return Recordings(home)


def loudness_of(samples):
    return (samples[SAMPLE_RATE // 10 : SAMPLE_RATE // 3] / FULL_SCALE).std()


@pytest.mark.parametrize(
    ("rate", "subtype", "channels", "container"),
    [
        (8_000, "PCM_U8", 1, "WAV"),
        (8_000, "ULAW", 1, "WAV"),
        (16_000, "PCM_16", 1, "WAV"),
        (22_050, "PCM_32", 1, "WAV"),
        (44_100, "PCM_16", 2, "WAV"),
        (48_000, "FLOAT", 2, "WAV"),
        (96_000, "PCM_24", 6, "WAVEX"),
    ],
)
def test_any_common_wav_comes_out_alike(recordings, rate, subtype, channels, container):
    signal = np.pad(tone(rate=rate, strength=0.2), rate)
    recordings.save(LINE, wav_of(np.tile(signal[:, None], channels), rate, subtype, container))
    samples = recordings.samples(LINE)
    assert pitch_of(samples) == 440
    assert seconds_of(samples) == pytest.approx(0.5 + BREATH, abs=0.1)
    assert loudness_of(samples) == pytest.approx(LOUDNESS, rel=0.05)


def test_a_wav_streamed_without_its_length_is_read(recordings):
    data = bytearray(wav_of(tone()))
    data[4:8] = data[40:44] = b"\xff" * 4
    recordings.save(LINE, bytes(data))
    assert pitch_of(recordings.samples(LINE)) == 440


@pytest.mark.parametrize("strength", [0.01, 0.1, 1.0])
def test_a_whisper_and_a_shout_end_up_equally_loud(strength):
    assert loudness_of(polish(tone(strength=strength), SAMPLE_RATE)) == pytest.approx(LOUDNESS, rel=0.05)


def test_hiss_an_offset_and_the_click_of_the_button_are_trimmed():
    signal = np.pad(tone(strength=0.1), 2 * SAMPLE_RATE)
    signal += 0.05 + np.random.default_rng(0).normal(0, 0.004, len(signal))
    signal[500:600] = signal[-600:-500] = 0.9
    assert seconds_of(polish(signal, SAMPLE_RATE)) == pytest.approx(0.5 + BREATH, abs=0.1)


def test_a_last_consonant_is_kept():
    word = np.concatenate([tone(), np.zeros(SAMPLE_RATE // 10), tone(0.015, 3000, strength=0.03)])
    assert pitch_of(polish(np.pad(word, SAMPLE_RATE), SAMPLE_RATE)[round(0.58 * SAMPLE_RATE) :]) > 2900


def test_a_bump_of_the_microphone_neither_blasts_nor_quietens_the_line():
    signal = tone(2, strength=0.05)
    signal[SAMPLE_RATE : SAMPLE_RATE + 5] = 1
    samples = polish(signal, SAMPLE_RATE)
    assert np.abs(samples / FULL_SCALE).max() <= PEAK
    assert loudness_of(samples) > 0.8 * LOUDNESS


def test_a_whistle_too_high_for_our_rate_does_not_fold_down():
    signal = tone(rate=48_000, strength=0.05) + tone(pitch=15_000, rate=48_000, strength=0.5)
    assert pitch_of(polish(signal, 48_000)) == 440


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "isn't a WAV"),
        (lambda: b"<html>", "isn't a WAV"),
        (lambda: wav_of(tone())[:30], "isn't a WAV"),
        (lambda: wav.to_wav(SILENCE), "silent"),
        (lambda: wav_of(np.zeros(SAMPLE_RATE)), "silent"),
        (lambda: wav_of(np.full(SAMPLE_RATE, np.nan), subtype="FLOAT"), "silent"),
        (lambda: wav_of(tone(13)), "under 12 seconds"),
        (lambda: wav_of(np.zeros(61 * 8000), 8000), "over 60 seconds"),
        (lambda: wav_of(tone(), 1), "samples a second"),
        (lambda: bytes(module.MAX_BYTES + 1), "too big"),
    ],
)
def test_a_bad_recording_is_refused_and_the_old_one_kept(recordings, make, cause):
    recordings.save(LINE, wav_of(tone()))
    with pytest.raises(UserError, match=cause):
        recordings.save(LINE, make())
    assert pitch_of(recordings.samples(LINE)) == 440


@given(st.dictionaries(st.integers(0, 60), st.integers(0, 255), min_size=1, max_size=4))
def test_a_garbled_header_is_read_or_refused(changes):
    data = bytearray(wav_of(tone()))
    for place, value in changes.items():
        data[place] = value
    try:
        samples = polish(*wav.from_wav(bytes(data)))
    except UserError as refusal:
        assert "That" in str(refusal)
    else:
        assert seconds_of(samples) < wav.LONGEST


def test_lines_are_listed_as_text_and_removed(recordings, home):
    lines = ["../../up", "Zoe\u0308,  your turn. ", "さくら!"]
    for line in lines:
        recordings.save(line, wav_of(tone()))
    assert Recordings(home).texts() == ["../../up", "Zoë, your turn.", "さくら!"]
    assert {file.parent for file in home.parent.rglob("*.wav")} == {home / "recordings"}
    for line in [*recordings.texts(), "never recorded"]:
        recordings.remove(line)
    assert list((home / "recordings").iterdir()) == []


@pytest.mark.parametrize("text", ["", "  ", "la " * 200])
def test_a_recording_needs_a_line(recordings, text):
    with pytest.raises(UserError, match="words of its line"):
        recordings.save(text, wav_of(tone()))


def test_at_the_limit_a_line_can_be_redone_but_not_added(recordings, monkeypatch):
    monkeypatch.setattr(module, "MAX_RECORDINGS", 1)
    recordings.save(LINE, wav_of(tone()))
    recordings.save(LINE, wav_of(tone(pitch=600)))
    with pytest.raises(UserError, match="Remove one"):
        recordings.save("Another.", wav_of(tone()))
    assert pitch_of(recordings.samples(LINE)) == 600


def test_a_damaged_recording_is_set_aside_and_its_spare_used(recordings, home):
    recordings.save(LINE, wav_of(tone()))
    (file,) = (home / "recordings").glob("*.wav")
    file.write_bytes(b"rubble")
    assert pitch_of(recordings.samples(LINE)) == 440
    assert recordings.texts() == [LINE]
    assert file.with_suffix(".wav.damaged-1").read_bytes() == b"rubble"


def test_a_recording_from_a_later_release_is_left_alone(recordings, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(wav, "VERSION", 2)
        recordings.save(LINE, wav_of(tone()))
    assert recordings.samples(LINE) is None
    with pytest.raises(NewerFormatError):
        recordings.save(LINE, wav_of(tone(pitch=600)))
    monkeypatch.setattr(wav, "VERSION", 2)
    assert pitch_of(recordings.samples(LINE)) == 440


def test_a_disk_that_refuses_is_reported(recordings, home):
    home.write_text("not a folder")
    with pytest.raises(UserError, match="could not be saved"):
        recordings.save(LINE, wav_of(tone()))


@pytest.mark.parametrize("encode", [wav.to_wav, lambda samples: wav.encode_clip(wav.Clip(LINE, samples))])
def test_our_files_open_in_other_programs(encode):
    with wave.open(io.BytesIO(encode(ramp(999)))) as reader:
        assert reader.getparams()[:3] == (1, 2, SAMPLE_RATE)
        assert reader.readframes(10_000) == ramp(999).tobytes()
