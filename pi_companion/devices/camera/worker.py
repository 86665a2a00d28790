"""The camera's process: `python -m pi_companion.devices.camera.worker SLOT MAINS`.

Each picture goes into the file SLOT, and an empty object goes to standard output as a line of JSON.
The last line says what went wrong. MAINS is the `mains_hertz` setting.
The source is in the environment, because other users can read a command line, and it may hold a password.
"""

import json
import os
import select
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from io import BufferedRandom

from pi_companion.devices.camera import slot
from pi_companion.devices.camera.discovery import find_camera
from pi_companion.devices.camera.mains import mains_hertz
from pi_companion.devices.camera.stream_address import is_stream
from pi_companion.devices.camera.supervisor import SOURCE_VARIABLE
from pi_companion.errors import DeviceError

FRAME_RATE = 10
"""A whole number of flickers of 50 Hz and of 60 Hz lamps, so that their bands stand still."""


if sys.platform == "win32":

    def _die_with_parent() -> None:
        """The parent holds the other end of standard input and never writes to it."""

        def wait(pipe: int) -> None:
            os.read(pipe, 1)
            os._exit(0)

        # While a thread reads standard input itself, Windows hangs on loading any library that looks at it.
        pipe = os.dup(0)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        threading.Thread(target=wait, args=(pipe,), daemon=True).start()

else:
    import fcntl

    def _die_with_parent() -> None:
        """When the parent's end of standard input closes, SIGIO ends this even inside a call that hangs."""
        signal.signal(signal.SIGIO, signal.SIG_DFL)
        fcntl.fcntl(sys.stdin, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(sys.stdin, fcntl.F_SETFL, os.O_ASYNC)
        if select.select([sys.stdin], [], [], 0)[0]:
            sys.exit()


def _pictures(source: str, mains: str) -> Iterator[slot.Picture]:
    if source == "auto":
        source = find_camera() or ("pi" if sys.platform == "linux" else "0")
    # Each driver's library is large, so only one is loaded.
    if source == "pi":
        from pi_companion.devices.camera import pi_module

        return pi_module.pictures(FRAME_RATE, mains_hertz(mains))
    if is_stream(source):
        from pi_companion.devices.camera import stream

        return stream.pictures(source, FRAME_RATE)
    from pi_companion.devices.camera import webcam

    return webcam.pictures(source, FRAME_RATE, mains_hertz=mains_hertz(mains))


def _serve(source: str, slot_file: BufferedRandom, news: int, mains: str) -> None:
    def tell(**message: object) -> None:
        os.write(news, json.dumps(message).encode() + b"\n")

    try:
        for picture in _pictures(source, mains):
            slot.put(slot_file, picture, time.monotonic())
            tell()
    except DeviceError as error:
        tell(problem=str(error), fix=error.fix)
    except Exception as error:  # Whatever a driver raises, the family is told and it is tried again.
        tell(problem=f"The camera failed ({error}).", fix="Check its cable, then restart the Pi.")


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows sends Ctrl-C to every process in the window.
    # What a driver prints would be taken for news.
    news = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    with suppress(OSError):  # The parent has gone.
        joined = slot.join(sys.argv[1])
        _die_with_parent()
        _serve(os.environ[SOURCE_VARIABLE], joined, news, sys.argv[2])
    # picamera2 closes its camera at exit, and that can hang.
    os._exit(1)
