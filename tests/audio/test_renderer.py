import errno
import os
import select
import shutil
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from pi_companion.cues import Say, Sound
from pi_companion.errors import DeviceError
from pi_companion.speech import cache, engines
from pi_companion.speech.recordings import Recordings
from pi_companion.speech.renderer import Renderer
from pi_companion.speech.shaping import seconds_of
from pi_companion.speech.sounds import make_sound
from tests.audio.support import TIMEOUT, VOICE, is_piper, needs_espeak, pitch_of, tone, wav_of, write_voice

HELLO = Say("Hello there.")


def finish_backlog(renderer):
    renderer._backlog.wait(TIMEOUT)


def cached(home):
    return list((home / "speech").glob("*.wav"))


def test_a_sentence_is_rendered_once_and_outlives_the_process(renderer, piper, home):
    assert renderer.engine == "piper"
    assert renderer.ready(HELLO) is None and not renderer.is_rendered(HELLO)
    first = renderer.render(HELLO)
    assert is_piper(first) and renderer.is_rendered(HELLO)
    assert np.array_equal(Renderer(home, VOICE, "en").ready(HELLO), first)
    assert piper.asked == [HELLO.text]


def test_the_respelling_is_spoken_and_is_only_ever_text(renderer, piper):
    renderer.render(Say("Niamh!", sounds_like="[[Neev]]\n\x01さ!"))
    assert piper.asked == ["Neev さ!"]


def test_a_family_recording_takes_over_at_once_and_steps_back_when_removed(renderer, piper, home):
    line = Say("Niamh!", sounds_like="Neev!")
    renderer.render(line)
    Recordings(home).save(line.text, wav_of(tone(pitch=300)))
    assert pitch_of(renderer.ready(line)) == 300
    Recordings(home).remove(line.text)
    assert is_piper(renderer.ready(line))


def test_with_no_engine_sentences_are_empty_and_sounds_still_play(renderer, no_programs):
    assert renderer.engine is None
    assert "pi-companion voice" in renderer.fault
    assert len(renderer.render(HELLO)) == 0
    assert np.array_equal(renderer.render(Sound("hop")), make_sound("hop"))
    with pytest.raises(DeviceError, match="no voice"):
        renderer.prepare([HELLO])


@needs_espeak
@pytest.mark.parametrize(("espeak", "text"), [("en", "Hello."), ("en", "--version"), ("de", "Grüß dich!")])
def test_espeak_speaks_when_there_is_no_piper_voice(renderer, espeak, text):
    renderer.use(VOICE, espeak)
    assert (renderer.engine, renderer.fault) == ("espeak-ng", None)
    assert 0.4 < seconds_of(renderer.render(Say(text))) < 3


@needs_espeak
@pytest.mark.parametrize(("espeak", "text"), [("en", ""), ("en", "..."), ("zzz", "Hello.")])
def test_what_espeak_cannot_say_is_silence(renderer, espeak, text):
    renderer.use(VOICE, espeak)
    assert len(renderer.render(Say(text))) == 0


def test_each_language_has_its_own_sentences(renderer, piper, home):
    renderer.render(HELLO)
    renderer.use("de_DE-thorsten-medium", "de")
    assert renderer.ready(HELLO) is None
    assert piper.workers == []
    renderer.use(VOICE, "en")
    assert is_piper(renderer.ready(HELLO))


def test_preparing_renders_only_what_is_missing(renderer, piper):
    renderer.render(HELLO)
    steps = []
    renderer.prepare([Say("One."), HELLO, Say("Two."), Say("One.")], lambda *step: steps.append(step))
    assert piper.asked == [HELLO.text, "One.", "Two."]
    assert steps == [(1, 2), (2, 2)]


@needs_espeak
def test_a_line_that_is_wanted_now_jumps_the_queue_and_piper_redoes_the_stand_in(
    renderer, piper, monkeypatch
):
    monkeypatch.setattr("pi_companion.speech.renderer.PATIENCE", 0)
    renderer.prepare_in_background([Say("Wait."), Say("Later.")])
    with piper.held():
        stand_in = renderer.render(HELLO)
    assert len(stand_in) and not is_piper(stand_in)
    finish_backlog(renderer)
    assert piper.asked == ["Wait.", HELLO.text, "Later."]
    assert is_piper(renderer.ready(HELLO))


@needs_espeak
def test_a_voice_fetched_during_play_replaces_espeak(renderer, desk, home):
    robotic = renderer.render(HELLO)
    write_voice(home / "voices")
    assert np.array_equal(renderer.ready(HELLO), robotic)
    finish_backlog(renderer)
    assert is_piper(renderer.ready(HELLO))


