"""Lines in the family's own voices. They are read from disk each time, so a new one is heard at once."""

import contextlib
import hashlib
import threading
import unicodedata
from pathlib import Path

from pi_companion.devices.protocols import Samples
from pi_companion.errors import NewerFormatError, UnreadableError, UserError
from pi_companion.speech.shaping import polish, seconds_of
from pi_companion.speech.wav import Clip, decode_clip, encode_clip, from_wav
from pi_companion.store.files import read_or_recover, spare_of, write_with_spare

MAX_BYTES = 8_000_000
MAX_SECONDS = 12
MAX_RECORDINGS = 300
MAX_CHARACTERS = 300

_saving = threading.Lock()


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


class Recordings:
    MAX_BYTES = MAX_BYTES

    def __init__(self, home: Path) -> None:
        self._folder = home / "recordings"

    def save(self, text: str, data: bytes) -> None:
        """Keep a WAV file, trimmed and levelled, as the way to say this line."""
        text = _tidy(text)
        if not 0 < len(text) <= MAX_CHARACTERS:
            raise UserError(
                "A recording needs the words of its line, up to {most} characters.", most=MAX_CHARACTERS
            )
        if len(data) > MAX_BYTES:
            raise UserError(
                "That recording is too big: over {most} MB. Record just one line.", most=MAX_BYTES // 10**6
            )
        samples = polish(*from_wav(data))
        if not len(samples):
            raise UserError("That recording is silent. Move closer to the microphone and try again.")
        if seconds_of(samples) > MAX_SECONDS:
            raise UserError(
                "That recording is too long. Say the line in under {number} seconds.", number=MAX_SECONDS
            )
        path = self._path(text)
        with _saving:
            if read_or_recover(path, decode_clip) is None and len(self._paths()) >= MAX_RECORDINGS:
                raise UserError(
                    "There are {number} recordings already. Remove one to make room.", number=MAX_RECORDINGS
                )
            try:
                write_with_spare(path, encode_clip(Clip(text, samples)))
            except OSError as error:
                raise UserError(
                    "The recording could not be saved: {reason}.", reason=error.strerror or error
                ) from error

    def remove(self, text: str) -> None:
        path = self._path(text)
        try:
            spare_of(path).unlink(missing_ok=True)
            path.unlink(missing_ok=True)
        except OSError as error:
            raise UserError(
                "The recording could not be removed: {reason}.", reason=error.strerror or error
            ) from error

    def texts(self) -> list[str]:
        """The lines that have a recording."""
        return sorted(clip.text for clip in map(self._read, self._paths()) if clip)

    def has(self, text: str) -> bool:
        """Quick enough to ask before every line, as it reads nothing."""
        path = self._path(text)
        with contextlib.suppress(OSError):
            return path.exists() or spare_of(path).exists()
        return False

    def samples(self, text: str) -> Samples | None:
        clip = self._read(self._path(text))
        return clip.samples if clip else None

    def _path(self, text: str) -> Path:
        return self._folder / f"{hashlib.sha256(_tidy(text).encode(errors='replace')).hexdigest()[:32]}.wav"

    def _paths(self) -> set[Path]:
        """A recording whose first copy was set aside lives on in its spare."""
        return {*self._folder.glob("*.wav"), *(p.with_suffix("") for p in self._folder.glob("*.wav.good"))}

    @staticmethod
    def _read(path: Path) -> Clip | None:
        # One that is newer or unreadable is left alone: the line is synthesised instead, and `save` says why.
        with contextlib.suppress(NewerFormatError, UnreadableError):
            return read_or_recover(path, decode_clip)
        return None
