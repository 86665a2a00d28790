"""WAV files: plain ones for a browser, labelled ones for keeping, and other people's."""

import io
import json
import struct
import wave
import zlib
from typing import NamedTuple

import numpy as np

from pi_companion.devices.protocols import SAMPLE_RATE, Samples
from pi_companion.errors import UserError
from pi_companion.speech.shaping import Signal
from pi_companion.store.versions import check_version

VERSION = 1
LONGEST = 60
"""Seconds that `from_wav` will read."""
SLOWEST_RATE, FASTEST_RATE = 4_000, 192_000

_HEADER_BYTES = 44
_LABEL_CHUNK = b"line"


class Clip(NamedTuple):
    text: str
    samples: Samples


def to_wav(samples: Samples) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, SAMPLE_RATE, len(samples), "NONE", ""))
        writer.writeframes(samples.tobytes())
    return file.getvalue()


def from_wav(data: bytes) -> tuple[Signal, int]:
    """The sound in a WAV file of any common kind, mixed to mono, and its rate."""
    import soundfile  # Play from the cache never needs it.

    try:
        with soundfile.SoundFile(io.BytesIO(data)) as file:
            rate = int(file.samplerate)
            if not SLOWEST_RATE <= rate <= FASTEST_RATE:
                raise UserError("That recording has {rate} samples a second. Save it with 44,100.", rate=rate)
            if file.frames > LONGEST * rate:
                raise UserError(
                    "That recording is too long: over {longest} seconds. Record just one line.",
                    longest=LONGEST,
                )
            channels = file.read(file.frames, dtype="float32", always_2d=True)
    except soundfile.SoundFileError as error:
        raise UserError("That isn't a WAV file that can be read. Save it as WAV and try again.") from error
    return np.nan_to_num(channels, posinf=0, neginf=0).mean(axis=1, dtype=np.float64), rate


def encode_clip(clip: Clip) -> bytes:
    """A WAV that any player opens, with a last chunk that holds its version, words and checksum."""
    label = {"version": VERSION, "text": clip.text, "crc32": zlib.crc32(clip.samples.tobytes())}
    chunk = json.dumps(label).encode()
    chunk += b" " * (len(chunk) % 2)
    body = to_wav(clip.samples)[8:] + _LABEL_CHUNK + struct.pack("<I", len(chunk)) + chunk
    return b"RIFF" + struct.pack("<I", len(body)) + body


def decode_clip(data: bytes) -> Clip:
    """Undo `encode_clip`, raising ValueError for damage: garbled samples would be a blast of noise."""
    end = _HEADER_BYTES + int.from_bytes(data[_HEADER_BYTES - 4 : _HEADER_BYTES], "little")
    sound = data[_HEADER_BYTES:end]
    match json.loads(data[end + 8 :]):
        case {"version": int(version), **label} if version > 0:
            check_version(version, VERSION, "A recording")
            if isinstance(text := label.get("text"), str) and label.get("crc32") == zlib.crc32(sound):
                return Clip(text, np.frombuffer(sound, "<i2"))
    raise ValueError("the sound does not match its checksum")
