"""Disks that fail."""

import errno
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import pytest


@contextmanager
def full_disk():
    """The kernel refuses this process's every write to a file, SQLite's too."""
    resource = pytest.importorskip("resource", reason="Windows can't limit a file's size")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@contextmanager
def read_errors(pattern, times=1000):
    """So many reads fail, of the files whose names match."""
    read, left = Path.read_bytes, iter(range(times))

    def flaky(path):
        if path.match(pattern) and next(left, None) is not None:
            raise OSError(errno.EIO, "Input/output error")
        return read(path)

    with mock.patch.object(Path, "read_bytes", flaky):
        yield


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
