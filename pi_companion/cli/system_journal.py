"""systemd's journal is kept for months and pasted into bug reports, so it gets no names, codes or keys."""

import os
from typing import TextIO


def goes_to_the_journal(stream: TextIO) -> bool:
    """systemd names its stream in a variable. Any program may inherit that, so the numbers are compared."""
    try:
        file = os.fstat(stream.fileno())
    except OSError:
        return False
    return os.environ.get("JOURNAL_STREAM") == f"{file.st_dev}:{file.st_ino}"
