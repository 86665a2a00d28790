import threading

import numpy as np

from pi_companion.devices.audio.page_speaker import PageSpeaker
from pi_companion.devices.clock import ManualClock
from pi_companion.devices.protocols import SAMPLE_RATE

ONE_SECOND = np.ones(SAMPLE_RATE, np.int16)


def test_clips_follow_one_another_and_are_then_forgotten():
    clock = ManualClock()
    speaker = PageSpeaker(clock, lambda: None)
    for samples in (ONE_SECOND, ONE_SECOND[:0], ONE_SECOND):
        speaker.play(samples)
    assert [(clip.number, clip.starts) for clip in speaker.clips()] == [(1, 0), (2, 1)]
    clock.advance(1.9)
    assert speaker.busy
    clock.advance(0.2)
    assert not speaker.busy
    clock.advance(5)
    assert speaker.clips() == []
    speaker.close()


def test_stopping_cuts_short_only_what_came_before():
    speaker = PageSpeaker(ManualClock(), lambda: None)
    speaker.play(ONE_SECOND)
    speaker.stop()
    assert not speaker.busy
    speaker.play(ONE_SECOND)
    assert (speaker.hushed, [(clip.number, clip.starts) for clip in speaker.clips()]) == (1, [(2, 0)])
    speaker.close()


def test_it_wakes_the_loop_on_falling_silent():
    woken = threading.Event()
    PageSpeaker(ManualClock(), woken.set).play(ONE_SECOND[:1])
    assert woken.wait(10)
