"""What a grown-up chose in the guided start, so that `play` needs no flags next time."""

import logging
import threading
from functools import partial
from pathlib import Path
from typing import Literal

from pydantic import ConfigDict, Field

from pi_companion.errors import UserError
from pi_companion.store.files import read_or_recover, write_with_spare
from pi_companion.store.versioned_json import Versioned, parse_versioned

Watcher = Literal["phone", "webcam", "virtual"]
MOST_WEBCAMS = 4

log = logging.getLogger(__name__)


class Choices(Versioned):
    model_config = ConfigDict(frozen=True, extra="forbid")

    box: str = Field(default="", max_length=80)
    """The game whose shop-bought box the family has. Empty if they print a board."""
    table: str = Field(default="", max_length=80)
    """The key of the board on the shelf. Empty while their own is yet to be taught."""
    watcher: Watcher | None = None
    webcam: int = Field(default=0, ge=0, lt=MOST_WEBCAMS)
    """Which of the computer's webcams, counted from 0."""
    takes_phones: bool = False
    """Phones may pair, though none is the camera."""
    finished: bool = False
    """It has been gone through or skipped, so the page no longer opens with it."""


class StartFile:
    """Any thread may use it. A file that can't be read is left alone, and choices then last for this run."""

    def __init__(self, home: Path) -> None:
        self._path = home / "start.json"
        self._lock = threading.Lock()
        self._may_write = True
        self.choices = Choices()
        try:
            parse = partial(parse_versioned, Choices, "The guided start")
            self.choices = read_or_recover(self._path, parse) or self.choices
        except UserError as obstacle:
            log.warning("%s", obstacle)
            self._may_write = False

    def change(self, **changes: object) -> None:
        """Raises ValidationError or OSError, and then changes nothing."""
        with self._lock:
            changed = Choices.model_validate({**dict(self.choices), **changes})
            if self._may_write:
                write_with_spare(self._path, changed.model_dump_json(indent=2).encode())
            self.choices = changed
