"""Gives a phone its role, for the spoken code or the key in a QR code. Each is good for one phone."""

import hashlib
import math
import secrets
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from pi_companion.devices.protocols import Clock
from pi_companion.errors import UnreadableError, UserError
from pi_companion.store.files import read_if_there, read_or_recover, write_with_spare
from pi_companion.store.pending_writes import PendingWrites
from pi_companion.web.auth.pairing_file import DIGITS, PairedPhone, Reason, Record, parse_record
from pi_companion.web.auth.roles import GROWN_UP, ROLES, Role

TRIES = 5
FIRST_WAIT, LONGEST_WAIT = 60.0, 3600.0
"""Seconds after a run of wrong tries. The wait doubles each time, which allows about 120 guesses a day."""
SAYINGS, SAYING_GAP, SAYING_WINDOW = 5, 15.0, 3600.0
"""A stranger on the network can't keep the companion talking in a child's room."""
INVITATION_SECONDS = 1800.0


class TooSoonError(UserError):
    """Asked too often. `seconds` is how long to wait."""

    def __init__(self, reason: str, seconds: float) -> None:
        self.seconds = math.ceil(seconds)
        if self.seconds <= 90:
            super().__init__("{reason} Try again in {count} seconds.", reason=reason, count=self.seconds)
        else:
            super().__init__(
                "{reason} Try again in {count} minutes.", reason=reason, count=math.ceil(seconds / 60)
            )


@dataclass(frozen=True)
class _Invitation:
    key: str
    role: Role
    ends: float


class Pairing:
    """The codes and the phones are kept in `home`, so they outlast a restart and `doctor` can read them.

    A phone is known by the token that it keeps in a cookie.
    """

    def __init__(self, home: Path, clock: Clock) -> None:
        self._path = home / "pairing.json"
        self._clock = clock
        self._lock = threading.Lock()
        self._wrong = 0
        self._wait = FIRST_WAIT
        self._locked_until = -math.inf
        self._said_at: list[float] = []
        self._invitations: list[_Invitation] = []
        """They are never stored."""
        self._record = Record()
        self._has_read = False
        self._writes = PendingWrites("Paired phones", (OSError, UnreadableError))
        self._keep(self._record)

    @property
    def phones(self) -> Sequence[PairedPhone]:
        return self._record.phones

    def phone_with(self, token: str) -> PairedPhone | None:
        digest = _digest(token)
        return next((phone for phone in self.phones if phone.digest == digest), None)

    def why_forgotten(self, token: str) -> Reason | None:
        return self._record.forgotten.get(_digest(token))

    def code(self, role: Role) -> str:
        """Ask each time that it is to be spoken or shown."""
        return self._record.codes[role]

    def set_grown_ups_code(self, code: str) -> None:
        """For the one that was shown when a Pi's card was prepared. Like any other, it pairs one phone."""
        with self._lock:
            record = self._record
            for role in (role for role in ROLES if record.codes[role] == code):
                record = record.with_new_code(role)
            self._keep(record.model_copy(update={"codes": {**record.codes, GROWN_UP: code}}))

    def invite(self, role: Role) -> str:
        """A key for a QR code, too long to guess. Until it is used, it lasts a quarter of an hour or more."""
        with self._lock:
            now = self._clock.now()
            self._invitations = [each for each in self._invitations if each.ends > now]
            for invitation in self._invitations:
                if invitation.role == role and invitation.ends - now >= INVITATION_SECONDS / 2:
                    return invitation.key
            self._invitations.append(_Invitation(secrets.token_urlsafe(16), role, now + INVITATION_SECONDS))
            return self._invitations[-1].key

    def pair(self, typed: str, kind: str = "", old_token: str = "") -> str:
        """Swap a role's code for a token. A phone has one role, so its old token ends."""
        digits = "".join(str(int(letter)) for letter in typed if letter.isdecimal())
        if len(digits) != DIGITS:
            raise UserError("The code has {digits} digits.", digits=DIGITS)
        with self._lock:
            now = self._clock.now()
            if now < self._locked_until:
                raise TooSoonError("There have been too many wrong codes.", self._locked_until - now)
            for role in ROLES:
                if secrets.compare_digest(digits, self.code(role)):
                    self._wrong, self._wait, self._said_at = 0, FIRST_WAIT, []
                    return self._add_phone(role, kind, old_token)
            self._count_wrong(now)
            raise UserError("That isn't the code. Listen again, then try once more.")

    def accept(self, key: str, kind: str = "", old_token: str = "") -> str:
        """As `pair`, for an invitation's key."""
        with self._lock:
            for invitation in self._invitations:
                if _digest(invitation.key) == _digest(key) and invitation.ends > self._clock.now():
                    return self._add_phone(invitation.role, kind, old_token)
            raise UserError("That QR code has been used, or has run out. Scan a new one, or use the digits.")

    def forget(self, phones: Sequence[PairedPhone]) -> None:
        with self._lock:
            self._keep(self._renewed(self._record.forgetting(phones, "by-a-grown-up"), *ROLES))

    def forget_all(self) -> None:
        self._has_read = True  # Whatever a file that could not be read holds is to be forgotten too.
        self.forget(self.phones)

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

    def _add_phone(self, role: Role, kind: str, old_token: str) -> str:
        token, old = secrets.token_urlsafe(32), self.phone_with(old_token)
        new = PairedPhone(digest=_digest(token), role=role, kind=kind, since=date.today())
        record = self._record.with_phones([*(phone for phone in self.phones if phone != old), new])
        # A grown-up's phone has been shown the way back in, and must not take that along to a child.
        spent = (role, GROWN_UP) if old and old.role == GROWN_UP else (role,)
        self._keep(self._renewed(record, *spent))
        return token

    def _renewed(self, record: Record, *roles: Role) -> Record:
        """End the code and the QR codes of these roles."""
        self._invitations = [each for each in self._invitations if each.role not in roles]
        for role in roles:
            record = record.with_new_code(role)
        return record

    def _count_wrong(self, now: float) -> None:
        self._wrong += 1
        if self._wrong % TRIES == 0:
            self._locked_until = now + self._wait
            self._wait = min(2 * self._wait, LONGEST_WAIT)

    def _keep(self, record: Record) -> None:
        self._record = record
        self._writes.write(self._path, self._store)

    def _store(self) -> None:
        """A list that could not be read is never overwritten: its phones are added once it can be."""
        if not self._has_read:
            stored = read_or_recover(self._path, parse_record)
            self._has_read = True
            if stored and self.phones:
                stored = stored.model_copy(update={"codes": self._record.codes})
            if stored:
                self._record = stored.with_phones([*stored.phones, *self.phones])
            if read_if_there(self._path) == self._as_stored():
                return
        write_with_spare(self._path, self._as_stored())

    def _as_stored(self) -> bytes:
        return self._record.model_dump_json().encode()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
