import inspect
import threading

import numpy as np
import pytest

from pi_companion.cues import Say, Sound
from pi_companion.devices.audio.speaker import CardSpeaker
from pi_companion.devices.clock import ManualClock
from pi_companion.devices.protocols import Speaker, Voice
from pi_companion.speech.fakes import PacedVoice, SilentVoice, estimate_seconds
from pi_companion.speech.shaping import seconds_of
from pi_companion.speech.sounds import make_sound
from pi_companion.speech.voice import SpeakingVoice
from tests.audio.support import TIMEOUT, is_piper

HOP = Sound("hop")


class Ear:
    """A speaker that is busy from `play` until `stop`, and keeps what it was given."""

    fault = None
    busy = False

    def __init__(self):
        self.heard = []
        self.played = threading.Semaphore(0)

    def play(self, samples):
        self.heard.append(samples)
        self.busy = True
        self.played.release()

    def stop(self):
        self.busy = False

    def close(self):
        self.fault = "closed"

    def hear(self, count):
        assert all(self.played.acquire(timeout=TIMEOUT) for _ in range(count))
        return ["speech" if is_piper(samples) else "sound" for samples in self.heard]


@pytest.fixture
def ear():
    return Ear()


@pytest.fixture
def voice(renderer, ear, bell):
    voice = SpeakingVoice(renderer, ear, bell)
    yield voice
    voice.close()


def test_a_cached_sentence_is_with_the_speaker_before_perform_returns(piper, voice, renderer, ear):
    samples = renderer.render(Say("Hello."))
    voice.set_volume(5)
    voice.perform(Say("Hello."))
    assert np.array_equal(ear.heard, [samples])


def test_an_uncached_sentence_does_not_block_and_keeps_its_place(piper, voice, ear):
    for cue in (HOP, Say("Wait."), HOP):
        voice.perform(cue)
    with piper.held():
        assert ear.hear(1) == ["sound"]
        ear.stop()
        assert voice.busy
    assert ear.hear(2) == ["sound", "speech", "sound"]


def test_a_hushed_sentence_is_not_played_when_it_arrives(piper, voice, ear):
    voice.perform(HOP)
    voice.perform(Say("Wait."))
    with piper.held():
        voice.hush()
        assert not voice.busy
        voice.perform(HOP)
        assert ear.hear(2) == ["sound", "sound"]
    voice.perform(Say("Next."))
    ear.hear(1)
    assert (len(ear.heard), piper.asked) == (3, ["Wait.", "Next."])


def test_the_loop_is_woken_when_the_speaker_finishes(voice, ear, bell):
    voice.perform(HOP)
    assert voice.busy and bell.rings == 0
    ear.stop()
    bell.until(lambda: bell.rings)
    assert not voice.busy


def test_with_no_speaker_play_is_not_held_up(piper, voice, ear):
    ear.fault = "No speaker."
    voice.perform(Say("Hello."))
    assert (voice.busy, voice.fault, ear.heard, piper.asked) == (False, "No speaker.", [], [])


def test_a_failure_to_render_skips_only_that_line(voice, renderer, ear, monkeypatch):
    monkeypatch.setattr(renderer, "render", lambda cue: 1 / 0)
    voice.perform(Say("Hello."))
    voice.perform(HOP)
    assert ear.hear(1) == ["sound"]


def test_volume_has_a_floor_and_a_ceiling(voice, ear):
    for level in (-3, 1, 2, 3, 4, 5, 11):
        voice.set_volume(level)
        voice.perform(HOP)
    below, *peaks, above = (samples.max() for samples in ear.heard)
    assert peaks == sorted(set(peaks))
    assert above == peaks[-1] == make_sound("hop").max()
    assert below == peaks[0] > above / 10


def test_closing_closes_what_it_speaks_through(piper, voice, ear):
    voice.perform(Say("Wait."))
    with piper.held():
        voice.close()
    assert (ear.fault, ear.heard, piper.workers) == ("closed", [], [])


def test_the_paced_voice_is_busy_for_as_long_as_its_cues():
    clock = ManualClock(100)
    voice = PacedVoice(clock)
    clock.advance(50)
    voice.perform(HOP)
    voice.perform(Say("Hop three."))
    clock.advance(seconds_of(make_sound("hop")) + estimate_seconds(Say("Hop three.")) - 0.01)
    assert voice.busy
    clock.advance(0.02)
    assert not voice.busy
    voice.perform(HOP)
    voice.hush()
    assert not voice.busy


def test_the_silent_voice_is_never_busy():
    voice = SilentVoice()
    voice.perform(Say("Hello."))
    assert not voice.busy


@pytest.mark.parametrize(
    ("kind", "protocol"),
    [
        (SpeakingVoice, Voice),
        (SilentVoice, Voice),
        (PacedVoice, Voice),
        (CardSpeaker, Speaker),
        (Ear, Speaker),
    ],
)
def test_real_and_fake_have_the_same_signatures(kind, protocol):
    for name, member in inspect.getmembers(protocol, lambda member: isinstance(member, property)):
        assert not callable(getattr(kind, name)), member
    for name, member in inspect.getmembers(protocol, inspect.isfunction):
        if not name.startswith("_"):
            assert [*inspect.signature(getattr(kind, name)).parameters] == [
                *inspect.signature(member).parameters
            ]
