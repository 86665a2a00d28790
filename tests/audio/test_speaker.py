"""The real speaker over a pretend PortAudio, and over the real one into an ALSA file."""

import os
import shutil
import subprocess
import sys
import threading
from types import SimpleNamespace
from unittest.mock import create_autospec

import numpy as np
import pytest

from pi_companion.devices.audio import sound_cards as cards
from pi_companion.devices.audio import speaker as module
from pi_companion.devices.audio.outputs import BLOCK
from pi_companion.devices.audio.speaker import open_speaker
from pi_companion.devices.protocols import SAMPLE_RATE
from tests.audio.support import TIMEOUT, Bell, ramp

USB, JACK = "Pebble: USB Audio (plughw:2,0)", "bcm2835 Headphones: - (plughw:1,0)"


@pytest.fixture
def sounddevice():
    try:
        import sounddevice
    except OSError:
        pytest.skip("PortAudio is not installed")
    return sounddevice


class Rack:
    """Sound cards behind sounddevice's own signatures. As there, the list is frozen until reinitialised."""

    def __init__(self, sounddevice, monkeypatch, listing):
        self._sounddevice, self._listing = sounddevice, listing
        self._stream_class = sounddevice.RawOutputStream
        self.plugged, self._listed, self.streams = {}, [], []
        self.written = Bell()
        self.on_write = lambda sound: None
        for name, stand_in in {
            "_terminate": lambda: None,
            "_initialize": self._initialize,
            "query_devices": lambda: [{"name": card, "max_output_channels": 2} for card in self._listed],
            "RawOutputStream": self._open,
        }.items():
            fake = create_autospec(getattr(sounddevice, name), side_effect=stand_in)
            monkeypatch.setattr(sounddevice, name, fake)
        monkeypatch.setattr(sounddevice, "default", SimpleNamespace(device=[-1, -1]))
        # Made up front because it is slow, and would count against the speaker's time to start.
        self._spares = [self._new_stream() for _ in range(2)]

    def _new_stream(self):
        return create_autospec(self._stream_class, instance=True)

    def plug(self, name):
        self.plugged[name] = bytearray()
        self._listing.write_text("\n".join(self.plugged))

    def heard(self, name):
        return np.frombuffer(bytes(self.plugged[name]), np.int16)

    def _initialize(self):
        self._listed = list(self.plugged)

    def _open(self, *, device, **_):
        name = self._listed[device]

        def write(sound):
            self.on_write(sound)
            if name not in self.plugged:
                raise self._sounddevice.PortAudioError("Unanticipated host error")
            self.plugged[name] += sound
            self.written()

        self.streams.append(self._spares.pop() if self._spares else self._new_stream())
        self.streams[-1].write.side_effect = write
        self.streams[-1].write_available = BLOCK
        return self.streams[-1]


@pytest.fixture
def rack(sounddevice, monkeypatch, tmp_path, no_programs):
    monkeypatch.setattr(module, "LOOK_EVERY", 0.01)
    monkeypatch.setattr(module, "STUCK", TIMEOUT)
    monkeypatch.setattr(cards, "ALSA_CARDS", tmp_path / "cards")
    return Rack(sounddevice, monkeypatch, tmp_path / "cards")


@pytest.fixture
def start(bell):
    speakers = []

    def start(**options):
        speakers.append(open_speaker(wake=bell, **options))
        return speakers[-1]

    yield start
    for speaker in speakers:
        speaker.close()


def play_through(speaker, rack, samples):
    """Returns once silence has followed the samples."""
    speaker.play(samples)
    rack.written.until(lambda: not speaker.busy)
    rings = rack.written.rings
    rack.written.until(lambda: rack.written.rings > rings + 1)


def test_a_speaker_that_loses_its_first_second_loses_no_speech(rack, start):
    rack.plug(USB)
    speaker = start(lead_in=1.0)
    for _ in range(2):
        play_through(speaker, rack, ramp(1000))
    awake = rack.heard(USB)[SAMPLE_RATE:]
    assert np.array_equal(awake[awake != 0], np.tile(ramp(1000), 2))
    assert len(rack.streams) == 1
    assert {len(call.args[0]) for call in rack.streams[0].write.call_args_list} == {2 * BLOCK}


def test_a_speaker_plugged_in_late_is_noticed(rack, start, bell):
    speaker = start(name="pebble")
    speaker.play(ramp(5000))
    assert 'No speaker called "pebble"' in speaker.fault
    assert not speaker.busy
    rack.plug(USB)
    bell.until(lambda: speaker.fault is None)
    play_through(speaker, rack, ramp(1000))
    assert np.array_equal(np.trim_zeros(rack.heard(USB)), ramp(1000))


