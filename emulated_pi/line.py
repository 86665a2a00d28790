"""A socket to QEMU, of which it has one for each way in."""

import socket
from contextlib import chdir

from emulated_pi.folders import RUNNING
from emulated_pi.steps import PATIENCE_SECONDS, Failure, expect


def socket_name(name: str) -> str:
    """It is in `RUNNING`. A whole path might be too long for a socket's address."""
    return f"{name}.socket"


class Line:
    def __init__(self, name: str) -> None:
        self._name = name
        self._unread = b""
        self._socket = socket.socket(socket.AF_UNIX)
        self._socket.settimeout(PATIENCE_SECONDS)
        with chdir(RUNNING):
            self._socket.connect(socket_name(name))

    def send(self, text: str) -> None:
        self._socket.sendall(text.encode())

    def read_until(self, end: str = "\n") -> str:
        while end.encode() not in self._unread:
            try:
                more = self._socket.recv(65536)
            except TimeoutError:
                raise Failure(f"The machine's {self._name} did not answer.") from None
            expect(more, "The machine has stopped.")
            self._unread += more
        said, _, self._unread = self._unread.partition(end.encode())
        return said.decode(errors="replace")

    def close(self) -> None:
        self._socket.close()
