"""At another house: a grown-up shows the camera their phone's Wi-Fi code, and the Pi joins that network."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from pi_companion.companion.scenes.base import BaseScene
from pi_companion.companion.services.context import Context
from pi_companion.companion.services.scene import Prompt
from pi_companion.devices.wifi_code import Network, UnusableCodeError, read_wifi_code
from pi_companion.errors import DeviceError

PATIENCE_SECONDS = 180.0
"""Long enough to find the code in a phone's settings."""
SECONDS_BETWEEN_LOOKS = 0.4

T = TypeVar("T")
log = logging.getLogger(__name__)


class JoiningWifi(BaseScene):
    """Looking and joining are slow, so both are done off the loop's thread."""

    name = "wifi"

    def __init__(
        self,
        context: Context,
        join: Callable[[Network], str],
        leave: Callable[[], None],
        done: Callable[[], None],
    ) -> None:
        super().__init__(context)
        self._join, self._leave, self._done = join, leave, done
        self._asked_at = self._next_look = context.activity.now
        self._looking: Future[list[bytes]] | None = None
        self._joining: Future[str] | None = None
        self._refused: set[bytes] = set()
        """A code stays in view for many frames, and is answered once."""

    def prompt(self) -> Prompt:
        return Prompt() if self._joining else Prompt("go", {"go": "never-mind"})

    def enter(self) -> None:
        if self.context.parts.sight.fault and not self._joining:
            self._end_with("wifi.no-camera")
        else:
            self.ask()

    def ask(self) -> None:
        self.context.say("wifi.joining" if self._joining else "wifi.show-code")

    def remind(self) -> None:
        if not self._joining:
            self.context.say("wifi.hint")

    def answer(self, meaning: str) -> None:
        self._leave()

    def undo(self) -> None:
        if self._joining:
            self.ask()
        else:
            self._leave()

    def tick(self) -> None:
        if self._joining:
            if self._joining.done():
                self._report(self._joining)
        elif self._looking:
            if self._looking.done():
                codes, self._looking = self._looking.result(), None
                self._consider(codes)
        elif self.context.activity.now >= self._asked_at + PATIENCE_SECONDS:
            self._end_with("wifi.no-code")
        elif self.context.activity.now >= self._next_look:
            self._next_look = self.context.activity.now + SECONDS_BETWEEN_LOOKS
            self._looking = self._in_background(self._codes_in_view)

    def _codes_in_view(self) -> list[bytes]:
        # Imported here, so that the first words don't wait for OpenCV.
        from pi_companion.vision.qr_codes import qr_codes_in

        image = self.context.parts.sight.frame()
        return [] if image is None else qr_codes_in(image)

    def _consider(self, codes: list[bytes]) -> None:
        complaint = None
        for code in set(codes) - self._refused:
            try:
                if network := read_wifi_code(code):
                    self._start_joining(network)
                    return
                complaint = complaint or "wifi.other-code"
            except UnusableCodeError:
                complaint = "wifi.unusable"
            self._refused.add(code)
        if complaint:
            self.context.announcer.interrupt()
            self.context.say(complaint)

    def _start_joining(self, network: Network) -> None:
        self._joining = self._in_background(lambda: self._join(network))
        self.context.announcer.interrupt()
        self.ask()

    def _report(self, joining: Future[str]) -> None:
        try:
            outcome = joining.result()
        except DeviceError as error:
            log.warning("%s", error)
            outcome = "cannot"
        self._end_with(f"wifi.{outcome}", with_address=outcome == "joined")

    def _end_with(self, phrase: str, *, with_address: bool = False) -> None:
        self.context.say(phrase)
        if with_address:
            self.context.say_address()
        self._done()

    def _in_background(self, work: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()

        def run() -> None:
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)
            self.context.parts.wake()

        self.context.parts.in_background(run)
        return future
