"""Lends the voice to one phone at a time, and takes it back when that phone goes."""

import threading
from dataclasses import dataclass
from typing import Literal

from pi_companion.devices.audio.page_speaker import PageSpeaker
from pi_companion.devices.protocols import Clock, Samples, Speaker, Wake

Offer = Literal["eager", "spare", "none"]
"""How much a page wants the voice. A spare one gets it only where nothing else can speak."""

GONE_AFTER_SECONDS = 2.0
MOST_PAGES = 20


@dataclass(frozen=True)
class _Listener:
    offer: Offer
    heard_at: float


class PhoneSpeaker:
    """Speaks from the page that last asked to, or else from the companion's `own` speaker. Never both."""

    def __init__(self, own: Speaker, clock: Clock, wake: Wake) -> None:
        self._own, self._clock = own, clock
        self.on_the_page = PageSpeaker(clock, wake)
        self._listeners: dict[str, _Listener] = {}
        """In the order in which they made their offers."""
        self._lock = threading.Lock()

    def hear_from(self, page: str, offer: Offer) -> bool:
        """A page calls this several times a second. Whether the voice is now its to play."""
        with self._lock:
            listeners = self._present()
            if page in listeners and listeners[page].offer != offer:
                del listeners[page]
            if offer != "none" and (page in listeners or len(listeners) < MOST_PAGES):
                listeners[page] = _Listener(offer, self._clock.now())
            self._listeners = listeners
        return self._chosen() == page

    def play(self, samples: Samples) -> None:
        (self._own if self._chosen() is None else self.on_the_page).play(samples)

    def stop(self) -> None:
        self._own.stop()
        self.on_the_page.stop()

    @property
    def busy(self) -> bool:
        return self._own.busy or self.on_the_page.busy

    @property
    def fault(self) -> str | None:
        return self._own.fault if self._chosen() is None else None

    def close(self) -> None:
        self.on_the_page.close()
        self._own.close()

    def _present(self) -> dict[str, _Listener]:
        since = self._clock.now() - GONE_AFTER_SECONDS
        return {page: listener for page, listener in self._listeners.items() if listener.heard_at > since}

    def _chosen(self) -> str | None:
        present = self._present()
        eager = [page for page, listener in present.items() if listener.offer == "eager"]
        willing = eager or (list(present) if self._own.fault else [])
        return willing[-1] if willing else None
