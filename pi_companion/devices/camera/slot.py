"""The newest picture, in a file that the camera's process and ours both have open."""

import os
import struct
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedRandom
from pathlib import Path

import numpy as np
from filelock import lock_descriptor, unlock_descriptor
from numpy.typing import NDArray

Picture = NDArray[np.uint8]

MEMORY = Path("/dev/shm")
_LABEL = struct.Struct("d3I")
"""When the picture came, and its shape. They share its lock, so they can't be another picture's."""


@contextmanager
def new() -> Iterator[tuple[BufferedRandom, str]]:
    """An empty slot, and the name that `join` takes."""
    handle, name = tempfile.mkstemp(prefix="pi-companion-", dir=MEMORY if MEMORY.is_dir() else None)
    os.close(handle)
    with _open(name) as slot:
        try:
            yield slot, name
        finally:
            _remove_once_closed(name)


def join(name: str) -> BufferedRandom:
    """Open the slot from the other side. However the two processes end, no picture is left behind."""
    slot = _open(name)
    _remove_once_closed(name)
    return slot


def _open(name: str) -> BufferedRandom:
    flags = os.O_RDWR
    if sys.platform == "win32":
        flags |= os.O_BINARY | os.O_TEMPORARY | os.O_SHORT_LIVED
    return os.fdopen(os.open(name, flags), "r+b")


def _remove_once_closed(name: str) -> None:
    if sys.platform != "win32":  # There, O_TEMPORARY sees to it.
        Path(name).unlink(missing_ok=True)


def put(slot: BufferedRandom, picture: Picture, came_at: float) -> None:
    lock_descriptor(slot.fileno(), poll_interval=0.001)
    try:
        slot.seek(0)
        slot.write(_LABEL.pack(came_at, *picture.shape))
        slot.write(np.ascontiguousarray(picture).data.cast("B"))
        slot.flush()
    finally:
        unlock_descriptor(slot.fileno())


def take(slot: BufferedRandom, after: float) -> tuple[Picture, float] | None:
    """A copy of the picture, and when it came. None if that was no later, or the next is being written."""
    if not lock_descriptor(slot.fileno(), blocking=False):
        return None
    try:
        slot.raw.seek(0)  # Past Python's buffer, which knows nothing of the other process.
        came_at, *shape = _LABEL.unpack(slot.raw.read(_LABEL.size))
        if came_at <= after:
            return None
        picture = np.empty(shape, np.uint8)
        slot.raw.readinto(picture.data.cast("B"))
    finally:
        unlock_descriptor(slot.fileno())
    return picture, came_at
