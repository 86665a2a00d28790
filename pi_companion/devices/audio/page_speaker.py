"""A speaker whose sound comes out of the browser."""

import threading
from dataclasses import dataclass

from pi_companion.devices.protocols import SAMPLE_RATE, Clock, Samples, Wake


@dataclass(frozen=True)
class PageSound:
    number: int
    samples: Samples
    starts: float

    @property
    def ends(self) -> float:
        return self.starts + len(self.samples) / SAMPLE_RATE


class PageSpeaker:
    """Keeps time by the clock, so play goes on at the same pace whether or not a page is listening."""

    fault = None

    def __init__(self, clock: Clock, wake: Wake) -> None:
        self._clock = clock
        self._wake = wake
        self._lock = threading.Lock()
        self._clips: list[PageSound] = []
        self._played = 0
        self._hushed = 0
        self._alarm: threading.Timer | None = None

    def play(self, samples: Samples) -> None:
        if not len(samples):
            return
        with self._lock:
            now = self._clock.now()
            self._played += 1
            clip = PageSound(self._played, samples, max(now, self._quiet_from(now)))
            self._clips = [*(earlier for earlier in self._clips if earlier.ends > now - 2), clip]
            self._wake_in(clip.ends - now)

    def stop(self) -> None:
        with self._lock:
            self._clips = []
            self._hushed = self._played
            self._wake_in(None)

    def close(self) -> None:
        self.stop()

    @property
    def busy(self) -> bool:
        with self._lock:
            now = self._clock.now()
            return self._quiet_from(now) > now

    @property
    def hushed(self) -> int:
        """Every clip up to this number has been cut short."""
        return self._hushed

    def clips(self) -> list[PageSound]:
        """What is playing or waiting, and what has only just ended, since a page asks now and then."""
        with self._lock:
            now = self._clock.now()
            return [clip for clip in self._clips if clip.ends > now - 1]

    def playlist(self) -> dict[str, object]:
        """What a page needs to follow along, as `static/phone/voice.js` reads it."""
        return {"clips": [clip.number for clip in self.clips()], "hushed": self.hushed}

    def _quiet_from(self, now: float) -> float:
        return self._clips[-1].ends if self._clips else now

    def _wake_in(self, seconds: float | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None if seconds is None else threading.Timer(seconds, self._wake)
        if self._alarm:
            self._alarm.daemon = True
            self._alarm.start()
