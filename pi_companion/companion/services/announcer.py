"""The queue between what should be said and a voice that takes time to say it."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from pi_companion.companion.remote import Spoken
from pi_companion.cues import Cue, Flourish, Say
from pi_companion.devices.protocols import Clock, Voice
from pi_companion.narration.narrator import Line

REMEMBERED_SENTENCES = 40


class _Queued(NamedTuple):
    line: Line
    inputs_before: int


class Announcer:
    """Hands the voice one cue at a time, and passes over each line once that says it is stale."""

    def __init__(
        self, voice: Voice, clock: Clock, flourish: Callable[[Flourish], None], heard: Callable[[str], None]
    ) -> None:
        self._voice, self._clock, self._flourish, self._heard = voice, clock, flourish, heard
        self._waiting: deque[_Queued] = deque()
        self._current: _Queued | None = None
        self._inputs = 0
        self._cues: deque[Cue] = deque()
        self._last_cue: Cue | None = None
        self._rest_until: float | None = None
        self.said: tuple[Spoken, ...] = ()
        self.latest_phrases: tuple[str, ...] = ()
        """The keys of all the lines since the voice last broke a silence."""
        self.quiet_since = clock.now()

    @property
    def busy(self) -> bool:
        return self._current is not None or bool(self._waiting)

    @property
    def resting(self) -> bool:
        """In a pause between cues, which only the clock will end."""
        return self._rest_until is not None

    @property
    def naming(self) -> str | None:
        """The button that the sentence under way names."""
        cue = self._last_cue if self._current else None
        return cue.button if isinstance(cue, Say) and cue.button else None

    def is_saying(self, line: Line) -> bool:
        """Whether this very line is under way or waiting."""
        return any(queued and queued.line is line for queued in (self._current, *self._waiting))

    def is_about_others(self, player: str) -> bool:
        """The last line in the queue concerns somebody else, so a bare "Hop three" would be misheard."""
        last = self._waiting[-1] if self._waiting else self._current
        return last is not None and last.line.player not in (None, player)

    def say(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self.latest_phrases = (*(self.latest_phrases if self.busy else ()), line.key)
            self._waiting.append(_Queued(line, self._inputs))

    def note_input(self) -> None:
        """The family has pressed or thrown, which is where most lines end."""
        self._inputs += 1
        self._drop(self._is_stale)

    def interrupt(self) -> None:
        """The subject has changed, and no line outlives that."""
        self._drop(lambda queued: True)

    def advance(self) -> None:
        self._drop(self._is_stale)
        now = self._clock.now()
        while self.busy:
            self.quiet_since = now
            if self._current and (self._voice.busy or self._rests(self._current.line, now)):
                return
            if self._current and self._cues:
                self._perform(self._cues.popleft(), self._current.line)
            else:
                self._next_line()

    def _is_stale(self, queued: _Queued) -> bool:
        return queued.line.is_stale(input_since=self._inputs > queued.inputs_before)

    def _drop(self, stale: Callable[[_Queued], bool]) -> None:
        self._waiting = deque(queued for queued in self._waiting if not stale(queued))
        if self._current and stale(self._current):
            self._voice.hush()
            self._cues.clear()
            self._current = self._rest_until = None

    def _rests(self, line: Line, now: float) -> bool:
        if line.gap and 0 < len(self._cues) < len(line.cues):
            self._rest_until = self._rest_until or now + line.gap
            if now < self._rest_until:
                return True
        self._rest_until = None
        return False

    def _next_line(self) -> None:
        self._current = self._waiting.popleft() if self._waiting else None
        if self._current:
            line = self._current.line
            self._cues.extend(line.cues)
            if line.light:
                self._flourish(line.light)

    def _perform(self, cue: Cue, line: Line) -> None:
        self._voice.perform(cue)
        self._last_cue = cue
        if isinstance(cue, Say):
            number = self.said[-1].number + 1 if self.said else 1
            self.said = (*self.said[1 - REMEMBERED_SENTENCES :], Spoken(number, cue.text, line.key))
            self._heard(cue.text)
        if line.when_heard and not self._cues:
            line.when_heard()
