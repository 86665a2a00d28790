from contextlib import closing

import numpy as np
import pytest

from pi_companion.devices.audio.page_speaker import PageSpeaker
from pi_companion.devices.audio.phone_speaker import GONE_AFTER_SECONDS, PhoneSpeaker
from pi_companion.devices.clock import ManualClock
from pi_companion.devices.protocols import SAMPLE_RATE

SECOND = np.ones(SAMPLE_RATE, np.int16)


@pytest.fixture
def clock():
    return ManualClock()


@pytest.fixture
def own(clock):
    return PageSpeaker(clock, lambda: None)


@pytest.fixture
def speaker(own, clock):
    with closing(PhoneSpeaker(own, clock, lambda: None)) as speaker:
        yield speaker


def test_the_voice_goes_to_a_phone_alone_and_comes_back_when_it_goes(speaker, own, clock):
    assert speaker.hear_from("panel", "eager")
    speaker.play(SECOND)
    assert (speaker.busy, speaker.on_the_page.busy, own.busy) == (True, True, False)
    clock.advance(GONE_AFTER_SECONDS)
    speaker.play(SECOND)
    assert (speaker.busy, speaker.on_the_page.busy, own.busy) == (True, False, True)
    speaker.stop()
    assert not speaker.busy


def test_of_two_phones_the_later_to_ask_speaks_however_they_take_turns(speaker):
    speaker.hear_from("first", "eager")
    assert [speaker.hear_from(page, "eager") for page in ("second", "first", "second")] == [True, False, True]
    speaker.hear_from("second", "none")
    assert speaker.hear_from("first", "eager")


def test_a_spare_phone_speaks_only_for_a_companion_with_no_speaker(speaker, own, clock):
    assert not speaker.hear_from("camera", "spare")
    own.fault = "No speaker could be opened."
    assert speaker.hear_from("camera", "spare") and speaker.fault is None
    assert speaker.hear_from("panel", "eager") and not speaker.hear_from("camera", "spare")
    clock.advance(GONE_AFTER_SECONDS)
    assert speaker.fault == "No speaker could be opened."
