"""Sentences waiting for the slow voice, and the thread that works through them."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

log = logging.getLogger(__name__)

Text = TypeVar("Text", bound=Hashable)


class Backlog(Generic[Text]):
    """Calls `work` on each text: the pressing ones first, and of those the latest, which someone awaits."""

    def __init__(self, work: Callable[[Text], None]) -> None:
        self._work = work
        self._pressing: deque[tuple[Text, threading.Event]] = deque()
        self._routine: deque[Text] = deque()
        self._thread: threading.Thread | None = None
        self._lock = threading.Lock()

    def press(self, text: Text) -> threading.Event:
        """Do this one next. The event is set once it has been tried."""
        done = threading.Event()
        with self._lock:
            self._pressing.append((text, done))
            self._start()
        return done

    def add(self, texts: Iterable[Text]) -> None:
        """Do these in order, ahead of any added earlier: the latest list knows best what is needed."""
        with self._lock:
            self._routine = deque(dict.fromkeys([*texts, *self._routine]))
            self._start()

    def drop_routine(self) -> None:
        with self._lock:
            self._routine.clear()

    def wait(self, timeout: float) -> None:
        """Until nothing is left to do."""
        if thread := self._thread:
            thread.join(timeout)

    def _start(self) -> None:
        if self._thread is None:
            thread = threading.Thread(target=self._run, name="speech backlog", daemon=True)
            thread.start()
            self._thread = thread

    def _take(self) -> tuple[Text, threading.Event] | None:
        with self._lock:
            if self._pressing:
                return self._pressing.pop()
            if self._routine:
                return self._routine.popleft(), threading.Event()
            self._thread = None
            return None

    def _run(self) -> None:
        for text, done in iter(self._take, None):
            try:
                self._work(text)
            except Exception:
                log.exception("A sentence could not be rendered")
            done.set()
