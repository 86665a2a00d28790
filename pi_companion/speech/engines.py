"""The two speech synthesisers. Each gives polished samples or raises DeviceError."""

import io
import json
import math
import os
import re
import shutil
import subprocess
import sys
import threading
import time
import wave
from pathlib import Path
from typing import IO, Protocol, cast

import numpy as np

from pi_companion.devices.protocols import Samples
from pi_companion.errors import DeviceError
from pi_companion.speech import piper_worker
from pi_companion.speech.diction import clearer_sounds, with_pauses
from pi_companion.speech.manner import PLAIN, Manner
from pi_companion.speech.shaping import BREATH, FULL_SCALE, SILENCE, polish

LONGEST_TEXT = 400
IDLE = 60.0
"""Seconds without work before Piper gives its memory back."""
HUNG = 120.0
REST_AFTER_FAILURE = 60.0
_WORDS_A_MINUTE = 160


class Engine(Protocol):
    name: str
    voice: str

    @property
    def available(self) -> bool: ...

    def synthesise(self, text: str, manner: Manner = PLAIN) -> Samples: ...


def language_of(voice: str) -> str:
    """`en`, for Piper's `en_US-john-medium`."""
    return voice.partition("_")[0]


def _plain(text: str) -> str:
    """One line without the brackets and control codes that both engines would obey as commands."""
    return " ".join(re.sub(r"[\x00-\x1f\[\]\ud800-\udfff]", " ", text[:LONGEST_TEXT]).split())


def _stretch(manner: Manner) -> float:
    """The pitch is raised by playing faster, so the words are first drawn out by as much."""
    return manner.length * manner.pitch


def _polished(sound: bytes, rate: int, manner: Manner) -> Samples:
    signal = np.frombuffer(sound, np.int16) / FULL_SCALE
    return polish(signal, round(rate * manner.pitch), BREATH * manner.breath)


class Espeak:
    """Robotic, but quick and needing no download."""

    name = "espeak-ng"

    def __init__(self, voice: str) -> None:
        self.voice = voice

    @property
    def available(self) -> bool:
        return shutil.which(self.name) is not None

    def synthesise(self, text: str, manner: Manner = PLAIN) -> Samples:
        speed = round(_WORDS_A_MINUTE / _stretch(manner))
        command = [self.name, "-v", self.voice, "-s", str(speed), "-b", "1", "--stdin", "--stdout"]
        try:
            done = subprocess.run(command, input=_plain(text).encode(), capture_output=True, timeout=10)
            if done.returncode:
                raise DeviceError(
                    "espeak-ng failed: {stderr}", stderr=done.stderr.decode(errors="replace").strip()
                )
            if not done.stdout:
                return SILENCE
            with wave.open(io.BytesIO(done.stdout)) as reader:
                return _polished(reader.readframes(reader.getnframes()), reader.getframerate(), manner)
        except (OSError, EOFError, wave.Error, subprocess.TimeoutExpired) as error:
            raise DeviceError("espeak-ng failed: {error}", error=error) from error


class Piper:
    """A natural voice. It takes some 200 MB, so it lives in a process that runs only while there is work."""

    name = "piper"

    def __init__(self, model: Path) -> None:
        self.voice = model.stem
        self._model = model
        self._worker: subprocess.Popen[bytes] | None = None
        self._alarm: threading.Timer | None = None
        self._resting_until = -math.inf
        self._closed = False
        self._one_at_a_time = threading.Lock()

    @property
    def available(self) -> bool:
        return (
            not self._closed and time.monotonic() >= self._resting_until and os.access(self._model, os.R_OK)
        )

    def synthesise(self, text: str, manner: Manner = PLAIN) -> Samples:
        language = language_of(self.voice)
        request = {
            "text": with_pauses(_plain(text), language),
            "length": _stretch(manner),
            "sounds": clearer_sounds(language),
        }
        with self._one_at_a_time:
            if self._closed:
                raise DeviceError("Piper has been closed.")
            try:
                rate, sound = self._ask(json.dumps(request))
            except (OSError, EOFError) as error:
                self._resting_until = time.monotonic() + REST_AFTER_FAILURE
                raise DeviceError(
                    "Piper could not speak as {voice}: {self}", voice=self.voice, self=self._stop() or error
                ) from error
        return _polished(sound, rate, manner)

    def close(self) -> None:
        self._closed = True
        if worker := self._worker:
            worker.kill()  # Frees any thread that is waiting for a sentence.
        self._retire()

    def _ask(self, request: str) -> tuple[int, bytes]:
        if self._worker is None or self._worker.poll() is not None:
            self._stop()
            self._worker = subprocess.Popen(
                [sys.executable, "-P", piper_worker.__file__, self._model],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                process_group=0,
            )
        requests, replies = cast(IO[bytes], self._worker.stdin), cast(IO[bytes], self._worker.stdout)
        self._set_alarm(threading.Timer(HUNG, self._worker.kill))
        requests.write(f"{request}\n".encode())
        requests.flush()
        rate, length = piper_worker.REPLY.unpack(_read_exactly(replies, piper_worker.REPLY.size))
        sound = _read_exactly(replies, length)
        self._set_alarm(threading.Timer(IDLE, self._retire))
        return rate, sound

    def _set_alarm(self, alarm: threading.Timer | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = alarm
        if alarm:
            alarm.daemon = True
            alarm.start()

    def _retire(self) -> None:
        with self._one_at_a_time:
            self._stop()

    def _stop(self) -> str:
        """End the worker, and give its last words."""
        self._set_alarm(None)
        worker, self._worker = self._worker, None
        if worker is None:
            return ""
        worker.kill()
        return worker.communicate()[1].decode(errors="replace").strip()


def _read_exactly(pipe: IO[bytes], count: int) -> bytes:
    data = pipe.read(count)
    if len(data) < count:
        raise EOFError("it stopped without a word")
    return data
