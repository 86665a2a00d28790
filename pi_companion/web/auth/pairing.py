"""Who may see the page: phones that have typed the spoken code, or scanned an invitation."""

import hashlib
import math
import secrets
import threading
from functools import partial
from pathlib import Path

from pydantic import Field

from pi_companion.devices.protocols import Clock
from pi_companion.errors import UnreadableError, UserError
from pi_companion.formats.models import Versioned, parse_versioned
from pi_companion.storage import read_or_recover, write_with_spare
from pi_companion.store.pending_writes import PendingWrites

DIGITS = 6
TRIES = 5
FIRST_WAIT, LONGEST_WAIT = 60.0, 3600.0
"""Seconds after a run of wrong tries. The wait doubles each time, which allows about 120 guesses a day."""
SAYINGS, SAYING_GAP, SAYING_WINDOW = 5, 15.0, 3600.0
"""A stranger on the network can't keep the companion talking in a child's room."""
MOST_PHONES = 20
INVITATION_SECONDS = 1800.0


class TooSoonError(UserError):
    """Asked too often. `seconds` is how long to wait."""

    def __init__(self, reason: str, seconds: float) -> None:
        self.seconds = math.ceil(seconds)
        wait = f"{self.seconds} seconds" if self.seconds <= 90 else f"{math.ceil(seconds / 60)} minutes"
        super().__init__(f"{reason} Try again in {wait}.")


def _new_code() -> str:
    return f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"


class _Record(Versioned):
    code: str = Field(pattern=rf"^[0-9]{{{DIGITS}}}$")
    phones: list[str] = Field(default_factory=list)
    """Digests, so that reading this file gives nobody a paired phone's cookie."""


class Pairing:
    """The code and the phones are kept in `home`, so they outlast a restart and `doctor` can read them."""

    def __init__(self, home: Path, clock: Clock) -> None:
        self._path = home / "pairing.json"
        self._clock = clock
        self._lock = threading.Lock()
        self._wrong = 0
        self._wait = FIRST_WAIT
        self._locked_until = -math.inf
        self._said_at: list[float] = []
        self._invitations: dict[str, float] = {}
        """Each key, with when it runs out. They are never stored."""
        self._record = _Record(code=_new_code())
        self._has_read = False
        self._writes = PendingWrites("Paired phones", (OSError, UnreadableError))
        self._writes.write(self._path, self._store)

    @property
    def code(self) -> str:
        """Good for one phone: read it each time it is to be spoken."""
        return self._record.code

    def pair(self, typed: str) -> str:
        """Swap the code for a token that the phone keeps."""
        digits = "".join(str(int(letter)) for letter in typed if letter.isdecimal())
        if len(digits) != DIGITS:
            raise UserError(f"The code has {DIGITS} digits.")
        with self._lock:
            now = self._clock.now()
            if now < self._locked_until:
                raise TooSoonError("There have been too many wrong codes.", self._locked_until - now)
            if not secrets.compare_digest(digits, self.code):
                self._count_wrong(now)
                raise UserError("That isn't the code. Listen again, then try once more.")
            self._wrong, self._wait, self._said_at = 0, FIRST_WAIT, []
            return self._add_phone()

    def invite(self) -> str:
        """A key for a QR code, too long to guess. It pairs phones for a quarter of an hour at least."""
        with self._lock:
            now = self._clock.now()
            self._invitations = {key: ends for key, ends in self._invitations.items() if ends > now}
            if max(self._invitations.values(), default=now) - now < INVITATION_SECONDS / 2:
                self._invitations[secrets.token_urlsafe(16)] = now + INVITATION_SECONDS
            return list(self._invitations)[-1]

    def accept(self, key: str) -> str:
        """Swap an invitation's key for a token that the phone keeps."""
        with self._lock:
            ends = {_digest(known): ends for known, ends in self._invitations.items()}
            if ends.get(_digest(key), -math.inf) <= self._clock.now():
                raise UserError("That QR code has run out. Use the spoken code instead.")
            return self._add_phone()

    def knows(self, token: str) -> bool:
        return _digest(token) in self._record.phones

    def forget_phones(self) -> None:
        with self._lock:
            self._has_read = True  # Whatever it holds is to be forgotten.
            self._invitations = {}
            self._renew([])

    def catch_up(self, now: float) -> None:
        """Call this often. Every few seconds it tries again to save what the disk refused."""
        with self._lock:
            self._writes.retry(now)

    def close(self) -> None:
        with self._lock:
            self._writes.flush()

    def claim_saying(self) -> None:
        """Note that an unpaired phone wants the code spoken, or raise TooSoonError."""
        with self._lock:
            now = self._clock.now()
            recent = [moment for moment in self._said_at if now - moment < SAYING_WINDOW]
            if len(recent) >= SAYINGS:
                reason = "The code has been said a lot. The OOPS menu on the panel can still say it."
                raise TooSoonError(reason, recent[0] + SAYING_WINDOW - now)
            if recent and now - recent[-1] < SAYING_GAP:
                raise TooSoonError("The code has just been said.", recent[-1] + SAYING_GAP - now)
            self._said_at = [*recent, now]

    def _add_phone(self) -> str:
        token = secrets.token_urlsafe(32)
        self._renew([*self._record.phones, _digest(token)][-MOST_PHONES:])
        return token

    def _count_wrong(self, now: float) -> None:
        self._wrong += 1
        if self._wrong % TRIES == 0:
            self._locked_until = now + self._wait
            self._wait = min(2 * self._wait, LONGEST_WAIT)

    def _renew(self, phones: list[str]) -> None:
        self._record = _Record(code=_new_code(), phones=phones)
        self._writes.write(self._path, self._store)

    def _store(self) -> None:
        """A list that could not be read is never overwritten: its phones are added once it can be."""
        stored = None
        if not self._has_read:
            stored = read_or_recover(self._path, partial(parse_versioned, _Record, "The list of phones"))
            self._has_read = True
        if stored:
            since = self._record.phones
            phones = [*stored.phones, *since][-MOST_PHONES:]
            self._record = _Record(code=self.code if since else stored.code, phones=phones)
        if self._record != stored:
            write_with_spare(self._path, self._record.model_dump_json().encode())


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