@needs_espeak
def test_a_damaged_model_leaves_espeak_speaking(renderer, piper, home, caplog):
    write_voice(home / "voices", model=b"rubble")
    assert len(renderer.render(HELLO))
    assert renderer.engine == "espeak-ng"
    assert "Protobuf parsing failed" in caplog.text


def test_piper_is_tried_again_after_a_crash(renderer, piper, no_programs, monkeypatch):
    monkeypatch.setattr(engines, "REST_AFTER_FAILURE", 0)
    assert len(renderer.render(Say("Crash."))) == 0
    assert is_piper(renderer.render(HELLO))


def test_a_hung_piper_is_killed(renderer, piper, no_programs, monkeypatch):
    monkeypatch.setattr(engines, "HUNG", 0.2)
    assert len(renderer.render(Say("Wait."))) == 0
    assert piper.workers == []


def test_the_worker_keeps_out_of_the_way_and_leaves_when_idle(renderer, piper, monkeypatch):
    renderer.render(HELLO)
    (worker,) = piper.workers
    assert worker.nice() == min(os.nice(0) + 10, 19)
    monkeypatch.setattr(engines, "IDLE", 0)
    renderer.render(Say("Goodbye."))
    assert psutil.wait_procs([worker], TIMEOUT)[1] == []
    assert is_piper(renderer.render(Say("Back again.")))


def test_closing_does_not_wait_for_the_sentence_under_way(renderer, piper):
    renderer.prepare_in_background([Say("Wait."), Say("Never.")])
    with piper.held():
        renderer.close()
        assert piper.workers == []
    assert piper.asked == ["Wait."]


def test_the_worker_dies_with_a_killed_game_that_never_loaded_piper(piper, home):
    code = f"""
import sys, pathlib
from pi_companion.cues import Say
from pi_companion.speech.renderer import Renderer
renderer = Renderer(pathlib.Path(sys.argv[1]), {VOICE!r}, "en")
renderer.prepare([Say("Hello.")])
print({{"piper", "onnxruntime", "httpx2", "soundfile"}} & set(sys.modules), flush=True)
renderer.prepare([Say("Wait.")])
"""
    with subprocess.Popen([sys.executable, "-c", code, home], stdout=subprocess.PIPE) as game:
        assert game.stdout.readline() == b"set()\n"
        with piper.held() as gate:
            game.kill()
            # The gate reports an error once the process waiting at it is gone.
            watch = select.poll()
            watch.register(gate, select.POLLERR)
            assert watch.poll(TIMEOUT * 1000)


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:500], lambda data: data[:100] + b"\x7f" * 50 + data[150:]],
    ids=["empty", "truncated", "garbled"],
)
def test_a_damaged_sentence_is_rendered_again_and_never_played(renderer, piper, home, damage):
    sound = renderer.render(HELLO)
    (file,) = cached(home)
    file.write_bytes(damage(file.read_bytes()))
    assert np.array_equal(renderer.render(HELLO), sound)
    assert piper.asked == [HELLO.text] * 2


def test_another_version_of_the_cache_is_not_used(renderer, piper, monkeypatch):
    renderer.render(HELLO)
    monkeypatch.setattr(cache, "VERSION", cache.VERSION + 1)
    assert renderer.ready(HELLO) is None


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_speech_goes_on_when_the_disk_refuses(renderer, piper, monkeypatch, code):
    def refuse(path, data):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(cache, "write_atomically", refuse)
    assert is_piper(renderer.render(HELLO))
    assert is_piper(renderer.ready(HELLO))
    renderer.prepare_in_background([Say("One."), Say("Pointless.")])
    finish_backlog(renderer)
    assert "Pointless." not in piper.asked
    with pytest.raises(DeviceError, match=os.strerror(code)):
        renderer.prepare([Say("Two.")])


def test_the_last_of_the_disk_is_left_for_saved_games(renderer, piper, home, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=cache.SPARE_BYTES - 1))
    monkeypatch.setattr(cache, "MOST_IN_MEMORY", 1)
    assert is_piper(renderer.render(HELLO))
    assert is_piper(renderer.render(Say("Next.")))
    assert cached(home) == []
    assert renderer.ready(HELLO) is None


def test_the_cache_is_bounded_and_drops_the_longest_unheard(renderer, piper, home, monkeypatch):
    renderer.render(HELLO)
    (oldest,) = cached(home)
    os.utime(oldest, (1, 1))
    monkeypatch.setattr(cache, "MOST_BYTES", 10 * oldest.stat().st_size)
    for n in range(15):
        renderer.render(Say(f"Line {n}."))
        assert sum(file.stat().st_size for file in cached(home)) <= cache.MOST_BYTES
    assert not oldest.exists()
    assert is_piper(renderer.ready(Say("Line 14.")))
