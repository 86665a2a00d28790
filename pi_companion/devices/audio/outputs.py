"""An open stream to a sound card, through PortAudio or else aplay."""

import contextlib
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import IO, Protocol, cast

from pi_companion.devices.audio.sound_cards import Card, choose_cards
from pi_companion.devices.protocols import SAMPLE_RATE
from pi_companion.errors import DeviceError

BLOCK = SAMPLE_RATE // 50
"""Samples in a write: 20 ms."""
BUFFER_SECONDS = 0.08
"""Held by the card. Less would crackle on a busy Pi, and more would be slow to start and to hush."""
GONE_AFTER = 1.0
"""Seconds for which a card may have no room before it counts as unplugged."""
_PIPE_BYTES = 4096


class Output(Protocol):
    def write(self, sound: bytes) -> None:
        """Wait until the card has room, and raise DeviceError if it has gone."""

    def close(self) -> None: ...


@contextlib.contextmanager
def _portaudio_errors() -> Iterator[None]:
    # Without this PortAudio opens a card raw, and most USB speakers refuse mono at our rate.
    os.environ.setdefault("PA_ALSA_PLUGHW", "1")
    try:
        yield
    except Exception as error:  # PortAudioError can't be named where sounddevice fails to import.
        raise DeviceError(str(error)) from error


class PortAudioOutput:
    @staticmethod
    def cards() -> list[Card]:
        with _portaudio_errors():
            import sounddevice

            # PortAudio lists the cards once, on starting. These private calls are its author's advice.
            with contextlib.suppress(sounddevice.PortAudioError):
                sounddevice._terminate()
            sounddevice._initialize()
            default = sounddevice.default.device[1]
            return [
                Card(device["name"], index, index == default)
                for index, device in enumerate(sounddevice.query_devices())
                if device["max_output_channels"]
            ]

    def __init__(self, card: Card) -> None:
        with _portaudio_errors():
            import sounddevice

            self._stream = sounddevice.RawOutputStream(
                samplerate=SAMPLE_RATE,
                blocksize=BLOCK,
                device=card.address,
                channels=1,
                dtype="int16",
                latency=BUFFER_SECONDS,
            )
            try:
                self._stream.start()
            except sounddevice.PortAudioError:
                self._stream.close()
                raise

    def write(self, sound: bytes) -> None:
        try:
            self._wait_for_room(len(sound) // 2)
            self._stream.write(sound)
        except Exception as error:
            raise DeviceError(str(error)) from error

    def _wait_for_room(self, samples: int) -> None:
        """If the card is unplugged while PortAudio itself waits, that wait spins for ever."""
        waited = 0.0
        while (lacking := samples - self._stream.write_available) > 0:
            if waited > GONE_AFTER:
                raise TimeoutError("it takes no more sound")
            rest = max(lacking, BLOCK // 4) / SAMPLE_RATE
            time.sleep(rest)
            waited += rest

    def close(self) -> None:
        self._stream.stop(ignore_errors=True)
        self._stream.close(ignore_errors=True)


class AplayOutput:
    _player: subprocess.Popen[bytes]
    _pipe: IO[bytes]

    @staticmethod
    def cards() -> list[Card]:
        listed = re.findall(r"^card (\d+): (.*), device (\d+): (.*)$", _ask_aplay("-l"), re.MULTILINE)
        cards = [Card(f"{name}: {part} (hw:{n},{m})", f"plughw:{n},{m}") for n, name, m, part in listed]
        aliases = re.findall(r"^[\w-]+$", _ask_aplay("-L"), re.MULTILINE)
        return cards + [Card(alias, alias, alias == "default") for alias in aliases if alias != "null"]

    def __init__(self, card: Card) -> None:
        if sys.platform != "linux":
            raise DeviceError("aplay is for Linux")
        import fcntl

        shape = ["-t", "raw", "-f", "S16_LE", "-c", "1", "-r", str(SAMPLE_RATE)]
        self._player = subprocess.Popen(
            ["aplay", "-q", "-N", "-D", str(card.address), *shape, "-B", f"{BUFFER_SECONDS * 1e6:.0f}"],
            stdin=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
        )
        self._pipe = cast(IO[bytes], self._player.stdin)
        # A pipe of the usual size would hold a second and a half that could not be hushed.
        held = fcntl.fcntl(self._pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
        try:
            for _ in range(2):  # More than the pipe holds, so this succeeds only once aplay is playing.
                self.write(bytes(held))
        except DeviceError:
            self.close()
            raise

    def write(self, sound: bytes) -> None:
        try:
            self._pipe.write(sound)
        except OSError as error:
            raise DeviceError("aplay could not play on it") from error

    def close(self) -> None:
        self._pipe.close()
        try:
            self._player.wait(timeout=1)
        except subprocess.TimeoutExpired:
            self._player.kill()
            self._player.wait()


def _ask_aplay(option: str) -> str:
    try:
        return subprocess.check_output(
            ["aplay", option], stderr=subprocess.DEVNULL, env={**os.environ, "LC_ALL": "C"}, timeout=5
        ).decode(errors="replace")
    except (OSError, subprocess.SubprocessError):
        return ""


def open_output(name: str) -> Output:
    """Open the best card that will play, or raise DeviceError saying why none would."""
    problems: list[str] = []
    seen: list[str] = []
    for driver in (PortAudioOutput, AplayOutput):
        try:
            cards = driver.cards()
        except DeviceError as error:
            problems.append(f"{error}.")
            continue
        seen = seen or [card.name for card in cards]
        for card in choose_cards(cards, name):
            try:
                return driver(card)
            except (DeviceError, OSError) as error:
                problems.append(f"{card.name}: {error}.")
    missing = f'No speaker called "{name}" could be opened.' if name else "No speaker could be opened."
    found = [f"Sound cards: {', '.join(seen)}."] if seen else []
    raise DeviceError(" ".join([missing, *problems[:1], *found]))
