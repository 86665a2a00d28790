"""The newest picture, in a file in memory that the camera's process and ours both have open."""

import fcntl
import os
import struct

import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]

_LABEL = struct.Struct("d3I")
"""When the picture came, and its shape. They share its lock, so they can't be another picture's."""


def put(slot: int, picture: Picture, came_at: float) -> None:
    fcntl.lockf(slot, fcntl.LOCK_EX)
    try:
        os.pwrite(slot, _LABEL.pack(came_at, *picture.shape), 0)
        os.pwrite(slot, np.ascontiguousarray(picture).data.cast("B"), _LABEL.size)
    finally:
        fcntl.lockf(slot, fcntl.LOCK_UN)


def take(slot: int, after: float) -> tuple[Picture, float] | None:
    """A copy of the picture, and when it came. None if that was no later, or the next is being written."""
    try:
        fcntl.lockf(slot, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError:
        return None
    try:
        came_at, *shape = _LABEL.unpack(os.pread(slot, _LABEL.size, 0))
        if came_at <= after:
            return None
        picture = np.empty(shape, np.uint8)
        os.preadv(slot, [picture.data.cast("B")], _LABEL.size)
    finally:
        fcntl.lockf(slot, fcntl.LOCK_UN)
    return picture, came_at