def test_a_speaker_that_stops_taking_sound_is_not_waited_for_inside_portaudio(rack, start, monkeypatch):
    """Unplugged at the wrong moment, a real card reports no error, and PortAudio's write never returns."""
    monkeypatch.setattr("pi_companion.devices.audio.outputs.GONE_AFTER", 0.01)
    rack.plug(USB)
    speaker = start()
    rack.streams[0].write_available = 0
    rack.written.until(lambda: len(rack.streams) == 2 and speaker.fault is None)
    rack.streams[0].close.assert_called_once()
    play_through(speaker, rack, ramp(1000))
    assert np.array_equal(np.trim_zeros(rack.heard(USB)), ramp(1000))


def test_a_speaker_lost_mid_sentence_is_taken_back(rack, start, bell):
    rack.plug(USB)
    speaker = start()
    rack.on_write = lambda sound: any(sound) and rack.plugged.clear()
    speaker.play(ramp(600 * SAMPLE_RATE))
    bell.until(lambda: speaker.fault)
    assert not speaker.busy
    rack.streams[0].close.assert_called_once()

    rack.on_write = lambda sound: None
    rack.plug(JACK.replace("bcm2835 Headphones", "vc4-hdmi-0"))
    rack.plug(USB)
    bell.until(lambda: speaker.fault is None)
    play_through(speaker, rack, ramp(1000))
    assert np.array_equal(np.trim_zeros(rack.heard(USB)), ramp(1000))


def test_a_usb_speaker_takes_over_from_the_empty_jack(rack, start):
    rack.plug(JACK)
    speaker = start()
    rack.plug(USB)
    rack.written.until(lambda: rack.plugged[USB])
    play_through(speaker, rack, ramp(1000))
    assert rack.heard(USB).any() and not rack.heard(JACK).any()


def test_stopping_takes_effect_within_a_block(rack, start, bell):
    rack.plug(USB)
    speaker = start()
    rack.on_write = lambda sound: any(sound) and speaker.stop()
    rings = bell.rings
    play_through(speaker, rack, ramp(SAMPLE_RATE))
    assert np.count_nonzero(rack.heard(USB)) == BLOCK
    assert bell.rings == rings + 1


def test_a_card_that_hangs_does_not_hold_up_the_game(rack, start, monkeypatch):
    rack.plug(USB)
    speaker = start()
    released = threading.Event()
    rack.on_write = lambda sound: released.wait(TIMEOUT)
    speaker.play(ramp(SAMPLE_RATE))
    assert speaker.busy
    with monkeypatch.context() as later:
        later.setattr(module, "STUCK", -1)
        assert (speaker.busy, speaker.fault) == (False, "The speaker has stopped responding.")
    released.set()


def test_with_no_portaudio_and_no_aplay_it_only_reports(start, no_programs, monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", None)
    speaker = start()
    speaker.play(ramp(1000))
    assert "sounddevice" in speaker.fault
    assert not speaker.busy


PLAYER = """
import sys, threading
if sys.argv[1] == "aplay":
    sys.modules["sounddevice"] = None
import numpy
from pi_companion.devices.audio import speaker
speaker.STUCK = 60
woken = threading.Semaphore(0)
card = speaker.open_speaker(wake=woken.release)
print(card.fault)
card.play(numpy.frombuffer(sys.stdin.buffer.read(), numpy.int16))
while card.busy:
    woken.acquire()
"""


@pytest.mark.parametrize("driver", ["portaudio", "aplay"])
def test_exact_samples_arrive_at_an_alsa_file_device(driver, tmp_path, request):
    if not shutil.which("aplay"):
        pytest.skip("ALSA is not installed")
    if driver == "portaudio":
        request.getfixturevalue("sounddevice")
        request.getfixturevalue("no_programs")
    heard, config = tmp_path / "heard.raw", tmp_path / "asound.conf"
    config.write_text(
        f'pcm.default {{ type file; slave.pcm {{ type null }}; file "{heard}"; format raw; hint.show on }}'
    )
    played = subprocess.run(
        [sys.executable, "-c", PLAYER, driver],
        input=ramp(10_000).tobytes(),
        env={**os.environ, "ALSA_CONFIG_PATH": str(config)},
        capture_output=True,
        timeout=TIMEOUT,
    )
    assert (played.returncode, played.stdout) == (0, b"None\n"), played.stderr
    assert np.array_equal(np.trim_zeros(np.fromfile(heard, np.int16)), ramp(10_000))
