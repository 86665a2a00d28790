"""What `pairing.json` holds. It has digests only, so that reading it gives nobody a phone's cookie."""

import secrets
from collections.abc import Iterable
from datetime import date
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, PositiveInt

from pi_companion.store.versioned_json import Versioned, parse_versioned
from pi_companion.web.auth.roles import ROLES, Role

DIGITS = 6
MOST_PHONES = 20
MOST_FORGOTTEN = 100

Reason = Literal["by-a-grown-up", "to-make-room", "by-an-upgrade"]
_Code = Annotated[str, Field(pattern=rf"^[0-9]{{{DIGITS}}}$")]


class PairedPhone(BaseModel, frozen=True):
    digest: str
    role: Role
    kind: str
    """Such as `iPhone`, if its browser says."""
    since: date


def _new_codes() -> dict[Role, str]:
    numbers = secrets.SystemRandom().sample(range(10**DIGITS), len(ROLES))
    return {role: f"{number:0{DIGITS}}" for role, number in zip(ROLES, numbers, strict=True)}


class Record(Versioned):
    version: PositiveInt = 2
    codes: dict[Role, _Code] = Field(default_factory=_new_codes, min_length=len(ROLES))
    phones: tuple[PairedPhone, ...] = ()
    """The oldest first."""
    forgotten: dict[str, Reason] = Field(default_factory=dict)
    """By digest, so that each phone can be told why."""

    def with_new_code(self, role: Role) -> Self:
        code = self.codes[role]
        while code in self.codes.values():
            code = _new_codes()[role]
        return self.model_copy(update={"codes": {**self.codes, role: code}})

    def with_phones(self, phones: Iterable[PairedPhone]) -> Self:
        crowded = self.model_copy(update={"phones": tuple(phones)})
        return crowded.forgetting(crowded.phones[:-MOST_PHONES], "to-make-room")

    def forgetting(self, phones: Iterable[PairedPhone], reason: Reason) -> Self:
        forgotten = self.forgotten | {phone.digest: reason for phone in phones}
        kept = tuple(phone for phone in self.phones if phone.digest not in forgotten)
        latest = dict(list(forgotten.items())[-MOST_FORGOTTEN:])
        return self.model_copy(update={"phones": kept, "forgotten": latest})


class _FirstRecord(Versioned):
    code: _Code
    phones: list[str] = Field(default_factory=list)


def parse_record(data: bytes) -> Record:
    if Versioned.model_validate_json(data).version > 1:
        return parse_versioned(Record, "The list of phones", data)
    # Version 1 had no roles, and its code and cookies crossed the network in the clear.
    return Record(forgotten=dict.fromkeys(_FirstRecord.model_validate_json(data).phones, "by-an-upgrade"))
