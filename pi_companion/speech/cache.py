"""Rendered sentences on disk. Any of them can be made again, so a damaged one is simply dropped."""

import contextlib
import hashlib
import logging
import os
import shutil
import threading
from dataclasses import astuple
from pathlib import Path

from pi_companion.devices.protocols import Samples
from pi_companion.errors import NewerFormatError
from pi_companion.speech.engines import Engine
from pi_companion.speech.manner import PLAIN, Manner
from pi_companion.speech.wav import Clip, decode_clip, encode_clip
from pi_companion.store.files import write_atomically

log = logging.getLogger(__name__)

VERSION = 2
"""Part of each file's name. Raise it when sentences should sound different."""
MOST_BYTES = 1_000_000_000
SPARE_BYTES = 100_000_000
"""Left free on the disk, so that speech never costs the family a saved game."""
MOST_IN_MEMORY = 64


class SpeechCache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.refusal: str | None = None
        """Why the last sentence could not be stored, if it couldn't."""
        self._unstored: dict[Path, Samples] = {}
        self._bytes: int | None = None
        self._writing = threading.Lock()

    def has(self, engine: Engine, text: str, manner: Manner = PLAIN) -> bool:
        return os.access(self._path(engine, text, manner), os.R_OK)

    def get(self, engine: Engine, text: str, manner: Manner = PLAIN) -> Samples | None:
        path = self._path(engine, text, manner)
        try:
            return decode_clip(path.read_bytes()).samples
        except ValueError as damage:
            log.warning("%s is damaged: %s", path, damage)
            with contextlib.suppress(OSError):
                path.unlink()
        except (OSError, NewerFormatError):
            pass
        return self._unstored.get(path)

    def put(self, engine: Engine, text: str, samples: Samples, manner: Manner = PLAIN) -> None:
        """Keep the sentence on disk or, if that is full or read-only, for a while in memory."""
        path, data = self._path(engine, text, manner), encode_clip(Clip(text, samples))
        with self._writing:
            try:
                self._make_room(len(data))
                write_atomically(path, data)
            except OSError as error:
                self.refusal = error.strerror or str(error)
                self._unstored[path] = samples
                if len(self._unstored) > MOST_IN_MEMORY:
                    del self._unstored[next(iter(self._unstored))]
            else:
                self.refusal = None

    def _path(self, engine: Engine, text: str, manner: Manner) -> Path:
        key = "\n".join(map(str, (VERSION, engine.name, engine.voice, *astuple(manner), text)))
        return self.folder / f"{hashlib.sha256(key.encode(errors='replace')).hexdigest()[:32]}.wav"

    def _make_room(self, needed: int) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        if shutil.disk_usage(self.folder).free < SPARE_BYTES:
            raise OSError("The disk is nearly full")
        if self._bytes is None or self._bytes + needed > MOST_BYTES:
            self._bytes = self._prune(MOST_BYTES * 9 // 10)
        self._bytes += needed

    def _prune(self, target: int) -> int:
        """Drop the sentences longest unheard, and give the bytes that remain."""
        files = [(entry.stat(), entry.path) for entry in os.scandir(self.folder) if entry.is_file()]
        total = sum(facts.st_size for facts, _ in files)
        for facts, path in sorted(files, key=lambda file: max(file[0].st_atime, file[0].st_mtime)):
            if total <= target:
                break
            Path(path).unlink(missing_ok=True)
            total -= facts.st_size
        return total
